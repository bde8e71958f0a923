"""The queue's entries as rows. State and effects get room before names and meters do."""

from collections.abc import Sequence
from typing import NamedTuple

from gmconsole.display.descriptions import round_or_time
from gmconsole.model.state import Scheduled
from gmconsole.tui.glyphs import meter
from gmconsole.tui.rows import (
    Piece,
    Row,
    capital,
    cells,
    first_rows,
    fit,
    flow,
    joined,
    pad,
    ruled,
    spread,
    styled,
    width_of,
)
from gmconsole.tui.widgets.panes.queue_entries import Entry

_MARKERS = 2
_SHORTEST_NAME, _LONGEST_NAME = 12, 28
_MOST_REMARK_ROWS = 3
_COMMA = (", ", "quiet")


class _Columns(NamedTuple):
    """The widths of the columns before the remarks. A column of no width is left out."""

    handle: int
    name: int
    initiative: int
    actions: int
    meter: int
    gauge: int
    word: int

    @property
    def width(self) -> int:
        return _MARKERS + sum(size + 1 for size in self if size)


def draw_entries(entries: Sequence[Entry], width: int) -> list[tuple[str, Row]]:
    """The rows, each with the handle that it belongs to. A group's heading has none."""
    columns, group = _measure(entries, width), ""
    rows: list[tuple[str, Row]] = []
    for entry in entries:
        if entry.group and entry.group != group:
            rows.append(("", ruled(capital(entry.group), width)))
        group = entry.group
        rows += [(entry.handle, row) for row in _rows(entry, columns, width)]
    return rows


def draw_schedule(scheduled: Sequence[Scheduled], width: int, height: int) -> list[Row]:
    """The soonest commands, under the numbers that `cancel` takes."""
    rows: list[Row] = []
    for number, it in enumerate(scheduled[:height], 1):
        when = round_or_time(it.round, it.clock)
        row = [("◇ ", "accent"), (f"{number} ", "key"), (when, "accent"), (" " + it.command, "quiet")]
        more = len(scheduled) - height if number == height else 0
        rows.append(spread(row, [(f"+{more}", "accent")] if more else [], width))
    return rows


def _measure(entries: Sequence[Entry], width: int) -> _Columns:
    """Where room is short the meter goes, then the word of those who are well, then the ends of long names."""
    full = _Columns(
        handle=max(cells(it.shown_handle) for it in entries),
        name=min(_LONGEST_NAME, max(width_of(it.name) for it in entries)),
        initiative=max(cells(it.initiative[0]) for it in entries),
        actions=max(cells(it.actions) for it in entries),
        meter=10 if width >= 70 else 5,
        gauge=max(cells(it.gauge[0]) for it in entries),
        word=max(cells(it.word) for it in entries),
    )
    for columns in (full, full._replace(word=0), full._replace(meter=0, word=0)):
        spare = width - columns.width - max(_line_width(it, columns) for it in entries)
        if spare >= 0:
            return columns
    return columns._replace(name=max(min(columns.name, _SHORTEST_NAME), columns.name + spare))


def _remarks(entry: Entry, columns: _Columns) -> list[Piece]:
    word = [] if entry.is_well or columns.word or not entry.word else [(entry.word, entry.gauge[1])]
    return [*word, *entry.remarks, *entry.details[:1]]


def _line_width(entry: Entry, columns: _Columns) -> int:
    return width_of(joined(([it] for it in _remarks(entry, columns)), _COMMA))


def _rows(entry: Entry, columns: _Columns, width: int) -> list[Row]:
    """Remarks that do not fit go on under the name. Of a game's details, only the first does."""
    gauge, health = entry.gauge
    has_meter = columns.meter and entry.share is not None
    parts: list[Row] = [
        [(pad(entry.shown_handle, columns.handle), "key")],
        _name(entry, columns.name),
        fit([entry.initiative], columns.initiative, ">"),
        [(pad(entry.actions, columns.actions), "accent")],
        meter(entry.share or 0, columns.meter, health) if has_meter else [(" " * columns.meter, "")],
        fit([(gauge, "changed" if entry.changed else health)], columns.gauge, ">"),
        fit([(entry.word, health)], columns.word) if columns.word else [],
    ]
    markers = [(entry.marker, "title"), ("*" if entry.changed else " ", "warning")]
    start = [*markers, *joined(parts, (" ", "")), (" ", "")]
    rows = flow(
        start, [[it] for it in _remarks(entry, columns)], _COMMA, width, _MARKERS + columns.handle + 3
    )
    for detail in entry.details[1:]:
        if width_of([*rows[-1], _COMMA, detail]) > width:
            rows[-1] += [(" …", "quiet")] * (width_of(rows[-1]) + 2 <= width)
            break
        rows[-1] += [_COMMA, detail]
    shown = (fit(row, width) for row in first_rows(rows, _MOST_REMARK_ROWS, width))
    return [styled(row, "selected") if entry.selected else row for row in shown]


def _name(entry: Entry, width: int) -> Row:
    """A long name loses its middle, since the number at its end tells copies apart."""
    if width_of(entry.name) <= width:
        return fit(entry.name, width)
    *start, (last, style) = entry.name
    stem, space, number = last.rpartition(" ")
    if not (space and any(sign.isdigit() for sign in number)):
        return fit(entry.name, width)
    return spread([*start, (stem, style)], [(number, style)], width)

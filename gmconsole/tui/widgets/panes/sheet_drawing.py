"""A combatant's sheet as rows: effects, then headed sections of values, counters, abilities and notes."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import groupby
from typing import Literal

from attrs import field, frozen

from gmconsole.display.state_display import Display, ability_state, counter_value, describe_effect
from gmconsole.engine.views import SheetLine
from gmconsole.i18n import _, translate
from gmconsole.model.state import Combatant
from gmconsole.tui.rows import (
    Row,
    beside,
    block,
    capital,
    cells,
    fit,
    joined,
    pad,
    ruled,
    spread,
    width_of,
    wrap,
)

Detail = Literal["airy", "explained", "brief", "bare"]
"""From the most to the least: space between sections, the reasons for values, headings, and only values."""

_COLUMN, _GUTTER = 35, 3
_CELL, _CELL_GAP = 12, 2
_LEAST_HEIGHT_FOR_HEADINGS = 10


@frozen
class _Section:
    heading: str
    lines: tuple[SheetLine, ...] = field(default=(), converter=tuple)
    abilities: tuple[tuple[str, str, str, bool], ...] = field(default=(), converter=tuple)
    """Each a name, its state, what it does, and whether it is ready."""
    notes: tuple[str, ...] = ()


def draw_sheet(display: Display, who: Combatant, width: int, height: int, explain: bool) -> list[Row]:
    """The fullest form that fits. If none does, the briefest, or with `explain` one with all the reasons."""
    lines = [line for line in display.sheet(who.handle) if not line.idle]
    top = list(_top(display, who, lines, width))
    sections = _sections(display, who, [line for line in lines if line.layout != "headline"])
    return [*top, *_fitted(tuple(sections), width, height - len(top), explain)]


@lru_cache(maxsize=64)
def _fitted(sections: tuple[_Section, ...], width: int, height: int, explain: bool) -> list[Row]:
    """Cached, since most steps and most moves of the selection show a sheet that was drawn before."""
    count = max(1, (width + _GUTTER) // (_COLUMN + _GUTTER))
    column = (width + _GUTTER) // count - _GUTTER
    details: list[Detail] = ["airy", "explained"]
    if not explain:
        details += ["brief"] if height >= _LEAST_HEIGHT_FOR_HEADINGS else ["brief", "bare"]
    # Most sheets are too long for a small pane, so the briefest form is tried first.
    best: list[Row] = []
    for detail in reversed(details):
        rows = _in_columns([_draw(it, column, detail) for it in sections], count, column, detail)
        if len(rows) > height:
            return best or rows
        best = rows
    return best


def _top(display: Display, who: Combatant, lines: Sequence[SheetLine], width: int) -> Iterator[Row]:
    for line in lines:
        if line.layout == "headline":
            yield from wrap([(line.value, "note")], width, 2)
    if who.alias:
        yield from wrap([(_("The players see “{alias}”.", alias=who.alias), "typed")], width, 2)
    for effect in who.effects:
        what = describe_effect(effect, display.state.names)
        yield from wrap([(translate(effect.name), "dice strong"), (" " + what, "dice")], width, 2)


def _sections(display: Display, who: Combatant, lines: Sequence[SheetLine]) -> list[_Section]:
    groups = [_Section(name, list(group)) for name, group in groupby(lines, key=lambda line: line.group)]
    counters = [SheetLine("", it.name.replace("_", " "), counter_value(it)) for it in who.counters]
    abilities = [
        (it.name, ability_state(it), display.describe_ability(who.handle, it), it.ready)
        for it in who.abilities
    ]
    own = [
        *([_Section(_("Counters"), counters)] if counters else []),
        *([_Section(_("Abilities"), abilities=abilities)] if abilities else []),
        *([_Section(_("Notes"), notes=who.notes)] if who.notes else []),
    ]
    if any(line.layout for line in lines):
        return [*groups, *own]
    # What changes in play comes first, and then what the rules work out, before what it is worked out from.
    condition = [it for it in groups if it.heading == _("Condition")]
    others = [it for it in groups if it not in condition]
    others.sort(key=lambda it: -sum(bool(line.why) for line in it.lines) / len(it.lines))
    news_first = [_Section(it.heading, sorted(it.lines, key=lambda line: bool(line.key))) for it in condition]
    return [*news_first, *own, *others]


def _draw(section: _Section, width: int, detail: Detail) -> list[Row]:
    rows: list[Row] = [] if detail == "bare" else [ruled(capital(section.heading), width)]
    rows += _scores([line for line in section.lines if line.layout == "score"], width)
    lines = [line for line in section.lines if line.layout != "score"]
    if detail in ("airy", "explained"):
        rows += _explained([line for line in lines if line.why], width)
        lines = [line for line in lines if not line.why]
    rows += draw_grid(lines, width)
    for name, state, what, ready in section.abilities:
        rows += _ability(name, state, what, ready, width, whole=detail in ("airy", "explained"))
    for note in section.notes:
        rows += wrap([("• ", "quiet"), (note, "note")], width, 2)
    return rows


def draw_grid(lines: Sequence[SheetLine], width: int) -> list[Row]:
    """Labels on the left and values on the right of equal columns. A long entry has a row to itself."""
    count = max(1, min((width + _CELL_GAP) // (_CELL + _CELL_GAP), 2 if width < 50 else 3))
    column = (width + _CELL_GAP) // count - _CELL_GAP
    rows: list[Row] = []
    for is_short, group in groupby(lines, key=lambda it: cells(f"{it.label} {it.value}") <= column):
        alike = list(group)
        step = count if is_short else 1
        for start in range(0, len(alike), step):
            if len(part := alike[start : start + step]) > 1 or (is_short and count > 2):
                rows.append(joined((_entry(line, column)[0] for line in part), (" " * _CELL_GAP, "")))
            else:
                rows += _entry(part[0], count * (column + _CELL_GAP) - _CELL_GAP)
    return rows


def _entry(line: SheetLine, width: int) -> Sequence[Row]:
    label, value = (capital(line.label), "quiet"), (line.value, "strong")
    if width_of([label, value]) < width:
        return [spread([label], [value], width)]
    return wrap([label, (" ", ""), value], width, 2)


def _explained(lines: Sequence[SheetLine], width: int) -> list[Row]:
    labels = min(width // 2, max((cells(line.label) for line in lines), default=0))
    values = max((cells(line.value) for line in lines if cells(line.value) < 9), default=0)
    rows: list[Row] = []
    for line in lines:
        label = pad(capital(line.label), max(labels, cells(line.label)))
        row = [(label + " ", "quiet"), (line.value, "strong")]
        why = (" " * max(2, values + 2 - cells(line.value)) + line.why, "quiet")
        if width_of([*row, why]) <= width:
            rows.append([*row, why])
        else:
            rows += [*wrap(row, width, 2), *wrap([("  " + line.why, "quiet")], width, 2)]
    return rows


def _scores(lines: Sequence[SheetLine], width: int) -> list[Row]:
    """A table with a column for each score."""
    if not lines:
        return []
    size = max(cells(text) for line in lines for text in (line.label, line.value, line.why))
    count = max(1, min(len(lines), (width + 1) // (size + 1)))
    size = (width + 1) // count - 1
    rows: list[Row] = []
    for start in range(0, len(lines), count):
        part = lines[start : start + count]
        for texts, style in (
            ([line.label for line in part], "heading"),
            ([line.value for line in part], "strong"),
            ([line.why for line in part], "dice"),
        ):
            if any(texts):
                rows.append(joined((fit([(text, style)], size, "^") for text in texts), (" ", "")))
    return rows


def _ability(name: str, state: str, what: str, ready: bool, width: int, whole: bool) -> list[Row]:
    title = [("● ", "good"), (capital(name), "strong")] if ready else [(f"○ {capital(name)}", "quiet")]
    row = joined([title, [(state, "accent" if ready else "warning")], [(what, "quiet")]], (" ", ""))
    return list(wrap(row, width, 2)) if whole else [fit(row, width)]


def _in_columns(sections: list[list[Row]], count: int, width: int, detail: Detail) -> list[Row]:
    """Each section goes whole under the shortest column."""
    columns: list[list[Row]] = [[] for _column in range(count)]
    for section in sections:
        shortest = min(columns, key=len)
        shortest += [[], *section] if detail == "airy" and shortest else section
    if count == 1:
        return columns[0]
    height = max(map(len, columns))
    return beside(*(block(column, width + _GUTTER, height) for column in columns[:-1]), columns[-1])

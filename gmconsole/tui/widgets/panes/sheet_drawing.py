"""A combatant's sheet as rows: its effects, and then its sections in one column or several."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import chain, count, groupby
from typing import Literal

from gmconsole.display.descriptions import describe_effect
from gmconsole.display.state_display import Display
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
from gmconsole.tui.widgets.panes.sheet_sections import AbilityLine, Section, sections_of

Detail = Literal["airy", "explained", "brief", "bare"]
"""From the most to the least: space between sections, the reasons for values, headings, and only values."""

_COLUMN, _GUTTER, _MOST_COLUMNS = 35, 3, 3
_CELL, _CELL_GAP = 12, 2
_LEAST_HEIGHT_FOR_HEADINGS = 10
_LEAST_HEIGHT_FOR_WHOLE_EFFECTS = 20


def draw_sheet(display: Display, who: Combatant, width: int, height: int, explain: bool) -> list[Row]:
    """The fullest form that fits. If none does, the briefest, or with `explain` one with all the reasons."""
    top = list(_effects(display, who, width, whole=explain or height >= _LEAST_HEIGHT_FOR_WHOLE_EFFECTS))
    return [*top, *_fitted(sections_of(display, who), width, height - len(top), explain)]


def _effects(display: Display, who: Combatant, width: int, whole: bool) -> Iterator[Row]:
    if who.alias:
        yield from wrap([(_("The players see “{alias}”.", alias=who.alias), "typed")], width, 2)
    for effect in who.effects:
        what = describe_effect(effect, display.state.names)
        rows = wrap([(translate(effect.name), "dice strong"), (" " + what, "dice")], width, 2)
        yield from rows if whole or len(rows) <= 2 else [rows[0], fit([*rows[1], (" …", "dice")], width)]


@lru_cache(maxsize=64)
def _fitted(sections: tuple[Section, ...], width: int, height: int, explain: bool) -> list[Row]:
    """Cached, since most steps and most moves of the selection show a sheet that was drawn before."""
    columns = max(1, min(_MOST_COLUMNS, (width + _GUTTER) // (_COLUMN + _GUTTER)))
    column = (width + _GUTTER) // columns - _GUTTER

    def rows_of(sections: Sequence[Section], detail: Detail) -> list[Row]:
        blocks: list[list[Row]] = []
        for is_printed, run in groupby(sections, key=lambda it: it.printed):
            drawn = [_draw(it, column, detail) for it in run]
            blocks += [list(chain(*drawn))] if is_printed else drawn
        return _in_columns(blocks, columns, column, detail)

    details: list[Detail] = ["airy", "explained"]
    if not explain:
        details += ["brief"] if height >= _LEAST_HEIGHT_FOR_HEADINGS else ["brief", "bare"]
    # Most sheets are too long for a small pane, so the briefest form is tried first.
    best: list[Row] = []
    for detail in reversed(details):
        if len(rows := rows_of(sections, detail)) > height:
            break
        best = rows
    if not (best or explain) and any(map(_is_small_print, sections)):
        return rows_of(sorted(sections, key=_is_small_print), details[-1])
    return best or rows


def _is_small_print(section: Section) -> bool:
    """Whether it is a stat block's senses, languages and the like, which give way to its actions."""
    return section.printed and any(line.group and not line.layout for line in section.lines)


def _draw(section: Section, width: int, detail: Detail) -> list[Row]:
    whole = detail in ("airy", "explained")
    if section.printed:
        return _printed(section, width, whole)
    rows: list[Row] = [] if detail == "bare" else [ruled(capital(section.heading), width)]
    rows += _explained([line for line in section.lines if whole and line.why], width)
    rows += _grid([line for line in section.lines if not (whole and line.why)], width)
    for ability in section.abilities:
        rows += _ability(ability, width, whole)
    for note in section.notes:
        rows += wrap([("• ", "quiet"), (note, "note")], width, 2)
    return rows


def _printed(section: Section, width: int, whole: bool) -> list[Row]:
    """Short values share a row, but in the small print each has its own."""
    if section.lines[0].layout == "score":
        return _scores(section.lines, width)
    rows: list[Row] = []
    is_open = False
    for line in section.lines:
        why = [(f" ({line.why})", "quiet")] if whole and line.why else []
        entry = [(_label(line) + " ", "quiet"), (line.value, "strong"), *why]
        if line.layout == "headline":
            entry = [(line.value, "note")]
        if is_open and width_of(longer := [*rows[-1], ("  ", ""), *entry]) <= width:
            rows[-1] = longer
        else:
            rows += (
                wrap(entry, width, 2) if whole else [entry if width_of(entry) < width else fit(entry, width)]
            )
        is_open = not (line.layout or line.group)
    return rows


def _label(line: SheetLine) -> str:
    """A label of two letters is an abbreviation: "HP", not "Hp"."""
    return line.label.upper() if len(line.label) == 2 else capital(line.label)


def _grid(lines: Sequence[SheetLine], width: int) -> list[Row]:
    """Labels on the left and values on the right of equal columns. A long entry has a row to itself."""
    across = max(1, min((width + _CELL_GAP) // (_CELL + _CELL_GAP), 2 if width < 50 else 3))
    column = (width + _CELL_GAP) // across - _CELL_GAP
    rows: list[Row] = []
    for is_short, group in groupby(lines, key=lambda it: cells(f"{it.label} {it.value}") <= column):
        alike = list(group)
        step = across if is_short else 1
        for start in range(0, len(alike), step):
            if len(part := alike[start : start + step]) > 1 or (is_short and across > 2):
                rows.append(joined((_entry(line, column)[0] for line in part), (" " * _CELL_GAP, "")))
            else:
                rows += _entry(part[0], across * (column + _CELL_GAP) - _CELL_GAP)
    return rows


def _entry(line: SheetLine, width: int) -> Sequence[Row]:
    label, value = (_label(line), "quiet"), (line.value, "strong")
    if width_of([label, value]) < width:
        return [spread([label], [value], width)]
    return wrap([label, (" ", ""), value], width, 2)


def _explained(lines: Sequence[SheetLine], width: int) -> list[Row]:
    labels = min(width // 2, max((cells(line.label) for line in lines), default=0))
    values = max((cells(line.value) for line in lines if cells(line.value) < 9), default=0)
    rows: list[Row] = []
    for line in lines:
        label = pad(_label(line), max(labels, cells(line.label)))
        row = [(label + " ", "quiet"), (line.value, "strong")]
        why = (" " * max(2, values + 2 - cells(line.value)) + line.why, "quiet")
        if width_of([*row, why]) <= width:
            rows.append([*row, why])
        else:
            rows += [*wrap(row, width, 2), *wrap([("  " + line.why, "quiet")], width, 2)]
    return rows


def _scores(lines: Sequence[SheetLine], width: int) -> list[Row]:
    """A table with a column for each score."""
    size = max(cells(text) for line in lines for text in (line.label, line.value, line.why))
    across = max(1, min(len(lines), (width + 1) // (size + 1)))
    size = (width + 1) // across - 1
    rows: list[Row] = []
    for start in range(0, len(lines), across):
        part = lines[start : start + across]
        for texts, style in (
            ([line.label for line in part], "heading"),
            ([line.value for line in part], "strong"),
            ([line.why for line in part], "dice"),
        ):
            if any(texts):
                rows.append(joined((fit([(text, style)], size, "^") for text in texts), (" ", "")))
    return rows


def _ability(ability: AbilityLine, width: int, whole: bool) -> list[Row]:
    name = capital(ability.name)
    title = [("● ", "good"), (name, "strong")] if ability.ready else [(f"○ {name}", "quiet")]
    state = (ability.state, "accent" if ability.ready else "warning")
    row = joined([title, [state], [(ability.description, "quiet")]], (" ", ""))
    return list(wrap(row, width, 2)) if whole else [fit(row, width)]


def _in_columns(sections: list[list[Row]], most: int, width: int, detail: Detail) -> list[Row]:
    """Whole sections, read down and then across, in at most that many columns of the least height."""
    gap: list[Row] = [[]] if detail == "airy" else []
    for height in count(sum(map(len, sections)) // most):
        columns: list[list[Row]] = [[]]
        for section in sections:
            if columns[-1] and most > 1 and len(columns[-1]) + len(gap) + len(section) > height:
                columns.append([])
            columns[-1] += [*gap, *section] if columns[-1] else section
        if len(columns) <= most:
            break
    height = max(map(len, columns))
    return beside(*(block(column, width + _GUTTER, height) for column in columns[:-1]), columns[-1])

"""A sheet laid out in columns, so that what follows from a value is in sight while it is typed."""

from collections.abc import Collection, Sequence
from itertools import groupby, product

from gmconsole.engine.views import SheetLine
from gmconsole.tui.parts.lists import keep_in_sight
from gmconsole.tui.parts.rows import Row, beside, block, capital, cells, clip, fit, spread, styled

COLUMNS, NARROWEST, WIDEST = 3, 24, 38
Cell = SheetLine | str
"""A line of the sheet, or the heading of a group."""


class SheetGrid:
    def __init__(self) -> None:
        self._columns: list[list[Cell]] = []
        self._top = 0
        self._width = NARROWEST

    def rows(
        self,
        lines: Sequence[SheetLine],
        current: str,
        changed: Collection[SheetLine],
        width: int,
        height: int,
    ) -> list[Row]:
        self._columns = lay_out(lines, width, height)
        self._width = (width + 1) // len(self._columns)
        places = (y for column in self._columns for y, cell in enumerate(column) if _key(cell) == current)
        self._top = keep_in_sight(self._top, next(places, 0), height, max(map(len, self._columns)))

        def row(cell: Cell) -> Row:
            if isinstance(cell, str):
                return [("  " + capital(cell), "heading")]
            return _line_row(cell, cell.key == current, cell in changed, self._width - 1)

        shown = ([row(cell) for cell in column[self._top :]] for column in self._columns)
        return [fit(it[:-1], width) for it in beside(*(block(rows, self._width, height) for rows in shown))]

    def key_at(self, x: int, y: int) -> str:
        column = self._columns[min(max(x, 0) // self._width, len(self._columns) - 1)]
        return _key(column[self._top + y]) if 0 <= self._top + y < len(column) else ""


def lay_out(lines: Sequence[SheetLine], width: int, height: int) -> list[list[Cell]]:
    """In columns wide enough for long words, unless that would mean scrolling."""
    roomy = _flow(lines, max(1, min(COLUMNS, width // WIDEST)), height)
    if max(map(len, roomy)) <= height:
        return roomy
    return _flow(lines, max(1, min(COLUMNS, width // NARROWEST)), height)


def _flow(lines: Sequence[SheetLine], most: int, height: int) -> list[list[Cell]]:
    """Into `most` columns at most, as even as can be. Groups stay whole, unless that would mean scrolling."""
    groups: list[list[Cell]] = [
        [*([name] if name else []), *its] for name, its in groupby(lines, key=lambda line: line.group)
    ]
    for gap, tallest in product((1, 0), range(max(map(len, groups)), height + 1)):
        columns: list[list[Cell]] = []
        for group in groups:
            if columns and len(columns[-1]) + gap + len(group) <= tallest:
                columns[-1] += [*[""] * gap, *group]
            else:
                columns.append(list(group))
        if len(columns) <= most:
            return columns
    every = [cell for group in groups for cell in group]
    tallest = -(-len(every) // most)
    return [every[start : start + tallest] for start in range(0, len(every), tallest)]


def _key(cell: Cell) -> str:
    return "" if isinstance(cell, str) else cell.key


def _line_row(line: SheetLine, chosen: bool, changed: bool, width: int) -> Row:
    label = capital(line.label)
    value = clip(line.value, max(width // 2 - 2, width - 3 - cells(label)))
    left = [("▸ " if chosen else "  ", "accent"), (label, "" if line.key else "quiet")]
    row = spread(left, [(value, "changed" if changed else "quiet" if line.idle else "number")], width)
    return styled(row, "selected") if chosen else row

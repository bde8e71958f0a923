"""A sheet laid out in columns, so that what follows from a value is in sight while it is typed."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from itertools import groupby, product

from textual import events
from textual.message import Message

from gmconsole.engine.views import SheetLine
from gmconsole.tui.rows import Row, beside, block, capital, cells, clip, fit, spread, styled
from gmconsole.tui.widgets.lines import LineWidget

_MOST_COLUMNS, _NARROWEST, _WIDEST = 3, 24, 38
Cell = SheetLine | str
"""A line of the sheet, or the heading of a group."""


class FieldGrid(LineWidget):
    @dataclass
    class Clicked(Message):
        key: str

    def __init__(self) -> None:
        super().__init__()
        self._lines: Sequence[SheetLine] = ()
        self._current = ""
        self._changed: Collection[SheetLine] = ()
        self._columns: list[list[Cell]] = [[]]
        self._top = 0

    def show(self, lines: Sequence[SheetLine], current: str, changed: Collection[SheetLine]) -> None:
        self._lines, self._current, self._changed = lines, current, changed
        self.redraw()

    def draw(self, width: int, height: int) -> list[Row]:
        if not self._lines:
            return []
        self._columns = columns = _lay_out(self._lines, width, height)
        column_width = (width + 1) // len(columns)
        place = next(y for column in columns for y, cell in enumerate(column) if _key(cell) == self._current)
        top = max(min(self._top, place - 1), place + 2 - height)
        self._top = max(0, min(top, max(map(len, columns)) - height))

        def row(cell: Cell) -> Row:
            if isinstance(cell, str):
                return [("  " + capital(cell), "heading")]
            return _line_row(cell, cell.key == self._current, cell in self._changed, column_width - 1)

        shown = ([row(cell) for cell in column[self._top : self._top + height]] for column in columns)
        return [fit(it[:-1], width) for it in beside(*(block(rows, column_width, height) for rows in shown))]

    def on_click(self, event: events.Click) -> None:
        column = self._columns[event.x * len(self._columns) // self.size.width]
        if self._top + event.y < len(column) and (key := _key(column[self._top + event.y])):
            self.post_message(self.Clicked(key))


def _lay_out(lines: Sequence[SheetLine], width: int, height: int) -> list[list[Cell]]:
    """Use columns wide enough for long words, unless that would mean scrolling."""
    roomy = _flow(lines, max(1, min(_MOST_COLUMNS, width // _WIDEST)), height)
    if max(map(len, roomy)) <= height:
        return roomy
    return _flow(lines, max(1, min(_MOST_COLUMNS, width // _NARROWEST)), height)


def _flow(lines: Sequence[SheetLine], most: int, height: int) -> list[list[Cell]]:
    """Fill `most` columns at most, as evenly as can be. Groups stay whole, unless that would mean scrolling."""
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

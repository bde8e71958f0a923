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
Columns = list[list[Cell]]


class FieldGrid(LineWidget):
    """The fields in columns. If they need several pages, a last row names what the other pages hold."""

    @dataclass
    class Clicked(Message):
        key: str

    def __init__(self) -> None:
        super().__init__()
        self._lines: Sequence[SheetLine] = ()
        self._current = ""
        self._changed: Collection[SheetLine] = ()
        self._page: Columns = [[]]

    def show(self, lines: Sequence[SheetLine], current: str, changed: Collection[SheetLine]) -> None:
        self._lines, self._current, self._changed = lines, current, changed
        self.redraw()

    def draw(self, width: int, height: int) -> list[Row]:
        if not self._lines:
            return []
        pages = _pages(self._lines, width, height)
        place = next(n for n, page in enumerate(pages) if any(self._current in map(_key, it) for it in page))
        self._page = page = pages[place]
        column_width = (width + 1) // len(page)
        blocks = (
            block([self._row(cell, column_width - 1) for cell in column], column_width, height)
            for column in page
        )
        rows: list[Row] = [fit(it[:-1], width) for it in beside(*blocks)]
        if len(pages) > 1:
            before, after = _groups_on(pages[:place]), _groups_on(pages[place + 1 :])
            left, right = before and f"← {before}", after and f"{clip(after, width * 2 // 3)} →"
            rows[-1] = spread([(left, "accent")], [(right, "accent")], width)
        return rows

    def on_click(self, event: events.Click) -> None:
        column = self._page[event.x * len(self._page) // self.size.width]
        if event.y < len(column) and (key := _key(column[event.y])):
            self.post_message(self.Clicked(key))

    def _row(self, cell: Cell, width: int) -> Row:
        if isinstance(cell, str):
            return [("  " + capital(cell), "heading")]
        label, is_chosen = capital(cell.label), cell.key == self._current
        value = clip(cell.value, max(width // 2 - 2, width - 3 - cells(label)))
        style = "changed" if cell in self._changed else "quiet" if cell.idle else "number"
        left = [("▸ " if is_chosen else "  ", "accent"), (label, "" if cell.key else "quiet")]
        row = spread(left, [(value, style)], width)
        return styled(row, "selected") if is_chosen else row


def _pages(lines: Sequence[SheetLine], width: int, height: int) -> list[Columns]:
    """One page if the groups fit on it whole, in wide columns or else in narrow ones."""
    groups: Columns = [
        [*([name] if name else []), *its] for name, its in groupby(lines, key=lambda line: line.group)
    ]
    wide, narrow = (max(1, min(_MOST_COLUMNS, width // it)) for it in (_WIDEST, _NARROWEST))
    for most, gap, tallest in product((wide, narrow), (1, 0), range(max(map(len, groups)), height + 1)):
        if len(columns := _flow(groups, tallest, gap)) <= most:
            return [columns]
    columns = _flow(groups, max(2, height - 1), 0)
    columns += [[]] * (-len(columns) % wide)
    return [columns[start : start + wide] for start in range(0, len(columns), wide)]


def _flow(groups: Columns, tallest: int, gap: int) -> Columns:
    """A group that does not fit below the one before it begins a column. A long one goes on in the next."""
    columns: Columns = []
    for group in groups:
        if columns and len(columns[-1]) + gap + len(group) <= tallest:
            columns[-1] += [*[""] * gap, *group]
            continue
        heading = [cell for cell in group[:1] if isinstance(cell, str)]
        step = max(1, tallest - len(heading))
        columns += [
            [*heading, *group[start : start + step]] for start in range(len(heading), len(group), step)
        ]
    return columns


def _groups_on(pages: Sequence[Columns]) -> str:
    shown = (cell for page in pages for column in page for cell in column)
    return ", ".join(dict.fromkeys(capital(it.group) for it in shown if not isinstance(it, str) and it.group))


def _key(cell: Cell) -> str:
    return "" if isinstance(cell, str) else cell.key

"""A window on a grid, as rows. Every state has a sign of its own, so none rests on colour."""

from collections import Counter
from collections.abc import Iterable, Mapping

from attrs import frozen

from gmconsole.engine.views import Cell, Map
from gmconsole.i18n import _
from gmconsole.model.state import PARTY, Combatant
from gmconsole.tui.rows import Piece, Row

_SELECTED, _IN_REACH, _HIDDEN, _OUT, _THINGS, _STEP, _SEEN = "▸", "×", "?", "≈", "•", "◦", "·"


def distance(one: Cell, other: Cell) -> int:
    return max(abs(one[0] - other[0]), abs(one[1] - other[1]))


def token(who: Combatant) -> Piece:
    """What stands for someone on the map."""
    return (who.handle.upper(), "party strong") if who.side == PARTY else (who.handle, "foe strong")


@frozen
class Window:
    """The part of the grid that is shown, under a ruler and beside another."""

    left: int
    top: int
    columns: int
    rows: int
    pitch: int
    """The width of a cell: a sign, and room for the longest handle."""
    margin: int
    """The width of the ruler at the side."""

    def cell_at(self, x: int, y: int) -> Cell | None:
        column, row = (x - self.margin) // self.pitch, y - 1
        inside = 0 <= column < self.columns and 0 <= row < self.rows
        return (self.left + column, self.top + row) if inside else None

    def beyond(self, cells: Iterable[Cell]) -> str:
        """How many lie past each edge: `←2 ↓1`."""
        edges = Counter(map(self._edge_before, cells))
        return " ".join(f"{arrow}{edges[arrow]}" for arrow in "←↑↓→" if edges[arrow])

    def _edge_before(self, cell: Cell) -> str:
        column, row = cell[0] - self.left, cell[1] - self.top
        if not 0 <= column < self.columns:
            return "←" if column < 0 else "→"
        return "" if 0 <= row < self.rows else "↑" if row < 0 else "↓"


def frame(shown: Map, focus: Cell | None, width: int, height: int, last: Window | None) -> Window:
    """A window that holds `focus`, and everyone if it can. It moves from `last` only as far as it must."""
    cells = list(shown.places.values()) or [(0, 0)]
    pitch = 1 + max([2, *map(len, shown.places)])
    rows = max(1, height - 1)
    old_top = last.top if last and last.rows == rows else None
    top = _scrolled(old_top, rows, [y for _x, y in cells], focus[1] if focus else None)
    margin = max(2, len(str(top)), len(str(top + rows - 1)))
    columns = max(1, (width - margin - 1) // pitch)
    old_left = last.left if last and abs(last.columns - columns) <= 1 else None
    left = _scrolled(old_left, columns, [x for x, _y in cells], focus[0] if focus else None)
    return Window(left, top, columns, rows, pitch, margin)


def _scrolled(start: int | None, size: int, everyone: list[int], focus: int | None) -> int:
    """Where the window starts, along one axis."""
    low, high = min(everyone), max(everyone)
    if high - low < size:
        room = 1 if high - low + 2 < size else 0
        if start is None or not start + room <= low <= high < start + size - room:
            start = (low + high - size) // 2 + 1
        edge = 0
    else:
        focus = sorted(everyone)[len(everyone) // 2] if focus is None else focus
        if start is None or not start - 1 <= focus <= start + size:
            start = max(low, min(high - size + 1, focus - size // 2))
        edge = 1 if size > 4 and low < focus < high else 0
    return start if focus is None else max(focus + edge - size + 1, min(start, focus - edge))


class MapDrawing:
    def __init__(
        self, shown: Map, combatants: Mapping[str, Combatant], selected: str | None, cursor: Cell | None
    ) -> None:
        self._map = shown
        self._standing = {cell: combatants[handle] for handle, cell in shown.places.items()}
        self._centre = shown.places.get(selected or "")
        self._cursor = cursor

    def rows(self, window: Window) -> list[Row]:
        return [self._ruler(window), *(self._row(window, window.top + y) for y in range(window.rows))]

    def _ruler(self, window: Window) -> Row:
        columns = range(window.left, window.left + window.columns)
        every = max(len(str(columns[0])), len(str(columns[-1]))) // window.pitch + 1
        row = [(" " * (window.margin + 1), "")]
        for x in columns[: len(columns) - every + 1 : every]:
            row.append((str(x).ljust(window.pitch * every), self._ruler_style(0, x)))
        return row

    def _ruler_style(self, axis: int, number: int) -> str:
        pointed = self._cursor or self._centre
        return "key" if pointed and pointed[axis] == number else "quiet"

    def _row(self, window: Window, y: int) -> Row:
        row = [(str(y).rjust(window.margin), self._ruler_style(1, y))]
        for x in range(window.left, window.left + window.columns):
            sign, (text, style) = self._sign((x, y)), self._content((x, y))
            shade = "surface" if self._is_in_reach((x, y)) else ""
            pointed = "cursor" if (x, y) == self._cursor else ""
            row += [
                (sign[0], f"{sign[1]} {shade}"),
                (text.ljust(window.pitch - 1), f"{style} {shade} {pointed}"),
            ]
        if self._cursor == (window.left + window.columns - 1, y):
            row.append(("]", "key"))
        return row

    def _is_in_reach(self, cell: Cell) -> bool:
        least, most = self._map.reach
        return self._centre is not None and least <= distance(cell, self._centre) <= min(
            most, self._map.sight
        )

    def _sign(self, cell: Cell) -> Piece:
        """What stands before a cell's content."""
        if cell == self._cursor:
            return "[", "key"
        if (cell[0] - 1, cell[1]) == self._cursor:
            return "]", "key"
        if not (who := self._standing.get(cell)):
            return " ", ""
        if cell == self._centre:
            return _SELECTED, "key"
        if who.hidden or who.out:
            return _HIDDEN if who.hidden else _OUT, "quiet"
        if self._centre and self._is_in_reach(cell) and who.side != self._standing[self._centre].side:
            return _IN_REACH, "warning strong"
        return (_THINGS, "dice") if cell in self._map.ground else (" ", "")

    def _content(self, cell: Cell) -> Piece:
        if who := self._standing.get(cell):
            return token(who)
        if things := self._map.ground.get(cell):
            return _THINGS + (str(min(len(things), 9)) if len(things) > 1 else ""), "dice"
        if self._centre is None:
            return _SEEN, "quiet"
        if distance(cell, self._centre) <= self._map.steps:
            return _STEP, "good"
        return (_SEEN, "quiet") if distance(cell, self._centre) <= self._map.sight else ("", "")


def legend(has_selection: bool) -> list[Row]:
    meanings = [("A", "party strong", _("party")), (_THINGS, "dice", _("on the ground"))]
    if has_selection:
        meanings += [
            (_IN_REACH, "warning strong", _("in reach")),
            (_STEP, "good", _("can walk")),
            (_SEEN, "quiet", _("in sight")),
            (_HIDDEN, "quiet", _("hidden")),
            (_OUT, "quiet", _("out")),
        ]
    # Spaces that do not break keep each sign with its meaning.
    return [
        [(sign, style), (f" {meaning}".replace(" ", "\u00a0"), "quiet")] for sign, style, meaning in meanings
    ]

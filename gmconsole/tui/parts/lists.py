"""Long things seen through a window: a list with a cursor, and text that scrolls."""

from collections.abc import Callable, Sequence
from typing import Generic, TypeVar

from gmconsole.tui.parts.keys import Key
from gmconsole.tui.parts.rows import Row, block, fit, styled

Item = TypeVar("Item")


def distance(key: Key, page: int, whole: int) -> int | None:
    """How far a key moves down a list, if it is one that does."""
    down = {"down": 1, "j": 1, "pagedown": page, "end": whole}
    up = {"up": -1, "k": -1, "pageup": -page, "home": -whole}
    return (down | up).get(key.name)


def keep_in_sight(top: int, place: int, height: int, length: int) -> int:
    """The first row of a window that shows `place`, and has moved from `top` as little as it can."""
    margin = 1 if height > 4 else 0
    top = max(min(top, place - margin), place + margin - height + 1)
    return max(0, min(top, length - height))


def more_note(top: int, height: int, length: int) -> str:
    """How much is out of sight, for the edge of a box: `↑3 ↓12`."""
    counts = (("↑", top), ("↓", length - top - height))
    return " ".join(f"{arrow}{count}" for arrow, count in counts if count > 0)


class PickList(Generic[Item]):
    """Only the items in sight are drawn, by `show(item, width)`. Offer keys to an editor first, if there is one."""

    def __init__(self, show: Callable[[Item, int], Row], items: Sequence[Item] = ()) -> None:
        self.items = items
        self.index = 0
        self._show = show
        self._top = 0
        self._height = 10

    @property
    def current(self) -> Item | None:
        return self.items[self.index] if self.items else None

    @property
    def note(self) -> str:
        return more_note(self._top, self._height, len(self.items))

    def set(self, items: Sequence[Item], index: int = 0) -> None:
        self.items, self.index = items, index
        self.move(0)

    def move(self, by: int) -> None:
        self.index = max(0, min(self.index + by, len(self.items) - 1))

    def press(self, key: Key) -> bool:
        by = distance(key, self._height, len(self.items))
        self.move(by or 0)
        return by is not None

    def click(self, y: int) -> bool:
        """Put the cursor on the list's row `y`, if an item is there."""
        if found := 0 <= y < self._height and self._top + y < len(self.items):
            self.index = self._top + y
        return found

    def rows(self, width: int, height: int, active: bool = True) -> list[Row]:
        self._height = height
        self._top = keep_in_sight(self._top, self.index, height, len(self.items))
        rows: list[Row] = []
        for place in range(self._top, min(self._top + height, len(self.items))):
            chosen = place == self.index
            row = fit(
                [("▸ " if chosen else "  ", "accent"), *self._show(self.items[place], width - 2)], width
            )
            rows.append(styled(row, "selected") if chosen and active else row)
        return block(rows, width, height)


class Scroller:
    def __init__(self) -> None:
        self.top = 0
        self._height = 10
        self._length = 0

    @property
    def note(self) -> str:
        return more_note(self.top, self._height, self._length)

    def move(self, by: int) -> None:
        self.top = max(0, min(self.top + by, self._length - self._height))

    def press(self, key: Key) -> bool:
        by = distance(key, max(1, self._height - 1), self._length)
        self.move(by or 0)
        return by is not None

    def window(self, rows: Sequence[Row], height: int) -> list[Row]:
        self._height, self._length = height, len(rows)
        self.move(0)
        return list(rows[self.top : self.top + height])

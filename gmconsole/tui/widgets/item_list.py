"""An option list that holds items of any type, and draws only those in sight."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import Generic, TypeVar

from textual import events
from textual.widgets.option_list import Option

from gmconsole.tui.rows import Row, paragraph
from gmconsole.tui.widgets.drawing import Drawing
from gmconsole.tui.widgets.stock import PickList

Item = TypeVar("Item")


class ItemList(PickList, Generic[Item]):
    """A list whose `draw(item, width)` gives an item's rows: `item_height` of them, or any number if that is None.

    A list that is not `focusable` is moved by its screen's bindings, while the focus stays in a text field.
    """

    DEFAULT_CSS = """
    ItemList > .option-list--option-highlighted {
        background: $selection;
    }
    """

    def __init__(
        self,
        draw: Callable[[Item, int], Sequence[Row]],
        *,
        item_height: int | None = 1,
        focusable: bool = True,
        id: str | None = None,
        classes: str | None = None,
    ) -> None:
        super().__init__(id=id, classes=classes)
        self.items: Sequence[Item] = ()
        self.empty_text = ""
        """What stands in the list while it has no items."""
        self.can_focus = focusable
        self._draw_item = draw
        self._item_height = item_height

    @property
    def current(self) -> Item | None:
        return self.items[self.highlighted] if self.items and self.highlighted is not None else None

    def show(self, items: Iterable[Item], index: int = 0) -> None:
        self.items = list(items)
        self.set_options(Drawing(partial(self._draw_item, item), self._item_height) for item in self.items)
        if self.items:
            self.highlighted = index
        else:
            self.add_option(
                Option(Drawing(partial(paragraph, self.empty_text, style="quiet")), disabled=True)
            )

    def redraw(self) -> None:
        """Draw the same items again, after something that they show has changed."""
        top = self.scroll_y
        self.show(self.items, self.highlighted or 0)
        self.scroll_y = top

    def move(self, by: int) -> None:
        if self.highlighted is not None:
            self.highlighted += by

    def on_click(self, event: events.Click) -> None:
        """The first click on an item only highlights it, and the second chooses it."""
        clicked = event.style.meta.get("option")
        if self.items and clicked is not None and clicked != self.highlighted:
            event.prevent_default()
            self.highlighted = clicked

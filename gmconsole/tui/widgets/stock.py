"""Textual's own widgets as every screen here wants them: compact, without markup, and with keys to rebind."""

from collections.abc import Sequence
from typing import Any, ClassVar

from textual.binding import Binding, BindingType
from textual.containers import VerticalScroll
from textual.content import Content
from textual.events import Paste
from textual.visual import Visual
from textual.widgets import Input, OptionList, Static
from textual.widgets.option_list import Option

from gmconsole.i18n import N_
from gmconsole.tui.rows import Row
from gmconsole.tui.theme import content
from gmconsole.tui.widgets.text_keys import TEXT_BINDINGS


def _list_bindings(up: str, down: str, first: str, last: str, description: str) -> list[BindingType]:
    return [
        Binding("up,k", up, description, id="list.up", tooltip=N_("Go up")),
        Binding("down,j", down, description, id="list.down", tooltip=N_("Go down")),
        Binding("pageup", "page_up", show=False, id="list.page_up", tooltip=N_("Go up a page")),
        Binding("pagedown", "page_down", show=False, id="list.page_down", tooltip=N_("Go down a page")),
        Binding("home", first, show=False, id="list.first", tooltip=N_("Go to the top")),
        Binding("end", last, show=False, id="list.last", tooltip=N_("Go to the bottom")),
    ]


class TextField(Input, inherit_bindings=False):
    """One line of text. Its cursor does not blink, since that would repaint the screen for ever."""

    KEEPS_KEYS = True
    BINDINGS: ClassVar[list[BindingType]] = [
        *TEXT_BINDINGS,
        Binding("enter", "submit", show=False, id="text.submit", tooltip=N_("Accept the text")),
    ]

    def __init__(self, value: str = "", placeholder: str = "", **options: Any) -> None:
        super().__init__(value, placeholder, **{"compact": True, "select_on_focus": False, **options})
        self.cursor_blink = False

    def on_paste(self, event: Paste) -> None:
        """`Input` would drop all but the first line."""
        event.text = " ".join(filter(None, event.text.splitlines())).replace("\t", " ")


class PickList(OptionList, inherit_bindings=False):
    DEFAULT_CSS = """
    PickList {
        background: $background;
        text-wrap: nowrap;
        text-overflow: ellipsis;
    }
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        *_list_bindings("cursor_up", "cursor_down", "first", "last", N_("select")),
        Binding("enter", "select", show=False, id="list.choose", tooltip=N_("Take the selected one")),
    ]

    def __init__(self, *options: Option | Content | str | None, **settings: Any) -> None:
        super().__init__(*options, **{"compact": True, "markup": False, **settings})

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        """`OptionList` cannot turn a page before it has been laid out."""
        return bool(self.scrollable_content_region) if action in ("page_up", "page_down") else True


class Page(VerticalScroll, inherit_bindings=False):
    BINDINGS: ClassVar[list[BindingType]] = _list_bindings(
        "scroll_up", "scroll_down", "scroll_home", "scroll_end", N_("scroll")
    )

    def turn(self, pages: int) -> None:
        """Scroll by whole pages, less one row that stays in sight."""
        self.scroll_relative(y=pages * (self.size.height - 1), animate=False, immediate=True)


class Text(Static):
    def __init__(self, text: Visual | str = "", **options: Any) -> None:
        super().__init__(text, markup=False, **options)

    def show(self, rows: Row | Sequence[Row], layout: bool = True) -> None:
        """Show one row, or several."""
        several: Any = [rows] if rows and rows[0] and isinstance(rows[0][0], str) else rows
        self.update(Content("\n").join(map(content, several)), layout=layout)

"""A dialog that asks for one line of text."""

from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType

from gmconsole.i18n import N_
from gmconsole.tui.screens.base import Dialog, DialogBox
from gmconsole.tui.widgets.footer import KeyFooter
from gmconsole.tui.widgets.stock import Text, TextField


class TextPrompt(Dialog[str]):
    """A prompt that is dismissed with its text, or with None if that is blank. `remark` stands below the field."""

    DEFAULT_CSS = """
    TextPrompt DialogBox {
        width: 64;
        padding: 1 1 0 1;
    }
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "accept", N_("done"), id="prompt.accept", priority=True),
    ]

    def __init__(self, heading: str, text: str = "", placeholder: str = "") -> None:
        super().__init__()
        self._heading = heading
        self.field = TextField(text, placeholder=placeholder)
        self.remark = Text()

    def compose(self) -> ComposeResult:
        with DialogBox(title=self._heading):
            yield self.field
            yield self.remark
        yield KeyFooter()

    def action_accept(self) -> None:
        self.dismiss(self.field.value.strip() or None)

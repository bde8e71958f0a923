"""The row under the timeline. It gives the step at hand, or asks for a step's number or words to find."""

from collections.abc import Callable
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal
from textual.reactive import var
from textual.widgets import Input

from gmconsole.i18n import N_
from gmconsole.tui.rows import Row, spread
from gmconsole.tui.widgets.lines import LineWidget
from gmconsole.tui.widgets.stock import Text, TextField


class Caption(LineWidget):
    DEFAULT_CSS = "Caption { height: 1; padding: 0 1; }"

    ends: var[tuple[Row, Row]] = var(((), ()), init=False)
    """What stands at the left end, and at the right."""

    def watch_ends(self) -> None:
        self.redraw()

    def draw(self, width: int, height: int) -> list[Row]:
        return [spread(*self.ends, width)]


class Prompt(Horizontal):
    """A question and its field, which cover the caption while they ask and then give the focus back."""

    DEFAULT_CSS = """
    Prompt {
        dock: bottom; height: 1; padding: 0 1; display: none; background: $background;
        Text { width: auto; color: $accent; }
        TextField { width: 1fr; }
    }
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("escape", "close", N_("back"), id="replay.cancel", tooltip=N_("Stop typing"))
    ]

    def __init__(self) -> None:
        super().__init__()
        self._label, self._field = Text(), TextField()
        self._then: Callable[[str], None] = lambda text: None
        self._give_back: Callable[[], None] = lambda: None

    def compose(self) -> ComposeResult:
        yield self._label
        yield self._field

    def ask(self, label: str, then: Callable[[str], None]) -> None:
        focused = self.screen.focused
        self._then, self._give_back = then, lambda: self.screen.set_focus(focused)
        self._label.update(f"{label}: ")
        self._field.value, self.display = "", True
        self.screen.set_focus(self._field)

    def action_close(self) -> None:
        self._give_back()
        self.display = False

    def on_input_submitted(self, event: Input.Submitted) -> None:
        self.action_close()
        self._then(event.value.strip())

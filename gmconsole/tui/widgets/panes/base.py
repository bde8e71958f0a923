"""What the panes have in common: the data that they show, their frame, and their keys for moving."""

from dataclasses import dataclass
from typing import ClassVar

from attrs import frozen
from textual import events
from textual.binding import Binding, BindingType
from textual.content import Content
from textual.message import Message

from gmconsole.display.state_display import Display
from gmconsole.i18n import N_, printable
from gmconsole.model.state import State
from gmconsole.tui.widgets.lines import LineWidget

FAR = 10**6
"""A move of this many rows goes to the end."""


@frozen
class Shown:
    """One moment of a fight, and the combatants that stand out in it."""

    display: Display
    selected: str | None = None
    wounded: str | None = None
    """Whose wounds to show, if not those of the selected combatant."""
    changed: frozenset[str] = frozenset()
    """The handles of the combatants to flag as changed."""

    @property
    def state(self) -> State:
        return self.display.state


@dataclass
class Selected(Message):
    """The GM has picked a combatant in a pane."""

    handle: str


class Pane(LineWidget):
    """A widget in a frame, with a title on the top edge and a note on the bottom edge."""

    DEFAULT_CLASSES = "pane"

    _labels = ("", "")

    def label(self, title: str, note: str = "") -> None:
        # Setting either one repaints the whole pane.
        if (title, note) != self._labels:
            self._labels = (title, note)
            self.border_title = Content(printable(title)) if title else None
            self.border_subtitle = Content(printable(note)) if note else None


class MovingPane(Pane, can_focus=True):
    """A pane in which the arrows and the mouse wheel move up and down."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("up,k", "move(-1)", N_("select"), False, id="up", tooltip=N_("Move up in the pane")),
        Binding("down,j", "move(1)", N_("select"), False, id="down", tooltip=N_("Move down in the pane")),
        Binding("home", f"move(-{FAR})", N_("first"), False, id="pane.first", tooltip=N_("Go to the top")),
        Binding("end", f"move({FAR})", N_("last"), False, id="pane.last", tooltip=N_("Go to the bottom")),
    ]

    read_only = False
    """The pane takes only the keys for up and down, and leaves the others to its screen."""

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return not self.read_only or parameters in ((1,), (-1,))

    def action_move(self, by: int) -> None:
        raise NotImplementedError

    def wheel(self, by: int) -> None:
        self.action_move(by)

    def on_mouse_scroll_down(self, event: events.MouseScrollDown) -> None:
        event.stop()
        self.wheel(1)

    def on_mouse_scroll_up(self, event: events.MouseScrollUp) -> None:
        event.stop()
        self.wheel(-1)


def more_note(above: int, below: int) -> str:
    """How much is out of sight, for the edge of a pane.

    >>> more_note(3, 12)
    '↑3 ↓12'
    """
    return " ".join(f"{arrow}{count}" for arrow, count in (("↑", above), ("↓", below)) if count > 0)

"""The dialog that asks for real dice."""

from collections.abc import Sequence
from typing import ClassVar, NamedTuple

from textual import on
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.content import Content

from gmconsole.dice import BadDice, Call
from gmconsole.display.log import Line
from gmconsole.fight import Fight
from gmconsole.i18n import N_, _, translate
from gmconsole.model.events import Event, Rolled
from gmconsole.tui.rows import capital
from gmconsole.tui.screens.base import Dialog, DialogBox
from gmconsole.tui.screens.dice_prompt.asked_roll import AskedRoll, what_to_roll
from gmconsole.tui.screens.dice_prompt.defences import OtherDefence
from gmconsole.tui.screens.dice_prompt.roll_list import RollList
from gmconsole.tui.widgets.footer import Hint, KeyFooter
from gmconsole.tui.widgets.panes.log_drawing import rows_of_line
from gmconsole.tui.widgets.stock import Text


class LastAnswer(NamedTuple):
    """What was typed for these rolls. The console makes all the command's later ones."""

    rolls: dict[str, str]


DiceAnswer = dict[str, str] | LastAnswer | OtherDefence
"""What was typed for each roll by its name, where nothing lets the console roll; or a change of defence."""

_WIDTH = 74
_FRAME_WIDTH = 4
_STORY_ROWS = 6
_OTHER_ROWS = 9
"""The frame, the explanation with its gaps, and the footer."""


class DicePrompt(Dialog[DiceAnswer]):
    HELP = N_(
        "Type the faces, their sum, or = and a finished total. The console rolls whatever you leave empty."
    )
    DEFAULT_CSS = f"""
    DicePrompt DialogBox {{ width: {_WIDTH}; }}
    DicePrompt #story {{ margin-bottom: 1; }}
    DicePrompt #explanation {{ height: 4; margin-top: 1; }}
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "accept", id="dice.accept", tooltip=N_("Go to the next roll, or accept them all")),
        Binding("tab", "change_defence", id="dice.defence", tooltip=N_("Defend in another way")),
        Binding(
            "ctrl+r",
            "roll_the_rest",
            id="dice.rest",
            tooltip=N_("Let the console make every roll that is left"),
        ),
    ]

    def __init__(
        self,
        fight: Fight,
        calls: Sequence[Call],
        so_far: Sequence[Line] = (),
        other: OtherDefence | None = None,
        foreseen: Sequence[Event] = (),
    ) -> None:
        """`so_far` is the log of the command up to these rolls, and `foreseen` the events of its preview."""
        super().__init__()
        self._so_far = so_far
        self._other = other
        rolled = {event.name: event for event in foreseen if isinstance(event, Rolled)}
        self._list = RollList([AskedRoll(call, fight, rolled.get(call.name)) for call in calls])
        self._footer = KeyFooter(self._hints)

    def compose(self) -> ComposeResult:
        yield DialogBox(Text(id="story"), self._list, Text(id="explanation"))
        yield self._footer

    def on_mount(self) -> None:
        self._explain()

    def on_resize(self) -> None:
        """The end of the story says whose blow this is, and what the roll must beat."""
        width = min(_WIDTH, self.size.width) - _FRAME_WIDTH
        rows = [row for line in self._so_far[-_STORY_ROWS:] for row in rows_of_line(line, width)][
            -_STORY_ROWS:
        ]
        story = self.query_one("#story", Text)
        story.show(rows)
        story.display = bool(rows)
        self._list.styles.max_height = max(1, self.size.height - len(rows) - _OTHER_ROWS)

    @on(RollList.Changed)
    def _explain(self) -> None:
        roll, box = self._list.current, self.query_one(DialogBox)
        try:
            understood = roll.reading()[0], "good" if roll.text else "quiet"
        except BadDice as refusal:
            understood = str(refusal), "error"
        self.query_one("#explanation", Text).show(
            [[(what_to_roll(roll.call), "")], [understood]], layout=False
        )
        label = translate(roll.call.label)
        box.border_title = Content(
            capital(label) if self._list.is_form or not roll.name else f"{roll.name} · {label}"
        )
        if self._list.is_form:
            box.border_subtitle = f"{self._list.index + 1}/{len(self._list.rolls)}"
        self._footer.redraw()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "change_defence" or self._other is not None

    def action_change_defence(self) -> None:
        self.dismiss(self._other)

    def action_roll_the_rest(self) -> None:
        rolls = self._list.rolls
        if all(roll.is_possible() for roll in rolls):
            self.dismiss(LastAnswer({roll.call.name: roll.text for roll in rolls}))

    def action_accept(self) -> None:
        """An impossible roll is asked for again, and one that explodes waits once for its next faces.

        Enter on an empty row leaves the rest to the console.
        """
        rolls, current = self._list.rolls, self._list.current
        impossible = [place for place, roll in enumerate(rolls) if not roll.is_possible()]
        if impossible:
            self._list.go_to(self._list.index if self._list.index in impossible else impossible[0])
        elif current.wants_more and not current.line.text.rstrip().endswith(","):
            self._list.edit(current.text + ",", "")
        elif current.text and (empty := self._next_empty()) is not None:
            self._list.go_to(empty)
        else:
            self.dismiss({roll.call.name: roll.text for roll in rolls})

    def _next_empty(self) -> int | None:
        rolls = self._list.rolls
        later = ((self._list.index + step) % len(rolls) for step in range(1, len(rolls)))
        return next((place for place in later if not rolls[place].text), None)

    def _hints(self) -> list[Hint]:
        def hint(text: str, *actions: str) -> Hint:
            return Hint([key for action in actions for key in self.app.keys_of(action)[:1]], text)

        accept = _("next") if self._next_empty() is not None else _("accept")
        if not self._list.current.text:
            accept = _("the console rolls the rest") if self._list.is_form else _("the console rolls")
        hints = [hint(accept, "dice.accept")]
        if self._list.is_form:
            hints.append(hint(_("or a handle: who"), "dice.up", "dice.down"))
        elif self._list.current.call.name[-1].isdigit():  # The second blow or a later one, as of a mob.
            hints.append(hint(_("all the rest"), "dice.rest"))
        if self._other:
            other = self._other.call
            hints.append(
                hint(
                    _("{defence} instead, {dice}", defence=translate(other.label), dice=other.formula()),
                    "dice.defence",
                )
            )
        return [*hints, hint(_("back"), "back")]

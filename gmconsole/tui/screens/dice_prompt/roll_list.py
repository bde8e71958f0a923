"""The rows of the dice prompt, with a field for each roll."""

from collections.abc import Sequence
from typing import ClassVar

from textual import events
from textual.binding import Binding, BindingType
from textual.message import Message

from gmconsole.dice import BadDice
from gmconsole.i18n import N_, _
from gmconsole.i18n.keyboard_layouts import digit_twin
from gmconsole.tui.rows import Row, cells, fit, joined, pad, styled
from gmconsole.tui.screens.dice_prompt.asked_roll import AskedRoll
from gmconsole.tui.screens.type_ahead import seek
from gmconsole.tui.widgets.line_editor import LineEditor

_FIELD_WIDTH = 16
_LONGEST_NAME = 20


class RollList(LineEditor):
    """The list of rolls. With several it is a form, in which letters pick a row by handle or name."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("up,shift+tab", "move(-1)", N_("or a handle: who"), id="dice.up", tooltip=N_("Go up")),
        Binding("down,tab", "move(1)", N_("or a handle: who"), id="dice.down", tooltip=N_("Go down")),
    ]

    class Changed(Message):
        """Something was typed, or another roll was picked."""

    def __init__(self, rolls: Sequence[AskedRoll]) -> None:
        super().__init__()
        self.rolls = rolls
        self.index = 0
        self.line = rolls[0].line
        self.is_form = len(rolls) > 1
        self.styles.height = len(rolls)
        self._top = 0
        self._sought = ""
        self._replaces = False
        """The next thing typed takes the place of what the row holds."""

    @property
    def current(self) -> AskedRoll:
        return self.rolls[self.index]

    def go_to(self, place: int) -> None:
        self.index, self.line = place, self.rolls[place].line
        self.edit(self.line.text, "")
        self._replaces = True

    def edit(self, before: str, after: str) -> None:
        super().edit(before, after)
        self._replaces = False
        self.post_message(self.Changed())

    def insert(self, text: str) -> None:
        if self._replaces:
            self.line.set("")
        super().insert(text)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return self.is_form or action != "move"

    def action_move(self, by: int) -> None:
        self.go_to((self.index + by) % len(self.rolls))

    def on_key(self, event: events.Key) -> None:
        if event.is_printable and event.character:
            event.stop()
            character = self._as_meant(event.character)
            if self.is_form and self._seek(character):
                return
            self.insert(character)
        self._sought = ""

    def on_paste(self, event: events.Paste) -> None:
        self.insert(" ".join(event.text.split()))

    def on_click(self, event: events.Click) -> None:
        self.go_to(min(self._top + event.y, len(self.rolls) - 1))

    def draw(self, width: int, height: int) -> Sequence[Row]:
        margin = int(height > 4)
        top = max(min(self._top, self.index - margin), self.index + margin - height + 1)
        self._top = max(0, min(top, len(self.rolls) - height))
        widths = (
            max(cells(it.call.who) for it in self.rolls) * self.is_form,
            min(_LONGEST_NAME, max(cells(it.name) for it in self.rolls)),
            max(cells(it.call.formula()) for it in self.rolls),
            max(cells(it.needs) for it in self.rolls),
        )
        return [self._draw_roll(roll, widths, width) for roll in self.rolls[self._top : self._top + height]]

    def _draw_roll(self, roll: AskedRoll, widths: Sequence[int], width: int) -> Row:
        try:
            total = roll.reading()[1]
            outcome = [] if total is None else [("= ", "quiet"), (str(total), "strong")]
        except BadDice:
            outcome = [("✗", "error")]
        is_current = roll is self.current
        texts = (
            (roll.call.who, "key"),
            (roll.name, "strong"),
            (roll.call.formula(), "dice"),
            (roll.needs, "quiet"),
        )
        parts: list[Row] = [
            [(pad(text, size), style)] for (text, style), size in zip(texts, widths, strict=True) if size
        ]
        parts += [roll.line.row(_FIELD_WIDTH, _("console rolls"), active=is_current), outcome]
        row = fit([("▸ " if is_current else "  ", "accent"), *joined(parts, ("  ", ""))], width)
        return styled(row, "selected") if is_current and self.is_form else row

    def _as_meant(self, character: str) -> str:
        """A keypad's dot parts the faces. AZERTY's top row gives digits without shift, unless it spells a name."""
        spelt = (self._sought + character).lower()
        spells_a_name = self.is_form and any(roll.name.lower().startswith(spelt) for roll in self.rolls)
        if spells_a_name or (character == "-" and self.current.takes_a_minus):
            return character
        return "," if character == "." else digit_twin(character)

    def _seek(self, character: str) -> bool:
        """Pick a row, and say whether the character was for that. A digit is only while it fits a handle: `g2`."""
        if self._sought and character == " ":
            self._sought = ""
            return True
        if not (self._sought or character.isalpha()):
            return False
        for sought in (self._sought + character, *([character] if character.isalpha() else [])):
            if (place := seek(sought, [(it.call.who, it.name) for it in self.rolls])) is not None:
                self._sought = sought
                self.go_to(place)
                return True
        return character.isalpha()

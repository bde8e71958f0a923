"""Asking for real dice: one roll, or all of initiative in whatever order the players call it out."""

from collections.abc import Sequence

from gmconsole.dice import BadDice, Call, Dice, Roll, Throw, Typed, parse_typed
from gmconsole.dice.typed import lump_range, read_typed
from gmconsole.display.log import Line, signed_parts
from gmconsole.fight import Fight
from gmconsole.i18n import _, translate
from gmconsole.i18n.keyboard_layouts import digit_twin
from gmconsole.tui.dialog import Dialog
from gmconsole.tui.panes.log import rows_of_line
from gmconsole.tui.parts import keys
from gmconsole.tui.parts.editor import LineEditor
from gmconsole.tui.parts.footer import Hint
from gmconsole.tui.parts.keys import Key
from gmconsole.tui.parts.lists import PickList
from gmconsole.tui.parts.rows import Row, block, capital, cells, joined, pad, paragraph
from gmconsole.tui.screens.form.seeking import seek

_FIELD = 16
_STORY = 6
_BELOW = 5
"""A gap, and two rows each for what to roll and for what was understood."""


class _Asked:
    """One roll, and what has been typed for it."""

    def __init__(self, call: Call, fight: Fight) -> None:
        self.call = call
        self.editor = LineEditor()
        # A newcomer is not in the fight until its initiative is known, and a side has no handle.
        unlisted = call.alias.partition(":")[2] or (translate(call.key) if call.is_initiative else "")
        self.name = fight.state.names.get(call.who) or capital(unlisted)

    @property
    def text(self) -> str:
        """Three small dice or more need no commas: `483` could not be their sum."""
        text, sides = self.editor.text.strip(" ,"), self.call.dice.first_throw
        is_run_together = text.isdecimal() and len(text) == len(sides) >= 3 and max(sides) <= 10
        return ",".join(text) if is_run_together else text

    @property
    def takes_a_minus(self) -> bool:
        least, _most = lump_range(self.call.dice)
        return self.text == "=" or (not self.text and (least is None or least < 0))

    @property
    def wants_more(self) -> bool:
        """Faces were typed, and the last throw explodes."""
        if not self.text:
            return False
        typed = parse_typed(self.text)
        _throw, is_whole = self._throw(typed)
        return len(typed.numbers) >= len(self.call.dice.first_throw) and not is_whole

    def reading(self) -> tuple[str, int | None]:
        """What was understood, and the total where it is known. Raises `BadDice`."""
        if not self.text:
            return _("Type faces, their sum or =total. Enter alone lets the console roll."), None
        typed = parse_typed(self.text)
        throw, is_whole = self._throw(typed)
        total, first = Roll(self.call, throw).total, typed.numbers[0]
        if not is_whole:
            return _("It explodes: type the next faces too, or the console rolls them."), None
        if typed.finished:
            return _("A finished total of {total}: nothing is added.", total=total), total
        if len(typed.numbers) == 1:
            return _("The dice show {n}, for a total of {total}.", n=first, total=total), total
        faces = " ".join(map(str, typed.numbers))
        return _("Faces {faces}, for a total of {total}.", faces=faces, total=total), total

    def is_possible(self) -> bool:
        try:
            self.reading()
        except BadDice:
            return False
        return True

    def _throw(self, typed: Typed) -> tuple[Throw, bool]:
        missing: list[int] = []

        def follow_up(sides: int) -> int:
            missing.append(sides)
            return 1

        label = translate(self.call.label)
        try:
            return read_typed(label, self.call.dice, typed, follow_up), not missing
        except BadDice as refusal:
            # A command writes a finished total after the roll's name, which is not typed here.
            raise BadDice(str(refusal).replace(f"{label}==", "=")) from None


class DicePrompt(Dialog[dict[str, str]]):
    """It answers with what was typed for each roll, by name; nothing typed lets the console roll."""

    def __init__(self, fight: Fight, calls: Sequence[Call], so_far: Sequence[Line] = ()) -> None:
        super().__init__()
        self._so_far = so_far
        self._rolls = PickList(self._draw_row, [_Asked(call, fight) for call in calls])
        self._is_form = len(calls) > 1
        self._handle_width = max(cells(call.who) for call in calls)
        self._name_width = min(20, max(cells(asked.name) for asked in self._rolls.items))
        self._dice_width = max(cells(call.formula()) for call in calls)
        self._sought = ""
        self._replaces = False
        """The next thing typed takes the place of what the row holds."""

    def heading(self) -> str:
        label = translate(self._asked.call.label)
        return capital(label) if self._is_form or not self._asked.name else f"{self._asked.name} · {label}"

    def footnote(self) -> str:
        return self._rolls.note

    def wanted(self, width: int, height: int) -> tuple[int, int]:
        width = min(width, 70)
        return width, min(height, len(self._story(width)) + len(self._rolls.items) + _BELOW)

    def hints(self) -> Sequence[Hint]:
        enter = _("next") if self._next_empty() is not None else _("accept")
        if not self._asked.text:
            enter = _("the console rolls the rest") if self._is_form else _("the console rolls")
        choosing: list[Hint] = [("up down", _("or a handle: who"))] if self._is_form else []
        return [("enter", enter), *choosing, ("escape", _("cancel the command"))]

    def press(self, key: Key) -> None:
        key = self._meant(key)
        if self._is_form and self._seek(key):
            return
        self._sought = ""
        if key.name == "enter":
            self._accept()
        elif key.name in ("tab", "shift+tab"):
            self._go_to((self._rolls.index + (1 if key.name == "tab" else -1)) % len(self._rolls.items))
        elif self._edit(key):
            return
        elif self._rolls.press(key):
            self._go_to(self._rolls.index)
        else:
            super().press(key)

    def click_inside(self, x: int, y: int) -> None:
        if self._is_form and self._rolls.click(y):
            self._go_to(self._rolls.index)

    def draw(self, width: int, height: int) -> Sequence[Row]:
        try:
            understood = paragraph(self._asked.reading()[0], width, "good" if self._asked.text else "quiet")
        except BadDice as refusal:
            understood = paragraph(str(refusal), width, "error")
        story = self._story(width)
        return [
            *story,
            *self._rolls.rows(width, height - len(story) - _BELOW, active=self._is_form),
            [],
            *block([*paragraph(_what_to_roll(self._asked.call), width), *understood], width, _BELOW - 1),
        ]

    def _story(self, width: int) -> list[Row]:
        """The end of what has happened so far: whose blow this is, and what the roll must beat."""
        rows = [row for line in self._so_far[-_STORY:] for row in rows_of_line(line, width)][-_STORY:]
        return [*rows, []] if rows else []

    @property
    def _asked(self) -> _Asked:
        return self._rolls.items[self._rolls.index]

    def _meant(self, key: Key) -> Key:
        """A keypad's dot parts the faces, and AZERTY's top row gives digits without shift, unless it spells a name."""
        if len(key.text) != 1 or (key.text == "-" and self._asked.takes_a_minus):
            return key
        spelt = (self._sought + key.text).lower()
        if self._is_form and any(asked.name.lower().startswith(spelt) for asked in self._rolls.items):
            return key
        return keys.typed("," if key.text == "." else digit_twin(key.text))

    def _go_to(self, place: int) -> None:
        self._rolls.index, self._replaces = place, True

    def _edit(self, key: Key) -> bool:
        editor = self._asked.editor
        if key.text and self._replaces:
            editor.set("")
        self._replaces = False
        return editor.press(key)

    def _seek(self, key: Key) -> bool:
        """Letters pick a row by handle or name. A digit belongs to them only while it fits one: `g2`, then the roll."""
        if self._sought and key.name == "space":
            self._sought = ""
            return True
        if not key.text or not (self._sought or key.text.isalpha()):
            return False
        for sought in (self._sought + key.text, *([key.text] if key.text.isalpha() else [])):
            if (place := seek(sought, [(it.call.who, it.name) for it in self._rolls.items])) is not None:
                self._sought = sought
                self._go_to(place)
                return True
        return key.text.isalpha()

    def _next_empty(self) -> int | None:
        count, here = len(self._rolls.items), self._rolls.index
        later = ((here + step) % count for step in range(1, count))
        return next((place for place in later if not self._rolls.items[place].text), None)

    def _accept(self) -> None:
        """An impossible roll is asked for again, and one that explodes waits once for its next faces.

        Enter on an empty row leaves the rest to the console.
        """
        rolls = self._rolls.items
        impossible = [place for place, asked in enumerate(rolls) if not asked.is_possible()]
        empty = self._next_empty()
        if impossible:
            self._go_to(self._rolls.index if self._rolls.index in impossible else impossible[0])
        elif self._asked.wants_more and not self._asked.editor.text.rstrip().endswith(","):
            self._asked.editor.set(self._asked.text + ",")
            self._replaces = False
        elif self._asked.text and empty is not None:
            self._go_to(empty)
        else:
            self.answer({asked.call.name: asked.text for asked in rolls})

    def _draw_row(self, asked: _Asked, width: int) -> Row:
        try:
            total = asked.reading()[1]
            outcome = [] if total is None else [("= ", "quiet"), (str(total), "strong")]
        except BadDice:
            outcome = [("✗", "error")]
        parts: list[Row] = [
            [(pad(asked.call.who, self._handle_width), "key")] if self._is_form else [],
            [(pad(asked.name, self._name_width), "strong")],
            [(pad(asked.call.formula(), self._dice_width), "dice")],
            asked.editor.row(_FIELD, _("console"), active=asked is self._asked),
            outcome,
        ]
        return joined(parts, ("  ", ""))


def _what_to_roll(call: Call) -> str:
    least, most = lump_range(call.dice)
    dice = str(Dice(call.dice.pools))
    if least is not None:
        span = _("{least} to {most}", least=least, most=most) if most else _("{least} or more", least=least)
        dice = f"{dice} ({span})"
    added = {label: amount for label, amount in {"": call.dice.bonus, **call.mods}.items() if amount}
    if not added:
        return _("Roll {dice}. Nothing is added.", dice=dice)
    return _("Roll {dice}. The console adds {parts}.", dice=dice, parts=signed_parts(added, lead=False))

"""One roll that the GM is asked for, and the reading of what has been typed for it."""

from gmconsole.dice import BadDice, Call, Dice, Roll, Throw, Typed, parse_typed
from gmconsole.dice.lump import lump_range
from gmconsole.dice.typed import read_call
from gmconsole.display.spans import signed_parts
from gmconsole.fight import Fight
from gmconsole.i18n import _, translate
from gmconsole.model.events import Rolled
from gmconsole.tui.rows import capital
from gmconsole.tui.widgets.line_editor import EditedLine


class AskedRoll:
    """One roll, and what has been typed for it."""

    def __init__(self, call: Call, fight: Fight, foreseen: Rolled | None = None) -> None:
        self.call = call
        self.needs = what_it_needs(foreseen)
        self.line = EditedLine()
        # A newcomer is not in the fight until its initiative is known, and a side has no handle.
        unlisted = call.alias.partition(":")[2] or (translate(call.key) if call.is_initiative else "")
        self.name = fight.state.names.get(call.who) or capital(unlisted)

    @property
    def text(self) -> str:
        """What was typed. Three small dice or more need no commas, since `483` could not be their sum."""
        text, sides = self.line.text.strip(" ,"), self.call.dice.first_throw
        is_run_together = text.isdecimal() and len(text) == len(sides) >= 3 and max(sides) <= 10
        return ",".join(text) if is_run_together else text

    @property
    def takes_a_minus(self) -> bool:
        least, _most = lump_range(self.call.dice)
        may_be_negative = least is None or least < 0
        return self.text == "=" or (may_be_negative and self.line.before[-1:] in ("", ",", " "))

    @property
    def wants_more(self) -> bool:
        """Whether faces were typed, and the last of them explodes."""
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
        if not is_whole and self.call.has_extras and len(typed.numbers) == 1:
            return _("The die shows {n}, and the console rolls the extra dice.", n=first), None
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

    def _looks_like_faces(self) -> bool:
        """Two digits for two dice. They are not taken as faces unasked, since 15 could be a finished total."""
        sides = self.call.dice.first_throw
        if not (self.text.isdecimal() and len(self.text) == len(sides) == 2):
            return False
        return all(1 <= int(face) <= most for face, most in zip(self.text, sides, strict=True))

    def _throw(self, typed: Typed) -> tuple[Throw, bool]:
        missing: list[int] = []

        def follow_up(sides: int) -> int:
            missing.append(sides)
            return 1

        label = translate(self.call.label)
        try:
            return read_call(self.call, typed, follow_up, label), not missing
        except BadDice as refusal:
            if self._looks_like_faces():
                faces = ",".join(self.text)
                raise BadDice(
                    _("Type {faces} for two faces, or ={n} for a finished total.", faces=faces, n=self.text)
                ) from None
            # A command writes a finished total after the roll's name, which is not typed here.
            raise BadDice(str(refusal).replace(f"{label}==", "=")) from None


def what_it_needs(foreseen: Rolled | None) -> str:
    """The number that a roll is up against. Its faces, which the console has tried out, are not looked at."""
    if not foreseen or not foreseen.vs:
        return ""
    number = sum(foreseen.vs.values())
    return _("needs {n} or less", n=number) if foreseen.under else _("against {n}", n=number)


def what_to_roll(call: Call) -> str:
    least, most = lump_range(call.dice)
    dice = Call("", Dice(call.dice.pools), "").formula()
    if least is not None:
        span = _("{least} to {most}", least=least, most=most) if most else _("{least} or more", least=least)
        dice = f"{dice} ({span})"
    added = {label: amount for label, amount in {"": call.dice.bonus, **call.mods}.items() if amount}
    if not added:
        return _("Roll {dice}. Nothing is added.", dice=dice)
    return _("Roll {dice}. The console adds {parts}.", dice=dice, parts=signed_parts(added, lead=False))

"""A game's sheet as the keys of a command."""

from contextlib import suppress

from gmconsole.commands.act import Act
from gmconsole.commands.verb import Param
from gmconsole.dice import parse_dice
from gmconsole.engine.ruleset import RuleSet
from gmconsole.engine.scene import Scene
from gmconsole.engine.schema.fields import Field
from gmconsole.engine.schema.value_types import DiceText, Kind, Number
from gmconsole.i18n import Refusal
from gmconsole.model.state import Value


class _OfField(Kind):
    def __init__(self, field: Field, rolled: bool) -> None:
        self._field = field
        self._rolled = rolled and isinstance(field.kind, Number)
        self.hint = field.kind.hint

    def read(self, text: str, scene: Scene) -> Value:
        try:
            return self._field.read(text, scene)
        except Refusal:
            with suppress(Refusal):
                if self._rolled and parse_dice(text).first_throw:
                    return DiceText().read(text, scene)
            raise

    def knows_phrase(self, text: str, scene: Scene) -> bool:
        is_a_sum = self._rolled and "+" in text and DiceText().knows_phrase(text, scene)
        return is_a_sum or self._field.kind.knows_phrase(text, scene)

    def choices(self, scene: Scene) -> list[str]:
        return list(self._field.kind.choices(scene))

    def show(self, value: Value, scene: Scene) -> str:
        return self._field.kind.show(value, scene)


def sheet_keys(rules: RuleSet, rolled: bool = False) -> tuple[Param, ...]:
    """With `rolled`, a number may be given as dice. Its value is then their text, for the verb to roll."""
    return tuple(
        Param(field.key, _OfField(field, rolled), field.label, aka=field.aka, label=field.label, sheet=True)
        for field in rules.fields
        if field.role != "reported"
    )


def sheet_values(act: Act) -> dict[str, Value]:
    """The values that the command gives for the sheet, in the order of the sheet."""
    given = act.command.sheet
    return {field.key: given[field.key] for field in act.scene.rules.fields if field.key in given}

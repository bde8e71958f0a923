"""A game's sheet as the keys of a command."""

from gmconsole.commands.act import Act
from gmconsole.commands.verb import Param
from gmconsole.engine.ruleset import RuleSet
from gmconsole.engine.scene import Scene
from gmconsole.engine.schema.fields import Field
from gmconsole.engine.schema.value_types import Kind
from gmconsole.model.state import Value


class _OfField(Kind):
    def __init__(self, field: Field) -> None:
        self._field = field
        self.hint = field.kind.hint

    def read(self, text: str, scene: Scene) -> Value:
        return self._field.read(text, scene)

    def choices(self, scene: Scene) -> list[str]:
        return list(self._field.kind.choices(scene))

    def show(self, value: Value, scene: Scene) -> str:
        return self._field.kind.show(value, scene)


def sheet_keys(rules: RuleSet) -> tuple[Param, ...]:
    fields = (field for field in rules.fields if field.role != "reported")
    return tuple(
        Param(field.key, _OfField(field), field.label, aka=field.aka, label=field.label) for field in fields
    )


def sheet_values(act: Act) -> dict[str, Value]:
    return {
        field.key: act.value(field.key) for field in act.scene.rules.fields if field.key in act.command.texts
    }

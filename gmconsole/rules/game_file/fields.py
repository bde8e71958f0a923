"""A game file's sheet and tables, in the forms that the engine takes."""

from collections.abc import Mapping
from typing import Any

from gmconsole.engine import hands
from gmconsole.engine.ruleset import RuleSet
from gmconsole.engine.scene import Scene
from gmconsole.engine.schema.fields import Field, Table
from gmconsole.engine.schema.value_types import DiceText, Kind, ListOf, Name, Number
from gmconsole.i18n import N_
from gmconsole.model.state import Value
from gmconsole.rules.game_file.definition import DAMAGE_TYPE, Definition, SheetKey
from gmconsole.rules.game_file.section import number_formula
from gmconsole.rules.game_file.template import Names

_HEALTH = N_("Condition")


class FormulaText(Kind):
    """A number, or a formula on the sheet of whoever holds the weapon."""

    hint = "N|FORMULA"

    def __init__(self, names: Names) -> None:
        self._names = names

    def read(self, text: str, scene: Scene) -> Value:
        if text.lstrip("+-").isdecimal():
            return Number().read(text, scene)
        return number_formula(text, self._names).text


def fields_of(definition: Definition) -> tuple[Field, ...]:
    fields = [_field(entry, definition) for entry in definition.sheet.keys.values()]
    if definition.health.pyramid:
        fields.append(Field("wounds", N_("wounds"), ListOf(Number(0, 100)), _HEALTH, "pool", vital=True))
    if definition.weapons.rows:
        fields.append(hands.weapons_field())
    return tuple(fields)


def _field(entry: SheetKey, definition: Definition) -> Field:
    health, key = definition.health, entry.key
    is_pool = entry.holds == "pool"
    is_cap = key.startswith("max_") and key.removeprefix("max_") in definition.sheet.keys
    kinds: Mapping[str, Kind] = {"dice": DiceText(), "text": Name()}
    takes_damage = any(key.removeprefix("max_") in pools for pools in (health.pools, *health.types.values()))
    usual_group = _HEALTH if takes_damage else N_("Attributes")
    ends_a_life = any(key in formula.names for formula in (health.down, health.dead) if formula)
    # With no health at all, a newcomer whose hit dice fell badly would join dead.
    least = int(is_cap and health.pools == (key.removeprefix("max_"),))
    return Field(
        key,
        entry.label,
        kinds.get(entry.holds) or (Number(least) if is_pool or is_cap else Number()),
        entry.group or usual_group,
        "pool"
        if is_pool
        else "derived"
        if entry.formula
        else "optional"
        if entry.holds == "text"
        else "given",
        cap=f"max_{key}" if is_pool else "",
        vital=key in health.pools or (is_pool and ends_a_life),
        aka=entry.aka if key.isascii() and key.islower() else (key, *entry.aka),
    )


def tables_of(definition: Definition) -> dict[str, Table]:
    if not definition.weapons.rows:
        return {}
    names = {key: it.holds == "dice" for key, it in definition.sheet.keys.items() if it.holds != "text"}
    kinds = {"number": Number(), "dice": DiceText(), "formula": FormulaText(names)}
    columns = {key: kinds[holds] for key, holds in definition.weapons.columns.items()}
    if any(DAMAGE_TYPE in row for row in definition.weapons.rows.values()):
        columns[DAMAGE_TYPE] = Name()
    return {"weapons": Table(N_("Weapons"), columns)}


def default_sheet(definition: Definition) -> dict[str, Any]:
    sheet: dict[str, Any] = {key: it.default for key, it in definition.sheet.keys.items() if it.default != ""}
    return sheet | ({"weapon": [hands.UNARMED]} if definition.weapons.rows else {})


def blank_sheet(rules: RuleSet) -> dict[str, Value]:
    """The sheet of a newcomer of whom nothing is said."""
    empty = {it.key: "" if it.may_be_empty else it.kind.empty for it in rules.fields}
    return empty | rules.book["sheets"]["default"].columns


def names_in_formulas(definition: Definition) -> set[str]:
    """The keys on which the sheet's formulas may rest. A weapon's formula can name any."""
    names = {name for it in definition.sheet.keys.values() if it.formula for name in it.formula.names}
    columns = definition.weapons.columns
    if any(columns.get(name.removeprefix("weapon.")) == "formula" for name in names if "." in name):
        return set(definition.sheet.keys)
    return names

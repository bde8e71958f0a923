"""What a sound game file says, with every formula and roll already checked."""

from collections.abc import Mapping
from typing import Any, Literal

from attrs import Factory, frozen

from gmconsole.model.state import Value
from gmconsole.rules.game_file.formula import Formula
from gmconsole.rules.game_file.template import RollTemplate

Rows = Mapping[str, Mapping[str, Any]]
"""Parsed TOML rows, by id."""
DAMAGE_TYPE = "type"
"""The key of a weapon for the type of its damage."""


@frozen
class SheetKey:
    key: str
    holds: Literal["number", "dice", "text", "pool"]
    label: str
    default: Value = ""
    formula: Formula | None = None
    aka: tuple[str, ...] = ()
    group: str = ""
    rolled: str = ""
    """The key that holds the dice for `add … KEY=roll`."""


@frozen
class Sheet:
    keys: Mapping[str, SheetKey]
    order: tuple[str, ...]
    """The keys that hold numbers, each after those that it depends on."""


@frozen
class Weapons:
    rows: Rows = Factory(dict)
    columns: Mapping[str, Literal["number", "dice", "formula"]] = Factory(dict)
    """The keys that formulas may read."""


@frozen
class TurnRules:
    order: str
    roll: RollTemplate
    lowest_first: bool
    each_round: bool
    actions: Formula | None


@frozen
class Outcome:
    """A degree of success or failure that the log names."""

    name: str
    when: Formula


@frozen
class Test:
    """A check, or an attack's roll to hit."""

    roll: RollTemplate
    vs: RollTemplate | None
    under: bool
    critical: Formula | None
    fumble: Formula | None
    outcomes: tuple[Outcome, ...]
    flags: Mapping[str, str]
    """Words that the GM may add to the command, each with its summary. In formulas they are 1 or 0."""


@frozen
class CheckKind:
    """How some stats are checked, where that differs from the usual check."""

    name: str
    stats: tuple[str, ...]
    test: Test


@frozen
class AttackRules:
    test: Test | None
    """None where every attack lands."""
    defender_wins_ties: bool
    damage: RollTemplate
    critical_damage: RollTemplate
    armour: Formula | None
    soak: RollTemplate | None
    """Armour that the target rolls."""
    flags: Mapping[str, str]


@frozen
class HealthStage:
    name: str
    at: Formula
    modifier: Formula


@frozen
class PyramidRules:
    names: tuple[str, ...]
    circles: tuple[Formula, ...]
    thresholds: tuple[Formula, ...]
    modifiers: tuple[Formula, ...]
    killed_above: Formula


@frozen
class Trigger:
    """What a blow may bring on: an effect, a reminder for the GM, or both."""

    when: Formula
    keys: Mapping[str, Any]
    """`effect`, `save` and `rounds`, as an ability has them."""
    reminder: str


@frozen
class HealthRules:
    pools: tuple[str, ...]
    stages: tuple[HealthStage, ...]
    pyramid: PyramidRules | None
    down: Formula | None
    dead: Formula | None
    loss: Formula | None
    """What a blow takes from health, if not its whole `amount`."""
    triggers: tuple[Trigger, ...]
    types: Mapping[str, tuple[str, ...]]
    """For a type of damage, the pools that it empties in place of the usual health."""


@frozen
class Definition:
    title: str
    summary: str
    modifiers_are_dice: bool
    sheet: Sheet
    weapons: Weapons
    turns: TurnRules
    check: Test
    other_checks: tuple[CheckKind, ...]
    attack: AttackRules
    health: HealthRules
    creatures: Rows
    conditions: Rows
    pages: tuple[Mapping[str, Any], ...]
    labels: Mapping[str, str]
    """What the log calls each name."""

    def check_of(self, stat: str) -> Test:
        return next((kind.test for kind in self.other_checks if stat in kind.stats), self.check)

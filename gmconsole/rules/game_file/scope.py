"""What the names in a formula stand for while it is worked out for one combatant."""

import re
from collections.abc import Mapping
from functools import lru_cache

from gmconsole.dice import Dice, Parts, parse_dice
from gmconsole.engine import hands
from gmconsole.engine.fighter import Fighter
from gmconsole.engine.schema.tables import Row
from gmconsole.i18n import fold
from gmconsole.model.state import Value
from gmconsole.rules.game_file.formula import Formula

parse_formula = lru_cache(maxsize=1024)(Formula)
"""For the formulas in a weapon's row, which may come from house tables or from a command."""


def condition_name(condition_id: str) -> str:
    """What formulas call a condition.

    >>> condition_name("Off-guard")
    'is.off_guard'
    """
    return "is." + re.sub(r"\W", "_", condition_id.lower())


def _bears(who: Fighter, name: str) -> int:
    return int(any(fold(condition_name(effect.name)) == fold(name) for effect in who.effects))


class Scope:
    __slots__ = ("_labels", "_of_formulas", "_sheet", "given", "inner_values", "target", "weapon", "who")

    def __init__(
        self,
        labels: Mapping[str, str],
        who: Fighter,
        target: Fighter | None = None,
        weapon: Row | None = None,
        sheet: Mapping[str, int] | None = None,
    ) -> None:
        """`labels` has what the log calls each name. While a sheet is derived, `sheet` holds its numbers so far."""
        self._labels = labels
        self._sheet = sheet
        self._of_formulas: dict[str, Parts] = {}
        """The weapon's formulas that have been worked out."""
        self.who = who
        self.target = target
        self.weapon = weapon
        self.given: dict[str, Parts] = {}
        """The names that belong to the roll under way, such as `stat`, `natural` and its flags."""
        self.inner_values: dict[str, int] = {}
        """The formulas that went into the notation of a roll, as in `d{skill}`, where its line cannot name them."""

    def number(self, name: str) -> int:
        if name in self.given:
            return sum(self.given[name].values())
        if "." not in name:
            return self.who[name] if self._sheet is None else self._sheet.get(name, 0)
        owner, _dot, key = name.partition(".")
        if owner == "is":
            return _bears(self.who, name)
        if owner == "target":
            if not self.target:
                return 0
            return _bears(self.target, key) if "." in key else self.target[key]
        value = self._of_weapon(key)
        return value if isinstance(value, int) else sum(self._worked_out(str(value)).values())

    def dice(self, name: str) -> Dice:
        owner, _dot, key = name.rpartition(".")
        if owner == "weapon":
            return parse_dice(str(self._of_weapon(key)))
        return (self.target if owner and self.target else self.who).dice(key)

    def value(self, formula: Formula) -> int:
        return formula.value(self.number)

    def parts(self, formula: Formula, sign: int = 1) -> dict[str, int]:
        """The formula as a sum whose terms have names, for the log and the sheet."""
        parts: dict[str, int] = {}
        for addend in formula.terms(self.number):
            inner = self._parts_of(addend.name) if "." in addend.name else self.given.get(addend.name)
            if inner is None:
                label = self._labels.get(addend.name, addend.text)
                parts[label] = parts.get(label, 0) + sign * formula.value_of(addend, self.number)
                continue
            for label, amount in inner.items():
                parts[label] = parts.get(label, 0) + sign * addend.sign * amount
        formula.within_limits(sum(parts.values()))
        return parts

    def _parts_of(self, name: str) -> Parts | None:
        """What a name is made of, if it is more than one number of a sheet."""
        if name.startswith("weapon.") and isinstance(
            text := self._of_weapon(name.removeprefix("weapon.")), str
        ):
            return self._worked_out(text)
        return self.given.get(name)

    def _worked_out(self, text: str) -> Parts:
        if text not in self._of_formulas:
            self._of_formulas[text] = self.parts(parse_formula(text))
        return self._of_formulas[text]

    def _of_weapon(self, key: str) -> Value:
        """`unarmed` gives the keys that another row lacks."""
        value = (self.weapon or hands.held(self.who)).value(key)
        return value if value != "" else self.who.scene.tables.row("weapons", hands.UNARMED).value(key) or 0

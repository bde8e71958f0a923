"""Damage on its way to a combatant, with all that a game may want to know about it."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from gmconsole.engine.fighter import Fighter


class Damage(NamedTuple):
    parts: Mapping[str, int]
    """The amount under each label of the dice, such as "fire". What has no label is under ""."""
    by: "Fighter | None" = None
    source: str = ""
    """The name of the ability or the effect that deals it."""
    critical: bool = False
    magical: bool = False

    @property
    def amount(self) -> int:
        return max(0, sum(self.parts.values()))

    def halved(self) -> "Damage":
        """Half of the whole, rounded down. Two odd parts make up a point, which goes to the second."""
        parts, so_far = {}, 0
        for label, amount in self.parts.items():
            parts[label] = (so_far + amount) // 2 - so_far // 2
            so_far += amount
        return self._replace(parts=parts)

    def doubled(self) -> "Damage":
        return self._replace(parts={label: 2 * amount for label, amount in self.parts.items()})

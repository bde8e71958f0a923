"""Damage on its way to a combatant, with all that a game may want to know about it."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, NamedTuple

from gmconsole.dice import Call
from gmconsole.i18n import N_

if TYPE_CHECKING:
    from gmconsole.engine.fighter import Fighter
    from gmconsole.engine.scene import Scene

USUAL_TYPES = (
    *(
        N_("acid"),
        N_("bludgeoning"),
        N_("cold"),
        N_("electric"),
        N_("falling"),
        N_("fire"),
        N_("holy"),
        N_("ice"),
    ),
    *(
        N_("lightning"),
        N_("magic"),
        N_("necrotic"),
        N_("physical"),
        N_("piercing"),
        N_("poison"),
        N_("psychic"),
    ),
    *(N_("radiant"), N_("slashing"), N_("thunder")),
)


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


def rolled_parts(scene: "Scene", call: Call) -> Mapping[str, int]:
    """Roll damage, and give its amount by label. A plain number is not rolled."""
    dice = call.dice
    parts = scene.roll(call).by_label if dice.pools else dice.bonus_by_label
    if len(dice.labels) == 1:  # Modifiers are of the one type that there is.
        return {dice.labels[0]: max(0, sum(parts.values()))}
    return {label: amount for label, amount in parts.items() if amount}

"""Turns side by side: each side rolls for its place, and its members act in the order of joining.

The fight's marks keep `sides`, in the order in which they act, and under `rolls:SIDE` each one's roll with
those that broke its ties. After `first=` nobody rolls.
"""

from collections.abc import Sequence
from itertools import pairwise
from typing import cast

from gmconsole.dice import Call
from gmconsole.engine.fighter import Fighter
from gmconsole.engine.narrator import Rules
from gmconsole.engine.scene import Scene
from gmconsole.engine.turns import order
from gmconsole.engine.turns.rounds import Rounds
from gmconsole.i18n import N_, Refusal, _, unknown

_Rolls = dict[str, tuple[int, ...]]


class Sides(Rounds):
    """`initiative` gives the roll of the side that its fighter is on."""

    by_side = True
    rerolls_ties = False
    """Tied sides roll again. Otherwise the one that joined first goes first."""

    def rules_of(self, call: Call) -> Rules:
        """The numbered rules that the log cites for a side's roll."""
        return self.initiative_rule

    def choose_first(self, scene: Scene, side: str) -> None:
        """Before `start`: the side that goes first, with no roll. With none named, the sides roll."""
        present = [who.side for who in scene.everyone]
        if side and present and side not in present:
            raise unknown(side, N_("side"), present)
        scene.mark(first=side, sides=(side,) if side else "")

    def rank(self, who: Fighter) -> tuple[int, ...]:
        return (-_sides(who.scene).index(who.side),)

    def open_round(self, scene: Scene) -> bool:
        if scene.queue.round > 1 and self.rolls_each_round(scene):
            self.choose_first(scene, "")
        return super().open_round(scene)

    def roll_initiative(self, scene: Scene, fighters: Sequence[Fighter]) -> None:
        """Find a place for each side that has none."""
        members = {who.side: who for who in scene.everyone}
        rolls = {} if scene.state.marks.get("first") else self._roll_off(scene, members)
        sides = sorted(rolls, key=rolls.__getitem__, reverse=not self.lowest_first) or [
            *_sides(scene),
            *members,
        ]
        scene.mark(sides=tuple(dict.fromkeys(sides)), **{f"rolls:{side}": it for side, it in rolls.items()})
        for who in scene.everyone:
            who.initiative = rolls[who.side][0] if rolls else None
        order.release(scene, fighters)
        self.sort(scene)

    def set_initiative(self, who: Fighter, total: int) -> None:
        raise _nobody_has_their_own()

    def admit(self, scene: Scene, newcomers: Sequence[Fighter], total: int | None) -> None:
        if total is not None:
            raise _nobody_has_their_own()
        super().admit(scene, newcomers, None)

    def change_side(self, who: Fighter) -> None:
        who.mob = who.mob if who.side == who.before.side else ""
        if self.is_ordered(who.scene):
            self.roll_initiative(who.scene, [who])

    def _roll_off(self, scene: Scene, members: dict[str, Fighter]) -> _Rolls:
        """A new side rolls. Those already placed keep their order."""
        rolls = {side: _rolls_of(scene, side) for side in members}
        rolling = [side for side in members if not rolls[side]]
        while rolling:
            for side in rolling:
                dice, mods = self.initiative(members[side])
                label = N_("tie-break") if rolls[side] else N_("initiative")
                call = Call(f"side:{side}", dice, label, mods=mods, series=self.rerolls_ties)
                rolls[side] += (scene.roll(call, rule=self.rules_of(call)).total,)
            rolling = _tied(rolls) if self.rerolls_ties else []
        return rolls


def _sides(scene: Scene) -> tuple[str, ...]:
    sides = scene.state.marks.get("sides")
    return cast("tuple[str, ...]", sides) if isinstance(sides, tuple) else ()


def _rolls_of(scene: Scene, side: str) -> tuple[int, ...]:
    rolls = scene.state.marks.get(f"rolls:{side}")
    return tuple(map(int, rolls)) if isinstance(rolls, tuple) and side in _sides(scene) else ()


def _tied(rolls: _Rolls) -> list[str]:
    """The sides whose rolls so far do not set them apart from another's."""
    undecided = {low for low, high in pairwise(sorted(rolls.values())) if high[: len(low)] == low}
    return [side for side in rolls if rolls[side] in undecided]


def _nobody_has_their_own() -> Refusal:
    return Refusal(
        _("Initiative is by side here: use start first=SIDE, or turn WHO to let someone go earlier.")
    )

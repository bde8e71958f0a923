"""Rules 3 and 4: initiative belongs to a side, and is settled once.

The fight's marks keep `sides`, in the order in which they act, and under `rolls:SIDE` each one's roll with
those that broke its ties. After `first=` nobody rolls.
"""

from collections.abc import Sequence
from itertools import pairwise

from attrs import evolve

from gmconsole.rules.kit import (
    N_,
    START,
    Act,
    Call,
    Dice,
    Fighter,
    Param,
    Parts,
    Refusal,
    Rounds,
    Scene,
    Side,
    _,
    pool_of,
    unknown,
)
from gmconsole.rules.wrm import fate

_Rolls = dict[str, tuple[int, ...]]


class BySide(Rounds):
    by_side = True
    initiative_rule = 3

    def initiative(self, who: Fighter) -> tuple[Dice, Parts]:
        """Of the side that `who` is on."""
        scene = who.scene
        alert = scene.option("awareness") == "on" and any(
            ally.side == who.side and ally.up and "awareness" in ally.words("skills")
            for ally in scene.everyone
        )
        return pool_of(1, scene.number("die")), {N_("awareness"): scene.number("awareness")} if alert else {}

    def rank(self, who: Fighter) -> tuple[int, ...]:
        return (-_sides(who.scene).index(who.side),)

    def roll_initiative(self, scene: Scene, fighters: Sequence[Fighter]) -> None:
        """Find a place for each side that has none."""
        members = {who.side: who for who in scene.everyone}
        rolls = {} if scene.state.marks.get("first") else self._roll_off(scene, members)
        order = sorted(rolls, key=rolls.__getitem__, reverse=True) or [*_sides(scene), *members]
        scene.mark(sides=tuple(dict.fromkeys(order)), **{f"rolls:{side}": it for side, it in rolls.items()})
        for who in scene.everyone:
            who.initiative = rolls[who.side][0] if rolls else None
        self.sort(scene)

    def set_initiative(self, who: Fighter, total: int) -> None:
        raise _nobody_has_their_own()

    def admit(self, scene: Scene, newcomers: Sequence[Fighter], total: int | None) -> None:
        if total is not None:
            raise _nobody_has_their_own()
        super().admit(scene, newcomers, None)

    def change_side(self, who: Fighter) -> None:
        if who.scene.running:
            self.roll_initiative(who.scene, [who])

    def refill(self, who: Fighter) -> None:
        who.mark(attacks_spent=0, has_cast=0)

    def advance(self, scene: Scene) -> None:
        super().advance(scene)
        _too_late_for_fate(scene)

    def give(self, who: Fighter) -> None:
        super().give(who)
        _too_late_for_fate(who.scene)

    def _roll_off(self, scene: Scene, members: dict[str, Fighter]) -> _Rolls:
        """A new side rolls, and tied sides roll again. Those already placed keep their order."""
        rolls = {side: _rolls_of(scene, side) for side in members}
        rolling = [side for side in members if not rolls[side]]
        while rolling:
            for side in rolling:
                dice, mods = self.initiative(members[side])
                label = N_("tie-break") if rolls[side] else N_("initiative")
                call = Call(f"side:{side}", dice, label, mods=mods, series=True)
                rolls[side] += (scene.roll(call, rule=(3, 4 if mods else 0)).total,)
            rolling = _tied(rolls)
        return rolls


def _sides(scene: Scene) -> tuple[str, ...]:
    sides = scene.state.marks.get("sides")
    return tuple(map(str, sides)) if isinstance(sides, tuple) else ()


def _rolls_of(scene: Scene, side: str) -> tuple[int, ...]:
    rolls = scene.state.marks.get(f"rolls:{side}")
    return tuple(map(int, rolls)) if isinstance(rolls, tuple) and side in _sides(scene) else ()


def _tied(rolls: _Rolls) -> list[str]:
    """The sides whose rolls so far do not set them apart from another's."""
    undecided = {low for low, high in pairwise(sorted(rolls.values())) if high[: len(low)] == low}
    return [side for side in rolls if rolls[side] in undecided]


def _too_late_for_fate(scene: Scene) -> None:
    for who in scene.everyone:
        if who.status == "down":
            fate.forget_blow(who)


def _nobody_has_their_own() -> Refusal:
    return Refusal(
        _("Initiative is by side here: use start first=SIDE, or turn WHO to let someone go earlier.")
    )


def _start(act: Act) -> None:
    scene, first = act.scene, act.word("first")
    present = [who.side for who in scene.everyone]
    if first and present and first not in present:
        raise unknown(first, N_("side"), present)
    scene.mark(first=first, sides=(first,) if first else "")
    scene.rules.turns.start(scene)


START_BY_SIDE = evolve(
    START,
    summary=N_("Roll for each side, or name the first, and begin the fight"),
    run=_start,
    keys=(Param("first", Side(), N_("the side that goes first, with no roll")),),
    example="start first=party",
    rule=3,
)

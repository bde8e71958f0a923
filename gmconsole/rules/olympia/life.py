"""Rules 16 and 17: death, and health and concentration in words."""

from gmconsole.rules.kit import N_, Fighter, Health, Stage, Term, hands, health_in_points
from gmconsole.rules.olympia import grid, ground, turns

_HEALTH = (N_("unhurt"), N_("grazed"), N_("hurt"), N_("badly hurt"), N_("near death"))
_CONCENTRATION = (N_("fully focused"), N_("focused"), N_("wavering"), N_("strained"), N_("drained"))
_BANDS = ("band-high", "band-middle", "band-low")


def _tops(who: Fighter, most: int) -> list[int]:
    """The most points with which one has fallen below each band."""
    return [(most * percent - 1) // 100 for percent in (100, *map(who.scene.number, _BANDS))]


def health(who: Fighter) -> Health:
    stages = [Stage(name, top) for name, top in zip(_HEALTH[1:], _tops(who, who["max_hp"]), strict=True)]
    return health_in_points(who["hp"], who["max_hp"], [*stages, Stage(N_("dead"), 0)], _HEALTH[0])


def concentration(who: Fighter) -> Term:
    return _CONCENTRATION[sum(who["mana"] <= top for top in _tops(who, who["max_mana"]))]


def die(who: Fighter, killer: Fighter | None) -> None:
    scene, worth = who.scene, who.scene.number("xp-death") * who["rank"]
    scene.log.conclude("gone to the Underworld", rule=16, who=who)
    if lost := min(worth, who["xp"]):
        who.spend("xp", lost)
        scene.log.conclude("experience -{n}", rule=16, who=who, n=lost)
    if killer:
        killer.gain("xp", worth)
        scene.log.tell("{who}: experience +{n}", rule=16, who=killer, n=worth)
    who.mark(fell_at=who.numbers("at"), killer=killer.handle if killer else "", looted=0)
    _scatter(who)
    who.set(at="")
    turns.stand_down(who)


def _scatter(who: Fighter) -> None:
    in_hand, spare = hands.in_hand(who), list(who.words("weapon"))
    if in_hand in spare:
        spare.remove(in_hand)
    if items := [*who.words("bag"), *(weapon for weapon in spare if weapon != hands.UNARMED)]:
        who.set(bag=(), weapon=() if in_hand == hands.UNARMED else (in_hand,))
        who.scene.log.tell("The belongings of {who} scatter", rule=16, who=who)
        ground.drop(who, items, grid.cell_of(who), rule=16)

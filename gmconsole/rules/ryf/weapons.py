"""Weapons: which are at hand, their shots, and their dice."""

from collections import Counter
from functools import lru_cache

from gmconsole.rules.kit import N_, Dice, Fighter, Parts, Row, hands, pool_of
from gmconsole.rules.ryf.sheet import scores

IMPROVISED, SHIELD = "improvised", "shield"
ALWAYS_AT_HAND = (hands.UNARMED, IMPROVISED, SHIELD)


def shoots(weapon: Row) -> bool:
    return bool(weapon.numbers("ranges"))


def must_be_drawn(who: Fighter, weapon: Row) -> bool:
    return weapon.id not in ALWAYS_AT_HAND and weapon.id != hands.in_hand(who)


def shots_left(who: Fighter, weapon: Row) -> int:
    return max(0, weapon["shots"] - who[f"fired:{weapon.id}"])


def is_empty(who: Fighter, weapon: Row) -> bool:
    """A weapon with no `shots` in its row never runs out."""
    return shoots(weapon) and weapon["shots"] > 0 and not shots_left(who, weapon)


def fire(who: Fighter, weapon: Row) -> None:
    if weapon["shots"]:
        who.mark(**{f"fired:{weapon.id}": who[f"fired:{weapon.id}"] + 1})


def reload(who: Fighter, weapon: Row) -> None:
    who.mark(**{f"fired:{weapon.id}": 0})


def reload_action(weapon: Row) -> str:
    """Rule 7: "major" or "minor"."""
    return weapon.word("reload") or "major"


def readying(who: Fighter, weapon: Row, to_shoot: bool) -> Counter[str]:
    """Rule 7: the major and minor actions that it takes before the weapon can be used."""
    cost = Counter(minor=int(must_be_drawn(who, weapon)))
    if to_shoot and is_empty(who, weapon):
        cost[reload_action(weapon)] += 1
    return cost


def bonus(who: Fighter, weapon: Row) -> tuple[Parts, bool]:
    """Rules 11 and 12: what is added to the die, and whether `who` is trained in it."""
    if (whole := who.given("attack")) is not None:
        return {N_("attack"): whole}, True
    if shoots(weapon):
        return scores(who, "agility", "ranged"), who["ranged"] > 0
    given = who.given("precision")
    precision = weapon["precision"] if given is None else given
    return {**scores(who, "physique", "melee"), N_("precision"): precision}, who["melee"] > 0


def damage(who: Fighter, weapon: Row, extra: int = 0) -> Dice:
    """Rule 14: the weapon's dice, or a creature's own in place of bare hands, and `extra` for the margin."""
    own = weapon.id == hands.UNARMED and who.word("damage")
    return _with_extra((who if own else weapon).dice("damage"), extra, who.scene.number("margin-die"))


@lru_cache(maxsize=256)
def _with_extra(dice: Dice, extra: int, sides: int) -> Dice:
    return dice.exploding() + pool_of(extra, sides).exploding()

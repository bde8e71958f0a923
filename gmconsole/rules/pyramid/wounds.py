"""Rules 13 to 16: which pyramid a combatant has, and what a wound means for the doctor's care."""

from functools import lru_cache

from gmconsole.engine.wound_pyramid import Shape, usual_names
from gmconsole.rules.kit import Fighter, Row, RuleSet


def pyramid_of(who: Fighter) -> Shape:
    return _pyramid_for(who.scene.rules, who["strength"])


@lru_cache(maxsize=256)
def _pyramid_for(rules: RuleSet, strength: int) -> Shape:
    """Of two for the same strength the later counts, which is the GM's own."""
    rows = sorted(rules.book["pyramids"].values(), key=lambda row: row["strength"])
    fitting = [row for row in rows if row["strength"] <= strength] or rows[:1]
    return _shape(fitting[-1])


def _shape(row: Row) -> Shape:
    circles, thresholds, modifiers = map(row.numbers, ("circles", "thresholds", "modifiers"))
    return Shape(usual_names(len(circles)), circles, thresholds, modifiers, row["killed_above"])


def check_row(row: Row) -> None:
    _shape(row).check()


def take(who: Fighter, damage: int) -> None:
    """Rule 17: a new wound above a scratch needs the doctor again."""
    if pyramid_of(who).take(who, damage, rules=(13, 14)):
        who.mark(treated=0)

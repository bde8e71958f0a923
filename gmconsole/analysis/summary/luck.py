"""How a roll compares with what its dice give on average."""

from gmconsole import dice
from gmconsole.model.events import Rolled


def luck_of(roll: Rolled) -> float | None:
    """How far the dice fell in the roller's favour, as a share of their average. None if that is unknown."""
    mean = mean_of(roll.dice)
    if roll.finished or mean is None or mean <= 0:
        return None
    natural = roll.total - sum(roll.mods.values()) - dice.parse_dice(roll.dice).bonus
    return (mean - natural if roll.under else natural - mean) / mean


def mean_of(notation: str) -> float | None:
    """The average of the dice alone, without their bonus. None if they are unreadable or too many to count.

    >>> mean_of("2d6+3"), round(mean_of("4d6kh3"), 2)
    (7.0, 12.24)
    """
    try:
        return dice.mean_of(dice.Dice(dice.parse_dice(notation).pools))
    except dice.BadDice:
        return None

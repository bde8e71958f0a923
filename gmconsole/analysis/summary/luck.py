"""How a roll compares with what its dice give on average."""

from collections.abc import Iterator
from functools import lru_cache
from math import comb

from gmconsole.dice import BadDice, parse_dice
from gmconsole.dice.notation import Pool
from gmconsole.model.events import Rolled

# Keeping some of more dice than this takes too long to average, and no game asks for it.
_MOST_SORTED = 60
_NEGLIGIBLE = 1e-12


def luck_of(roll: Rolled) -> float | None:
    """How far the dice fell in the roller's favour, as a share of their average. None if that is unknown."""
    mean = mean_of(roll.dice)
    if roll.finished or mean is None or mean <= 0:
        return None
    natural = roll.total - sum(roll.mods.values()) - parse_dice(roll.dice).bonus
    return (mean - natural if roll.under else natural - mean) / mean


@lru_cache(maxsize=512)
def mean_of(notation: str) -> float | None:
    """The average of the dice alone, without their bonus.

    >>> mean_of("2d6+3"), round(mean_of("4d6kh3"), 2)
    (7.0, 12.24)
    """
    try:
        pools = parse_dice(notation).pools
    except BadDice:
        return None
    if any(pool.keep and pool.count > _MOST_SORTED for pool in pools):
        return None
    return sum(pool.sign * _mean(pool) for pool in pools)


def _mean(pool: Pool) -> float:
    count, sides = pool.count, pool.sides
    if pool.rank is not None:
        # The kept die reaches a face when enough of the dice do; on the highest all are thrown again.
        reaches = [_at_least(count - pool.rank, count, chance) for chance in _reaching(sides, False)]
        return sum(reaches) / (1 - reaches[-1])
    if pool.keep:
        places = range(1, pool.keep + 1) if pool.keep > 0 else range(count + pool.keep + 1, count + 1)
        chances = _reaching(sides, pool.explodes)
        return sum(_at_least(place, count, chance) for chance in chances for place in places)
    return count * (sides + 1) / 2 * (sides / (sides - 1) if pool.explodes else 1)


def _reaching(sides: int, explodes: bool) -> Iterator[float]:
    """The chance that one die comes to 1 or more, to 2 or more, and so on. They sum to its mean."""
    so_far = 1.0
    while so_far > _NEGLIGIBLE:
        yield from (so_far * (sides - below) / sides for below in range(sides))
        so_far = so_far / sides if explodes else 0


def _at_least(needed: int, count: int, chance: float) -> float:
    return sum(comb(count, n) * chance**n * (1 - chance) ** (count - n) for n in range(needed, count + 1))

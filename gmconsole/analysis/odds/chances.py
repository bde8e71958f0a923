"""The chance of each total of some dice, worked out by icepool."""

import math
from collections.abc import Mapping
from functools import lru_cache
from typing import TYPE_CHECKING

from gmconsole.analysis.odds.work import Work
from gmconsole.dice import Dice, Pool

if TYPE_CHECKING:
    from icepool import Die  # type: ignore[import-untyped]

Chances = Mapping[int, float]
"""By number, in rising order."""

_CUT = 1e-7
"""Dice stop exploding where less than this remains."""


def chances_of(dice: Dice, work: Work) -> Chances:
    """Of the dice alone, without their bonus."""
    cost = _cost(dice.pools)
    work.expect(2 * cost)  # The rules have yet to be run on each of the totals.
    work.spend(cost)
    return _chances(dice.pools)


def mean_of(chances: Chances) -> float:
    return sum(number * chance for number, chance in chances.items())


@lru_cache(maxsize=128)
def _chances(pools: tuple[Pool, ...]) -> Chances:
    if not pools:
        return {0: 1.0}
    total, *others = (_pool(pool) if pool.sign > 0 else -_pool(pool) for pool in pools)
    for other in others:
        total += other
    ways = total.denominator()
    return {number: count / ways for number, count in total.items()}


def _pool(pool: Pool) -> "Die[int]":
    import icepool

    die = icepool.d(pool.sides)
    if pool.rank is not None:
        return die.pool(pool.count)[pool.rank : pool.rank + 1].sum().explode(depth=_explosions(pool))
    if pool.explodes:
        die = die.explode(depth=_explosions(pool))
    if pool.counted == pool.count:
        return _sum(die, pool.count, pool.explodes)
    return die.highest(pool.count, pool.keep) if pool.keep > 0 else die.lowest(pool.count, -pool.keep)


def _sum(die: "Die[int]", count: int, endless: bool) -> "Die[int]":
    """By halves, which for a large pool is several times quicker than icepool's `count @ die`."""
    if count == 1:
        return die
    half = _sum(die, count // 2, endless)
    total = half + half + die if count % 2 else half + half
    return _without_tail(total) if endless else total


def _without_tail(die: "Die[int]") -> "Die[int]":
    """Most totals of exploding dice are far too rare to be worth adding up."""
    ways = die.denominator()
    above = zip(die.outcomes(), die.quantities(">"), strict=True)
    return die.clip(None, next(total for total, count in above if count / ways < _CUT / 100))


def _explosions(pool: Pool) -> int:
    """How many in a row are followed."""
    if not pool.explodes:
        return 0
    again = 1 / pool.sides
    if pool.rank is not None:
        again = (again**3, again**2 * (3 - 2 * again), 1 - (1 - again) ** 3)[pool.rank]
    return math.ceil(math.log(_CUT / pool.count, again)) - 1


@lru_cache(maxsize=128)
def _cost(pools: tuple[Pool, ...]) -> int:
    """What icepool will spend, as fitted to measurements of it."""
    cost = totals = 0
    for pool in pools:
        faces, kept = pool.sides * (_explosions(pool) + 1), pool.counted
        span = faces + (kept - 1) * (pool.sides + 4) if pool.explodes else faces * kept
        cost += 10 * span + totals * span // 2
        totals += span
        if pool.rank is not None:
            cost += 4 * pool.sides**2
        elif kept == pool.count:
            # Explosions make for long whole numbers, which are slower to multiply.
            slowness = 4 + kept // 10 if pool.explodes else 1
            cost += span**2 * slowness // 6 if kept > 1 else 0
        elif kept == 1:
            cost += pool.count * faces // 4
        else:
            cost += (faces * kept) ** 2 * (kept + 4) // 4 + pool.count**2 * faces // 8
    return cost

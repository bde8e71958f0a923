"""The chance of each total of some dice, worked out by icepool, and what that costs."""

import math
from collections.abc import Mapping
from functools import lru_cache
from typing import TYPE_CHECKING

from gmconsole.dice.bounds import term_bounds
from gmconsole.dice.limits import BadDice
from gmconsole.dice.notation import Dice, Operation, Pool, Term
from gmconsole.i18n import _

if TYPE_CHECKING:
    from icepool import Die

Chances = Mapping[int, float]
"""By number, in rising order."""

_CUT = 1e-7
"""Dice stop exploding where less than this remains."""
_MOST_FOR_A_MEAN = 1_000_000


@lru_cache(maxsize=1024)
def mean_of(dice: Dice) -> float:
    """The average total, bonus included.

    >>> mean_of(Dice((Pool(2, 6),), 3))
    10.0
    """
    return dice.bonus + sum(map(_mean, dice.pools), 0.0)


def _mean(term: Term) -> float:
    if isinstance(term, Pool) and term.is_sum and not (term.reroll or term.success) and term.minimum is None:
        of_one_die = (term.faces[0] + term.faces[-1]) / 2
        return term.sign * term.count * of_one_die * (term.sides / (term.sides - 1) if term.explodes else 1)
    if cost_of((term,)) > _MOST_FOR_A_MEAN:
        raise BadDice(_("That is too large to count quickly: use fewer dice, or run the simulator."))
    return sum(total * chance for total, chance in distribution((term,)).items())


@lru_cache(maxsize=128)
def distribution(terms: tuple[Term, ...]) -> Chances:
    """Of the sum of `terms`. Ask `cost_of` first: nothing here bounds the work."""
    if not terms:
        return {0: 1.0}
    total = _of_sum(terms)
    ways = total.denominator()
    return {number: count / ways for number, count in total.items() if count}


def _of_sum(terms: tuple[Term, ...]) -> "Die[int]":
    total, *others = map(_of_term, terms)
    for other in others:
        total += other
    return total


def _of_term(term: Term) -> "Die[int]":
    die = _of_pool(term) if isinstance(term, Pool) else _of_operation(term)
    return die if term.sign > 0 else -die


def _of_operation(operation: Operation) -> "Die[int]":
    import icepool

    result, *others = (
        _of_sum(it.pools) + it.bonus if it.pools else icepool.Die([it.bonus]) for it in operation.operands
    )
    for other in others:
        result = icepool.map(lambda left, right: operation.apply((left, right)), result, other, star=False)
    return result


def _of_pool(pool: Pool) -> "Die[int]":
    import icepool

    die = icepool.Die(pool.faces)
    if pool.rank is not None:
        return die.pool(pool.count)[pool.rank : pool.rank + 1].sum().explode(depth=_explosions(pool))
    if pool.kind == "digits":
        return sum(die * 10**place for place in range(pool.count))
    if pool.counted == pool.count:
        return _sum(_one_die(pool, die), pool.count, pool.explodes)
    if pool.success:
        # Keeping goes by the faces, and they pass from one end: so only the number that pass matters.
        passing = _sum(_one_die(pool, die), pool.count, False)
        if (pool.keep > 0) == pool.success.comparison.startswith(">"):
            return passing.clip(None, pool.counted)
        return (passing - (pool.count - pool.counted)).clip(0, None)
    die = _one_die(pool, die)
    return die.highest(pool.count, pool.keep) if pool.keep > 0 else die.lowest(pool.count, -pool.keep)


def _one_die(pool: Pool, fair: "Die[int]") -> "Die[int]":
    """What one die of the pool is worth: its face, or its successes, with all that follows from it."""

    def worth(face: int) -> int:
        return int(pool.success.holds(face)) if pool.success else face

    def followed(die: "Die[int]", least: int, after: "Die[int] | None") -> "Die[int]":
        exploded = worth(pool.sides) if after is None else after + worth(pool.sides)
        return die.map(lambda face: exploded if face == pool.sides else worth(max(face, least)), star=False)

    first = fair
    if pool.reroll:
        rerolled = [face for face in pool.faces if pool.reroll.holds(face)]
        first = fair.reroll(rerolled, depth=1 if pool.reroll_once else "inf")
    if first is fair and pool.minimum is None and not pool.success:
        return fair.explode(depth=_explosions(pool)) if pool.explodes else fair
    follow_up = None
    for _depth in range(_explosions(pool)):
        follow_up = followed(fair, 1, follow_up)
    return followed(first, pool.faces[0] if pool.minimum is None else pool.minimum, follow_up)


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
    return math.ceil(math.log(_CUT / pool.count, again)) - (not pool.reroll)


@lru_cache(maxsize=128)
def cost_of(terms: tuple[Term, ...]) -> int:
    """What `distribution` will spend, in about microseconds, as fitted to measurements of icepool."""
    return _cost_and_span(terms)[0]


def _cost_and_span(terms: tuple[Term, ...]) -> tuple[int, int]:
    """The span is about how many totals there are."""
    cost = totals = 0
    for term in terms:
        own, span = _pool_cost(term) if isinstance(term, Pool) else _operation_cost(term)
        cost += own + 10 * span + totals * span // 2
        least, most = term_bounds(term, explosions=False)
        # The totals of a product lie far apart, so sums of them seldom coincide.
        totals = min(max(1, totals) * span, totals + max(span, int(most - least))) if totals else span
    return cost, totals


def _operation_cost(operation: Operation) -> tuple[int, int]:
    (cost, span), *others = (_cost_and_span(operand.pools) for operand in operation.operands)
    span = max(1, span)
    for more, other in others:
        cost += more + 8 * span * max(1, other)
        span = span * max(1, other) if operation.is_infix else span + other
    return cost, span


def _pool_cost(pool: Pool) -> tuple[int, int]:
    if pool.kind == "digits":
        return 0, 6**pool.count
    cost = 10 * pool.sides * (_explosions(pool) + 1) if pool.reroll or pool.success or pool.minimum else 0
    sides, kept = (2, pool.count) if pool.success else (pool.sides, pool.counted)
    faces = sides * (_explosions(pool) + 1)
    span = faces + (kept - 1) * (sides + 4) if pool.explodes else faces * kept
    if pool.rank is not None:
        return 4 * sides**2, span
    if kept == pool.count:
        # Explosions and large dice make for long whole numbers, which are slower to multiply.
        slowness = 4 + kept // 10 if pool.explodes else 1 + kept // 100 if cost else 1
        return cost + (span**2 * slowness // 6 if kept > 1 else 0), span
    if kept == 1:
        return cost + pool.count * faces // 4, span
    return cost + (faces * kept) ** 2 * (kept + 4) // 4 + pool.count**2 * faces // 8, span

"""The least and the most that dice can come to."""

import math
from functools import lru_cache

from gmconsole.dice.notation import Dice, Operation, Pool, Term

Bounds = tuple[float, float]


@lru_cache(maxsize=512)
def bounds(dice: Dice, explosions: bool = True) -> Bounds:
    """Bonus included. An end is infinite where dice explode, unless `explosions` are left out.

    >>> bounds(Dice((Pool(2, 6),), 3))
    (5, 15)
    """
    each = [term_bounds(term, explosions) for term in dice.pools]
    return dice.bonus + sum(least for least, _most in each), dice.bonus + sum(most for _least, most in each)


def term_bounds(term: Term, explosions: bool = True) -> Bounds:
    least, most = _of_pool(term, explosions) if isinstance(term, Pool) else _of_operation(term, explosions)
    return (least, most) if term.sign > 0 else (-most, -least)


def _of_pool(pool: Pool, explosions: bool) -> Bounds:
    if pool.kind == "digits":
        return int("1" * pool.count), int("6" * pool.count)
    least, most = pool.faces[0], pool.faces[-1]
    if pool.reroll and not pool.reroll_once:
        least = next(face for face in pool.faces if not pool.reroll.holds(face))
        most = next(face for face in reversed(pool.faces) if not pool.reroll.holds(face))
    if pool.minimum is not None:
        least, most = max(least, pool.minimum), max(most, pool.minimum)
    if pool.success:
        passes = pool.success.holds(least), pool.success.holds(most)
        least, most = int(all(passes)), int(any(passes))
    return pool.counted * least, math.inf if pool.explodes and explosions else pool.counted * most


def _of_operation(operation: Operation, explosions: bool) -> Bounds:
    each = [bounds(operand, explosions) for operand in operation.operands]
    if not operation.is_infix:
        choose = max if operation.symbol == "max" else min
        return choose(least for least, _most in each), choose(most for _least, most in each)
    combine = _product if operation.symbol == "*" else _quotient
    corners = [combine(left, right) for left in each[0] for right in each[1]]
    return min(corners), max(corners)


def _product(left: float, right: float) -> float:
    return left * right if left and right else 0


def _quotient(left: float, right: float) -> float:
    return left * right if math.isinf(left) else left // right

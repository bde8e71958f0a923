"""One typed number in place of faces: what it stands for, and whether the dice can make it.

It is what the dice show before any arithmetic around them, so 7 for `(2d6+2)*2` gives 18.
"""

import math

from attrs import evolve

from gmconsole.dice.bounds import bounds
from gmconsole.dice.limits import MAX_EXPLOSIONS, BadDice
from gmconsole.dice.notation import Dice, Operation, Pool
from gmconsole.dice.throw import Draw, NextFace, Throw, throw, throw_faces
from gmconsole.i18n import _


def from_lump(dice: Dice, lump: int, draw: Draw) -> Throw:
    """The throw in which the dice show `lump`. A target die on its highest face is thrown again."""
    target = _lone_target_die(dice)
    follow_up = throw(dice, draw) if target and lump == target.sides else Throw()
    natural = _natural(dice, lump) + follow_up.natural
    return evolve(follow_up, natural=natural, lump=lump, terms=[natural] if len(dice.pools) == 1 else ())


def from_first_term(dice: Dice, lump: int, next_face: NextFace) -> Throw:
    """The throw in which the first term shows `lump`, and the others are rolled."""
    first = _natural(Dice(dice.pools[:1]), lump)
    others = throw_faces(Dice(dice.pools[1:]), next_face)
    return evolve(others, natural=first + others.natural, lump=lump, terms=[first, *others.terms])


def lump_range(dice: Dice) -> tuple[int | None, int | None]:
    """The least and the most that one typed number can be; None where the dice explode without end."""
    if target := _lone_target_die(dice):
        return 1, target.sides
    least, most = bounds(_shown_part(dice))
    return None if math.isinf(least) else int(least), None if math.isinf(most) else int(most)


def check_lump(name: str, dice: Dice, lump: int) -> None:
    """Refuse a number that the dice cannot show. `name` is the roll's, for the message."""
    shown = _shown_part(dice)
    least, most = lump_range(dice)
    values = {"name": name, "number": lump, "dice": shown, "least": least, "most": most}
    if any(isinstance(term, Operation) and term.is_infix for term in shown.pools):
        raise BadDice(
            _(
                "One number is not enough for {dice}: type each face, or the total as {name}=={number}.",
                **values,
            )
        )
    if least is not None and most is not None and not least <= lump <= most:
        raise BadDice(
            _(
                "{dice} shows {least} to {most}, not {number}: for a finished total type {name}=={number}.",
                **values,
            )
        )
    reach = sum(pool.sides * (pool.count + MAX_EXPLOSIONS) for pool in dice.all_pools)
    too_low = lump < (-reach if least is None else least)
    too_high = lump > (reach if most is None else most)
    if too_low or too_high or _is_skipped(shown, lump):
        raise BadDice(
            _("{dice} cannot come to {number}: for a finished total type {name}=={number}.", **values)
        )


def _is_skipped(dice: Dice, lump: int) -> bool:
    """Whether a number within the range of a lone pool is still one that it never shows."""
    pool = dice.pools[0] if len(dice.pools) == 1 else None
    if not isinstance(pool, Pool):
        return False
    if pool.kind == "digits":
        return not set(str(abs(lump))) <= set("123456")
    # An exploding die never stops on its highest face.
    is_one_die = pool.counted == 1 and pool.rank is None and not pool.success
    return pool.explodes and is_one_die and not lump % pool.sides


def _arithmetic_around(dice: Dice) -> tuple[Operation, Dice] | None:
    """The operation that is all of `dice` but its bonus, and its operand, if only one of those holds dice."""
    term = dice.pools[0] if len(dice.pools) == 1 else None
    if not isinstance(term, Operation):
        return None
    with_dice = [operand for operand in term.operands if operand.pools]
    return (term, with_dice[0]) if len(with_dice) == 1 else None


def _shown_part(dice: Dice) -> Dice:
    """The part of an expression that one typed number stands for."""
    around = _arithmetic_around(dice)
    return _shown_part(around[1]) if around else Dice(dice.pools).relabelled(lambda _label: "")


def _natural(dice: Dice, lump: int) -> int:
    if not (around := _arithmetic_around(dice)):
        return lump
    operation = around[0]
    sums = [it.bonus + (_natural(it, lump) if it.pools else 0) for it in operation.operands]
    return operation.sign * operation.apply(sums)


def _lone_target_die(dice: Dice) -> Pool | None:
    pool = dice.pools[0] if len(dice.pools) == 1 else None
    return pool if isinstance(pool, Pool) and pool.rank is not None and pool.sign > 0 else None

"""The dice that games ask for most, without going through their notation."""

from functools import lru_cache

from gmconsole.dice.notation import Dice, Pool, within_limits


@lru_cache(maxsize=512)
def pool_of(count: int, sides: int, explodes: bool = False) -> Dice:
    """`count` plain dice, summed; none at all if `count` is 0 or less."""
    return within_limits(Dice((Pool(count, sides, explodes=explodes),) if count > 0 else ()))


@lru_cache(maxsize=8)
def target_die(steps: int = 0, sides: int = 10) -> Dice:
    """The middle of three dice, moved `steps` up or down. On its highest face all three are thrown again."""
    return Dice((Pool(3, sides, explodes=True, rank=max(0, min(2, 1 + steps))),))


@lru_cache(maxsize=16)
def d20(advantage: bool = False, disadvantage: bool = False) -> Dice:
    """One d20, or the better or the worse of two. Advantage and disadvantage cancel.

    >>> str(d20(advantage=True)), str(d20(True, True))
    ('2d20kh1', '1d20')
    """
    keep = bool(advantage) - bool(disadvantage)
    return Dice((Pool(2 if keep else 1, 20, keep=keep),))

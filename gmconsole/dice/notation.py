"""Dice as they are written: `2d6+3`, `4d6kh3`, `3d6!`, `1o3d10`."""

import re
from functools import lru_cache

from attrs import evolve, frozen

from gmconsole.i18n import Refusal, _

MAX_DICE = 1_000
MAX_SIDES = 10_000
MAX_EXPLOSIONS = 1_000
MAX_BONUS = 1_000_000

_RANKS = ("l", "", "h")
_TERM = re.compile(
    r"""\s*(?P<sign>[-+])?\s*(?:
        (?P<target>1\s*[oо]\s*3)\s*[dкдw]\s*(?P<target_sides>\d{1,9})\s*(?P<rank>[lh])?\s*!?
      | (?P<count>\d{1,9})?\s*[dкдw]\s*(?P<sides>\d{1,9}|%)\s*(?P<bang>!)?
        \s*(?:k(?P<end>[hl])\s*(?P<keep>\d{1,9})?\s*(?P<late_bang>!)?)?
      | (?P<number>\d{1,9})
    )(?![\d])\s*""",
    re.VERBOSE | re.ASCII,
)


class BadDice(Refusal):
    """Dice that cannot be read or thrown, or a typed result that they cannot show."""


@frozen(cache_hash=True)
class Pool:
    """Dice of one size, thrown together."""

    count: int
    sides: int
    sign: int = 1
    explodes: bool = False
    keep: int = 0
    """How many count: the highest if positive, the lowest if negative, and all if 0."""
    rank: int | None = None
    """Makes it a target die, the lowest (0), middle (1) or highest (2) of three."""

    @property
    def is_plain(self) -> bool:
        return self.sign > 0 and not (self.explodes or self.keep) and self.rank is None

    @property
    def counted(self) -> int:
        return 1 if self.rank is not None else abs(self.keep) or self.count

    def __str__(self) -> str:
        if self.rank is not None:
            return f"1o3d{self.sides}{_RANKS[self.rank]}"
        keep = f"k{'h' if self.keep > 0 else 'l'}{abs(self.keep)}" if self.keep else ""
        return f"{self.count}d{self.sides}{'!' if self.explodes else ''}{keep}"


@frozen(cache_hash=True)
class Dice:
    pools: tuple[Pool, ...] = ()
    bonus: int = 0

    @property
    def first_throw(self) -> tuple[int, ...]:
        """The sides of each die that is picked up, before any explodes."""
        return tuple(pool.sides for pool in self.pools for _die in range(pool.count))

    def exploding(self) -> "Dice":
        return _exploding(self)

    def __add__(self, other: "Dice") -> "Dice":
        pools = list(self.pools)
        for pool in other.pools:
            last = pools[-1] if pools else None
            if last and not pool.keep and pool.rank is None and evolve(last, count=pool.count) == pool:
                pools[-1] = evolve(last, count=last.count + pool.count)
            else:
                pools.append(pool)
        return _within_limits(Dice(tuple(pools), self.bonus + other.bonus))

    def __str__(self) -> str:
        text = "".join(f"{'+' if pool.sign > 0 else '-'}{pool}" for pool in self.pools)
        return (text + (f"{self.bonus:+}" if self.bonus or not text else "")).removeprefix("+")


@lru_cache(maxsize=512)
def _exploding(dice: Dice) -> Dice:
    return Dice(tuple(evolve(pool, explodes=pool.sides > 1) for pool in dice.pools), dice.bonus)


@lru_cache(maxsize=512)
def pool_of(count: int, sides: int, explodes: bool = False) -> Dice:
    """`count` plain dice, summed; none at all if `count` is 0 or less."""
    return _within_limits(Dice((Pool(count, sides, explodes=explodes),) if count > 0 else ()))


@lru_cache(maxsize=8)
def target_die(steps: int = 0, sides: int = 10) -> Dice:
    """The middle of three dice, moved `steps` up or down. On its highest face all three are thrown again."""
    return Dice((Pool(3, sides, explodes=True, rank=max(0, min(2, 1 + steps))),))


@lru_cache(maxsize=512)
def parse_dice(text: str) -> Dice:
    """Read the whole text, or refuse it.

    >>> str(parse_dice("2К6 − 1"))
    '2d6-1'
    """
    plain = " ".join(text.lower().replace("−", "-").replace("–", "-").split())
    pools: list[Pool] = []
    bonus = position = 0
    while position < len(plain) or not position:
        term = _TERM.match(plain, position)
        if not term or (position and not term["sign"]):
            raise BadDice(_("Cannot read “{text}” as dice: write them like 2d6+3 or 4d6kh3.", text=text[:40]))
        sign = -1 if term["sign"] == "-" else 1
        if term["number"]:
            bonus += sign * int(term["number"])
        else:
            pools.append(_pool(term, sign))
        position = term.end()
    return _within_limits(Dice(tuple(pools), bonus))


def _pool(term: re.Match[str], sign: int) -> Pool:
    if term["target"]:
        return Pool(3, int(term["target_sides"]), sign, explodes=True, rank=_RANKS.index(term["rank"] or ""))
    count = int(term["count"] or 1)
    keep = int(term["keep"] or 1) if term["end"] else 0
    if term["end"] and not 1 <= keep <= count:
        raise BadDice(_("Cannot keep {keep} of {count} dice: keep 1 to {count}.", keep=keep, count=count))
    sides = 100 if term["sides"] == "%" else int(term["sides"])
    return Pool(
        count, sides, sign, bool(term["bang"] or term["late_bang"]), -keep if term["end"] == "l" else keep
    )


def _within_limits(dice: Dice) -> Dice:
    if sum(pool.count for pool in dice.pools) > MAX_DICE or any(pool.count < 1 for pool in dice.pools):
        raise BadDice(
            _("Cannot roll {dice}: a roll has 1 to {most} dice.", dice=str(dice)[:40], most=MAX_DICE)
        )
    for pool in dice.pools:
        if not 1 <= pool.sides <= MAX_SIDES:
            raise BadDice(_("Cannot roll {dice}: a die has 1 to {most} sides.", dice=pool, most=MAX_SIDES))
        if pool.explodes and pool.sides == 1:
            raise BadDice(_("{dice} would explode for ever: give it two sides or more.", dice=pool))
    if abs(dice.bonus) > MAX_BONUS:
        raise BadDice(_("{number} is too large: keep it within {most}.", number=dice.bonus, most=MAX_BONUS))
    return dice

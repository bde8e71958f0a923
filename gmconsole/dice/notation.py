"""A dice expression as a tree, and its written form.

`Dice` is a sum of terms and a bonus. A term is a `Pool` of like dice, or an `Operation` on further sums.
`str()` of a tree is parsed back to an equal tree.
"""

import operator
import re
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property, lru_cache
from typing import Literal, NamedTuple

from attrs import evolve, field, frozen

from gmconsole.dice.labels import written_label
from gmconsole.dice.limits import MAX_BONUS, MAX_DICE, MAX_SIDES, BadDice, too_large
from gmconsole.i18n import _

RANKS = ("l", "", "h")
_COMPARISONS: dict[str, Callable[[int, int], bool]] = {
    "": operator.eq,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}


class Condition(NamedTuple):
    """A test of one face, such as `>=8`. An empty comparison means "equal to"."""

    comparison: str
    number: int

    def holds(self, face: int) -> bool:
        return _COMPARISONS[self.comparison](face, self.number)

    def __str__(self) -> str:
        return f"{self.comparison}{self.number}"


@frozen(cache_hash=True)
class Pool:
    """Dice of one size, thrown together. They are rerolled, raised, exploded, kept and counted, in that order."""

    count: int
    sides: int
    sign: int = 1
    explodes: bool = False
    keep: int = 0
    """How many count: the highest if positive, the lowest if negative, and all if 0."""
    rank: int | None = None
    """Makes it a target die, the lowest (0), middle (1) or highest (2) of three."""
    kind: Literal["", "fate", "digits"] = ""
    """Fate dice show -1, 0 or 1. Digits are read side by side, as in d66."""
    reroll: Condition | None = None
    reroll_once: bool = False
    minimum: int | None = None
    """A lower face counts as this."""
    success: Condition | None = None
    """Makes its value the number of dice that pass."""
    label: str = ""

    @cached_property
    def is_sum(self) -> bool:
        """Whether its value is the sum of what each die is worth alone."""
        return not self.keep and self.rank is None and self.kind != "digits"

    @cached_property
    def is_plain(self) -> bool:
        """Whether its value is the sum of its faces, from 1 up."""
        special = self.explodes or self.kind or self.reroll or self.success or self.minimum is not None
        return self.sign > 0 and self.is_sum and not special

    @property
    def counted(self) -> int:
        return 1 if self.rank is not None else abs(self.keep) or self.count

    @property
    def faces(self) -> range:
        return range(-1, 2) if self.kind == "fate" else range(1, self.sides + 1)

    def __str__(self) -> str:
        if self.rank is not None:
            return f"1o3d{self.sides}{RANKS[self.rank]}"
        if self.kind == "digits":
            return "d" + "6" * self.count
        dice = f"{self.count}d{'F' if self.kind == 'fate' else self.sides}"
        dice += f"{'ro' if self.reroll_once else 'rr'}{self.reroll}" if self.reroll else ""
        dice += f"mi{self.minimum}" if self.minimum is not None else ""
        bang = "!" if self.explodes else ""
        keep = f"k{'h' if self.keep > 0 else 'l'}{abs(self.keep)}" if self.keep else ""
        return f"{dice}{keep}{self.success}{bang}" if self.success else f"{dice}{bang}{keep}"


@frozen(cache_hash=True)
class Operation:
    """A product, a quotient, or the best or worst of several sums."""

    symbol: Literal["*", "/", "max", "min"]
    operands: tuple["Dice", ...]
    sign: int = 1
    label: str = ""

    @property
    def is_infix(self) -> bool:
        return self.symbol in ("*", "/")

    def apply(self, values: Sequence[int]) -> int:
        if self.is_infix:
            return values[0] * values[1] if self.symbol == "*" else values[0] // values[1]
        return max(values) if self.symbol == "max" else min(values)

    def __str__(self) -> str:
        if not self.is_infix:
            return f"{self.symbol}({','.join(map(str, self.operands))})"
        left, right = self.operands
        return f"{_as_factor(left, first=True)}{self.symbol}{_as_factor(right, first=False)}"


Term = Pool | Operation


@frozen(cache_hash=True)
class Dice:
    """A dice expression: some terms, and a number added to them."""

    pools: tuple[Term, ...] = ()
    """The terms that hold dice, in the order written."""
    bonus: int = 0
    bonus_labels: tuple[tuple[str, int], ...] = field(default=(), eq=frozenset)
    """The parts of the bonus that have a label."""

    @cached_property
    def all_pools(self) -> tuple[Pool, ...]:
        """Every pool in the order written, those inside operations too."""
        pools: list[Pool] = []
        for term in self.pools:
            pools += [term] if isinstance(term, Pool) else [p for it in term.operands for p in it.all_pools]
        return tuple(pools)

    @property
    def first_throw(self) -> tuple[int, ...]:
        """The sides of each die that is picked up, before any is rerolled or explodes."""
        return tuple(pool.sides for pool in self.all_pools for _die in range(pool.count))

    @cached_property
    def labels(self) -> tuple[str, ...]:
        found = [*(term.label for term in self.pools), *dict(self.bonus_labels)]
        return tuple(label for label in dict.fromkeys(found) if label)

    @property
    def bonus_by_label(self) -> dict[str, int]:
        """The bonus under each label of the expression, and last under "" the rest of it."""
        labelled = dict.fromkeys(self.labels, 0) | dict(self.bonus_labels)
        return {**labelled, "": self.bonus - sum(labelled.values())}

    def relabelled(self, rename: Callable[[str], str]) -> "Dice":
        """The same dice with each label replaced, the empty one too."""
        pools = tuple(evolve(term, label=rename(term.label)) for term in self.pools)
        return _with_bonus(pools, ((rename(label), n) for label, n in self.bonus_by_label.items() if n))

    def labelled(self, label: str) -> "Dice":
        """The same dice, with `label` on whatever has none."""
        return self.relabelled(lambda own: own or label)

    def exploding(self) -> "Dice":
        return _exploding(self)

    def doubled(self) -> "Dice":
        """Twice the dice and the same numbers, as for a critical hit."""
        return _doubled(self)

    def followed_by(self, *others: "Dice") -> "Dice":
        """The sum of all, with every term left as it was written."""
        each = (self, *others)
        parts = [part for dice in each for part in dice.bonus_by_label.items()]
        return _with_bonus(tuple(term for dice in each for term in dice.pools), parts)

    def __add__(self, other: "Dice") -> "Dice":
        """The sum of both, where 1d6 and 2d6 become 3d6."""
        return _added(self, other)

    def __neg__(self) -> "Dice":
        pools = tuple(evolve(term, sign=-term.sign) for term in self.pools)
        return Dice(pools, -self.bonus, tuple((label, -n) for label, n in self.bonus_labels))

    def __str__(self) -> str:
        return self._written

    @cached_property
    def _written(self) -> str:
        runs: list[tuple[str, list[str]]] = []
        for term in self.pools:
            # A leading minus would otherwise belong to the first factor alone.
            bracket = not runs and term.sign < 0 and isinstance(term, Operation) and term.is_infix
            if not runs or runs[-1][0] != term.label:
                runs.append((term.label, []))
            runs[-1][1].append(f"-({term})" if bracket else f"{'+' if term.sign > 0 else '-'}{term}")
        for label, amount in self.bonus_by_label.items():
            if amount:
                run = next((run for run in reversed(runs) if run[0] == label), None)
                if run is None:
                    runs.append(run := (label, []))
                run[1].append(f"{amount:+}")
        text = "".join("".join(terms) + written_label(label) for label, terms in runs)
        return re.sub(r"^\+|\[\]$", "", text) or "0"


def _as_factor(dice: Dice, first: bool) -> str:
    if not dice.pools:
        return str(dice)
    term, *others = dice.pools
    chained = isinstance(term, Operation) and term.is_infix and not first
    return f"({dice})" if others or dice.bonus or term.sign < 0 or chained else str(dice)


def _with_bonus(pools: tuple[Term, ...], parts: Iterable[tuple[str, int]]) -> Dice:
    amounts: dict[str, int] = {}
    for label, amount in parts:
        amounts[label] = amounts.get(label, 0) + amount
    return Dice(
        pools, sum(amounts.values()), tuple((label, n) for label, n in amounts.items() if label and n)
    )


@lru_cache(maxsize=512)
def _added(one: Dice, other: Dice) -> Dice:
    pools = list(one.pools)
    for term in other.pools:
        last = pools[-1] if pools else None
        if (
            isinstance(last, Pool)
            and isinstance(term, Pool)
            and term.is_sum
            and evolve(last, count=term.count) == term
        ):
            pools[-1] = evolve(last, count=last.count + term.count)
        else:
            pools.append(term)
    return within_limits(evolve(one.followed_by(other), pools=tuple(pools)))


def _with_pools(dice: Dice, change: Callable[[Pool], Sequence[Pool]]) -> Dice:
    terms: list[Term] = []
    for term in dice.pools:
        if isinstance(term, Pool):
            terms += change(term)
        else:
            terms.append(evolve(term, operands=tuple(_with_pools(it, change) for it in term.operands)))
    return evolve(dice, pools=tuple(terms))


@lru_cache(maxsize=512)
def _exploding(dice: Dice) -> Dice:
    return _with_pools(dice, lambda pool: [evolve(pool, explodes=pool.sides > 1 and not pool.kind)])


@lru_cache(maxsize=512)
def _doubled(dice: Dice) -> Dice:
    return within_limits(
        _with_pools(dice, lambda pool: [evolve(pool, count=2 * pool.count)] if pool.is_sum else [pool, pool])
    )


def within_limits(dice: Dice) -> Dice:
    """The same dice, or a refusal if they are too many or too large."""
    pools = dice.all_pools
    if sum(pool.count for pool in pools) > MAX_DICE or any(pool.count < 1 for pool in pools):
        raise BadDice(
            _("Cannot roll {dice}: a roll has 1 to {most} dice.", dice=str(dice)[:40], most=MAX_DICE)
        )
    for pool in pools:
        if not 1 <= pool.sides <= MAX_SIDES:
            raise BadDice(_("Cannot roll {dice}: a die has 1 to {most} sides.", dice=pool, most=MAX_SIDES))
        if pool.explodes and pool.sides == 1:
            raise BadDice(_("{dice} would explode for ever: give it two sides or more.", dice=pool))
    for number in (dice.bonus, *dice.bonus_by_label.values()):
        if abs(number) > MAX_BONUS:
            raise too_large(number)
    return dice

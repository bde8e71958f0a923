"""Rolls that are never thrown: each question about one splits the totals that it may still have."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Callable, Hashable, Mapping
from itertools import accumulate
from typing import cast

from gmconsole.analysis.odds.chances import Chances, chances_of
from gmconsole.analysis.odds.tree import Answers, Walk
from gmconsole.analysis.odds.work import Work
from gmconsole.dice import Call, Dice, Pool, Roll, Seeded, Throw, Typed, WithTyped
from gmconsole.dice.roll import Verdict
from gmconsole.dice.typed import read_typed
from gmconsole.i18n import Refusal, _


class Branching(WithTyped):
    """The dice of one question. Typed results stand, and every other roll branches."""

    walk: Walk

    def __init__(self, typed: Mapping[str, Typed], work: Work) -> None:
        super().__init__(typed, Seeded(""))
        self.work = work
        self._chances: dict[Dice, Chances] = {}

    def roll(self, call: Call) -> Roll:
        if (typed := self.answers(call)) is None:
            return OpenRoll(call, self, self._chances_of(call.dice), call.added)
        follow_ups: list[int] = []

        def one(sides: int) -> int:
            follow_ups.append(sides)
            return 1

        known = Roll(call, read_typed(call.key, call.dice, typed, one))
        if not follow_ups:
            return known
        rest = _still_to_throw(call, follow_ups)
        return OpenRoll(call, self, self._chances_of(rest), known.total - len(rest.pools))

    def _chances_of(self, dice: Dice) -> Chances:
        if (chances := self._chances.get(dice)) is None:
            chances = self._chances[dice] = chances_of(dice, self.work)
        return chances


def _still_to_throw(call: Call, follow_ups: list[int]) -> Dice:
    """What is left of a roll whose typed dice exploded: one pool for each die that did."""
    first, *others = pools = call.dice.pools
    if not others and first.sign > 0 and first.rank is not None and len(follow_ups) == first.count:
        return Dice(pools)
    if all(pool.sign > 0 and pool.counted == pool.count for pool in pools):
        return Dice(tuple(Pool(1, sides, explodes=True) for sides in follow_ups))
    raise Refusal(_("{name} has exploded: type its follow-up faces too, or leave it out.", name=call.key))


class OpenRoll(Roll):
    __slots__ = ("_added", "_dice", "_left", "_rival")

    def __init__(self, call: Call, dice: Branching, chances: Chances, added: int) -> None:
        super().__init__(call, Throw())
        self._dice = dice
        self._left = chances
        self._added = added
        self._rival: tuple[OpenRoll, int] | None = None
        """The roll that this one was compared with, and how it came out."""

    @property
    def total(self) -> int:
        walk = self._dice.walk
        return cast(int, self._narrow(lambda: walk.coarsened(self._split(int))))

    def judge(self, verdict: Callable[[int], Verdict]) -> Verdict:
        return cast(Verdict, self._narrow(lambda: self._split(verdict)))

    def compare(self, other: Roll) -> int:
        if not isinstance(other, OpenRoll) or self._rival or other._rival:
            theirs = other.total
            return self.judge(lambda total: (total > theirs) - (total < theirs))
        lead = cast(int, self._dice.walk.ask(lambda: self._leads(other)).answer)
        self._rival, other._rival = (other, lead), (self, -lead)
        return lead

    def _narrow(self, answers: Callable[[], Answers]) -> Hashable:
        branch = self._dice.walk.ask(answers)
        self._left = branch.left
        return branch.answer

    def _split(self, verdict: Callable[[int], Verdict]) -> Answers:
        weights = self._weights(*self._rival) if self._rival else self._left
        self._dice.work.spend(len(weights))
        parts: dict[Verdict, dict[int, float]] = defaultdict(dict)
        for natural, weight in weights.items():
            if weight:
                parts[verdict(natural + self._added)][natural] = self._left[natural]
        return {answer: (sum(weights[it] for it in left), left) for answer, left in parts.items()}

    def _leads(self, other: "OpenRoll") -> Answers:
        return {lead: (sum(self._weights(other, lead).values()), self._left) for lead in (1, 0, -1)}

    def _weights(self, other: "OpenRoll", lead: int) -> Chances:
        """The chance of each total together with that `lead` over `other`."""
        self._dice.work.spend(len(self._left) + len(other._left))
        theirs = [natural + other._added - self._added for natural in other._left]
        below = [0.0, *accumulate(other._left.values())]
        weights = {}
        for natural, chance in self._left.items():
            lower, not_higher = below[bisect_left(theirs, natural)], below[bisect_right(theirs, natural)]
            fitting = lower if lead > 0 else below[-1] - not_higher if lead < 0 else not_higher - lower
            weights[natural] = chance * fitting
        return weights

"""Rolls that are never thrown: each question about one splits the totals that it may still have."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Callable, Container, Hashable, Mapping
from itertools import accumulate
from typing import cast

from attrs import evolve

from gmconsole.analysis.odds.chances import chances_of, sum_of
from gmconsole.analysis.odds.tree import Answers, Walk
from gmconsole.analysis.odds.work import Work
from gmconsole.dice import BadDice, Call, Dice, Pool, Roll, Seeded, Throw, Typed, WithTyped
from gmconsole.dice.distribution import Chances
from gmconsole.dice.notation import Term
from gmconsole.dice.roll import Verdict
from gmconsole.dice.typed import read_call
from gmconsole.i18n import _


class Branching(WithTyped):
    """The dice of one question. Typed results stand, and every other roll branches."""

    walk: Walk

    def __init__(self, typed: Mapping[str, Typed], work: Work, bystanders: Container[str] = ()) -> None:
        """The rolls of `bystanders` make no difference to the question, so any one throw stands for all."""
        super().__init__(typed, Seeded(""))
        self._bystanders = bystanders
        self.work = work
        self._chances: dict[tuple[Term, ...], Chances] = {}

    def roll(self, call: Call) -> Roll:
        if call.who in self._bystanders and not call.name.startswith("dmg"):
            return super().roll(call)
        if (typed := self.answers(call)) is None:
            return OpenRoll(call, self, call.dice, call.added)
        follow_ups: list[int] = []

        def one(sides: int) -> int:
            follow_ups.append(sides)
            return 1

        known = Roll(call, read_call(call, typed, one))
        if not follow_ups:
            return known
        if call.has_extras and known.throw.lump is not None:
            first = known.throw.terms[0]
            return OpenRoll(call, self, Dice(call.dice.pools[1:]), call.added + first, first)
        rest = _still_to_throw(call, follow_ups)
        return OpenRoll(call, self, rest, known.total - len(rest.pools))

    def chances(self, terms: tuple[Term, ...]) -> Chances:
        if (chances := self._chances.get(terms)) is None:
            chances = self._chances[terms] = chances_of(Dice(terms), self.work)
        return chances


def _still_to_throw(call: Call, follow_ups: list[int]) -> Dice:
    """What is left of a roll whose typed dice exploded: one pool for each die that did."""
    pools = call.dice.all_pools
    labels = {term.label for term in call.dice.pools}
    if pools == call.dice.pools and len(labels) == 1:
        first = pools[0]
        if len(pools) == 1 and first.sign > 0 and first.rank is not None and len(follow_ups) == first.count:
            return Dice(pools)
        if all(evolve(pool, explodes=False).is_plain for pool in pools):
            return Dice(tuple(Pool(1, sides, explodes=True, label=first.label) for sides in follow_ups))
    raise BadDice(_("{name} has exploded: type its follow-up faces too, or leave it out.", name=call.key))


class OpenRoll(Roll):
    """A roll that holds the totals which are still possible, and narrows them with each answer."""

    __slots__ = ("_added", "_by_label", "_dice", "_first", "_left", "_open", "_rival")

    def __init__(
        self, call: Call, dice: Branching, still_open: Dice, added: int, first: int | None = None
    ) -> None:
        super().__init__(call, Throw())
        self._dice = dice
        self._open = still_open.pools
        self._left = dice.chances(self._open)
        self._added = added
        self._first: Chances = {} if first is None else {first: 1.0}
        """For a roll with extra dice, what its first term may still show. It is empty until that is asked."""
        self._by_label: dict[str, int] | None = None
        self._rival: tuple[OpenRoll, int] | None = None
        """The roll that this one was compared with, and how it came out."""

    @property
    def total(self) -> int:
        walk = self._dice.walk
        return cast(int, self._narrow(lambda: walk.coarsened(self._split(int))))

    @property
    def by_label(self) -> dict[str, int]:
        if self._by_label is None:
            amounts = self.call.fixed_by_label()
            *earlier, last = list(dict.fromkeys(term.label for term in self._open)) or [""]
            for label in earlier:
                amounts[label] += self._settle(label)
            amounts[last] += self.total - sum(amounts.values())
            self._by_label = amounts
        return dict(self._by_label)

    def shows(self, natural: int) -> bool:
        if not self.call.has_extras:
            return super().shows(natural)
        first = self._first or self._dice.chances(self._open[:1])
        if len(first) == 1 or natural not in first:
            return natural in first
        if self._rival:
            self.judge(int)
        others = self._dice.chances(self._open[1:])
        parts = {True: {natural: first[natural]}, False: {it: p for it, p in first.items() if it != natural}}
        shown = bool(self._narrow(lambda: self._given({it: (part, others) for it, part in parts.items()})))
        self._first = parts[shown]
        return shown

    def _of_label(self, label: str) -> Chances:
        return self._dice.chances(tuple(term for term in self._open if term.label == label))

    def _settle(self, label: str) -> int:
        """Branch on what the dice of one label come to, and go on with the others alone."""
        if self._rival:
            self.judge(int)
        own, others = self._of_label(label), tuple(term for term in self._open if term.label != label)
        rest = self._dice.chances(others)
        value = cast(int, self._narrow(lambda: self._given({it: ({it: p}, rest) for it, p in own.items()})))
        self._open, self._added = others, self._added + value
        self._left = {natural - value: chance for natural, chance in self._left.items()}
        return value

    def _given(self, cases: Mapping[Verdict, tuple[Chances, Chances]]) -> Answers:
        """For each answer, the totals that its two parts can make among those that are still possible."""
        answers = {}
        for answer, parts in cases.items():
            left = {it: p for it, p in sum_of(parts, self._dice.work).items() if it in self._left}
            if left:
                answers[answer] = sum(left.values()), left
        return answers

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

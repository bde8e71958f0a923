"""A named roll: what the rules call for, and the answer that they get."""

from collections.abc import Callable, Hashable, Mapping
from typing import TypeVar

from attrs import Factory, define, evolve

from gmconsole.dice.notation import Dice
from gmconsole.dice.shares import shared_out
from gmconsole.dice.throw import Throw

Parts = Mapping[str, int]
"""A number and its explanation: each part of the sum, by name."""


def summed(parts: Parts, *others: Parts) -> Parts:
    """All the parts together. Those that share a name add up, since the GM may give an effect any name."""
    for more in others:
        if more:
            total = {**parts}
            for name, amount in more.items():
                total[name] = total.get(name, 0) + amount
            parts = total
    return parts


Verdict = TypeVar("Verdict", bound=Hashable)


@define
class Call:
    """The rules call for a roll."""

    name: str
    """What the GM types its result under: `hit`, `dmg2`. Initiative is `init:HANDLE` or `side:SIDE`."""
    dice: Dice
    label: str
    """What the log calls it: a term such as "dodge"."""
    who: str = ""
    """The handle of the one who rolls."""
    mods: Parts = Factory(dict)
    series: bool = False
    """If it must be rolled again, the next typed face answers."""
    alias: str = ""
    """Another name under which its result may have been typed."""
    pool: Parts | None = None
    """What the number of dice is made of, for the log."""
    has_extras: bool = False
    """Its first term is the roll proper, and the others were added by `with_extra`."""

    def with_extra(self, dice: Dice, label: str = "") -> "Call":
        """The same call with more dice, such as a blessing's d4. `Roll.shows` does not look at those."""
        return evolve(self, dice=self.dice.followed_by(dice.labelled(label)), has_extras=True)

    @property
    def added(self) -> int:
        return self.dice.bonus + sum(self.mods.values())

    @property
    def key(self) -> str:
        """The word before `=` in a command."""
        return self.name.partition("#")[0].split(":", 1)[-1]

    @property
    def is_initiative(self) -> bool:
        return ":" in self.name

    def formula(self) -> str:
        """The dice with everything added to them, to be read and not parsed."""
        return str(evolve(self.dice, bonus=self.added)).replace("[]", "")

    def fixed_by_label(self) -> dict[str, int]:
        """What is added to the dice under each label. The modifiers have none."""
        fixed = self.dice.bonus_by_label
        fixed[""] += sum(self.mods.values())
        return fixed


class Roll:
    """The answer to a call.

    Rules ask it the narrowest question that they can (`reaches`, `shows`, `compare`, `judge`) and read
    `total` only for an amount. Exact odds run those same rules on a roll that branches at each question.
    """

    __slots__ = ("anew", "call", "throw")

    def __init__(self, call: Call, throw: Throw, anew: bool = False) -> None:
        self.call = call
        self.throw = throw
        self.anew = anew
        """It was made during an amendment, because the step had no such dice."""

    @property
    def finished(self) -> bool:
        """It was typed as a finished total, to which nothing may be added."""
        return self.throw.finished is not None

    @property
    def by_console(self) -> bool:
        """Nothing of it came from real dice."""
        return not (self.throw.typed or self.finished or self.throw.lump is not None)

    @property
    def total(self) -> int:
        finished = self.throw.finished
        return self.throw.natural + self.call.added if finished is None else finished

    @property
    def by_label(self) -> dict[str, int]:
        """The total, split by the labels of the dice. What has no label is last, under ""."""
        dice, throw, amounts = self.call.dice, self.throw, self.call.fixed_by_label()
        values = [throw.natural] if len(dice.pools) == 1 else throw.terms
        if self.finished or len(values) != len(dice.pools):
            return shared_out(dice, self.total, amounts)
        for term, value in zip(dice.pools, values, strict=True):
            amounts[term.label] += value
        return amounts

    def judge(self, verdict: Callable[[int], Verdict]) -> Verdict:
        """What `verdict`, a pure function, makes of the total."""
        return verdict(self.total)

    def compare(self, other: "Roll") -> int:
        """1 if this roll is the higher, 0 on a tie, -1 if it is the lower."""
        lead = self.total - other.total
        return (lead > 0) - (lead < 0)

    def reaches(self, number: int) -> bool:
        return self.judge(lambda total: total >= number)

    def shows(self, natural: int) -> bool:
        """Whether the dice alone come to `natural`. A finished total shows nothing."""
        if self.call.has_extras:
            return not self.finished and natural in self.throw.terms[:1]
        return not self.finished and self.judge(lambda total: total - self.call.added == natural)

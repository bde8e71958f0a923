"""The chance of each total of some dice, paid for out of a question's work."""

from collections import defaultdict
from collections.abc import Iterable

from gmconsole.analysis.odds.work import Work
from gmconsole.dice import Dice
from gmconsole.dice.distribution import Chances, cost_of, distribution


def chances_of(dice: Dice, work: Work) -> Chances:
    """Of the dice alone, without their bonus."""
    cost = cost_of(dice.pools)
    work.expect(2 * cost)  # The rules have yet to be run on each of the totals.
    work.spend(cost)
    return distribution(dice.pools)


def mean_of(chances: Chances) -> float:
    return sum(number * chance for number, chance in chances.items())


def gathered(chances: Iterable[tuple[int, float]]) -> Chances:
    """The chances of equal numbers added up."""
    sums: dict[int, float] = defaultdict(float)
    for number, chance in chances:
        sums[number] += chance
    return dict(sorted(sums.items()))


def sum_of(parts: Iterable[Chances], work: Work) -> Chances:
    """The chances of the sum of independent numbers."""
    total: Chances = {0: 1.0}
    for part in parts:
        work.spend(len(total) * len(part) // 4)
        total = gathered((a + b, p * q) for a, p in total.items() for b, q in part.items())
    return total

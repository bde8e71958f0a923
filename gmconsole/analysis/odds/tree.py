"""Every way that the rules' questions about dice can be answered, walked one way at a time."""

from collections.abc import Callable, Hashable, Iterable, Mapping
from typing import Any

from attrs import Factory, define

from gmconsole.analysis.odds.chances import mean_of
from gmconsole.dice.distribution import Chances

_NEGLIGIBLE = 2e-9
"""The rarest answers to a question are left out while together they weigh less than this."""

Answers = Mapping[Any, tuple[float, Chances]]
"""For each answer its weight, and the totals that the roll in question can then still have."""


@define(eq=False)
class Branch:
    """One answer to one question."""

    answer: Hashable = None
    left: Chances = Factory(dict)
    reach: float = 1.0
    """The chance of all the answers up to this one."""
    parent: "Branch | None" = None

    def path(self) -> list["Branch"]:
        """The answers that lead here, the last first."""
        path, branch = [], self
        while branch.parent:
            path.append(branch)
            branch = branch.parent
        return path


class Walk:
    """One run of a command. It repeats the answers that lead to `start`, and then finds new ones."""

    def __init__(self, start: Branch, unexplored: list[Branch], grain: float) -> None:
        self.at = start
        self.replay = start.path()
        self._unexplored = unexplored
        self._grain = grain

    def ask(self, answers: Callable[[], Answers]) -> Branch:
        """Take one answer. The others of a new question are put aside for later walks."""
        if self.replay:
            return self.replay.pop()
        self.at, *others = _branches(self.at, answers())
        self._unexplored += others
        return self.at

    def coarsened(self, totals: Answers) -> Answers:
        """Neighbouring totals that together are rarer than the grain count as the one nearest their mean."""
        if not self._grain:
            return totals
        grain = self._grain * sum(weight for weight, _left in totals.values()) / self.at.reach
        groups: list[dict[int, float]] = []
        for total, (weight, _left) in totals.items():
            if not groups or sum(groups[-1].values()) + weight > grain:
                groups.append({})
            groups[-1][total] = weight
        coarse = {}
        for group in groups:
            weight = sum(group.values())
            mean = mean_of(group) / weight
            _distance, middle = min((abs(total - mean), total) for total in group)
            coarse[middle] = weight, totals[middle][1]
        return coarse


def _branches(parent: Branch, answers: Answers) -> Iterable[Branch]:
    likeliest_first = sorted(answers.items(), key=lambda item: -item[1][0])
    whole = sum(weight for weight, _left in answers.values())
    spare = _NEGLIGIBLE * whole / parent.reach
    while len(likeliest_first) > 1 and (weight := likeliest_first[-1][1][0]) < spare:
        likeliest_first.pop()
        spare -= weight
        whole -= weight
    return [
        Branch(answer, left, parent.reach * weight / whole, parent)
        for answer, (weight, left) in likeliest_first
    ]

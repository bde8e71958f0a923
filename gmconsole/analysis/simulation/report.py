"""What came of many runs: as JSON, and in words with charts."""

import math
from typing import Any

from attrs import frozen

from gmconsole.analysis.simulation.tally import Tally
from gmconsole.display.charts import Row, Tint, bar, decimal, histogram, percent, table, text_of
from gmconsole.display.spans import Span
from gmconsole.i18n import _, ngettext, translate
from gmconsole.model.state import PARTY, State

_Z_95 = 1.959964
_PLACES = 6


def interval(count: int, runs: int) -> tuple[float, float]:
    """Wilson's 95% interval, which stays sound when a side nearly always or never wins.

    >>> [round(end, 3) for end in interval(0, 100)]
    [0.0, 0.037]
    """
    middle = (count + _Z_95**2 / 2) / (runs + _Z_95**2)
    half = _Z_95 * math.sqrt(count * (runs - count) / runs + _Z_95**2 / 4) / (runs + _Z_95**2)
    return max(0.0, middle - half), min(1.0, middle + half)


@frozen
class Report:
    state: State
    seed: int
    tally: Tally

    @property
    def wins(self) -> dict[str, int]:
        """For every side, the party first."""
        present = (who.side for who in self.state.combatants.values() if not who.hazard)
        sides = sorted((*present, *sorted(self.tally.wins)), key=lambda side: side != PARTY)
        return {side: self.tally.wins[side] for side in sides}

    @property
    def draws(self) -> int:
        return self.tally.runs - self.tally.wins.total()

    @property
    def mean_rounds(self) -> float:
        return sum(length * count for length, count in self.tally.rounds.items()) / self.tally.runs

    def as_json(self) -> dict[str, Any]:
        tally, runs = self.tally, self.tally.runs

        def share(count: int) -> float:
            return round(count / runs, _PLACES)

        return {
            "runs": runs,
            "seed": self.seed,
            "wins": {side: share(count) for side, count in self.wins.items()},
            "intervals": {
                side: [round(end, _PLACES) for end in interval(count, runs)]
                for side, count in self.wins.items()
            },
            "draws": share(self.draws),
            "mean_rounds": round(self.mean_rounds, _PLACES),
            "rounds": {str(length): share(count) for length, count in sorted(tally.rounds.items())},
            "combatants": [
                {
                    "name": who.name,
                    "side": who.side,
                    "drop": share(tally.down[handle] + tally.dead[handle]),
                    "dead": share(tally.dead[handle]),
                }
                for handle, who in self.state.combatants.items()
                if not who.hazard
            ],
        }

    def headline(self) -> str:
        return ngettext("{n} run, seed {seed}", "{n} runs, seed {seed}", self.tally.runs, seed=self.seed)

    def sides(self, width: int) -> list[Row]:
        runs = self.tally.runs
        outcomes: list[tuple[str, int, Tint]] = [
            (translate(side), count, _tint(side)) for side, count in self.wins.items()
        ]
        if self.draws:
            outcomes.append((_("a draw"), self.draws, "quiet"))
        rows = [_heads(_("Side"), _("wins"), _("95% interval"), "")]
        for name, count, tint in outcomes:
            low, high = (decimal(100 * end) for end in interval(count, runs))
            rows.append(
                [
                    Span(name, tint),
                    Span(percent(count / runs), "total"),
                    Span(_("{low} to {high}%", low=low, high=high), "quiet"),
                    Span(bar(count / runs, width // 3), tint),
                ]
            )
        return table(rows, "<>><", width)

    def rounds(self, width: int, height: int) -> list[Row]:
        chances = {length: count / self.tally.runs for length, count in self.tally.rounds.items()}
        title = Span(" " + _("Length in rounds: {mean} on average", mean=decimal(self.mean_rounds)), "quiet")
        return [[title], *histogram(chances, width, height)]

    def fates(self, width: int) -> list[Row]:
        tally, runs = self.tally, self.tally.runs
        rows = [_heads(_("Combatant"), _("down or dead"), _("dead"), "")]
        for side in self.wins:
            for handle, who in self.state.combatants.items():
                drop = (tally.down[handle] + tally.dead[handle]) / runs
                if who.side == side and (drop or not who.out):
                    rows.append(
                        [
                            Span(who.name, _tint(side)),
                            Span(percent(drop), "total"),
                            Span(percent(tally.dead[handle] / runs)),
                            Span(bar(drop, width // 4), "hurt"),
                        ]
                    )
        return table(rows, "<>><", width)

    def rows(self, width: int, height: int) -> list[Row]:
        """The whole report, with a chart `height` rows high."""
        return [*self.sides(width), [], *self.rounds(width, height), [], *self.fates(width)]

    def lines(self, width: int = 72) -> list[str]:
        return [self.headline(), "", *map(text_of, self.rows(width, 5))]


def _tint(side: str) -> Tint:
    return "party" if side == PARTY else "foe"


def _heads(*titles: str) -> list[Span]:
    return [Span(title, "quiet") for title in titles]

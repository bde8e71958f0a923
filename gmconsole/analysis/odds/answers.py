"""Odds once they are counted: as numbers, as JSON, and in words with a chart."""

import math
from abc import ABC, abstractmethod
from collections.abc import Mapping
from statistics import fmean
from typing import Any

from attrs import frozen
from rich.cells import cell_len

from gmconsole.analysis.odds.chances import mean_of
from gmconsole.analysis.odds.stages import Threshold
from gmconsole.dice.distribution import Chances
from gmconsole.display.charts import Row, Tint, bar, decimal, histogram, percent, table, text_of
from gmconsole.display.spans import Span
from gmconsole.i18n import N_, _, translate
from gmconsole.model.state import Combatant

_PLACES = 6
_BESIDE_THE_BAR = len(" 10-14    100%   ")


class Odds(ABC):
    @abstractmethod
    def as_json(self) -> dict[str, Any]: ...

    @abstractmethod
    def brief(self) -> str:
        """For the live line."""

    @abstractmethod
    def headline(self) -> str: ...

    @abstractmethod
    def chart(self, width: int, height: int) -> list[Row]:
        """Bars `height` rows high, and two more rows for their axis."""

    def legend(self, width: int) -> list[Row]:
        return []

    def lines(self, width: int = 72) -> list[str]:
        return [self.headline(), *map(text_of, [*self.chart(width, 5), *self.legend(width)])]


@frozen
class AttackOdds(Odds):
    attacker: Combatant | None
    """The first, if there are several. None where the GM deals the damage."""
    target: Combatant
    hit: float
    drop: float
    kill: float
    damage: Chances
    """After armour, with misses as 0."""
    thresholds: tuple[Threshold, ...]
    group: str = ""
    """What the attackers are called, if there are several."""
    by_save: bool = False
    """`hit` is the chance that the target fails its save."""

    @property
    def mean_damage(self) -> float:
        return mean_of(self.damage)

    def as_json(self) -> dict[str, Any]:
        numbers = {"hit": self.hit, "mean_damage": self.mean_damage, "drop": self.drop}
        return {key: round(float(number), _PLACES) for key, number in numbers.items()}

    def brief(self) -> str:
        if self.by_save and not self.mean_damage:
            return _("fails the save {hit}", hit=percent(self.hit))
        if self.by_save:
            return _("fails the save {hit} · drops {drop}", hit=percent(self.hit), drop=percent(self.drop))
        return _("hits {hit} · drops {drop}", hit=percent(self.hit), drop=percent(self.drop))

    def headline(self) -> str:
        who = self.group or (self.attacker.name if self.attacker else _("GM"))
        if self.by_save and not self.mean_damage:
            return f"{who} → {self.target.name} · {self.brief()}"
        if self.by_save:
            message = N_("{who} → {target} · fails the save {hit} · mean damage {mean} · drops {drop}")
        else:
            message = N_("{who} → {target} · hits {hit} · mean damage {mean} · drops {drop}")
        numbers = {"hit": percent(self.hit), "mean": decimal(self.mean_damage), "drop": percent(self.drop)}
        return _(message, who=who, target=self.target.name, **numbers)

    def chart(self, width: int, height: int) -> list[Row]:
        # A column for all the misses would dwarf the rest, so they are in the legend alone.
        hurting = {damage: chance for damage, chance in self.damage.items() if damage}
        marks = [threshold.damage for threshold in self.thresholds[1:]]
        return histogram(hurting, width, height, marks=marks, tint=self._tint) if hurting else []

    def legend(self, width: int) -> list[Row]:
        if self.by_save and not self.mean_damage:
            return []
        bands = [Threshold(0, N_("no damage"), False), *self.thresholds]
        room = width - max(cell_len(translate(band.stage)) for band in bands) - _BESIDE_THE_BAR
        rows = []
        for band, above in zip(bands, [*bands[1:], None], strict=True):
            least, most = band.damage, above.damage - 1 if above else math.inf
            chance = sum(it for damage, it in self.damage.items() if least <= damage <= most)
            span = f"{least}+" if not above else f"{least}-{most}" if most > least else str(least)
            if chance or band.stage != self.target.health:
                share = Span(bar(chance, min(20, room) if room > 4 else 0), self._tint(least))
                rows.append(
                    [Span(span, "number"), Span(translate(band.stage)), Span(percent(chance), "total"), share]
                )
        return table(rows, "><><", width)

    def _tint(self, damage: int) -> Tint:
        reached = [threshold for threshold in self.thresholds if threshold.damage <= damage]
        return "quiet" if not reached else "hurt" if reached[-1].drops else "dice"


@frozen
class RollOdds(Odds):
    totals: Chances
    successes: Chances | None
    """The part of `totals` that succeeds; None where there is nothing to beat."""

    @property
    def success(self) -> float | None:
        return None if self.successes is None else float(sum(self.successes.values()))

    def as_json(self) -> dict[str, Any]:
        totals = {str(total): round(chance, 2 * _PLACES) for total, chance in self.totals.items()}
        return {
            "success": None if self.success is None else round(self.success, _PLACES),
            "mean": round(mean_of(self.totals), _PLACES),
            "totals": totals,
        }

    def brief(self) -> str:
        if self.success is None:
            return _("mean {mean}", mean=decimal(mean_of(self.totals)))
        return _("succeeds {chance}", chance=percent(self.success))

    def headline(self) -> str:
        low, high = self._reached_by(0.05), self._reached_by(0.95)
        return self.brief() + " · " + _("at least 9 rolls in 10 come to {low} to {high}", low=low, high=high)

    def chart(self, width: int, height: int) -> list[Row]:
        wins = self.successes or {}
        edges = [
            total
            for before, total in zip(self.totals, list(self.totals)[1:], strict=False)
            if (before in wins) != (total in wins)
        ]
        return histogram(self.totals, width, height, marks=edges, tint=self._tint)

    def _tint(self, total: int) -> Tint:
        return "dice" if self.successes is None else "hit" if total in self.successes else "quiet"

    def _reached_by(self, share: float) -> int:
        for total, chance in self.totals.items():
            share -= chance
            if share < -1e-9:
                return total
        return max(self.totals)


@frozen
class GroupOdds(Odds):
    """The odds of each of several targets, or of each of several who make a check."""

    each: Mapping[str, AttackOdds | RollOdds]
    """By name."""

    def as_json(self) -> dict[str, Any]:
        each = [{"name": name, **odds.as_json()} for name, odds in self.each.items()]
        if blows := self._blows:
            return {
                "hit": round(fmean(it.hit for it in blows), _PLACES),
                "mean_damage": round(sum(it.mean_damage for it in blows), _PLACES),
                "drop": round(fmean(it.drop for it in blows), _PLACES),
                "each": each,
            }
        return {"success": round(fmean(self._successes), _PLACES) if self._successes else None, "each": each}

    def brief(self) -> str:
        if blows := self._blows:
            hit, drop = (decimal(sum(getattr(it, key) for it in blows)) for key in ("hit", "drop"))
            return _("on average hits {hit} of {n} · drops {drop}", hit=hit, n=len(blows), drop=drop)
        if self._successes:
            return _("on average {mean} of {n} succeed", mean=decimal(sum(self._successes)), n=len(self.each))
        return _("mean {mean}", mean=decimal(fmean(mean_of(it.totals) for it in self._rolls)))

    def headline(self) -> str:
        return self.brief()

    def chart(self, width: int, height: int) -> list[Row]:
        """A table, which is as high as it needs to be."""
        rows = []
        for name, odds in self.each.items():
            mean = (
                [_("mean damage {mean}", mean=decimal(odds.mean_damage))]
                if isinstance(odds, AttackOdds)
                else []
            )
            rows.append([Span(name), Span(" · ".join([odds.brief(), *mean]), "total")])
        return table(rows, "<<", width)

    @property
    def _blows(self) -> list[AttackOdds]:
        return [it for it in self.each.values() if isinstance(it, AttackOdds)]

    @property
    def _rolls(self) -> list[RollOdds]:
        return [it for it in self.each.values() if isinstance(it, RollOdds)]

    @property
    def _successes(self) -> list[float]:
        return [it.success for it in self._rolls if it.success is not None]

"""Health as a pyramid of wounds, in which each blow fills one circle.

A sheet keeps the filled circles of each level, lightest first, under `wounds`.
"""

from itertools import pairwise

from attrs import frozen

from gmconsole.dice import Parts
from gmconsole.engine.fighter import Fighter
from gmconsole.engine.views import Health
from gmconsole.i18n import N_, Refusal, Term, _
from gmconsole.model.state import Pyramid, Status, Tier

_BELOW_THE_TOP = (N_("scratch"), N_("light wound"), N_("serious wound"), N_("critical wound"))


def usual_names(levels: int) -> tuple[str, ...]:
    """
    >>> usual_names(3)
    ('scratch', 'light wound', 'dying')
    """
    return (
        *(_BELOW_THE_TOP[min(level, len(_BELOW_THE_TOP) - 1)] for level in range(levels - 1)),
        N_("dying"),
    )


@frozen
class Shape:
    """One pyramid, with an entry for each level, lightest first. A wound on the top level puts its bearer down."""

    names: tuple[str, ...]
    circles: tuple[int, ...]
    thresholds: tuple[int, ...]
    """The least damage that makes a wound of each level."""
    modifiers: tuple[int, ...]
    killed_above: int

    def check(self) -> None:
        """Refuse a pyramid of the GM's own whose numbers disagree."""
        if not self.circles or not len(self.circles) == len(self.thresholds) == len(self.modifiers):
            raise Refusal(
                _("circles, thresholds and modifiers disagree: give each one number for every level.")
            )
        if any(lower >= higher for lower, higher in pairwise((*self.thresholds, self.killed_above + 1))):
            raise Refusal(_("The thresholds are out of order: make them rise, up to killed_above."))

    def check_wounds(self, who: Fighter) -> None:
        """Refuse wounds, given by the GM, that do not fit."""
        if (given := who.numbers("wounds")) and not self._fits(given):
            raise Refusal(
                _(
                    "Those wounds do not fit {who}'s pyramid: give one number a level, up to {most}.",
                    who=who,
                    most=",".join(map(str, self.circles)),
                )
            )

    def filled(self, who: Fighter) -> tuple[int, ...]:
        """The circles filled on each level.

        The pyramid may have changed since they were filled. Then each wound keeps its level's name, and those
        that find no room move up.
        """
        old = who.numbers("wounds")
        if self._fits(old):
            return old
        *lighter, dying = old or (0,)
        below_the_top = len(self.circles) - 1
        wanted = [*[*lighter, *[0] * below_the_top][:below_the_top], dying + sum(lighter[below_the_top:])]
        fitted, spilled = [], 0
        for count, room in zip(wanted, self.circles, strict=True):
            fitted.append(min(room, count + spilled))
            spilled += count - fitted[-1]
        return tuple(fitted)

    def worst(self, who: Fighter) -> int | None:
        """The level of the worst wound, from 0."""
        return max((level for level, count in enumerate(self.filled(who)) if count), default=None)

    def status(self, who: Fighter) -> Status:
        wounds = self.filled(who)
        return "down" if wounds[-1] else "wounded" if any(wounds) else "ok"

    def modifier(self, who: Fighter) -> Parts:
        """Only the worst wound counts."""
        if not any(who.numbers("wounds")) or (level := self.worst(who)) is None:
            return {}
        return {self.names[level]: self.modifiers[level]}

    def take(self, who: Fighter, damage: int, rules: tuple[int, int] = (0, 0)) -> int | None:
        """Fill a circle on the highest level whose threshold `damage` reaches, and give the level filled.

        On a full level the wound moves up, and with no free circle left it kills. `rules` are the numbers that
        the log cites for a wound, and for one that moves up.
        """
        log, wounds = who.scene.log, list(self.filled(who))
        reached = [level for level, threshold in enumerate(self.thresholds) if damage >= threshold]
        if damage > self.killed_above:
            log.conclude("killed outright", rules[0])
            who.mark(killed=1)
            return None
        if not reached:
            log.conclude("no wound", rules[0])
            return None
        free = next((it for it in range(reached[-1], len(wounds)) if wounds[it] < self.circles[it]), None)
        if free is None:
            log.conclude("no circle is left for the wound", rules[1])
            who.mark(killed=1)
            return None
        if free == reached[-1]:
            log.conclude("{wound}", rules[0], wound=Term(self.names[free]))
        else:
            log.conclude("{wound}, as the level below is full", rules[1], wound=Term(self.names[free]))
        wounds[free] += 1
        who.set(wounds=tuple(wounds))
        return free

    def mend(self, who: Fighter, levels: int, rule: int = 0) -> None:
        """Make every wound so many levels lighter. Those of the lowest level go."""
        wounds = self.filled(who)
        levels = min(levels, len(wounds))
        who.set(wounds=(*wounds[levels:], *(0,) * levels))
        who.set(wounds=self.filled(who))  # A lower level may have less room.
        if (level := self.worst(who)) is None:
            who.scene.log.conclude("no wound is left", rule)
        else:
            who.scene.log.conclude("the worst is now: {wound}", rule, wound=Term(self.names[level]))

    def health(self, who: Fighter) -> Health:
        wounds, level = self.filled(who), self.worst(who)
        levels = zip(self.names, self.circles, self.thresholds, self.modifiers, strict=True)
        tiers = tuple(Tier(name, size, str(least), f"{penalty:+}") for name, size, least, penalty in levels)
        pyramid = Pyramid(tiers, circles=True, limit=N_("killed above {n}"), limit_at=self.killed_above)
        if level is None:
            return Health(N_("unhurt"), "", 100, pyramid, wounds)
        # Each level is an equal share of health, and each circle of the worst level a part of that share.
        lost = (level + wounds[level] / tiers[level].size) / len(tiers)
        return Health(tiers[level].name, tiers[level].penalty, round(100 * (1 - lost)), pyramid, wounds)

    def _fits(self, wounds: tuple[int, ...]) -> bool:
        return len(wounds) == len(self.circles) and all(
            count <= room for count, room in zip(wounds, self.circles, strict=True)
        )

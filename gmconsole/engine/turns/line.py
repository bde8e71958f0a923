"""The line in which combatants wait for their next turn on a clock."""

from bisect import bisect_left, insort
from collections.abc import Callable

from gmconsole.engine import mobs
from gmconsole.engine.fighter import Fighter
from gmconsole.model.state import Effect, Values

Group = list[Fighter]
"""A mob, whose turns begin together, or one combatant."""
Place = tuple[int, ...]
"""The minute of a group's next turn, and then whatever settles ties."""


class Line:
    """A scene keeps its line from turn to turn, so that a simulated crowd is not ranked anew each time."""

    def __init__(self, fighters: list[Fighter], place_of: Callable[[Group], Place]) -> None:
        self.groups = mobs.grouped(fighters)
        self._fighters = fighters
        self._mobs = [who.mob for who in fighters]
        self._place_of = place_of
        self._places = [(*place_of(group), joined) for joined, group in enumerate(self.groups)]
        self._due = sorted(self._places)
        self._placed_with = [_as_it_stands(group[0]) for group in self.groups]

    @property
    def first(self) -> Group:
        return self.groups[self._due[0][-1]]

    @property
    def next_minute(self) -> int:
        return self._due[0][0]

    def holds(self, fighters: list[Fighter]) -> bool:
        """Whether it was made of just these, in the same mobs."""
        return fighters == self._fighters and [who.mob for who in fighters] == self._mobs

    def requeue_first(self) -> None:
        self._requeue(self._due[0][-1])

    def requeue_changed(self) -> None:
        """Place again each one whose sheet, marks or effects have changed, and each mob, whose leader may have."""
        for joined, (who, sheet, marks, effects) in enumerate(self._placed_with):
            if who.sheet is not sheet or who.marks is not marks or who.effects is not effects or who.mob:
                self._requeue(joined)

    def _requeue(self, joined: int) -> None:
        group = self.groups[joined]
        place = (*self._place_of(group), joined)
        if place != self._places[joined]:
            del self._due[bisect_left(self._due, self._places[joined])]
            insort(self._due, place)
            self._places[joined] = place
        self._placed_with[joined] = _as_it_stands(group[0])


def _as_it_stands(who: Fighter) -> tuple[Fighter, Values, Values, tuple[Effect, ...]]:
    return who, who.sheet, who.marks, who.effects

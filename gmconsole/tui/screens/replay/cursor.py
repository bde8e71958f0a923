"""The steps of a replay, a place among them, and the places worth jumping to."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from itertools import chain

from gmconsole.fight import Fight
from gmconsole.i18n import fold
from gmconsole.model import events as ev
from gmconsole.model.state import State
from gmconsole.model.step import Step


class ReplayCursor:
    """A place in a replay. A place is a count of steps played, so 0 is before the first."""

    def __init__(self, fight: Fight, with_undone: bool = False) -> None:
        self._fight = fight
        self.with_undone = with_undone
        self.steps = list(fight.history.steps if with_undone else fight.history.in_force)
        self.place = 0
        self.only: str | None = None
        """A handle: stepping, search and wounds pass over whatever is not about that one."""
        self.marks: dict[str, list[int]] = {"turn": [], "round": [], "wound": [], "death": []}
        self._texts: dict[int, str] = {}
        for place, step in enumerate(self.steps, 1):
            for kind in set(_kinds(step)):
                self.marks[kind].append(place)

    @property
    def step(self) -> Step | None:
        return self.steps[self.place - 1] if self.place else None

    def state(self, place: int | None = None) -> State:
        history, place = self._fight.history, self.place if place is None else place
        return history.at(place) if self.with_undone else history.after(place)

    def place_of(self, number: int) -> int:
        """Of the step with that number or, if it is left out, of the last before it."""
        return bisect_right(self.steps, number, key=lambda step: step.number)

    def neighbour(self, by: int) -> int | None:
        places = range(self.place + by, len(self.steps) + 1 if by > 0 else -1, by)
        return next((place for place in places if not place or self._is_wanted(place)), None)

    def next_mark(self, kind: str, by: int) -> int | None:
        marks = self.marks[kind]
        after, before = bisect_right(marks, self.place), bisect_left(marks, self.place)
        places = (marks[it] for it in (range(after, len(marks)) if by > 0 else range(before - 1, -1, -1)))
        return next((place for place in places if kind != "wound" or self._is_wanted(place)), None)

    def find(self, text: str) -> int | None:
        """The next place whose log or command has all those words, going round at the end."""
        words = fold(text).split()
        for place in chain(range(self.place + 1, len(self.steps) + 1), range(1, self.place + 1)):
            if self._is_wanted(place) and all(word in self._text(place) for word in words):
                return place
        return None

    def steps_in_force(self) -> list[Step]:
        """Those that made the fight what it is at this place."""
        return self._fight.history.in_force_at(self.place) if self.with_undone else self.steps[: self.place]

    def _is_wanted(self, place: int) -> bool:
        return self.only is None or any(self.only in _about(event) for event in self.steps[place - 1].events)

    def _text(self, place: int) -> str:
        if place not in self._texts:
            step = self.steps[place - 1]
            self._texts[place] = fold(
                " ".join([step.command, *(line.text for line in self._fight.log(step))])
            )
        return self._texts[place]


def _kinds(step: Step) -> Iterator[str]:
    for event in step.events:
        if isinstance(event, ev.Turned) and event.how in ("begun", "resumed"):
            yield "turn"
        elif isinstance(event, ev.RoundBegun):
            yield "round"
        elif isinstance(event, ev.Hurt) and event.amount:
            yield "wound"
        elif isinstance(event, ev.Changed) and event.status == "dead":
            yield from ("wound", "death")


def _about(event: ev.Event) -> tuple[str, ...]:
    """Whom the log names for an event."""
    match event:
        case ev.Told():
            return tuple(event.who.values())
        case ev.Struck():
            return event.who, event.target
        case ev.Hurt():
            return event.who, event.by
        case ev.Rolled() | ev.Noted() | ev.Turned(how="begun" | "resumed"):
            return (event.who,)
    return ()

"""The turning points of a fight, picked from its events."""

from collections.abc import Iterable
from typing import Literal

from attrs import evolve, frozen

from gmconsole.model import events as ev
from gmconsole.model.state import PARTY, State
from gmconsole.model.step import Step

Kind = Literal["first-blow", "heavy-blow", "falls", "rises", "arrives", "leaves"]
_MOST = 5


@frozen
class Moment:
    kind: Kind
    round: int
    who: tuple[str, ...]
    """The handles of those to whom it happened."""
    by: str = ""
    amount: int = 0
    """The damage of the fight's heaviest blow, which may also be a fall."""
    source: str = ""
    """The ability or effect that dealt the damage."""


def turning_points(steps: Iterable[Step], state: State) -> list[Moment]:
    """The few moments that matter most, in the order in which they happened."""
    finder = _Finder(state)
    for step in steps:
        finder.add(step)
    moments = finder.moments()
    kept = sorted(range(len(moments)), key=lambda place: (-finder.weight(moments[place]), -place))[:_MOST]
    return [moments[place] for place in sorted(kept)]


def _follows_from(fall: Moment, blow: Moment) -> bool:
    return (fall.kind, fall.round, fall.by) == ("falls", blow.round, blow.by) and blow.who[0] in fall.who


class _Finder:
    def __init__(self, state: State) -> None:
        self._names = state.names
        self._all: list[Moment] = []
        self._round = 0
        self._party: set[str] = set()
        self._fallen: set[str] = set()
        self._unseen: set[str] = set()
        self._last_blow: dict[str, Moment] = {}

    def add(self, step: Step) -> None:
        self._last_blow = {}
        for event in step.events:
            match event:
                case ev.RoundBegun():
                    self._round = event.round
                case ev.PhaseBegun():
                    self._round = 0
                case ev.Joined() if not event.hazard:
                    self._joined(event)
                case ev.Changed():
                    self._changed(event)
                case ev.Struck() if event.landed and event.who != event.target:
                    self._hit(Moment("first-blow", self._round, (event.target,), event.who))
                case ev.Hurt() if event.amount:
                    by = event.by if event.by in self._names and event.by != event.who else ""
                    self._hit(Moment("heavy-blow", self._round, (event.who,), by, event.amount, event.source))

    def moments(self) -> list[Moment]:
        """Of all the blows, only the first and the heaviest are kept."""
        blows = [it for it in self._all if it.kind in ("first-blow", "heavy-blow")]
        wounds = [it for it in blows if it.amount]
        heaviest = max(wounds, key=lambda it: it.amount) if len(wounds) > 1 else None
        moments: list[Moment] = []
        for it in self._all:
            if moments and moments[-1] is heaviest and _follows_from(it, moments[-1]):
                moments[-1] = evolve(moments[-1], kind="falls", who=it.who)
            elif moments and moments[-1].kind == "first-blow" and _follows_from(it, moments[-1]):
                moments[-1] = it
            elif it is heaviest or it.kind not in ("first-blow", "heavy-blow"):
                moments.append(it)
            elif it is blows[0]:
                moments.append(Moment("first-blow", it.round, it.who, it.by))
        return moments

    def weight(self, moment: Moment) -> int:
        if moment.kind in ("falls", "rises") and self._party.intersection(moment.who):
            return 4
        return 3 if moment.amount else {"arrives": 3, "first-blow": 1}.get(moment.kind, 2)

    def _hit(self, blow: Moment) -> None:
        self._last_blow[blow.who[0]] = blow
        if blow.by and blow.round:
            self._all.append(blow)

    def _joined(self, event: ev.Joined) -> None:
        if event.side == PARTY:
            self._party.add(event.who)
        if event.hidden or event.out:
            self._unseen.add(event.who)
        else:
            self._note("arrives", event.who)

    def _changed(self, event: ev.Changed) -> None:
        who = event.who
        if event.side:
            (self._party.add if event.side == PARTY else self._party.discard)(who)
        if who in self._unseen and False in (event.hidden, event.out):
            self._unseen.remove(who)
            self._note("arrives", who)
        elif event.out and who not in self._fallen:
            self._note("leaves", who)
        if event.status in ("down", "dead") and who not in self._fallen:
            self._fallen.add(who)
            self._note("falls", who, self._last_blow.get(who))
        elif event.status in ("ok", "wounded") and who in self._fallen:
            self._fallen.remove(who)
            self._note("rises", who)

    def _note(self, kind: Kind, who: str, blow: Moment | None = None) -> None:
        """What happens to several in one round, by the same hand, is one moment."""
        number, by = (blow.round, blow.by) if blow else (self._round, "")
        if not number:
            return
        for place in reversed(range(len(self._all))):
            earlier = self._all[place]
            if earlier.round < number:
                break
            same_side = (earlier.who[0] in self._party) == (who in self._party)
            if (
                (earlier.kind, earlier.round, earlier.by) == (kind, number, by)
                and same_side
                and who not in earlier.who
            ):
                self._all[place] = Moment(kind, number, (*earlier.who, who), by)
                return
        self._all.append(Moment(kind, number, (who,), by))

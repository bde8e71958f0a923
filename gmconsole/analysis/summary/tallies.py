"""What each combatant did and suffered, counted over the steps in force."""

from collections.abc import Iterable, Sequence

from attrs import Factory, define, frozen

from gmconsole.analysis.summary.luck import luck_of
from gmconsole.model import events as ev
from gmconsole.model.state import FOES, PARTY, State, Status
from gmconsole.model.step import Step


@define
class Tally:
    handle: str
    name: str
    side: str = FOES
    dealt: int = 0
    """Like `taken`, it counts damage that came through armour."""
    taken: int = 0
    hits: int = 0
    misses: int = 0
    status: Status = "ok"
    fell: int | None = None
    """The round in which it went down or died, unless it is up again. 0 is outside any round."""
    vigour: int | None = None
    health: list[int | None] = Factory(list)
    """In percent, as the first round began and as each round ended. None before joining and after leaving."""
    rolls: list[float] = Factory(list)
    """The luck of each roll whose dice are known."""

    @property
    def luck(self) -> int | None:
        """By how many percent its dice beat their averages."""
        return round(100 * sum(self.rolls) / len(self.rolls)) if self.rolls else None


@frozen
class Summary:
    state: State
    rounds: int
    tallies: Sequence[Tally]
    """Everyone who ever joined: the party, then the other sides."""

    @property
    def fallen(self) -> list[Tally]:
        return sorted((it for it in self.tallies if it.fell is not None), key=lambda it: it.fell or 0)


def summarise(steps: Iterable[Step], state: State) -> Summary:
    """`state` is the fight after those steps."""
    count = _Count(state)
    for step in steps:
        count.add(step)
    count.measure_health()
    sides = list(dict.fromkeys([PARTY, *(tally.side for tally in count.tallies.values())]))
    return Summary(state, count.rounds, sorted(count.tallies.values(), key=lambda it: sides.index(it.side)))


class _Count:
    def __init__(self, state: State) -> None:
        self.tallies = {handle: Tally(handle, name) for handle, name in state.names.items()}
        for handle, who in state.combatants.items():
            self.tallies[handle].side = who.side
        self.rounds = 0
        self._round = 0
        self._hurt_in: dict[str, int] = {}

    def add(self, step: Step) -> None:
        # Changes come last in a step, which may have begun a new round since the wound.
        self._hurt_in = {}
        for event in step.events:
            self._add(event)

    def measure_health(self) -> None:
        for tally in self.tallies.values():
            tally.health.append(tally.vigour)

    def _add(self, event: ev.Event) -> None:
        tallies = self.tallies
        match event:
            case ev.Changed():
                self._changed(tallies[event.who], event)
            case ev.Rolled() if event.who in tallies and (luck := luck_of(event)) is not None:
                tallies[event.who].rolls.append(luck)
            case ev.Struck() if event.who in tallies:
                tallies[event.who].hits += event.landed
                tallies[event.who].misses += not event.landed
            case ev.Hurt() if event.who in tallies:
                tallies[event.who].taken += event.amount
                self._hurt_in[event.who] = self._round
                if event.by in tallies and event.by != event.who:
                    tallies[event.by].dealt += event.amount
            case ev.RoundBegun():
                self.measure_health()
                self._round = event.round
                self.rounds += 1
            case ev.PhaseBegun():
                self._round = 0
            case ev.Joined():
                tallies[event.who].side, tallies[event.who].vigour = event.side, 100
            case ev.Left():
                tallies[event.who].vigour = None

    def _changed(self, tally: Tally, change: ev.Changed) -> None:
        tally.side = change.side or tally.side
        tally.status = change.status or tally.status
        if change.vigour is not None:
            tally.vigour = change.vigour
        if tally.status in ("ok", "wounded"):
            tally.fell = None
        elif tally.fell is None:
            tally.fell = self._hurt_in.get(tally.handle, self._round)

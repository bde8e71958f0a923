"""What each combatant did and suffered, counted over the steps in force."""

from collections import Counter
from collections.abc import Mapping, Sequence

from attrs import Factory, define, frozen

from gmconsole.analysis.player_view.view import players_view
from gmconsole.analysis.summary.luck import luck_of
from gmconsole.engine.ruleset import RuleSet
from gmconsole.model import events as ev
from gmconsole.model.history import History
from gmconsole.model.state import FOES, PARTY, Combatant, State, Status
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
    hazard: bool = False
    out: bool = False
    took_part: bool = False
    """It was in the fight at some time after the start, or waits for the start. A hazard never is."""
    stood_at_end: bool = False
    uses: Counter[str] = Factory(Counter)
    """How often it used each of its abilities."""
    dealt_by_ability: Counter[str] = Factory(Counter)
    gains: Counter[str] = Factory(Counter)
    """How much each counter that does not refill has changed since the start."""

    @property
    def luck(self) -> int | None:
        """By how many percent its dice beat their averages."""
        return round(100 * sum(self.rolls) / len(self.rolls)) if self.rolls else None


@frozen
class Summary:
    state: State
    steps: Sequence[Step]
    rounds: int
    tallies: Sequence[Tally]
    """Everyone who ever joined: the party, then the other sides."""

    @property
    def fallen(self) -> list[Tally]:
        return sorted((it for it in self.tallies if it.fell is not None), key=lambda it: it.fell or 0)

    @property
    def fallen_foes(self) -> list[Combatant]:
        """Those who still lie where the party can search them."""
        everyone = self.state.combatants.values()
        return [it for it in everyone if it.side != PARTY and it.status in ("down", "dead") and not it.out]

    @property
    def loot(self) -> Mapping[str, int]:
        return sum((Counter(carried_by(who)) for who in self.fallen_foes), Counter[str]())

    @property
    def winnings(self) -> Mapping[str, int]:
        """What the party has more of than at the start."""
        total = Counter[str]()
        for tally in self.tallies:
            if tally.side == PARTY:
                total.update(tally.gains)
        return +total


def carried_by(who: Combatant) -> dict[str, int]:
    """A counter that refills is a power of its owner, and no loot."""
    return {it.name: it.value for it in who.counters if it.value > 0 and not it.refill}


def summary_of(rules: RuleSet, history: History, *, players: bool = False) -> Summary:
    """The summary of a fight as it stands, as the GM or the players know it."""
    whole = summarise(history.in_force, history.state)
    if not players:
        return whole
    view = players_view(rules, history)
    seen = summarise(view.steps, view.state)
    # The steps that the players see leave out counters and abilities, but the party's sheets have them.
    by_name = {tally.name: tally for tally in whole.tallies if tally.side == PARTY}
    for tally in seen.tallies:
        if (own := by_name.get(tally.name)) and (who := view.state.combatants.get(tally.handle)):
            tally.gains = Counter({it.name: own.gains[it.name] for it in who.counters})
            tally.uses = +Counter({it.name: own.uses[it.name] for it in who.abilities})
    return seen


def summarise(steps: Sequence[Step], state: State) -> Summary:
    """`state` is the fight after those steps."""
    count = _Count(steps, state)
    for step in steps:
        count.add(step)
    count.measure_health()
    if state.queue.phase == "setup":
        count.note_who_takes_part()
    tallies = [it for it in count.tallies.values() if not it.hazard or it.dealt or it.uses]
    sides = list(dict.fromkeys([PARTY, *(tally.side for tally in tallies)]))
    # A mob comes last on its side, so that its many rows do not bury the boss.
    in_mobs = {handle for handle, who in state.combatants.items() if who.mob}
    tallies.sort(key=lambda it: (sides.index(it.side), it.handle in in_mobs))
    return Summary(state, steps, count.rounds, tallies)


class _Count:
    def __init__(self, steps: Sequence[Step], state: State) -> None:
        self.tallies = {handle: Tally(handle, name) for handle, name in state.names.items()}
        for handle, who in state.combatants.items():
            self.tallies[handle].side, self.tallies[handle].out = who.side, who.out
        # The players are not told when a foe joins, so for them it was always there.
        joining = {event.who for step in steps for event in step.events if isinstance(event, ev.Joined)}
        self._here = {handle for handle, who in state.combatants.items() if not who.hazard} - joining
        self.rounds = 0
        self._round = 0
        self._hurt_in: dict[str, int] = {}
        self._has_started = False
        self._newcomers: set[str] = set()
        self._counters: dict[tuple[str, str], int] = {}

    def add(self, step: Step) -> None:
        # Changes come last in a step, which may have begun a new round since the wound.
        self._hurt_in, self._newcomers = {}, set()
        for event in step.events:
            self._add(event)
        if ev.PhaseBegun("over") in step.events:
            for tally in self.tallies.values():
                is_here = tally.handle in self._here and not tally.out
                tally.stood_at_end = is_here and tally.took_part and tally.fell is None

    def note_who_takes_part(self) -> None:
        for tally in self.tallies.values():
            self._note_taking_part(tally)

    def _note_taking_part(self, tally: Tally) -> None:
        tally.took_part |= tally.handle in self._here and not tally.out and not tally.hazard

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
                tallies[event.who].took_part = not tallies[event.who].hazard
                tallies[event.who].hits += event.landed
                tallies[event.who].misses += not event.landed
            case ev.Hurt() if event.who in tallies:
                tallies[event.who].taken += event.amount
                self._hurt_in[event.who] = self._round
                if event.by in tallies and event.by != event.who:
                    tallies[event.by].dealt += event.amount
                    tallies[event.by].dealt_by_ability[event.source] += event.amount
            case ev.AbilityUsed():
                tallies[event.who].uses[event.name] += 1
            case ev.CounterSet() if not event.counter.refill:
                self._counted(event.who, event.counter.name, event.counter.value)
            case ev.CounterRemoved():
                self._counted(event.who, event.name, 0)
            case ev.RoundBegun():
                self.measure_health()
                self._round = event.round
                self.rounds += 1
            case ev.PhaseBegun():
                self._round = 0
                if event.phase == "running":
                    self._has_started = True
                    self.note_who_takes_part()
            case ev.Joined():
                self._joined(tallies[event.who], event)
            case ev.Left():
                tallies[event.who].vigour = None
                self._here.discard(event.who)

    def _joined(self, tally: Tally, event: ev.Joined) -> None:
        tally.side, tally.out, tally.hazard, tally.vigour = event.side, event.out, event.hazard, 100
        self._newcomers.add(event.who)
        self._here.add(event.who)
        if self._round:
            self._note_taking_part(tally)

    def _counted(self, handle: str, name: str, value: int) -> None:
        if self._has_started and handle not in self._newcomers:
            self.tallies[handle].gains[name] += value - self._counters.get((handle, name), 0)
        self._counters[handle, name] = value

    def _changed(self, tally: Tally, change: ev.Changed) -> None:
        tally.out = tally.out if change.out is None else change.out
        if self._round:
            self._note_taking_part(tally)
        tally.side = change.side or tally.side
        tally.status = change.status or tally.status
        if change.vigour is not None:
            tally.vigour = change.vigour
        if tally.status in ("ok", "wounded"):
            tally.fell = None
        elif tally.fell is None:
            tally.fell = self._hurt_in.get(tally.handle, self._round)

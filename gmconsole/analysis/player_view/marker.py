"""Who is up and who is next, as the players see it. The turn of someone hidden looks like no turn at all."""

from collections.abc import Iterator, Sequence

from gmconsole.analysis.player_view.audience import Audience
from gmconsole.engine.ruleset import RuleSet
from gmconsole.engine.scene import Scene
from gmconsole.model import events as ev
from gmconsole.model.limits import DAY_IN_MINUTES
from gmconsole.model.state import Queue, State
from gmconsole.model.step import Step


def players_queue(
    rules: RuleSet, state: State, steps: Sequence[Step], audience: Audience
) -> tuple[Queue, str | None]:
    """The queue and who is next, in the players' handles."""
    queue, handles = state.queue, audience.handles
    order = [handle for handle in queue.order if handle in handles]
    turn, clock, round_ = queue.turn, queue.clock, queue.round
    waiting = _waiting(rules, state, order, audience) if queue.phase == "running" else []
    if turn is not None and turn not in handles:
        turn = _last_to_act(steps, order, by_clock=clock is not None) or next(iter(waiting), None)
        if clock is not None:
            clock = _last_time_seen(steps, audience)
            round_ = clock // DAY_IN_MINUTES + 1
            order.sort(key=lambda handle: handle != turn)
    mob = state.combatants[turn].mob if turn else ""
    others = (it for it in waiting if it != turn and not (mob and state.combatants[it].mob == mob))
    next_up = next((handles[handle] for handle in others), None)
    shown = tuple(handles[handle] for handle in order)
    return Queue(queue.phase, round_, "", clock, handles[turn] if turn else None, shown), next_up


def _waiting(rules: RuleSet, state: State, order: list[str], audience: Audience) -> list[str]:
    """Those in sight who have a turn coming, soonest first."""
    queue = state.queue
    line = order
    if queue.clock is None:
        this_round = [handle for handle in order if handle not in queue.begun and handle not in queue.late]
        next_round = [] if getattr(rules.turns, "each_round", True) else order
        line = [*reversed(queue.interrupted), *this_round, *queue.delayed, *next_round] if queue.turn else []
    able, scene = (state.combatants[handle] for handle in line), Scene(rules, state, quiet=True)
    return [
        who.handle
        for who in able
        if rules.turns.takes_turn(scene[who.handle])
        and not who.hidden
        and not any(it.skip and audience.sees_effect(who.handle, it.name) for it in who.effects)
    ]


def _backwards(steps: Sequence[Step]) -> Iterator[ev.Event]:
    for step in reversed(steps):
        yield from reversed(step.events)


def _last_to_act(steps: Sequence[Step], order: list[str], by_clock: bool) -> str | None:
    for event in _backwards(steps):
        if isinstance(event, ev.Turned) and event.how in ("begun", "resumed") and event.who in order:
            return event.who
        if isinstance(event, ev.PhaseBegun) or (isinstance(event, ev.RoundBegun) and not by_clock):
            break
    return None


def _last_time_seen(steps: Sequence[Step], audience: Audience) -> int:
    """The clock as it stood before it moved on to the turns of those who are hidden."""
    unseen = False
    for event in _backwards(steps):
        if isinstance(event, ev.Turned) and event.how == "begun":
            unseen = event.who not in audience.handles
        elif isinstance(event, ev.ClockMoved):
            if not unseen:
                return event.clock
            unseen = False
        elif isinstance(event, ev.PhaseBegun):
            break
    return 0

"""The state after an event. Pure: it rolls nothing and consults no rule or table."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any, TypeVar

from attrs import evolve as replace

from gmconsole.model import events as ev
from gmconsole.model.state import Ability, Combatant, Counter, Effect, Queue, State

V = TypeVar("V")
_PLAIN_CHANGES = (
    "name",
    "side",
    "hidden",
    "out",
    "status",
    "health",
    "gauge",
    "vigour",
    "pyramid",
    "mob",
    "alias",
)


def evolve(state: State, event: ev.Event) -> State:
    """Raises `KeyError` for an event about someone who is not in the fight."""
    kind = type(event)
    if on_queue := ON_QUEUE.get(kind):
        return replace(state, queue=on_queue(state.queue, event))
    on_state = _ON_STATE.get(kind)
    return on_state(state, event) if on_state else state


def evolve_all(state: State, events: Iterable[ev.Event]) -> State:
    for event in events:
        state = evolve(state, event)
    return state


def _merged(old: Mapping[str, V], new: Mapping[str, V] | None) -> Mapping[str, V]:
    return {**old, **new} if new else old


def _without(handles: tuple[str, ...], gone: str) -> tuple[str, ...]:
    return tuple(handle for handle in handles if handle != gone) if gone in handles else handles


def _with(state: State, who: Combatant) -> State:
    return replace(state, combatants={**state.combatants, who.handle: who})


def _joined(state: State, event: ev.Joined) -> State:
    who = Combatant(
        event.who, event.name, event.side, event.hidden, event.out, sheet=event.sheet, hazard=event.hazard
    )
    queue = state.queue._replace(order=(*_without(state.queue.order, event.who), event.who))
    seen = state.seen if event.hidden else (*state.seen, event.who)
    return replace(_with(state, who), queue=queue, names={**state.names, event.who: event.name}, seen=seen)


def _left(state: State, event: ev.Left) -> State:
    combatants = dict(state.combatants)
    del combatants[event.who]
    queue = _turned(state.queue, ev.Turned(event.who, "ended"))
    return replace(state, combatants=combatants, queue=queue._replace(order=_without(queue.order, event.who)))


def _changed(state: State, event: ev.Changed) -> State:
    who = state.combatants[event.who]
    changes: dict[str, Any] = {key: new for key in _PLAIN_CHANGES if (new := getattr(event, key)) is not None}
    if event.initiative is not None:
        changes["initiative"] = None if event.initiative == "" else event.initiative
    if event.filled is not None:
        same_shape = len(who.filled) == len(event.filled)
        changes.update(filled=event.filled, filled_before=who.filled if same_shape else event.filled)
    if event.hidden is not None:
        others = _without(state.seen, event.who)
        state = replace(state, seen=others if event.hidden else (*others, event.who))
    if event.name is not None:
        names = {**state.names, event.who: event.name}
        state = replace(state, names=names, former_names=(*state.former_names, (who.handle, who.name)))
    sheet, derived = _merged(who.sheet, event.sheet), _merged(who.derived, event.derived)
    return _with(
        state, replace(who, sheet=sheet, derived=derived, marks=_merged(who.marks, event.marks), **changes)
    )


def _put(state: State, handle: str, field: str, record: Effect | Ability | Counter) -> State:
    """Add a record to one of a combatant's lists, or replace the one of that name where it stands."""
    who = state.combatants[handle]
    by_name = {it.name: it for it in (*getattr(who, field), record)}
    changes: dict[str, Any] = {field: tuple(by_name.values())}
    return _with(state, replace(who, **changes))


def _drop(state: State, handle: str, field: str, name: str) -> State:
    who = state.combatants[handle]
    changes: dict[str, Any] = {field: tuple(it for it in getattr(who, field) if it.name != name)}
    return _with(state, replace(who, **changes))


def _spliced(items: tuple[V, ...], place: int, *new: V) -> tuple[V, ...]:
    """`items` with `new` in place of the one at `place`, which must exist."""
    if not 0 <= place < len(items):
        raise KeyError(place)
    return (*items[:place], *new, *items[place + 1 :])


def _scheduled(state: State, event: ev.CommandScheduled) -> State:
    before, after = state.scheduled[: event.place], state.scheduled[event.place :]
    return replace(state, scheduled=(*before, event.scheduled, *after))


def _note_changed(state: State, event: ev.NoteChanged) -> State:
    who = state.combatants[event.who]
    return _with(state, replace(who, notes=_spliced(who.notes, event.place, *filter(None, [event.text]))))


def _noted(state: State, event: ev.Noted) -> State:
    if not event.who:
        return state
    who = state.combatants[event.who]
    return _with(state, replace(who, notes=(*who.notes, event.text)))


def _fight_changed(state: State, event: ev.FightChanged) -> State:
    title = state.title if event.title is None else event.title
    options, marks = _merged(state.options, event.options), _merged(state.marks, event.marks)
    game_file = state.game_file if event.game_file is None else event.game_file
    return replace(state, title=title, options=options, marks=marks, game_file=game_file)


def _row_used(state: State, event: ev.RowUsed) -> State:
    table = {**state.rows.get(event.table, {}), event.id: event.row}
    return replace(state, rows={**state.rows, event.table: table})


def _phase_begun(queue: Queue, event: ev.PhaseBegun) -> Queue:
    if event.phase == "running":
        return Queue("running", order=queue.order)
    return Queue(event.phase, queue.round, clock=queue.clock, order=queue.order)


def _round_begun(queue: Queue, event: ev.RoundBegun) -> Queue:
    if queue.clock is not None:  # A new day ends nobody's turn.
        return queue._replace(round=event.round)
    return Queue(queue.phase, event.round, order=queue.order)


def _turned(queue: Queue, event: ev.Turned) -> Queue:
    who, how = event.who, event.how
    phase, number, stage, clock, turn, order, begun, late, interrupted, delayed, alongside = queue
    if interrupted or delayed or alongside:
        interrupted, delayed = _without(interrupted, who), _without(delayed, who)
        alongside -= {who}
    turn = who if how in ("begun", "resumed") else None if turn == who else turn
    if how in ("begun", "aside", "skipped"):
        begun |= {who}
    elif how == "alongside":
        begun |= {who}
        alongside |= {who}
    elif how == "interrupted":
        interrupted = (*queue.interrupted, who)
    elif how == "delayed":
        delayed = (*queue.delayed, who)
    elif how == "missed":
        late |= {who}
    elif how == "awaited":
        late -= {who}
    return Queue(phase, number, stage, clock, turn, order, begun, late, interrupted, delayed, alongside)


ON_QUEUE: Mapping[type, Callable[[Queue, Any], Queue]] = {
    ev.PhaseBegun: _phase_begun,
    ev.RoundBegun: _round_begun,
    ev.StageBegun: lambda queue, event: queue._replace(stage=event.stage),
    ev.ClockMoved: lambda queue, event: queue._replace(clock=event.clock),
    ev.Ordered: lambda queue, event: queue._replace(order=event.order),
    ev.Turned: _turned,
}
_ON_STATE: Mapping[type, Callable[[State, Any], State]] = {
    ev.Joined: _joined,
    ev.Left: _left,
    ev.Changed: _changed,
    ev.EffectSet: lambda state, event: _put(state, event.who, "effects", event.effect),
    ev.EffectEnded: lambda state, event: _drop(state, event.who, "effects", event.name),
    ev.AbilitySet: lambda state, event: _put(state, event.who, "abilities", event.ability),
    ev.AbilityRemoved: lambda state, event: _drop(state, event.who, "abilities", event.name),
    ev.CounterSet: lambda state, event: _put(state, event.who, "counters", event.counter),
    ev.CounterRemoved: lambda state, event: _drop(state, event.who, "counters", event.name),
    ev.CommandScheduled: _scheduled,
    ev.CommandUnscheduled: lambda state, event: replace(
        state, scheduled=_spliced(state.scheduled, event.place)
    ),
    ev.NoteChanged: _note_changed,
    ev.Noted: _noted,
    ev.FightChanged: _fight_changed,
    ev.RowUsed: _row_used,
}

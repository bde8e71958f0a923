"""The state as plain data for JSON. Its keys and ids are public, and the same in every language."""

from typing import Any

from gmconsole.model.state import ABILITY_FLAGS, Ability, Combatant, Scheduled, State, Value


def snapshot(state: State) -> dict[str, Any]:
    queue = state.queue
    plain = {
        "rules": state.rules,
        "title": state.title,
        "phase": queue.phase,
        "step": state.step,
        "round": queue.round,
        "turn": state.names[queue.turn] if queue.turn else None,
        "order": [state.names[handle] for handle in queue.order],
        "combatants": [_combatant(who, state) for who in state.combatants.values()],
        "scheduled": [_scheduled(it) for it in state.scheduled],
    }
    return plain if queue.clock is None else {**plain, "clock": queue.clock}


def _combatant(who: Combatant, state: State) -> dict[str, Any]:
    return {
        "name": who.name,
        "handle": who.handle,
        "side": who.side,
        "hidden": who.hidden,
        "out": who.out,
        "status": who.status,
        "stats": {key: _value(value, state) for key, value in who.stats.items()},
        "effects": [{"name": effect.name, "rounds": effect.rounds} for effect in who.effects],
        "counters": {counter.name: counter.value for counter in who.counters},
        "abilities": [ability_as_json(ability) for ability in who.abilities],
        "mob": who.mob or None,
        "alias": who.alias or None,
        "hazard": who.hazard,
    }


def ability_as_json(ability: Ability) -> dict[str, Any]:
    keys = {key: bool(value) if key in ABILITY_FLAGS else value for key, value in ability.keys.items()}
    left = {} if ability.uses_left is None else {"uses_left": ability.uses_left}
    return {"name": ability.name, **keys, **left, "ready": ability.ready}


def _scheduled(scheduled: Scheduled) -> dict[str, Any]:
    when = {"round": scheduled.round} if scheduled.clock is None else {"clock": scheduled.clock}
    return {**when, "command": scheduled.command}


def _value(value: Value, state: State) -> object:
    if isinstance(value, tuple):
        return list(value)
    if isinstance(value, str) and value.startswith("@"):
        other = state.combatants.get(value[1:])
        return other.name if other else None
    return None if value == "" else value

"""The state as plain data for JSON. Its keys and ids are public, and the same in every language."""

from typing import Any

from gmconsole.model.state import Combatant, State, Value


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
    }


def _value(value: Value, state: State) -> object:
    if isinstance(value, tuple):
        return list(value)
    if isinstance(value, str) and value.startswith("@"):
        other = state.combatants.get(value[1:])
        return other.name if other else None
    return None if value == "" else value

"""The events that carry a working copy's changes into the state."""

from collections.abc import Iterator
from typing import Any

from gmconsole.engine.fighter import Fighter
from gmconsole.i18n import N_
from gmconsole.model.events import Changed, EffectEnded, EffectSet, Event
from gmconsole.model.state import Values


def was_touched(who: Fighter) -> bool:
    was = who.before
    changed = who.sheet is not was.sheet or who.marks is not was.marks or who.effects is not was.effects
    return changed or who.is_derived or not was.health


def changes_of(who: Fighter) -> Iterator[Event]:
    was = who.before
    new: dict[str, Any] = {key: getattr(who, key) for key in ("name", "side", "hidden", "out", "status")}
    if was_touched(who):
        new |= _health(who)
    changes = {key: value for key, value in new.items() if value != getattr(was, key)}
    if who.initiative != was.initiative:
        changes["initiative"] = "" if who.initiative is None else who.initiative
    if was_touched(who):
        for key in ("sheet", "derived", "marks"):
            if differing := _differing(getattr(was, key), getattr(who, key)):
                changes[key] = differing
    if changes:
        yield Changed(who.handle, **changes)
    kept = {effect.name for effect in who.effects}
    yield from (EffectEnded(who.handle, effect.name) for effect in was.effects if effect.name not in kept)
    yield from (EffectSet(who.handle, effect) for effect in who.effects if effect not in was.effects)


def _health(who: Fighter) -> dict[str, Any]:
    health = who.scene.rules.health(who)
    dead = who.status == "dead"
    return {
        "health": N_("dead") if dead else health.word,
        "gauge": health.gauge,
        "vigour": 0 if dead else health.vigour,
        "filled": health.filled,
        "pyramid": health.pyramid,
    }


def _differing(old: Values, new: Values) -> Values:
    return {key: value for key, value in new.items() if old.get(key) != value}

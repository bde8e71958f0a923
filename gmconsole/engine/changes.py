"""The events that carry a working copy's changes into the state."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any, TypeVar

from gmconsole.engine.fighter import Fighter
from gmconsole.i18n import N_
from gmconsole.model import events as ev
from gmconsole.model.state import Ability, Counter, Effect, Values

Record = TypeVar("Record", Effect, Ability, Counter)
_PLAIN = ("name", "side", "hidden", "out", "status", "mob", "alias")


def was_touched(who: Fighter) -> bool:
    was = who.before
    changed = who.sheet is not was.sheet or who.marks is not was.marks or who.effects is not was.effects
    return changed or who.is_derived or not was.health


def changes_of(who: Fighter) -> Iterator[ev.Event]:
    was = who.before
    new: dict[str, Any] = {key: getattr(who, key) for key in _PLAIN}
    if was_touched(who):
        new |= _health(who)
    changes = {key: value for key, value in new.items() if value != getattr(was, key)}
    if who.initiative != was.initiative:
        changes["initiative"] = "" if who.initiative is None else who.initiative
    if was_touched(who):
        for key, values in (("sheet", who.sheet), ("derived", _overlay(who)), ("marks", who.marks)):
            if differing := _differing(getattr(was, key), values):
                changes[key] = differing
    if changes:
        yield ev.Changed(who.handle, **changes)
    yield from _records(who.handle, was.effects, who.effects, ev.EffectEnded, ev.EffectSet)
    yield from _records(who.handle, was.abilities, who.abilities, ev.AbilityRemoved, ev.AbilitySet)
    yield from _records(who.handle, was.counters, who.counters, ev.CounterRemoved, ev.CounterSet)


def _records(
    handle: str,
    old: Sequence[Record],
    new: Sequence[Record],
    removed: Callable[[str, str], ev.Event],
    changed: Callable[[str, Record], ev.Event],
) -> Iterator[ev.Event]:
    if new is not old:
        kept = {record.name for record in new}
        yield from (removed(handle, record.name) for record in old if record.name not in kept)
        yield from (changed(handle, record) for record in new if record not in old)


def _overlay(who: Fighter) -> Values:
    """What stands over the sheet: the derived values, and each number that an effect changes or has changed."""
    keys = (*who.before.derived, *(key for effect in who.effects for key in effect.adds))
    return {**who.derived, **{key: who.value(key) for key in keys if key in who.sheet}}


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

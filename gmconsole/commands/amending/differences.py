"""Who ended up different after an amendment, and how."""

from collections.abc import Iterator, Mapping, Sequence

from attrs import evolve as replace

from gmconsole.engine.schema.value_types import as_text
from gmconsole.i18n import N_, _, translate
from gmconsole.model.state import Ability, Combatant, Effect, State, Value

_PARTS = {
    "name": N_("name"),
    "side": N_("side"),
    "hidden": N_("hidden"),
    "out": N_("out"),
    "alias": N_("alias"),
    "mob": N_("mob"),
    "notes": N_("notes"),
}
_MOST_VALUES = 3
"""Where more of a sheet differs, the values are not listed."""


def differences(before: State, after: State) -> dict[str, str]:
    """A phrase on each combatant who differs, by name."""
    found = {}
    for handle in dict.fromkeys([*before.combatants, *after.combatants]):
        old, new = before.combatants.get(handle), after.combatants.get(handle)
        if old and not new:
            found[old.name] = _("{who} is gone", who=old.name)
        elif new and not old:
            found[new.name] = _("{who} joins", who=new.name)
        elif old and new and replace(old, filled_before=()) != replace(new, filled_before=()):
            parts = ", ".join(_differing_parts(old, new))
            changes = _("{key}: {reason}", key=new.name, reason=parts)
            found[new.name] = changes if parts else _("{who} changes", who=new.name)
    return found


def amendment_outcome(before: State, after: State) -> str:
    """One line on all who differ, and on the turn, the order and the schedule if those differ too."""
    parts = list(differences(before, after).values())
    if after.queue.turn and after.queue.turn != before.queue.turn:
        parts.append(_("{who} acts", who=after.names[after.queue.turn]))
    if after.queue.round != before.queue.round:
        parts.append(_("round {before} → {after}", before=before.queue.round, after=after.queue.round))
    if not parts and after.queue.order != before.queue.order:
        parts.append(_("the order of turns"))
    if _timetable(after) != _timetable(before):
        parts.append(_("the schedule"))
    if not parts:
        return _("Nobody ends up different")
    return _("Different now · {changes}", changes=" · ".join(parts))


def _timetable(state: State) -> list[tuple[object, ...]]:
    return [(it.command, it.round, it.clock) for it in state.scheduled]


def _differing_parts(old: Combatant, new: Combatant) -> Iterator[str]:
    if (old.gauge, old.health) != (new.gauge, new.health):
        yield " → ".join(f"{who.gauge} {translate(who.health)}".strip() for who in (old, new))
    elif old.stats != new.stats:
        values = list(_changed_values(old.stats, new.stats))
        yield from values if len(values) <= _MOST_VALUES else [_("sheet")]
    yield from _changed_values({_("initiative"): old.initiative}, {_("initiative"): new.initiative})
    yield from (translate(label) for key, label in _PARTS.items() if getattr(old, key) != getattr(new, key))
    yield from _changed_records(old.effects, new.effects)
    yield from _changed_records(old.abilities, new.abilities)
    yield from _changed_values(*({it.name: it.value for it in who.counters} for who in (old, new)))


def _changed_values(old: Mapping[str, Value | None], new: Mapping[str, Value | None]) -> Iterator[str]:
    def shown(value: Value | None) -> str:
        return "-" if value in (None, "", ()) else as_text(value)

    for key in {**old, **new}:
        if (was := shown(old.get(key))) != (now := shown(new.get(key))):
            yield f"{translate(key)} {was} → {now}"


def _changed_records(old: Sequence[Effect | Ability], new: Sequence[Effect | Ability]) -> Iterator[str]:
    """Each by its name, with a sign if it is gained or lost."""
    was, now = {it.name: it for it in old}, {it.name: it for it in new}
    for name in {**was, **now}:
        if was.get(name) != now.get(name):
            sign = "+" if name not in was else "−" if name not in now else ""
            yield sign + translate(name)

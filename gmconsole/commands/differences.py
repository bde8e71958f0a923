"""Who ended up different after an amendment, and how."""

from collections.abc import Iterator

from attrs import evolve as replace

from gmconsole.engine.schema.value_types import as_text
from gmconsole.i18n import N_, _, translate
from gmconsole.model.state import Combatant, State

_PARTS = {
    "name": N_("name"),
    "side": N_("side"),
    "initiative": N_("initiative"),
    "stats": N_("sheet"),
    "effects": N_("effects"),
    "abilities": N_("abilities"),
    "counters": N_("counters"),
    "notes": N_("notes"),
}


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
            found[new.name] = f"{new.name}: {parts}" if parts else _("{who} changes", who=new.name)
    return found


def amendment_outcome(before: State, after: State) -> str:
    """One line on all who differ, and on whose turn it is if that differs too."""
    parts = list(differences(before, after).values())
    if after.queue.turn and after.queue.turn != before.queue.turn:
        parts.append(_("{who} acts", who=after.names[after.queue.turn]))
    if not parts:
        return _("Nobody ends up different")
    return _("Different now · {changes}", changes=" · ".join(parts))


def _differing_parts(old: Combatant, new: Combatant) -> Iterator[str]:
    is_hurt_otherwise = (old.gauge, old.health) != (new.gauge, new.health)
    if is_hurt_otherwise:
        yield " → ".join(f"{who.gauge} {translate(who.health)}".strip() for who in (old, new))
    for key, label in _PARTS.items():
        was, now = getattr(old, key), getattr(new, key)
        if was == now or (key == "stats" and is_hurt_otherwise):
            continue
        if key == "initiative" and None not in (was, now):
            yield f"{translate(label)} {as_text(was)} → {as_text(now)}"
        else:
            yield translate(label)

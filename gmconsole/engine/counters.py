"""Counters: arrows, coins, spell slots. A number of the sheet can be counted and spent in the same way."""

from attrs import evolve as replace

from gmconsole.engine.fighter import Fighter
from gmconsole.engine.schema.fields import Field, find_field
from gmconsole.engine.schema.value_types import Number
from gmconsole.i18n import Refusal, _, fold
from gmconsole.model.limits import MAX_COUNTERS
from gmconsole.model.state import Counter


def name_key(name: str) -> str:
    """What the spellings of one name have in common: `Fire Breath`, `fire-breath`, `fire_breath`."""
    return fold(name.replace("-", " ").replace("_", " "))


def find(who: Fighter, name: str) -> Counter | None:
    wanted = name_key(name)
    return next((counter for counter in who.counters if name_key(counter.name) == wanted), None)


def sheet_number(who: Fighter, name: str) -> Field | None:
    field = find_field(name, who.scene)
    return field if field and isinstance(field.kind, Number) else None


def put(who: Fighter, counter: Counter) -> None:
    """Add a counter, or replace the one of that name."""
    if old := find(who, counter.name):
        who.counters = tuple(replace(counter, name=old.name) if it is old else it for it in who.counters)
    elif len(who.counters) >= MAX_COUNTERS:
        raise Refusal(
            _("{who} has {most} counters, which is the most: clear one first.", who=who, most=MAX_COUNTERS)
        )
    else:
        who.counters = (*who.counters, counter)


def amount(who: Fighter, name: str) -> int | None:
    """How much `who` has of a counter or a number of the sheet, without effects. None if there is neither."""
    if counter := find(who, name):
        return counter.value
    if field := sheet_number(who, name):
        written = who.sheet.get(field.key)
        return written if isinstance(written, int) else who[field.key] - who.added(field.key)
    return None


def set_amount(who: Fighter, name: str, value: int) -> None:
    counter = find(who, name)
    if counter is None and (field := sheet_number(who, name)):
        before = {field.key: who.sheet.get(field.key, "")}
        who.set(**{field.key: field.read(value, who.scene)})
        who.cap_pools()
        who.scene.rules.corrected(who, before)
        who.settle()
    else:
        Number(0).read(str(value), who.scene)
        put(who, replace(counter or Counter(name), value=value))


def refill(who: Fighter, *moments: str) -> None:
    """Fill the counters that come back at one of these moments, "turn" or "rest"."""
    for counter in who.counters:
        if counter.refill in moments and counter.value != counter.full:
            put(who, replace(counter, value=counter.full))

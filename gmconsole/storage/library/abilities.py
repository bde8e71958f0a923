"""Abilities and counters as the GM writes them in the library and in house tables, and as they are written back."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from gmconsole.commands.game import Game
from gmconsole.engine.scene import Scene
from gmconsole.engine.schema.fields import find_field
from gmconsole.engine.schema.tables import abilities_from
from gmconsole.engine.schema.value_types import Choice, Name, Number
from gmconsole.i18n import N_, Refusal, _, fold, unknown
from gmconsole.i18n.text import spelling
from gmconsole.model.limits import MAX_ABILITIES, MAX_COUNTERS, MAX_NUMBER
from gmconsole.model.state import ABILITY_FLAGS, Ability, Counter
from gmconsole.storage.cells import BadValue, at_key, cell_text, read_cell

ABILITIES, COUNTERS = "abilities", "counters"

_COUNTER_KEYS = {"value": Number(0, MAX_NUMBER), "refill": Choice("turn", "rest")}


def read_abilities(
    written: object, game: Game, scene: Scene, base: Sequence[Ability] = ()
) -> tuple[Ability, ...]:
    """`base`, with what is written over it key by key. An ability that is `false` is removed."""
    if not isinstance(written, dict):
        raise Refusal(_("Give each ability a heading that ends in .abilities.NAME, with its keys below."))
    abilities = {spelling(it.name): it for it in base}
    for heading, name, keys in _named(written, scene, MAX_ABILITIES):
        with at_key(heading):
            if keys is False:
                _remove(abilities, name, N_("ability"))
                continue
            if not isinstance(keys, dict):
                raise Refusal(
                    _("Give each ability a heading that ends in .abilities.NAME, with its keys below.")
                )
            known = abilities.get(spelling(name), Ability(name))
            (ability,) = abilities_from({known.name: {**known.keys, **_plain_keys(keys)}})
            abilities[spelling(name)] = game.checked_ability(ability, scene)
    _check_count(abilities, MAX_ABILITIES)
    return tuple(abilities.values())


def read_counters(written: object, scene: Scene, base: Sequence[Counter] = ()) -> tuple[Counter, ...]:
    """`base`, with what is written over it. A counter that is `false` is removed."""
    if not isinstance(written, dict):
        raise Refusal(_("Write each counter as NAME = 3, under a heading that ends in .counters."))
    counters = {spelling(it.name): it for it in base}
    for heading, name, given in _named(written, scene, MAX_COUNTERS):
        with at_key(heading):
            if given is False:
                _remove(counters, name, N_("counter"))
            else:
                counters[spelling(name)] = _counter(name, given, counters.get(spelling(name)), scene)
    _check_count(counters, MAX_COUNTERS)
    return tuple(counters.values())


def plain_abilities(abilities: Sequence[Ability]) -> dict[str, dict[str, object]]:
    """Each one's keys, with `true` for a flag. What has been used up is not kept."""
    return {
        it.name: {key: bool(value) if key in ABILITY_FLAGS else value for key, value in it.keys.items()}
        for it in abilities
    }


def plain_counters(counters: Sequence[Counter]) -> dict[str, object]:
    """One that refills is written full."""
    return {it.name: {"value": it.full, "refill": it.refill} if it.refill else it.value for it in counters}


def _named(written: Mapping[str, Any], scene: Scene, most: int) -> Iterator[tuple[str, str, Any]]:
    """Each key as it was written, the name that it stands for, and its value."""
    _check_count(written, 2 * most)  # Half of them may be removals.
    seen = set()
    for heading, value in written.items():
        with at_key(heading):
            name = Name().read(cell_text(heading), scene)
            if spelling(name) in seen:
                raise Refusal(_("“{key}” is given twice: keep one.", key=name))
        seen.add(spelling(name))
        yield heading, name, value


def _plain_keys(keys: Mapping[str, Any]) -> dict[str, object]:
    plain: dict[str, object] = {}
    for heading, value in keys.items():
        with at_key(heading):
            key = fold(heading)
            if key in plain:
                raise Refusal(_("“{key}” is given twice: keep one.", key=key))
            if isinstance(value, list):
                plain[key] = ",".join(map(cell_text, value))
            else:
                plain[key] = value if isinstance(value, int) else cell_text(value)
    return plain


def _counter(name: str, given: object, known: Counter | None, scene: Scene) -> Counter:
    if (field := find_field(name, scene)) and isinstance(field.kind, Number):
        raise Refusal(_("“{name}” is a number of the sheet: give it there, and not as a counter.", name=name))
    values: dict[str, Any] = {"refill": known.refill if known else ""}
    for key, value in (given if isinstance(given, dict) else {"value": given}).items():
        if key not in _COUNTER_KEYS:
            raise BadValue((key,), unknown(key, N_("key"), _COUNTER_KEYS))
        values[key] = read_cell(_COUNTER_KEYS[key], value, scene)
    if values.get("value", "") == "":
        raise Refusal(_("This row lacks {keys}: add what is missing.", keys="value"))
    return Counter(name, values["value"], values["refill"], values["value"] if values["refill"] else 0)


def _remove(records: dict[str, Any], name: str, what: str) -> None:
    if spelling(name) not in records:
        raise unknown(name, what, (it.name for it in records.values()))
    del records[spelling(name)]


def _check_count(records: Mapping[str, object], most: int) -> None:
    if len(records) > most:
        raise Refusal(_("A combatant has {most} of these at most: remove some.", most=most))

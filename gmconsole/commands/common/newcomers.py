"""What the name and the numbers of an `add` stand for: a creature, an entry of the library, or the default sheet."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import chain, product
from typing import NamedTuple

from gmconsole.commands.act import Act
from gmconsole.dice import Call, parse_dice
from gmconsole.engine.names import split_number
from gmconsole.engine.scene import Scene
from gmconsole.engine.schema.fields import Field
from gmconsole.engine.schema.value_types import Number
from gmconsole.i18n import N_, Refusal, Term, _, fold, quote, unknown
from gmconsole.i18n.language import in_every_language
from gmconsole.i18n.text import is_slip_for, without_endings
from gmconsole.model.state import PARTY, Value, Values
from gmconsole.model.step import Entry

ROLL = "roll"
"""In place of a number, it rolls the dice that the creature's own sheet has for that number."""
_MOST_PLURAL_WORDS = 3
_COUNTED = re.compile(r"([0-9]{1,6}|[0-9]{0,3}d[0-9]{1,3}(?:\+[0-9]{1,3})?) *[x×]? +(\S.*)")


class Arrival(NamedTuple):
    """Who is to join."""

    entries: Sequence[tuple[Entry, str]]
    """Each with the name that it takes."""
    copies: Value
    """A number, dice, or nothing for just one."""


def identify(act: Act) -> Arrival:
    """Look the name up. Where it falls back on the default sheet and may have meant more, the log says so."""
    name, source, copies = act.word("name"), act.word("from"), act.value("copies")
    is_plain = not (source or "copies" in act or "name" in act.command.quoted or act.scene.legacy)
    counted = _COUNTED.fullmatch(name) if is_plain else None
    each = _singular(act, counted[2]) if counted else ""
    found = act.bring(lambda: _look_up(act, source or name) or (_one(act, each) if each else ()))
    if source and not found:
        raise unknown(source, N_("creature or library entry"), entry_names(act), creature_labels(act.scene))
    if counted and (fold(found[0].name) == fold(each) if found else _near(act, each)):
        name, copies = each, int(counted[1]) if counted[1].isdigit() else counted[1]
    elif counted and not found:
        instead = f"add {quote(counted[2])} x{counted[1]}"
        act.log.confide("“{name}” is one combatant: for several, type {command}", name=name, command=instead)
    if not found and act.word("side") != PARTY and (near := _meant(act, name)):
        act.log.confide("“{name}” gets the default sheet: did you mean “{near}”?", name=name, near=near)
    if len(found) > 1 or (found and not source and fold(found[0].name) != fold(name)):
        return Arrival([(entry, entry.name) for entry in found], copies)
    return Arrival([(found[0] if found else Entry(name), name)], copies)


def rolled(scene: Scene, value: Value, name: str, label: str) -> int:
    """A number as it was typed, or the total of the dice that were typed in its place."""
    return value if isinstance(value, int) else scene.roll(Call(name, parse_dice(str(value)), label)).total


def rolled_sheet(scene: Scene, given: Values, entry: Entry) -> Values:
    """The values of the command for one copy, with each number that was given as dice rolled anew."""
    sheet = dict(given)
    for field in scene.rules.fields:
        value = given.get(field.key)
        if isinstance(field.kind, Number) and isinstance(value, str) and value:
            total = rolled(
                scene, _own_dice(scene, field, entry) if value == ROLL else value, "roll", field.label
            )
            sheet[field.key] = max(field.kind.least, min(field.kind.most, total))
    return sheet


def entry_names(act: Act) -> list[str]:
    return [*act.entry_source.names(), *act.scene.rules.book.get("creatures", ())]


def creature_labels(scene: Scene) -> dict[str, str]:
    """The id of each creature, by its name in the GM's language."""
    return {str(row): row.id for row in scene.rules.book.get("creatures", {}).values()}


def _look_up(act: Act, name: str) -> Sequence[Entry]:
    if found := act.entry_source.find(name):
        return found
    tables = act.scene.tables
    # A hero who is called Lobo is no wolf.
    may_be_a_name = act.scene.legacy or (act.word("side") == PARTY and "from" not in act)
    creature = tables.find("creatures", name) if may_be_a_name else tables.find_translated("creatures", name)
    return [creature.entry(name)] if creature else []


def _one(act: Act, name: str) -> Sequence[Entry]:
    """The creature or the entry of that name, but not a whole party."""
    found = _look_up(act, name)
    return found if len(found) == 1 and fold(found[0].name) == fold(name) else ()


def _singular(act: Act, name: str) -> str:
    """`goblin` for the "goblins" of `add 3 goblins`, if there is such a creature or entry."""
    labels = (it for row in act.scene.tables.rows("creatures") for it in sorted(in_every_language(row.label)))
    stem = without_endings(name)
    undeclined = (it for it in labels if without_endings(it) == stem)
    return next((it for it in chain(_singular_forms(name), undeclined) if _one(act, it)), name)


def _singular_forms(name: str) -> Iterator[str]:
    """The name itself comes first. In French and Spanish, each of its first words may be plural."""
    words = name.split(" ", _MOST_PLURAL_WORDS - 1)
    forms = (dict.fromkeys(word.removesuffix(ending) for ending in ("", "s", "es", "x")) for word in words)
    return map(" ".join, product(*forms))


def _meant(act: Act, name: str) -> str:
    """What a name that was not found may stand for."""
    if near := _several_of(act, name) or _near(act, name):
        return near
    kinds = (act.scene.tables.kind_of("creatures", noun) for noun in _singular_forms(name))
    creature = next(filter(None, kinds), None)
    return Term(creature.label) if creature else ""


def _several_of(act: Act, name: str) -> str:
    """`goblin x3` for "goblin 3", if there is such a creature or entry."""
    stem, number = split_number(name)
    return f"{stem} x{number}" if number and _one(act, stem) else ""


def _near(act: Act, name: str) -> str:
    """The entry or the creature whose plural or misspelling `name` seems to be."""
    for known in act.entry_source.names():
        if is_slip_for(name, fold(known)) or fold(name) in (f"{fold(known)}s", f"{fold(known)}es"):
            return known
    creature = act.scene.tables.near("creatures", name)
    return Term(creature.label) if creature else ""


def _own_dice(scene: Scene, field: Field, entry: Entry) -> str:
    key = scene.rules.rolled_from[field.key]
    with suppress(KeyError):
        return str(entry.sheet[key])
    raise Refusal(
        _(
            "{name} has no {key} to roll: give dice, such as {field}=2d6.",
            name=entry.name,
            key=key,
            field=field.key,
        )
    )

"""A whole stat block, read as an entry for the library."""

import re

from gmconsole.i18n import Refusal, _, fold
from gmconsole.rules.fifth.stat_blocks.abilities import MAX_PROSE, AbilityReader, is_applied
from gmconsole.rules.fifth.stat_blocks.block import StatBlock
from gmconsole.rules.fifth.stat_blocks.sheet import SheetFigures
from gmconsole.rules.fifth.stat_blocks.titles import read_title
from gmconsole.rules.importing import Creature
from gmconsole.rules.kit import MAX_ABILITIES, PARTY, Ability, Counter, Entry, Value

USUAL_LEGENDARY_ACTIONS = 3


def read_creature(block: StatBlock, base: Entry | None = None) -> Creature:
    """`base` gives whatever the block does not. Raises `Refusal` for a block that cannot be used."""
    if block.problem:
        raise Refusal(block.problem)
    base = base or Entry("")
    _check_count(len(block.features))
    figures = SheetFigures(block.lines, base.sheet)
    removed = {fold(read_title(title).name) for title in block.removed}
    inherited = {it.name: dict(it.keys) for it in base.abilities if fold(it.name) not in removed}
    reader = AbilityReader([*figures.notes, *block.features], inherited)
    abilities = reader.abilities
    _check_count(len(abilities))
    warnings = [*block.warnings, *figures.warnings]
    warnings += [
        _("The text of “{name}” is cut at {most} characters.", name=it.title[:40], most=MAX_PROSE)
        for it in block.features
        if len(it.text) > MAX_PROSE
    ]
    counters = {it.name: it for it in (*base.counters, *_counters(block, reader))}
    entry = Entry(
        block.name,
        PARTY if block.is_player else "",
        sheet=figures.sheet | _casting(reader, figures),
        abilities=tuple(Ability(name, keys) for name, keys in abilities.items()),
        counters=tuple(counters.values()),
    )
    applied = [name for name, keys in abilities.items() if is_applied(keys)]
    return Creature(
        entry,
        applied=tuple(name for name in applied if "text" not in abilities[name]),
        partly_applied=tuple(name for name in applied if "text" in abilities[name]),
        not_applied=tuple(name for name in abilities if name not in applied),
        warnings=tuple(warnings),
    )


def _check_count(abilities: int) -> None:
    if abilities > MAX_ABILITIES:
        raise Refusal(
            _("It has more than {most} traits, actions and spells: remove some.", most=MAX_ABILITIES)
        )


def _casting(reader: AbilityReader, figures: SheetFigures) -> dict[str, Value]:
    numbers = dict(reader.casting)
    if score := numbers.pop("score", ""):
        numbers["spell_mod"] = figures.modifier_of(str(score))
    if isinstance(dc := numbers.get("spell_dc"), int):
        numbers.setdefault("spell_attack", dc - 8)  # Both are the same modifier and proficiency.
    return numbers


def _counters(block: StatBlock, reader: AbilityReader) -> list[Counter]:
    counters = [Counter(f"slots_{level}", count, "rest", count) for level, count in reader.slots.items()]
    if any(feature.section == "legendary" for feature in block.features):
        stated = re.search("[1-9]", block.lines.get("legendary", ""))
        uses = int(stated[0]) if stated else USUAL_LEGENDARY_ACTIONS
        counters.insert(0, Counter("legendary", uses, "turn", uses))
    return counters

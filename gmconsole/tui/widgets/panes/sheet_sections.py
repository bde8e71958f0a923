"""What a combatant's sheet holds, sorted into sections."""

from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

from gmconsole.display.descriptions import ability_state, counter_value
from gmconsole.display.state_display import Display
from gmconsole.engine.views import SheetLine
from gmconsole.i18n import _, translate
from gmconsole.model.state import Combatant


class AbilityLine(NamedTuple):
    name: str
    state: str
    description: str
    ready: bool


class Section(NamedTuple):
    heading: str
    lines: tuple[SheetLine, ...] = ()
    abilities: tuple[AbilityLine, ...] = ()
    notes: tuple[str, ...] = ()
    printed: bool = False
    """It is part of a stat block, where values run on like text and have no heading."""


def sections_of(display: Display, who: Combatant) -> tuple[Section, ...]:
    """A stat block keeps its printed order. Any other sheet begins with what changes in play."""
    counters = tuple(SheetLine("", it.name.replace("_", " "), counter_value(it)) for it in who.counters)
    block = display.stat_block(who.handle)
    own = [Section(_("Counters"), counters, printed=bool(block))] if counters else []
    own += _abilities(display, who)
    own += [Section(_("Notes"), notes=who.notes)] if who.notes else []
    if block:
        return (*(it._replace(printed=True) for it in _grouped(block)), *own)
    groups = _grouped(display.sheet_in_use(who.handle))
    condition = [
        it._replace(lines=tuple(sorted(it.lines, key=lambda line: bool(line.key))))
        for it in groups
        if it.heading == _("Condition")
    ]
    # What the rules work out comes before what it is worked out from.
    others = [it for it in groups if it.heading != _("Condition")]
    others.sort(key=lambda it: -sum(bool(line.why) for line in it.lines) / len(it.lines))
    return (*condition, *own, *others)


def _grouped(lines: Sequence[SheetLine]) -> list[Section]:
    return [Section(name, tuple(group)) for name, group in groupby(lines, key=lambda line: line.group)]


def _abilities(display: Display, who: Combatant) -> list[Section]:
    groups: dict[str, list[AbilityLine]] = {}
    for it in who.abilities:
        description = display.describe_ability(who.handle, it)
        line = AbilityLine(translate(it.name), ability_state(it), description, it.ready)
        groups.setdefault(display.ability_group(who.handle, it), []).append(line)
    return [Section(heading, abilities=tuple(lines)) for heading, lines in groups.items()]

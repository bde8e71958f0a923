"""The log made shorter for mobs: a turn is the mob's, and the same line for many members is said once."""

from collections.abc import Iterable, Sequence
from itertools import groupby

from attrs import evolve

from gmconsole.display.log import Line
from gmconsole.display.spans import Span
from gmconsole.engine.names import in_runs
from gmconsole.i18n import _
from gmconsole.model.state import Combatant, State

_FEWEST_MERGED = 3


def merged_for_mobs(lines: Iterable[Line], state: State) -> list[Line]:
    merged: list[Line] = []
    for _key, alike in groupby(lines, lambda line: _likeness(line, state)):
        run = list(alike)
        names = [who.name for line in run if (who := _member(line, state))]
        if len(set(names)) == len(run) >= _FEWEST_MERGED:
            merged.append(_said_once(run, names[1:]))
        else:
            merged += [_as_the_mobs_turn(line, state) for line in run]
    return merged


def _member(line: Line, state: State) -> Combatant | None:
    """The one member of a mob whom the line names."""
    shown = {span.text for span in line.spans}
    about = (state.combatants.get(handle) for handle in line.who)
    members = [who for who in about if who and who.mob and who.name in shown]
    return members[0] if len(members) == 1 else None


def _likeness(line: Line, state: State) -> object:
    """Equal for lines that differ only in the member whom they name."""
    if line.kind == "turn" or (who := _member(line, state)) is None:
        return id(line)
    return who.mob, line.folded, [span.text for span in line.spans if span.text != who.name]


def _said_once(run: Sequence[Line], others: Iterable[str]) -> Line:
    likewise = Span(" · " + _("likewise {names}", names=in_runs(others)), "quiet")
    return evolve(run[0], spans=[*run[0].spans, likewise], who={it for line in run for it in line.who})


def _as_the_mobs_turn(line: Line, state: State) -> Line:
    if line.kind != "turn" or (who := _member(line, state)) is None:
        return line
    mob = _("The {name} mob", name=who.mob)
    return evolve(line, spans=[it._replace(text=mob) if it.text == who.name else it for it in line.spans])

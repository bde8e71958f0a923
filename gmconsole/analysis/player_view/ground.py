"""The players' map: those in sight, and what lies on the ground through no doing of anyone hidden."""

from collections import Counter
from collections.abc import Sequence

from attrs import evolve as replace

from gmconsole.analysis.player_view.audience import Audience
from gmconsole.display.state_display import Display
from gmconsole.engine.ruleset import RuleSet
from gmconsole.engine.views import Cell, Map
from gmconsole.model import events as ev
from gmconsole.model.state import State, Values
from gmconsole.model.step import Step

_Things = Counter[tuple[Cell, str]]


def players_map(rules: RuleSet, state: State, steps: Sequence[Step], audience: Audience) -> Map | None:
    if (whole := Display(rules, state).map()) is None:
        return None
    places = {new: whole.places[old] for old, new in audience.handles.items() if old in whole.places}
    ground: dict[Cell, tuple[str, ...]] = {}
    if whole.ground:
        for cell, thing in (_things(whole) - _left_unseen(rules, state, steps, audience)).elements():
            if not audience.secret_words.are_in(thing):
                ground[cell] = (*ground.get(cell, ()), thing)
    return Map(places, ground)


def _left_unseen(rules: RuleSet, state: State, steps: Sequence[Step], audience: Audience) -> _Things:
    """What fell in the steps in which someone hidden took part. Games keep the ground in the fight's marks."""

    def lying(marks: Values) -> _Things:
        return _things(Display(rules, replace(state, marks=marks)).map())

    unseen: _Things = Counter()
    marks: Values = {}
    for step in steps:
        before = marks
        for event in step.events:
            if isinstance(event, ev.FightChanged) and event.marks:
                marks = {**marks, **event.marks}
        if marks is not before and _has_someone_hidden(step, audience):
            unseen += lying(marks) - lying(before)
    return unseen


def _things(grid: Map | None) -> _Things:
    return Counter(
        (cell, thing) for cell, things in (grid.ground if grid else {}).items() for thing in things
    )


def _has_someone_hidden(step: Step, audience: Audience) -> bool:
    lines = (event for event in step.events if isinstance(event, ev.Told))
    return any(handle not in audience.handles for told in lines for handle in told.who.values())

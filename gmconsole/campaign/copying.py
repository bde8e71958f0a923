"""Copying a fight so that it can be played again."""

from collections.abc import Sequence
from itertools import takewhile
from pathlib import Path

from attrs import evolve as replace

from gmconsole.campaign.carrying import file_carried_by
from gmconsole.fight import Fight
from gmconsole.model import events as ev
from gmconsole.model.step import Step
from gmconsole.storage.saves.fight_files import copy_of, with_own_dice


def copy_set_up(source: Path, path: Path, title: str) -> None:
    """Save the fight at `path` as it stood when it was prepared, with dice of its own."""
    fight = Fight.open(source, read_only=True)
    steps = [_without_title(step) for step in _set_up(fight) if not _is_only_a_title(step)]
    copy_of(replace(with_own_dice(fight.header), title=title), steps, path)


def _set_up(fight: Fight) -> Sequence[Step]:
    """The steps before the start, and before the party came if everyone else was there by then."""
    steps = list(takewhile(lambda step: ev.PhaseBegun("running") not in step.events, fight.history.in_force))
    arrivals = [place for place, step in enumerate(steps) if any(type(it) is ev.Joined for it in step.events)]
    if arrivals and file_carried_by(steps[arrivals[-1]], fight):
        return steps[: arrivals[-1]]
    return steps


def _without_title(step: Step) -> Step:
    events = (replace(it, title=None) if isinstance(it, ev.FightChanged) else it for it in step.events)
    return replace(step, events=tuple(events))


def _is_only_a_title(step: Step) -> bool:
    changes = [event for event in step.events if not isinstance(event, ev.Told)]
    return bool(changes) and all(
        isinstance(it, ev.FightChanged) and it == ev.FightChanged(it.title) for it in changes
    )

"""Whether a step read from a file makes sense after those before it."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, Protocol

from gmconsole.dice.recorded import FACES
from gmconsole.i18n import _
from gmconsole.model import events as ev
from gmconsole.model.history import History
from gmconsole.model.limits import MAX_COMBATANTS
from gmconsole.model.state import State
from gmconsole.model.step import Step
from gmconsole.storage.saves.errors import SaveFormatError, brief, out_of_sequence, wrong_kind

_HANDLE = re.compile(r"[^\s@]+")


class _AboutSomeone(Protocol):
    @property
    def who(self) -> str: ...


class StepChecker:
    """Adds steps to a history, keeping track of who is in the fight and who ever was."""

    def __init__(self, history: History) -> None:
        self._history = history
        self._present: set[str] = set()
        self._known: set[str] = set()
        self._is_current = False
        """Whether the two sets are those after the last step."""

    def add(self, step: Step) -> None:
        """Add the step to the history, or raise `SaveFormatError` and leave the history as it was."""
        history, is_current = self._history, self._is_current
        self._is_current = False
        if step.kind == "do":
            if not is_current:
                self._begin_at(history.state)
            self._follow(step.events)
        elif step.kind == "amend":
            self._begin_at(history.after(self._place_of(step.redone)))
            self._follow(event for again in step.redone for event in again.events)
        elif (history.to_undo if step.kind == "undo" else history.to_redo) is None:
            raise out_of_sequence()
        try:
            history.add(step)
        except LookupError:  # An event about a note, a scheduled command or someone who is not there.
            raise out_of_sequence() from None
        self._is_current = step.kind in ("do", "amend")

    def _place_of(self, redone: Sequence[Step]) -> int:
        place = self._history.place_of(redone[0].number)
        found = [(again.number, again.kind, again.redone) for again in redone]
        if place is None or found != [(old.number, "do", ()) for old in self._history.in_force[place:]]:
            raise out_of_sequence()
        return place

    def _begin_at(self, state: State) -> None:
        self._present, self._known = set(state.combatants), {"", *state.names}

    def _follow(self, events: Iterable[ev.Event]) -> None:
        for place, event in enumerate(events):
            if check := _CHECKS.get(type(event)):
                try:
                    check(self, event)
                except SaveFormatError as fault:
                    fault.event = place
                    raise

    def _is_here(self, event: _AboutSomeone) -> None:
        if event.who not in self._present:
            raise _stranger(event.who)

    def _were_here(self, *handles: str) -> None:
        if not self._known.issuperset(handles):
            raise _stranger(next(handle for handle in handles if handle not in self._known))

    def _joined(self, event: ev.Joined) -> None:
        if event.who in self._present or not _HANDLE.fullmatch(event.who) or not event.name.strip():
            raise SaveFormatError(_("{handle} cannot join", handle=brief(event.who)))
        if len(self._present) >= MAX_COMBATANTS:
            raise SaveFormatError(_("{handle} cannot join", handle=brief(event.who)))
        self._present.add(event.who)
        self._known.add(event.who)

    def _left(self, event: ev.Left) -> None:
        self._is_here(event)
        self._present.remove(event.who)

    def _turned(self, event: ev.Turned) -> None:
        if event.who not in self._present and (event.how != "ended" or event.who not in self._known):
            raise _stranger(event.who)

    def _ordered(self, event: ev.Ordered) -> None:
        if len(event.order) != len(self._present) or not self._present.issubset(event.order):
            raise SaveFormatError(_("the order does not list each combatant once"))

    def _effect_set(self, event: ev.EffectSet) -> None:
        self._is_here(event)
        self._were_here(event.effect.anchor, event.effect.needs)

    def _noted(self, event: ev.Noted) -> None:
        if event.who:
            self._is_here(event)

    def _rolled(self, event: ev.Rolled) -> None:
        self._were_here(event.who)
        if not FACES.fullmatch(event.faces):
            raise wrong_kind(event.faces)

    def _struck(self, event: ev.Struck) -> None:
        self._were_here(event.who or "?", event.target or "?")

    def _hurt(self, event: ev.Hurt) -> None:
        self._were_here(event.who or "?", event.by)

    def _told(self, event: ev.Told) -> None:
        self._were_here(*event.who.values())


def _stranger(handle: str) -> SaveFormatError:
    return SaveFormatError(_("nobody in the fight has the handle {handle}", handle=brief(handle)))


_CHECKS: Mapping[type, Callable[[StepChecker, Any], None]] = {
    ev.Joined: StepChecker._joined,
    ev.Left: StepChecker._left,
    ev.Changed: StepChecker._is_here,
    ev.EffectSet: StepChecker._effect_set,
    ev.EffectEnded: StepChecker._is_here,
    ev.AbilitySet: StepChecker._is_here,
    ev.AbilityUsed: StepChecker._is_here,
    ev.AbilityRemoved: StepChecker._is_here,
    ev.CounterSet: StepChecker._is_here,
    ev.CounterRemoved: StepChecker._is_here,
    ev.NoteChanged: StepChecker._is_here,
    ev.Ordered: StepChecker._ordered,
    ev.Turned: StepChecker._turned,
    ev.Noted: StepChecker._noted,
    ev.Rolled: StepChecker._rolled,
    ev.Struck: StepChecker._struck,
    ev.Hurt: StepChecker._hurt,
    ev.Told: StepChecker._told,
}

"""The dice that a step had, given to it again when it is amended."""

import re
from collections.abc import Mapping
from contextlib import suppress

from gmconsole.dice import BadDice, Call, Roll, Seeded, Source, Throw, Typed, WithTyped
from gmconsole.dice.recorded import same_dice, throw_again, typed_numbers
from gmconsole.model.events import Rolled
from gmconsole.model.step import Step


class KeptDice(Source):
    """Answers each call with the old roll of that name, if it fits. With `typed_first`, typed results replace it."""

    def __init__(
        self, old: Mapping[str, Rolled], typed: Mapping[str, Typed], console: Seeded, typed_first: bool
    ) -> None:
        self._old = old
        self._typed = WithTyped(typed, console)
        self._console = console
        self._typed_first = typed_first

    def knows(self, name: str) -> bool:
        return name in self._old or self._typed.knows(name)

    def roll(self, call: Call) -> Roll:
        old, typed = self._old.get(call.name), self._typed.answers(call)
        if typed and self._typed_first:
            return self._typed.roll(call)
        if old and old.finished:
            return Roll(call, Throw(finished=old.total))
        if old and same_dice(old.dice, call.dice) and not (old.anew and typed and self._fits(call, typed)):
            throw = throw_again(call, old.faces, old.typed, old.lump, self._console.draw_for(call))
            return Roll(call, throw, anew=old.anew)
        # What the GM called out stands if the new dice can show it.
        called_out = as_typed(old) if old and not old.anew else typed
        if called_out and called_out.numbers and (roll := self._fits(call, called_out)):
            return roll
        return Roll(call, self._console.roll(call).throw, anew=True)

    def _fits(self, call: Call, typed: Typed) -> Roll | None:
        with suppress(BadDice):
            return WithTyped({call.name: typed}, self._console).roll(call)
        return None


def rolls_of(step: Step, successors: Mapping[str, str] | None = None) -> dict[str, Rolled]:
    """A step's rolls by name. Initiative follows a combatant whose handle has changed."""

    def renamed(name: str) -> str:
        return re.sub(r"(?<=^init:)[^#]+", lambda found: (successors or {}).get(found[0], found[0]), name)

    return {renamed(event.name): event for event in step.events if isinstance(event, Rolled)}


def as_typed(roll: Rolled) -> Typed:
    """It has no numbers if the console rolled."""
    if roll.finished:
        return Typed((roll.total,), finished=True)
    return Typed(typed_numbers(roll.faces, roll.typed, roll.lump))

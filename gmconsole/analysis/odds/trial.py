"""One run of a command on branching dice, and what it came to."""

from collections.abc import Hashable, Sequence
from typing import Any, NamedTuple, TypeVar

from gmconsole.analysis.odds.rolls import Branching
from gmconsole.analysis.odds.work import TooLarge
from gmconsole.commands.game import Game
from gmconsole.dice import Call, Roll
from gmconsole.engine.checks import SAVE, Attempt
from gmconsole.engine.fighter import Fighter
from gmconsole.engine.narrator import Rules
from gmconsole.engine.scene import Scene
from gmconsole.i18n import _
from gmconsole.model.events import Hurt, Struck
from gmconsole.model.state import State

T = TypeVar("T")


class Ending(NamedTuple):
    """How one way of falling dice leaves the combatant that the question is about."""

    who: str = ""
    target: str = ""
    """Empty if nobody was struck at."""
    landed: bool = False
    damage: int = 0
    status: str = ""
    result: tuple[int, bool | None] | None = None
    by_save: bool = False
    """It lands when the target fails a save, and not by a roll of the attacker's."""


class Focus(NamedTuple):
    """One of several targets. The rolls of the others cannot change its odds, so they do not branch."""

    handle: str = ""
    others: frozenset[str] = frozenset()


class Fork(NamedTuple):
    """The start of a blow. All the ways of reaching an equal fork go on as one."""

    blow: int | None
    so_far: Ending
    fighters: Hashable


class ForkReached(Exception):
    def __init__(self, fork: Fork) -> None:
        self.fork = fork


class TrialScene(Scene):
    """A scene that stops at the first blow after the one being explored."""

    def __init__(
        self, game: Game, state: State, dice: Branching, focus: Focus, last_blow: int, last_typed: int
    ) -> None:
        super().__init__(game, state, dice, quiet=True)
        self._focus = focus
        self._last_blow = last_blow
        self._last_typed = last_typed
        self._saves: list[tuple[str, Attempt]] = []

    def next_blow(self, chained: bool = False) -> str:
        suffix = super().next_blow()
        if self._focus.others and self.blows > 1:
            raise TooLarge(
                _("Blows that go round several targets have no exact odds: run the simulator (simulate).")
            )
        if self.blows > self._last_blow:
            # Typed results belong to numbered blows, so links are alike only after the last of those.
            blow = None if chained and self.blows > self._last_typed else self.blows
            raise ForkReached(Fork(blow, self.ending(), self._changes()))
        return suffix

    def pick(self, name: str, label: str, choices: Sequence[T], rule: Rules = 0) -> T:
        """Which bystander is picked makes no difference to the target, so one stands for all."""
        blow = self.ending()
        if blow.target and all(
            isinstance(it, Fighter) and it.handle not in (blow.who, blow.target) for it in choices
        ):
            return choices[0]
        return super().pick(name, label, choices, rule)

    def ending(self) -> Ending:
        focus = self._focus.handle
        blows = [it for it in self.events if type(it) is Struck and focus in ("", it.target)]
        save = next((it for it in self._saves if focus in ("", it[0])), None)
        if blows:
            who, target = blows[0].who, self[blows[0].target]
            landed = any(blow.landed for blow in blows if blow.target == target.handle)
        elif save:  # `damage` with a save, which nobody deals.
            who, target, landed = "", self[save[0]], not save[1].success
        else:
            own = [(it.total, it.success) for it in self.results if focus and it.name == self[focus].name]
            return Ending(result=own[0] if own else self.result)
        damage = sum(it.amount for it in self.events if type(it) is Hurt and it.who == target.handle)
        return Ending(
            who, target.handle, landed, damage, target.status, by_save=bool(save) and not self.blows
        )

    def roll(self, call: Call, **details: Any) -> Roll:
        if self.attempt and self.attempt.label == SAVE:
            self._saves.append((call.who, self.attempt))
        return super().roll(call, **details)

    def _changes(self) -> tuple[object, ...]:
        return (
            self.queue,
            frozenset(self.state.marks.items()),
            tuple((who.handle, target.handle) for who, target in self.landed),
            *(
                (
                    handle,
                    who.out,
                    *who.sheet.items(),
                    frozenset(who.marks.items()),
                    repr(who.effects),
                    who.counters,
                    *((it.used, it.spent) for it in who.abilities),
                )
                for handle, who in sorted(self.fighters.items())
            ),
        )

"""All the ways that a command can end, and the chance of each."""

from collections import defaultdict
from collections.abc import Hashable, Mapping, Sequence
from itertools import chain
from string import ascii_lowercase
from typing import NamedTuple, TypeVar

from attrs import evolve

from gmconsole.analysis.derive_cache import CachedFighter, DeriveCache
from gmconsole.analysis.odds.rolls import Branching
from gmconsole.analysis.odds.tree import Branch, Walk
from gmconsole.analysis.odds.work import Work
from gmconsole.commands.act import Act
from gmconsole.commands.game import Game
from gmconsole.commands.verb import Command
from gmconsole.engine.fighter import Fighter
from gmconsole.engine.narrator import Rules
from gmconsole.engine.scene import Scene
from gmconsole.engine.schema.value_types import Who, as_text
from gmconsole.model.events import Hurt, Struck
from gmconsole.model.state import State

T = TypeVar("T")
_CUT = 1e-7
"""A chain of blows is followed until less than this remains."""
_GRAIN = 5e-7
"""From the second blow on the ways multiply, and amounts rarer than this are taken several at a time."""
_LIKELY = 1e-3
_RUN, _BLOW = 15, 35
"""Units of work."""


class Ending(NamedTuple):
    who: str = ""
    target: str = ""
    """Empty if nobody was struck at."""
    landed: bool = False
    damage: int = 0
    status: str = ""
    result: tuple[int, bool | None] | None = None


class _Fork(NamedTuple):
    """The start of a blow. All the ways of reaching an equal fork go on as one."""

    blow: int | None
    so_far: Ending
    fighters: Hashable


class _Reached(Exception):
    def __init__(self, fork: _Fork) -> None:
        self.fork = fork


class _Stage(Scene):
    """A scene that stops at the first blow after the one being explored."""

    def __init__(self, game: Game, state: State, dice: Branching, last_blow: int, last_typed: int) -> None:
        super().__init__(game, state, dice, quiet=True)
        self._last_blow = last_blow
        self._last_typed = last_typed

    def next_blow(self, chained: bool = False) -> str:
        suffix = super().next_blow()
        if self.blows > self._last_blow:
            # Typed results belong to numbered blows, so links are alike only after the last of those.
            blow = None if chained and self.blows > self._last_typed else self.blows
            raise _Reached(_Fork(blow, self.ending(), self._changes()))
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
        blows = [event for event in self.events if type(event) is Struck]
        if not blows:
            return Ending(result=self.result)
        target = self[blows[0].target]
        landed = any(blow.landed for blow in blows if blow.target == target.handle)
        damage = sum(it.amount for it in self.events if type(it) is Hurt and it.who == target.handle)
        return Ending(blows[0].who, target.handle, landed, damage, target.status)

    def _changes(self) -> Hashable:
        fighters = sorted(self.fighters.items())
        return (
            self.queue,
            frozenset(self.state.marks.items()),
            *(
                (handle, who.out, *who.sheet.items(), frozenset(who.marks.items()), repr(who.effects))
                for handle, who in fighters
            ),
        )


class _Count:
    def __init__(self, game: Game, state: State, command: Command, work: Work) -> None:
        self._game, self._state, self._command, self._work = game, state, command, work
        self._dice = Branching(command.typed, work)
        self._last_typed = max((int(name.lstrip(ascii_lowercase) or 1) for name in command.typed), default=0)
        self._caches = {
            handle: DeriveCache() for handle in chain([state.queue.turn], *named_in(command)) if handle
        }
        self._ways_to: dict[_Fork | None, tuple[Branch, int]] = {None: (Branch(), 1)}
        """One way of reaching each fork, and the number of its blow on that way."""
        self._sequels: dict[_Fork | None, Mapping[_Fork | Ending, float]] = {}

    def endings(self) -> dict[Ending, float]:
        endings: dict[Ending, float] = defaultdict(float)
        forks: dict[_Fork | None, float] = {None: 1.0}
        while sum(forks.values()) > _CUT:
            reached, forks = forks, defaultdict(float)
            self._explore_all({fork: it for fork, it in reached.items() if fork not in self._sequels})
            for fork, chance in reached.items():
                self._work.spend(len(self._sequels[fork]))
                for sequel, share in self._sequels[fork].items():
                    if isinstance(sequel, Ending):
                        endings[sequel] += chance * share
                    else:
                        forks[sequel] += chance * share
        for fork, chance in forks.items():
            if fork:
                endings[fork.so_far] += chance
        return endings

    def _explore_all(self, forks: Mapping[_Fork | None, float]) -> None:
        likely = sum(chance > _LIKELY for chance in forks.values())
        before = self._work.spent
        for done, (fork, chance) in enumerate(sorted(forks.items(), key=lambda it: -it[1]), 1):
            # A link of a chain is reached again and again, so its chance so far says too little.
            self._sequels[fork] = self._explore(fork, 1.0 if fork and fork.blow is None else chance)
            # The first few show what the other likely ones will cost.
            if 3 <= done < likely:
                self._work.expect((self._work.spent - before) // done * (likely - done))

    def _explore(self, fork: _Fork | None, chance: float) -> Mapping[_Fork | Ending, float]:
        """What one blow can lead to."""
        way, blow = self._ways_to[fork]
        sequels: dict[_Fork | Ending, float] = defaultdict(float)
        unexplored = [evolve(way, reach=chance)]
        while unexplored:
            self._work.expect((_RUN + _BLOW * blow) * len(unexplored))
            self._work.spend(_RUN + _BLOW * blow)
            walk = self._dice.walk = Walk(unexplored.pop(), unexplored, _GRAIN if fork else 0)
            sequel = self._run(blow)
            if isinstance(sequel, _Fork):
                self._ways_to.setdefault(sequel, (walk.at, blow + 1))
            sequels[sequel] += walk.at.reach / chance
        return sequels

    def _run(self, last_blow: int) -> _Fork | Ending:
        stage = _Stage(self._game, self._state, self._dice, last_blow, self._last_typed)
        for handle, memory in self._caches.items():
            stage.fighters[handle] = CachedFighter(stage, self._state.combatants[handle], memory)
        try:
            Act(stage, self._command).run()
        except _Reached as reached:
            return reached.fork
        return stage.ending()


def endings(game: Game, state: State, command: Command, work: Work) -> Mapping[Ending, float]:
    return _Count(game, state, command, work).endings()


def named_in(command: Command) -> list[list[str]]:
    """The handles under each word or key of a command that takes combatants."""
    params = (*command.verb.words, *command.verb.keys)
    given = (command.values.get(param.key) for param in params if isinstance(param.kind, Who))
    return [as_text(value).replace("@", "").split(",") for value in given if value]

"""All the ways that a command can end, and the chance of each."""

import re
from collections import defaultdict
from collections.abc import Mapping
from itertools import chain
from string import ascii_lowercase

from attrs import evolve

from gmconsole.analysis.derive_cache import CachedFighter, DeriveCache
from gmconsole.analysis.odds.rolls import Branching
from gmconsole.analysis.odds.tree import Branch, Walk
from gmconsole.analysis.odds.trial import Ending, Focus, Fork, ForkReached, TrialScene
from gmconsole.analysis.odds.work import Work
from gmconsole.commands.act import Act
from gmconsole.commands.game import Game
from gmconsole.commands.verb import Command
from gmconsole.engine.schema.value_types import Who, as_text
from gmconsole.model.state import State

_CUT = 1e-7
"""A chain of blows is followed until less than this remains."""
_GRAIN = 5e-7
"""From the second blow on the ways multiply, and amounts rarer than this are taken several at a time."""
_LIKELY = 1e-3
_RUN, _BLOW, _MEMBER = 15, 35, 7
"""Units of work. Each further member of a group adds to every blow."""


class _Count:
    def __init__(self, game: Game, state: State, command: Command, focus: Focus, work: Work) -> None:
        self._game, self._state, self._command, self._work = game, state, command, work
        self._focus = focus
        self._dice = Branching(command.typed, work, focus.others)
        self._last_typed = max((int(name.lstrip(ascii_lowercase) or 1) for name in command.typed), default=0)
        self._caches = {
            handle: DeriveCache()
            for handle in chain([state.queue.turn], *named_in(command).values())
            if handle
        }
        self._ways_to: dict[Fork | None, tuple[Branch, int]] = {None: (Branch(), 1)}
        """One way of reaching each fork, and the number of its blow on that way."""
        self._sequels: dict[Fork | None, Mapping[Fork | Ending, float]] = {}

    def endings(self) -> dict[Ending, float]:
        endings: dict[Ending, float] = defaultdict(float)
        forks: dict[Fork | None, float] = {None: 1.0}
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

    def _explore_all(self, forks: Mapping[Fork | None, float]) -> None:
        likely = sum(chance > _LIKELY for chance in forks.values())
        before = self._work.spent
        for done, (fork, chance) in enumerate(sorted(forks.items(), key=lambda it: -it[1]), 1):
            # A link of a chain is reached again and again, so its chance so far says too little.
            self._sequels[fork] = self._explore(fork, 1.0 if fork and fork.blow is None else chance)
            # The first few show what the other likely ones will cost.
            if 3 <= done < likely:
                self._work.expect((self._work.spent - before) // done * (likely - done))

    def _explore(self, fork: Fork | None, chance: float) -> Mapping[Fork | Ending, float]:
        """What one blow can lead to."""
        way, blow = self._ways_to[fork]
        sequels: dict[Fork | Ending, float] = defaultdict(float)
        unexplored = [evolve(way, reach=chance)]
        cost = _RUN + (_BLOW + _MEMBER * max(0, len(self._caches) - 2)) * blow
        while unexplored:
            self._work.expect(cost * len(unexplored))
            self._work.spend(cost)
            walk = self._dice.walk = Walk(unexplored.pop(), unexplored, _GRAIN if fork else 0)
            sequel = self._run(blow)
            if isinstance(sequel, Fork):
                self._ways_to.setdefault(sequel, (walk.at, blow + 1))
            sequels[sequel] += walk.at.reach / chance
        return sequels

    def _run(self, last_blow: int) -> Fork | Ending:
        stage = TrialScene(self._game, self._state, self._dice, self._focus, last_blow, self._last_typed)
        for handle, memory in self._caches.items():
            stage.fighters[handle] = CachedFighter(stage, self._state.combatants[handle], memory)
        try:
            Act(stage, self._command).run()
        except ForkReached as reached:
            return reached.fork
        return stage.ending()


def endings(game: Game, state: State, command: Command, focus: Focus, work: Work) -> Mapping[Ending, float]:
    return _Count(game, state, command, focus, work).endings()


def named_in(command: Command) -> dict[str, list[str]]:
    """The handles under each word or key of a command that takes combatants."""
    params = (*command.verb.words, *command.verb.keys)
    given = {it.key: as_text(command.values.get(it.key, "")) for it in params if isinstance(it.kind, Who)}
    return {key: re.findall(r"@([^,:]+)", text) for key, text in given.items() if text}

"""Playing a fight to its end, with nobody at the keys."""

from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from functools import lru_cache

from attrs import Factory, define

from gmconsole.analysis.derive_cache import CachedFighter, DeriveCache
from gmconsole.commands.act import Act
from gmconsole.commands.game import Game
from gmconsole.commands.parse import parse
from gmconsole.dice import Stream
from gmconsole.engine.fighter import Fighter
from gmconsole.engine.scene import Scene
from gmconsole.i18n import Refusal
from gmconsole.model.state import State

MOST_ROUNDS = 100
_MOST_COMMANDS = 200
"""In one turn, for a game that never says no."""


@define
class Tally:
    """Counts alone, so that the order in which runs are added up makes no difference."""

    rounds: Counter[int] = Factory(Counter)
    wins: Counter[str] = Factory(Counter)
    """By side."""
    down: Counter[str] = Factory(Counter)
    """By handle, as is `dead`."""
    dead: Counter[str] = Factory(Counter)

    @property
    def runs(self) -> int:
        return self.rounds.total()

    def add(self, other: "Tally") -> None:
        self.rounds.update(other.rounds)
        self.wins.update(other.wins)
        self.down.update(other.down)
        self.dead.update(other.dead)


class _Luck(Stream):
    def one_of(self, fighters: list[Fighter]) -> Fighter:
        return fighters[self._draw(len(fighters)) - 1]


class Player:
    """Plays numbered runs of one fight. A run's dice depend on the seed and its number alone."""

    def __init__(self, game: Game, state: State, seed: int, pause: Callable[[], None] | None = None) -> None:
        self._game, self._state, self._seed, self._pause = game, state, seed, pause
        # Tactics name people by handle, which must not be taken for someone else's name.
        reading = Scene(game, state, quiet=True, pinned={handle: handle for handle in state.combatants})
        self._read = lru_cache(maxsize=4096)(lambda line: parse(game, line, reading))
        self._caches = {handle: DeriveCache() for handle in state.combatants}

    def play(self, runs: range) -> Tally:
        tally = Tally()
        for run in runs:
            luck = _Luck(f"{self._seed}/{run}")
            scene = Scene(self._game, self._state, luck, quiet=True)
            for handle, combatant in self._state.combatants.items():
                scene.fighters[handle] = CachedFighter(scene, combatant, self._caches[handle])
            everyone = scene.everyone
            tally.rounds[self._fight(scene, everyone, luck)] += 1
            if len(sides := {who.side for who in everyone if who.up}) == 1:
                tally.wins[sides.pop()] += 1
            for who in everyone:
                if who.status == "dead":
                    tally.dead[who.handle] += 1
                elif who.status == "down":
                    tally.down[who.handle] += 1
            # A scene and its fighters hold each other, and would pile up until the next full collection.
            vars(scene).clear()
        return tally

    def _fight(self, scene: Scene, everyone: list[Fighter], luck: _Luck) -> int:
        """Gives the rounds that it took, the one under way included."""
        turns = self._game.turns
        before = scene.queue.round - 1 if scene.running else 0
        try:
            if not scene.running:
                turns.start(scene)
            while scene.queue.round - before <= MOST_ROUNDS:
                if scene.queue.turn:
                    self._take_turn(scene[scene.queue.turn], everyone, luck)
                if _is_decided(everyone):
                    return max(1, scene.queue.round - before)
                if self._pause:
                    self._pause()
                _clear(scene)
                turns.next(scene)
        except Refusal:  # Nobody can ever act again.
            pass
        return MOST_ROUNDS

    def _take_turn(self, who: Fighter, everyone: list[Fighter], luck: _Luck) -> None:
        scene, enemy = who.scene, None
        with suppress(Refusal):
            for _command in range(_MOST_COMMANDS):
                if not who.up:
                    return
                if enemy is None or not enemy.up:
                    enemies = [other for other in everyone if other.side != who.side and other.up]
                    if not enemies:
                        return
                    enemy = luck.one_of(enemies)
                if (line := self._game.tactic(who, enemy)) is None:
                    return
                _clear(scene)
                Act(scene, self._read(line)).run()


def _is_decided(everyone: list[Fighter]) -> bool:
    """Whether at most one side has anyone up."""
    side = None
    for who in everyone:
        if who.side != side and who.up:
            if side is not None:
                return False
            side = who.side
    return True


def _clear(scene: Scene) -> None:
    """Forget the last command."""
    scene.events.clear()
    scene.rolls.clear()
    scene.blows = 0

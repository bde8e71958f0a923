"""Playing a fight to its end, with nobody at the keys."""

from collections.abc import Callable, Iterable

from gmconsole.analysis.derive_cache import CachedFighter, DeriveCache
from gmconsole.analysis.simulation.appraisal import Appraisal, Appraiser, Worth
from gmconsole.analysis.simulation.orders import Orders, forget_command
from gmconsole.analysis.simulation.reinforcements import Reinforcements
from gmconsole.analysis.simulation.tally import Tally
from gmconsole.commands.decide import LineRunner
from gmconsole.commands.game import Game
from gmconsole.dice import Stream
from gmconsole.engine import abilities, mobs
from gmconsole.engine.fighter import Fighter
from gmconsole.engine.scene import Scene
from gmconsole.i18n import Refusal
from gmconsole.model.state import PARTY, State

MOST_ROUNDS = 100
_MOST_COMMANDS = 200
"""In one turn, for a game that never says no."""
_QUICK_DRAWS = 8


class Player:
    """Plays numbered runs of one fight. A run's dice depend on the seed and its number alone."""

    def __init__(
        self,
        game: Game,
        state: State,
        seed: int,
        expected: Reinforcements,
        pause: Callable[[], None] | None = None,
    ) -> None:
        self.game, self.expected, self.pause = game, expected, pause
        self.orders = Orders(game)
        self._state, self._seed = state, seed
        self._appraiser = Appraiser(game, state)
        self._appraisals: dict[str, Appraisal] = {}
        self._caches = {handle: DeriveCache() for handle in state.combatants}

    def play(self, runs: range) -> Tally:
        tally = Tally()
        for number in runs:
            luck = _Luck(f"{self._seed}/{number}")
            scene = Scene(self.game, self._state, luck, quiet=True)
            for handle, combatant in self._state.combatants.items():
                scene.fighters[handle] = CachedFighter(scene, combatant, self._caches[handle])
            if self._state.scheduled:
                LineRunner(self.game, scene, kept=self.expected.brought)
            tally.rounds[_Run(self, scene, luck).play()] += 1
            if len(sides := {who.side for who in scene.everyone if who.up}) == 1:
                tally.wins[sides.pop()] += 1
            for handle in self._state.combatants:
                if scene[handle].status == "dead":
                    tally.dead[handle] += 1
                elif scene[handle].status == "down":
                    tally.down[handle] += 1
            # A scene and its fighters hold each other, and would pile up until the next full collection.
            vars(scene).clear()
        return tally

    def appraisal(self, who: Fighter) -> Appraisal:
        if who.handle not in self._state.combatants:  # A newcomer's handle may be another's in the next run.
            return self._appraiser.appraise(who)
        if who.handle not in self._appraisals:
            self._appraisals[who.handle] = self._appraiser.appraise(who)
        return self._appraisals[who.handle]


class _Luck(Stream):
    def one_of(self, fighters: list[Fighter]) -> Fighter:
        return fighters[int(self._generator.random() * len(fighters))]

    def some_of(self, fighters: list[Fighter], count: int) -> list[Fighter]:
        return self._generator.sample(fighters, min(count, len(fighters)))


class _Run:
    def __init__(self, player: Player, scene: Scene, luck: _Luck) -> None:
        self._player, self._scene, self._luck = player, scene, luck
        self._orders = player.orders
        self._still_fighting: tuple[Fighter, Fighter] | None = None
        self._take_stock()

    def play(self) -> int:
        """Gives the rounds that it took, the one under way included."""
        scene, turns = self._scene, self._player.game.turns
        before = scene.queue.round - 1 if scene.running else 0
        try:
            if not scene.running:
                turns.start(scene)
            while scene.running and scene.queue.round - before <= MOST_ROUNDS:
                if scene.state is not self._state_counted:
                    self._take_stock()
                for who in mobs.acting(scene):
                    self._take_turn(who)
                for who in self._legends:
                    self._act_between_turns(who)
                if self._is_decided():
                    break
                if self._player.pause:
                    self._player.pause()
                forget_command(scene)
                turns.next(scene)
        except Refusal:  # Nobody can ever act again.
            return MOST_ROUNDS
        return max(1, min(MOST_ROUNDS, scene.queue.round - before))

    def _take_stock(self) -> None:
        """List the fighters again, because some may have joined or left."""
        scene = self._scene
        self._state_counted, self._everyone = scene.state, scene.everyone
        self._still_fighting = None
        self._opposing: dict[str, list[Fighter]] = {}
        between = scene.rules.actions_between_turns
        self._legends = [
            who
            for who in self._everyone
            if between and any(it.keys.get("action") in between for it in who.abilities)
        ]

    def _take_turn(self, who: Fighter) -> None:
        if who.abilities and who.up and self._use_abilities(who):
            return
        enemy = None
        for _command in range(0 if who.hazard else _MOST_COMMANDS):
            if not who.up:
                return
            if enemy is None or not enemy.up:
                enemy = self._pick_enemy(who)
            if enemy is None or not self._orders.follow_tactic(who, enemy):
                return

    def _use_abilities(self, who: Fighter) -> bool:
        """Use the best ability of each kind of action. True if one has taken the place of the attacks."""
        rules, appraisal = self._scene.rules, self._player.appraisal(who)
        if who.hazard or not appraisal.abilities:
            return self._use_best(who, appraisal.abilities)
        for action in rules.actions:
            if action not in rules.actions_between_turns:
                self._use_best(who, (it for it in appraisal.abilities if it.action == action))
        return self._use_best(who, (it for it in appraisal.abilities if not it.action), appraisal.attacks)

    def _act_between_turns(self, who: Fighter) -> None:
        if who.up and self._scene.queue.turn not in (None, who.handle):
            between = self._scene.rules.actions_between_turns
            self._use_best(who, (it for it in self._player.appraisal(who).abilities if it.action in between))

    def _use_best(self, who: Fighter, worths: Iterable[Worth], to_beat: float = 0) -> bool:
        """Heal an ally who is down, or else deal the most damage, if that is more than `to_beat`."""
        owned = who.abilities
        ready = [it for it in worths if it.place < len(owned) and abilities.can_pay(who, owned[it.place])]
        for worth in ready:
            fallen = (
                it for it in self._everyone if it.side == who.side and it.status == "down" and not it.out
            )
            if (
                worth.heals
                and (ally := next(fallen, None))
                and self._orders.use(who, owned[worth.place], [ally])
            ):
                return True
        ready = [it for it in ready if it.damage * it.targets > to_beat]
        enemies = [it for it in self._opponents_of(who) if it.up] if ready else []
        for worth in sorted(ready, key=lambda it: -it.damage * min(it.targets, len(enemies))):
            if worth.damage * min(worth.targets, len(enemies)) <= to_beat:
                break
            if self._orders.use(who, owned[worth.place], self._luck.some_of(enemies, worth.targets)):
                return True
        return False

    def _opponents_of(self, who: Fighter) -> list[Fighter]:
        """Up or not. A hazard strikes the party, if there is one."""
        if who.side not in self._opposing:
            party = [it for it in self._everyone if it.side == PARTY] if who.hazard else []
            self._opposing[who.side] = party or [it for it in self._everyone if it.side != who.side]
        return self._opposing[who.side]

    def _pick_enemy(self, who: Fighter) -> Fighter | None:
        """One who is up, at random. A few blind draws spare a large fight the listing of them all."""
        opponents = self._opponents_of(who)
        for _draw in range(_QUICK_DRAWS if opponents else 0):
            if (enemy := self._luck.one_of(opponents)).up:
                return enemy
        standing = [it for it in opponents if it.up]
        return self._luck.one_of(standing) if standing else None

    def _is_decided(self) -> bool:
        """Whether at most one side has anyone up, and nobody is still to come."""
        if (pair := self._still_fighting) and pair[0].up and pair[1].up and pair[0].side != pair[1].side:
            return False
        standing = [who for who in self._everyone if who.up]
        if rival := next((who for who in standing if who.side != standing[0].side), None):
            self._still_fighting = (standing[0], rival)
            return False
        awaited = self._player.expected.lines
        return not (standing and any(it.command in awaited for it in self._scene.state.scheduled))

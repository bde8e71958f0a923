"""What each ability is worth beside a turn of plain attacks, found by trying both a few times.

Trials need no knowledge of the game, so they serve a plug-in as well as any other. Their dice are fixed, and
they start from the sheets as the simulation found them, so every run and every process gets the same figures.
"""

from collections.abc import Callable, Hashable
from contextlib import suppress
from typing import NamedTuple

from attrs import evolve as replace

from gmconsole.analysis.simulation.orders import Orders
from gmconsole.commands.game import Game
from gmconsole.dice import Stream
from gmconsole.engine.fighter import Fighter
from gmconsole.engine.scene import Scene
from gmconsole.i18n import Refusal
from gmconsole.model.events import Hurt
from gmconsole.model.state import Ability, Combatant, Queue, State

_TRIALS = 16
_MOST_COMMANDS = 20
_MOST_TURNS = 4


class Worth(NamedTuple):
    """One usable ability."""

    place: int
    """Its index among its owner's."""
    action: str
    damage: float
    """The mean to one target."""
    targets: int
    heals: bool


class Appraisal(NamedTuple):
    attacks: float
    """The mean damage of a turn of the game's own tactic."""
    abilities: tuple[Worth, ...]
    """Those that could ever be chosen."""


class Appraiser:
    def __init__(self, game: Game, state: State) -> None:
        self._game, self._state, self._orders = game, state, Orders(game)
        self._known: dict[Hashable, Appraisal] = {}

    def appraise(self, who: Fighter) -> Appraisal:
        user = self._state.combatants.get(who.handle) or _as_it_joined(who)
        key = repr((user.side, user.sheet, user.abilities))
        if key not in self._known:
            self._known[key] = self._appraise(user)
        return self._known[key]

    def _appraise(self, user: Combatant) -> Appraisal:
        others = [it for it in self._state.combatants.values() if it.side != user.side and not it.hazard]
        dummy = next((it for it in others if it.up), None)
        if dummy is None:
            return Appraisal(0, ())
        user, dummy = (replace(it, out=False, mob="", effects=()) for it in (user, dummy))
        pair = {user.handle: user, dummy.handle: dummy}
        duel = replace(self._state, combatants=pair, queue=Queue(order=tuple(pair)), scheduled=())
        usable = [(place, it) for place, it in enumerate(user.abilities) if self._is_worth_trying(it, user)]
        worths = (self._worth(duel, place, ability) for place, ability in usable)
        useful = tuple(worth for worth in worths if worth.damage or worth.heals)
        if user.hazard or not useful:
            return Appraisal(0, useful)
        attacks = self._mean(duel, self._attack)
        return Appraisal(
            attacks, tuple(it for it in useful if it.action or it.heals or it.damage * it.targets > attacks)
        )

    def _is_worth_trying(self, ability: Ability, user: Combatant) -> bool:
        """What takes no action waits for a trigger that only the GM can judge."""
        action = ability.keys.get("action")
        unprompted = user.hazard or (action != "none" and action not in self._game.actions_out_of_turn)
        return unprompted and self._game.is_usable(ability)

    def _worth(self, duel: State, place: int, ability: Ability) -> Worth:
        def use(user: Fighter, dummy: Fighter) -> int:
            return _damage_to(dummy) if self._orders.use(user, ability, [dummy], force=True) else 0

        user, patient = _pair(self._game, duel, "healing")
        patient.hurt(1)
        hurt = self._game.health(patient).filled
        harmless = self._orders.use(user, ability, [patient], force=True) and not _damage_to(patient)
        heals = harmless and ("heal" in ability.keys or self._game.health(patient).filled < hurt)
        damage = 0 if heals else self._mean(duel, use)
        return Worth(
            place, str(ability.keys.get("action", "")), damage, self._game.usual_targets(user, ability), heals
        )

    def _attack(self, user: Fighter, dummy: Fighter) -> int:
        scene, turns, damage = user.scene, self._game.turns, 0
        with suppress(Refusal):
            turns.start(scene)
            for _turn in range(_MOST_TURNS):
                if scene.queue.turn != user.handle:
                    turns.next(scene)
            for _command in range(_MOST_COMMANDS):
                if not (dummy.up and self._orders.follow_tactic(user, dummy)):
                    break
                damage += _damage_to(dummy)
        return damage

    def _mean(self, duel: State, trial: Callable[[Fighter, Fighter], int]) -> float:
        return sum(trial(*_pair(self._game, duel, str(number))) for number in range(_TRIALS)) / _TRIALS


def _pair(game: Game, duel: State, seed: str) -> tuple[Fighter, Fighter]:
    scene = Scene(game, duel, Stream(seed), quiet=True)
    user, dummy = duel.combatants
    return scene[user], scene[dummy]


def _as_it_joined(who: Fighter) -> Combatant:
    """A newcomer's pools and abilities come after the event by which it joins."""
    full = {key: who[cap] for key, cap in who.scene.rules.caps.items()}
    abilities = tuple(replace(it, used=0, spent=False) for it in who.abilities)
    return replace(who.before, sheet={**who.sheet, **who.before.sheet, **full}, abilities=abilities)


def _damage_to(who: Fighter) -> int:
    return sum(it.amount for it in who.scene.events if type(it) is Hurt and it.who == who.handle)

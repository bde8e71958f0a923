"""Turns in rounds, by initiative. The turn belongs to a combatant, never to a place in the order."""

from abc import abstractmethod
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from gmconsole.dice import Call, Dice, Parts
from gmconsole.engine import effects
from gmconsole.engine.fighter import Fighter
from gmconsole.engine.scene import Scene
from gmconsole.engine.turns.base import Turns, anyone_up, check_able, require_running
from gmconsole.i18n import N_, Refusal, Term, _, fold
from gmconsole.model.events import Left, Ordered, RoundBegun, Turned

_MOST_IDLE_ROUNDS = 100


class Rounds(Turns):
    """A game gives `initiative`, and overrides what it needs of the methods down to `refill`."""

    each_round = False
    """Initiative is rolled anew each round."""
    initiative_rule = 0

    @abstractmethod
    def initiative(self, who: Fighter) -> tuple[Dice, Parts]:
        """The dice and the modifiers of an initiative roll."""

    def rank(self, who: Fighter) -> tuple[int, ...]:
        """The higher goes first. The order of joining settles what is still tied."""
        return (who.initiative or 0,)

    def open_round(self, scene: Scene) -> bool:
        """Prepare a round that has just begun. False leaves it open with nobody acting."""
        if self.each_round or scene.queue.round == 1:
            self.roll_initiative(scene, scene.everyone)
        return True

    def is_ordered(self, scene: Scene) -> bool:
        """Whether this round's initiative is settled."""
        return scene.running

    def refill(self, who: Fighter) -> None:
        """Give a turn's actions, as it begins."""

    def roll_initiative(self, scene: Scene, fighters: Sequence[Fighter]) -> None:
        for who in fighters:
            name = f"init:{who.handle}"
            if who["preset"]:
                who.mark(preset=0)
            elif who.status == "dead" and not scene.dice.knows(name):
                who.initiative = None
            else:
                dice, mods = self.initiative(who)
                call = Call(name, dice, N_("initiative"), who.handle, mods, alias=f"init:{fold(who.name)}")
                who.initiative = scene.roll(call, rule=self.initiative_rule).total
        self.sort(scene)

    def sort(self, scene: Scene) -> None:
        ranked = sorted(
            scene.everyone, key=lambda who: (who.initiative is not None, self.rank(who)), reverse=True
        )
        if (order := tuple(who.handle for who in ranked)) != scene.queue.order:
            scene.record(Ordered(order))

    def open(self, scene: Scene) -> None:
        if self._begin_round(scene):
            self.advance(scene)

    def pass_on(self, scene: Scene) -> None:
        if scene.queue.turn:
            self._end_turn(scene[scene.queue.turn])
        self.advance(scene)

    def advance(self, scene: Scene) -> None:
        """Hand the turn to the next one who can take it."""
        last_round = scene.queue.round + _MOST_IDLE_ROUNDS
        while anyone_up(scene):
            if handle := self._next_in_line(scene):
                if self._take_turn(scene[handle]):
                    return
            elif scene.queue.round >= last_round:
                raise Refusal(_("Everyone who is up is losing every turn: clear one of those effects first."))
            else:
                effects.round_ends(scene)
                if not self._begin_round(scene):
                    return

    def give(self, who: Fighter) -> None:
        scene = who.scene
        self._require_order(scene)
        queue = scene.queue
        if queue.turn == who.handle:
            raise Refusal(_("{who} is acting already: pass the turn on with next.", who=who))
        check_able(who)
        self._check_has_turn(who)
        if queue.turn:
            scene.record(Turned(queue.turn, "interrupted"))
        if not self._take_turn(who, insist=scene.forced):
            self.advance(scene)

    def delay(self, scene: Scene) -> None:
        self._require_order(scene)
        if not scene.queue.turn:
            raise Refusal(_("Nobody is acting: go on with next."))
        who = scene[scene.queue.turn]
        check_able(who)
        scene.log.announce("{who} delays", who=who)
        scene.record(Turned(who.handle, "delayed"))
        self.advance(scene)

    def set_initiative(self, who: Fighter, total: int) -> None:
        who.initiative = total
        if self.is_ordered(who.scene):
            self.sort(who.scene)
            if who.handle in who.scene.queue.late - who.scene.queue.begun - self._before_the_one_acting(
                who.scene
            ):
                who.scene.record(Turned(who.handle, "awaited"))
        else:
            who.mark(preset=1)

    def admit(self, scene: Scene, newcomers: Sequence[Fighter], total: int | None) -> None:
        if total is not None:
            for who in newcomers:
                who.initiative = total
                who.mark(preset=1)
        if self.is_ordered(scene):
            self.roll_initiative(scene, newcomers)
            self.pass_over_latecomers(scene, newcomers)

    def pass_over_latecomers(self, scene: Scene, newcomers: Sequence[Fighter]) -> None:
        """A newcomer acts this round only if placed after the one acting."""
        before = self._before_the_one_acting(scene)
        for who in newcomers:
            if who.handle in before:
                scene.record(Turned(who.handle, "missed"))

    def dismiss(self, who: Fighter) -> None:
        scene = who.scene
        was_acting = scene.queue.turn == who.handle
        if was_acting:
            effects.turn_ends(who)
        scene.record(Left(who.handle))
        if was_acting:
            self.advance(scene)

    def check_may_act(self, who: Fighter) -> None:
        scene = who.scene
        if self.counts_actions(who):
            return
        if scene.queue.turn:
            scene.forbid("It is the turn of {acting}, not of {who}.", who=who, acting=scene[scene.queue.turn])
        else:
            scene.forbid("Nobody is acting yet, so {who} must wait for next.", who=who)

    def counts_actions(self, who: Fighter) -> bool:
        return who.scene.queue.turn == who.handle or who.scene.aside is who

    @contextmanager
    def turn_aside(self, who: Fighter) -> Iterator[None]:
        scene, handle = who.scene, who.handle
        had_turn = handle in scene.queue.begun and not scene.queue.is_open(handle)
        if not self.is_ordered(scene) or scene.queue.turn == handle or (had_turn and scene.forced):
            yield
            return
        self._check_has_turn(who)
        if not scene.queue.is_open(handle):
            self._begin_turn(who)
        scene.record(Turned(handle, "aside"))
        scene.aside = who
        try:
            yield
        finally:
            scene.aside = None
        effects.turn_ends(who)

    def _before_the_one_acting(self, scene: Scene) -> set[str]:
        order, turn = scene.queue.order, scene.queue.turn
        return set(order[: order.index(turn)]) if turn else set()

    def _require_order(self, scene: Scene) -> None:
        require_running(scene)
        if not self.is_ordered(scene):
            raise Refusal(_("Nobody is acting: go on with next."))

    def _check_has_turn(self, who: Fighter) -> None:
        queue = who.scene.queue
        if who.handle in queue.begun and not queue.is_open(who.handle):
            who.scene.forbid("{who} has already had this round's turn.", who=who)
        if effect := effects.loses_turn(who):
            who.scene.forbid("{who} loses this turn to {effect}.", who=who, effect=Term(effect.name))

    def _next_in_line(self, scene: Scene) -> str | None:
        queue = scene.queue
        if queue.interrupted:
            return queue.interrupted[-1]
        waiting = (handle for handle in queue.order if handle not in queue.begun and handle not in queue.late)
        return next(waiting, queue.delayed[0] if queue.delayed else None)

    def _begin_round(self, scene: Scene) -> bool:
        scene.record(RoundBegun(scene.queue.round + 1))
        effects.round_begins(scene)
        return self.open_round(scene)

    def _begin_turn(self, who: Fighter) -> None:
        effects.turn_begins(who)
        self.refill(who)

    def _take_turn(self, who: Fighter, insist: bool = False) -> bool:
        """Begin or resume a turn. False if it had to be skipped."""
        scene = who.scene
        resuming = who.handle in scene.queue.begun
        if not resuming:
            self._begin_turn(who)
        effect = effects.loses_turn(who)
        if insist or (who.up and not effect):
            scene.record(Turned(who.handle, "resumed" if resuming else "begun"))
            return True
        if who.up and effect:
            scene.log.announce("{who} loses the turn to {effect}", who=who, effect=Term(effect.name))
        scene.record(Turned(who.handle, "skipped"))
        effects.turn_ends(who)
        return False

    def _end_turn(self, who: Fighter) -> None:
        who.scene.record(Turned(who.handle, "ended"))
        effects.turn_ends(who)

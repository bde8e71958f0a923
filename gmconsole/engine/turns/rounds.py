"""Turns in rounds, by initiative. The turn belongs to a combatant or a mob, never to a place in the order."""

from collections.abc import Iterator
from contextlib import contextmanager
from itertools import filterfalse

from gmconsole.engine import effects, mobs, schedule
from gmconsole.engine.fighter import Fighter
from gmconsole.engine.scene import Scene
from gmconsole.engine.turns import order
from gmconsole.engine.turns.base import (
    anyone_up,
    check_able,
    check_not_between_turns,
    is_present,
    require_running,
)
from gmconsole.engine.turns.initiative import ByInitiative
from gmconsole.i18n import Refusal, Term, _
from gmconsole.model.events import Left, RoundBegun, Turned

_MOST_IDLE_ROUNDS = 100


class Rounds(ByInitiative):
    """A game gives `initiative`. It may override `rank`, `is_ordered` and the methods down to `turn_passed`."""

    def open_round(self, scene: Scene) -> bool:
        """Prepare a round that has just begun. False leaves it open with nobody acting."""
        if self.rolls_this_round(scene):
            self.roll_initiative(scene, scene.everyone)
        return True

    def refill(self, who: Fighter) -> None:
        """Give a turn's actions, as it begins."""

    def turn_begun(self, who: Fighter) -> None:
        """`who` is about to take a new turn. If it is no longer able afterwards, the turn is skipped."""

    def turn_passed(self, scene: Scene) -> None:
        """The marker has moved on to another turn."""

    def open(self, scene: Scene) -> None:
        if self.begin_round(scene):
            self.advance(scene)

    def pass_on(self, scene: Scene) -> None:
        self.end_turn(scene)
        self.advance(scene)

    def advance(self, scene: Scene) -> None:
        """Hand the turn to the next one who can take it."""
        last_round = scene.queue.round + _MOST_IDLE_ROUNDS
        while anyone_up(scene):
            if handle := self.next_in_line(scene):
                if self.take_turn(scene[handle]):
                    return
            elif scene.queue.round >= last_round:
                raise Refusal(_("Everyone who is up is losing every turn: clear one of those effects first."))
            else:
                effects.round_ends(scene)
                if not self.begin_round(scene):
                    return

    def give(self, who: Fighter) -> None:
        scene = who.scene
        self._require_order(scene)
        if self._is_acting(who):
            raise Refusal(_("{who} is acting already: pass the turn on with next.", who=who))
        if not self.takes_turn(who):
            check_able(who)
        self.check_has_turn(who)
        if scene.queue.turn:
            scene.record(Turned(scene.queue.turn, "interrupted"))
        if not self.take_turn(who, insist=scene.forced):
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

    def dismiss(self, who: Fighter) -> None:
        scene = who.scene
        was_acting = scene.queue.turn == who.handle
        rest = [other for other in mobs.acting(scene) if other is not who] if was_acting else []
        if was_acting and not rest:
            self.end_turn(scene)
        elif was_acting or who.handle in scene.queue.alongside:
            self._close(who)
        if is_present(who):
            scene.record(Left(who.handle))
        if rest := [other for other in rest if is_present(other)]:
            scene.record(Turned(rest[0].handle, "resumed"))
        elif was_acting:
            self.advance(scene)

    def move_marker(self, old: Fighter, new: Fighter) -> None:
        old.scene.record(Turned(old.handle, "alongside"))
        old.scene.record(Turned(new.handle, "resumed"))

    def check_may_act(self, who: Fighter) -> None:
        scene = who.scene
        if who.handle in scene.queue.alongside and (effect := effects.loses_turn(who)):
            scene.forbid("{who} loses this turn to {effect}.", who=who, effect=Term(effect.name))
        if self.counts_actions(who) or self._is_acting(who) or (who.hazard and scene.between_turns):
            return
        if scene.queue.turn:
            scene.forbid("It is the turn of {acting}, not of {who}.", who=who, acting=scene[scene.queue.turn])
        else:
            scene.forbid("Nobody is acting yet, so {who} must wait for next.", who=who)

    def counts_actions(self, who: Fighter) -> bool:
        """A hazard does as much in its turn as the GM says."""
        return (self._is_acting(who) or who.scene.aside is who) and not who.hazard

    @contextmanager
    def turn_aside(self, who: Fighter) -> Iterator[None]:
        scene = who.scene
        if not self.is_ordered(scene) or self._is_acting(who) or (_has_had_turn(who) and scene.forced):
            yield
            return
        self.check_has_turn(who)
        self._open(who)
        if not is_present(who):
            raise Refusal(_("{who} has left the fight.", who=who))
        scene.record(Turned(who.handle, "aside"))
        scene.aside = who
        try:
            yield
        finally:
            scene.aside = None
        _count_turn(who)

    def check_has_turn(self, who: Fighter) -> None:
        if _has_had_turn(who):
            who.scene.forbid("{who} has already had this round's turn.", who=who)
        if effect := effects.loses_turn(who):
            who.scene.forbid("{who} loses this turn to {effect}.", who=who, effect=Term(effect.name))

    def next_in_line(self, scene: Scene) -> str | None:
        queue = scene.queue
        if queue.interrupted:
            return queue.interrupted[-1]
        for handle in filterfalse(queue.begun.__contains__, queue.order):
            if handle not in queue.late:
                return handle
        if queue.delayed:
            return queue.delayed[0]
        # A turn is left open alongside nobody when the member who held the marker has left the mob.
        return next(filter(queue.alongside.__contains__, queue.order), None)

    def begin_round(self, scene: Scene) -> bool:
        """False if nobody is to act yet."""
        scene.record(RoundBegun(scene.queue.round + 1))
        effects.round_begins(scene)
        if scene.queue.round == 1:
            for who in scene.everyone:
                who.mark(turn_counted=0)
        if self.rolls_this_round(scene):
            order.release(scene, scene.everyone)
        schedule.run_due(scene)
        return scene.running and self.open_round(scene)

    def take_turn(self, who: Fighter, insist: bool = False) -> bool:
        """Begin or resume the turn of `who` and its mob. False if it had to be skipped."""
        scene = who.scene
        resuming = scene.queue.is_open(who.handle) or _has_had_turn(who)
        group = [it for it in mobs.members(who) if it is who or not _has_had_turn(it)] if who.mob else [who]
        for member in group:
            self._open(member)
        leader = self._first_able(group) or (who if insist and is_present(who) else None)
        others = [] if group == [leader] else [it for it in group if it is not leader and is_present(it)]
        for member in others:
            if member.up and (effect := effects.loses_turn(member)):
                scene.log.announce("{who} loses the turn to {effect}", who=member, effect=Term(effect.name))
        if leader is None:
            for member in others:
                self._skip(member, resuming)
            return False
        for member in others:
            scene.record(Turned(member.handle, "alongside"))
        scene.record(Turned(leader.handle, "resumed" if resuming else "begun"))
        self.turn_passed(scene)
        return True

    def end_turn(self, scene: Scene) -> None:
        """End the turn under way, if there is one."""
        if scene.queue.turn:
            holder = scene[scene.queue.turn]
            alongside = scene.queue.alongside
            others = [it for it in mobs.members(holder) if it.handle in alongside] if alongside else []
            for who in (holder, *others):
                if is_present(who):
                    self._close(who)

    def _first_able(self, group: list[Fighter]) -> Fighter | None:
        for who in group:
            if is_present(who) and self.takes_turn(who) and not effects.loses_turn(who):
                return who
        return None

    def _is_acting(self, who: Fighter) -> bool:
        queue = who.scene.queue
        if queue.turn == who.handle:
            return True
        return (
            who.handle in queue.alongside and queue.turn is not None and who.scene[queue.turn].mob == who.mob
        )

    def _require_order(self, scene: Scene) -> None:
        require_running(scene)
        check_not_between_turns(scene)
        if not self.is_ordered(scene):
            raise Refusal(_("Nobody is acting: go on with next."))

    def _open(self, who: Fighter) -> None:
        """Do all that happens as a turn begins, unless it has happened in this round."""
        scene = who.scene
        if not is_present(who):
            return
        has_begun = who.handle in scene.queue.begun
        if who.handle in scene.queue.late:
            scene.record(Turned(who.handle, "awaited"))
            who.mark(turn_counted=int(has_begun))  # It was skipped while out, and its effects counted that.
        if not has_begun:
            effects.turn_begins(who)
            if is_present(who) and not who.hazard:
                self.refill(who)
                if self.takes_turn(who):
                    self.turn_begun(who)

    def _skip(self, who: Fighter, had_begun: bool) -> None:
        if is_present(who):
            who.scene.record(Turned(who.handle, "skipped"))
            if who.out and not had_begun:  # If it comes back in this round, `turn` can still give it one.
                who.scene.record(Turned(who.handle, "missed"))
            _count_turn(who)

    def _close(self, who: Fighter) -> None:
        who.scene.record(Turned(who.handle, "ended"))
        _count_turn(who)


def _has_had_turn(who: Fighter) -> bool:
    queue, handle = who.scene.queue, who.handle
    return handle in queue.begun and handle not in queue.late and not queue.is_open(handle)


def _count_turn(who: Fighter) -> None:
    """Do all that happens as a turn ends, once a round."""
    if who.marks.get("turn_counted"):
        who.mark(turn_counted=0)
    elif is_present(who):
        effects.turn_ends(who)

"""One stretch of time on a clock: the turns that begin in it, and the scheduled commands that run."""

from typing import TYPE_CHECKING

from gmconsole.dice import Parts, summed
from gmconsole.engine import effects, mobs, schedule
from gmconsole.engine.fighter import Fighter
from gmconsole.engine.scene import Scene
from gmconsole.engine.turns.base import anyone_up, is_present, with_hazards
from gmconsole.engine.turns.line import Group, Line
from gmconsole.i18n import Refusal, Term, _, plural
from gmconsole.model.events import ClockMoved, RoundBegun, Turned
from gmconsole.model.limits import DAY_IN_MINUTES

if TYPE_CHECKING:
    from gmconsole.engine.turns.clock import Clock

_MOST_TOLD_TURNS = 24
"""If more than these fall due in one wait, the log has only each one's last."""
_MOST_TURNS = 10_000
_MOST_TURNS_BY_COMBATANTS = 1_000_000
_MOST_EVENTS, _MOST_EVENTS_EACH = 600, 12


def now(scene: Scene) -> int:
    return scene.queue.clock or 0


class Passage:
    def __init__(self, clock: "Clock", scene: Scene) -> None:
        self._clock = clock
        self._scene = scene
        self._line_up()
        self._regained: dict[str, Parts] = {}
        size = len(scene.state.combatants)
        self._turns_left = min(_MOST_TURNS, _MOST_TURNS_BY_COMBATANTS // max(1, size))
        self._most_events = len(scene.events) + _MOST_EVENTS + _MOST_EVENTS_EACH * size

    def to_next_turn(self) -> None:
        while self._scene.running and anyone_up(self._scene):
            if self._is_overlong():
                raise Refusal(_("Everyone who is up is losing every turn: clear one of those effects first."))
            if self._run_schedule(self._line.next_minute):
                continue
            group = self._line.first
            self._begin_turn(group)
            taken = self._tell_turn(group)
            self._requeue_first()
            if taken:
                return
        self._record_time()

    def until(self, end: int) -> None:
        falling_due = sum(self._turns_before(it, end) for it in self._line.groups if mobs.leader(it).up)
        in_brief = falling_due > _MOST_TOLD_TURNS
        if in_brief:
            message = plural(
                "{n} turn goes by; each one's last is shown", "{n} turns go by; each one's last is shown"
            )
            self._scene.log.explain(message, n=falling_due)
        while self._scene.running:
            if self._run_schedule(min(end, self._line.next_minute) if self._line.groups else end):
                continue
            if not self._line.groups or self._line.next_minute > end:
                self._move_to(end)
                break
            if self._is_overlong():
                raise Refusal(_("Too much would happen in one wait: wait for a shorter time, several times."))
            group = self._line.first
            regained = self._begin_turn(group)
            if (mobs.leader(group).up and not in_brief) or group[0]["next_turn"] > end:
                self._tell_turn(group)
            elif not regained and all(map(self._is_left_alone, group)):
                self._skip_idle_turns(group, end)
            self._requeue_first()
        self._record_time()

    def _line_up(self) -> None:
        scene, fighters = self._scene, with_hazards(self._scene)
        if scene.line and scene.line.holds(fighters):
            scene.line.requeue_changed()
        else:
            scene.line = Line(fighters, self._clock.place_of)
        self._line, self._combatants = scene.line, scene.state.combatants

    def _requeue_first(self) -> None:
        if self._scene.state.combatants is self._combatants:
            self._line.requeue_first()
        else:
            self._line_up()

    def _run_schedule(self, latest: int) -> bool:
        """Move on to the first scheduled command and run it, unless it comes after `latest`."""
        minute = schedule.next_time(self._scene)
        if minute is None or minute > latest:
            return False
        self._move_to(max(minute, now(self._scene)))
        self._record_time()
        before = len(self._scene.events)
        schedule.run_due(self._scene)
        self._most_events += len(self._scene.events) - before
        self._line_up()
        return True

    def _is_overlong(self) -> bool:
        return self._turns_left <= 0 or len(self._scene.events) > self._most_events

    def _turns_before(self, group: Group, end: int) -> int:
        return max(0, (end - group[0]["next_turn"]) // self._clock.length_of(group) + 1)

    def _is_left_alone(self, who: Fighter) -> bool:
        """Whether nothing could make one of its turns differ from the last."""
        if any(it.spent for it in who.abilities) or any(
            it.bleed or it.bleed_dice or it.regen or it.ends or it.rounds or it.expires is not None
            for it in who.effects
        ):
            return False
        borne = (it for group in self._line.groups for other in group for it in other.effects)
        return not any(it.rounds and it.anchor == who.handle for it in borne)

    def _skip_idle_turns(self, group: Group, end: int) -> None:
        """Go straight to its last turn before `end`, or before the next scheduled command."""
        idle = max(0, self._turns_before(group, min(end, schedule.next_time(self._scene) or end)) - 1)
        minute = group[0]["next_turn"] + idle * self._clock.length_of(group)
        for who in group:
            who.mark(next_turn=minute, turns=who["turns"] + idle)

    def _move_to(self, minute: int) -> None:
        """Only `_record_time` makes an event of it, so that turns that go untold leave nothing in the save."""
        scene = self._scene
        if minute == now(scene):
            return
        for _day in range(minute // DAY_IN_MINUTES - now(scene) // DAY_IN_MINUTES):
            effects.round_ends(scene)
            effects.round_begins(scene)
        scene.queue = scene.queue._replace(clock=minute)
        effects.clock_moves(scene)

    def _record_time(self) -> None:
        scene = self._scene
        scene.record(ClockMoved(now(scene)))
        if (day := now(scene) // DAY_IN_MINUTES + 1) != scene.queue.round:
            scene.record(RoundBegun(day))

    def _begin_turn(self, group: Group) -> bool:
        """True if it gave anything back."""
        self._turns_left -= 1
        self._move_to(group[0]["next_turn"])
        gave = False
        for who in group:
            if who["turns"] and is_present(who):
                effects.turn_ends(who)
            if is_present(who):
                effects.turn_begins(who)
            regained = self._clock.refill(who) if who.up and is_present(who) and not who.hazard else {}
            self._regained[who.handle] = summed(self._regained.get(who.handle, {}), regained)
            gave = gave or any(regained.values())
        minute = now(self._scene) + self._clock.length_of(group)
        for who in group:
            who.mark(turns=who["turns"] + 1, next_turn=minute)
        return gave

    def _tell_turn(self, group: Group) -> bool:
        """False if the turn is skipped."""
        scene, present = self._scene, [who for who in group if is_present(who)]
        leader = next((who for who in present if who.up and not effects.loses_turn(who)), None)
        if leader:
            self._record_time()
            scene.record(Turned(leader.handle, "begun"))
        for who in present:
            if not scene.queue.is_open(who.handle):
                scene.record(Turned(who.handle, "aside" if leader else "skipped"))
            if who.up and (lost_to := effects.loses_turn(who)):
                scene.log.announce("{who} loses the turn to {effect}", who=who, effect=Term(lost_to.name))
                self._clock.forfeit(who)
            self._tell_regained(who)
        return leader is not None

    def _tell_regained(self, who: Fighter) -> None:
        log, rule = self._scene.log, self._clock.refill_rule
        regained = {pool: n for pool, n in self._regained.pop(who.handle, {}).items() if n}
        if regained and who.mob:
            log.tell("{who}", who=who)
        for pool, amount in regained.items():
            if amount > 0:
                log.conclude("{pool} +{n}", rule, who=who, pool=Term(pool), n=amount)
            else:
                log.conclude("{pool} -{n}", rule, who=who, pool=Term(pool), n=-amount)

"""Turns by a clock. Each combatant's turn comes round at its own pace, and anyone may act at any time."""

import heapq
from abc import abstractmethod
from collections import Counter, defaultdict
from collections.abc import Sequence

from attrs import evolve as replace

from gmconsole.dice import Parts
from gmconsole.engine import effects
from gmconsole.engine.fighter import Fighter
from gmconsole.engine.scene import Scene
from gmconsole.engine.schema.value_types import Duration
from gmconsole.engine.turns.base import Turns, anyone_up, require_running
from gmconsole.engine.views import hours
from gmconsole.i18n import Refusal, Term, _, plural
from gmconsole.model.events import ClockMoved, Left, Ordered, RoundBegun, Turned
from gmconsole.model.limits import DAY_IN_MINUTES, YEAR_IN_MINUTES
from gmconsole.model.state import Value

_MOST_TOLD_TURNS = 24
"""If more than these fall due in one wait, the log has only each one's last."""
_MOST_TURNS = 10_000
_MOST_TURNS_BY_COMBATANTS = 1_000_000
_MOST_EVENTS, _MOST_EVENTS_EACH = 600, 12


class _Moment(Duration):
    """A reading of the clock: the time since the fight began."""

    hint = "11h30"

    def show(self, value: Value, scene: Scene) -> str:
        return hours(int(str(value)))


def now(scene: Scene) -> int:
    return scene.queue.clock or 0


class Clock(Turns):
    """A game gives `length`, and overrides what it needs of the methods down to `forfeit`.

    Each fighter has the marks `next_turn`, a minute of the clock, and `turns`, how many it has had.
    """

    initiative_kind = _Moment(100 * YEAR_IN_MINUTES)
    has_clock = True
    refill_rule = 0

    @abstractmethod
    def length(self, who: Fighter) -> int:
        """Minutes from the beginning of one turn to that of the next, at least 1."""

    def rank(self, who: Fighter) -> int:
        """Of turns that begin together the higher goes first. The order of joining settles the rest."""
        return 0

    def refill(self, who: Fighter) -> Parts:
        """Give what a turn brings, and say how much of each pool came back, for the log."""
        return {}

    def forfeit(self, who: Fighter) -> None:
        """Take back the actions of a turn that is lost to an effect."""

    def open(self, scene: Scene) -> None:
        for who in scene.everyone:
            who.mark(turns=0)
        scene.record(ClockMoved(0))
        self.pass_on(scene)

    def pass_on(self, scene: Scene) -> None:
        _Passage(self, scene).to_next_turn()
        self.sort(scene)

    def wait(self, scene: Scene, minutes: int) -> None:
        """Move the clock on, beginning every turn that falls due."""
        require_running(scene)
        _Passage(self, scene).until(now(scene) + minutes)
        self.sort(scene)

    def end(self, scene: Scene) -> None:
        super().end(scene)
        for who in scene.everyone:
            who.mark(next_turn=0)

    def sort(self, scene: Scene) -> None:
        """The one whose turn began last, then the rest by their next turn."""
        if not scene.running:
            return
        acting = scene.queue.turn
        ranked = sorted(scene.everyone, key=lambda who: (who.handle != acting, *self.place(who)))
        if (order := tuple(who.handle for who in ranked)) != scene.queue.order:
            scene.record(Ordered(order))

    def place(self, who: Fighter) -> tuple[int, int]:
        return who["next_turn"], -self.rank(who)

    def give(self, who: Fighter) -> None:
        raise Refusal(_("Turns go by the clock, and anyone with actions left may act: name them with by=."))

    def delay(self, scene: Scene) -> None:
        raise Refusal(_("Turns go by the clock, so actions can simply be kept: go on with next or wait."))

    def set_initiative(self, who: Fighter, total: int) -> None:
        self._schedule(who, total)
        self.sort(who.scene)

    def admit(self, scene: Scene, newcomers: Sequence[Fighter], total: int | None) -> None:
        if scene.queue.clock is None:
            scene.record(ClockMoved(0))
        at_once = now(scene) if scene.running else 0
        for who in newcomers:
            self._schedule(who, at_once if total is None else total)
        self.sort(scene)

    def dismiss(self, who: Fighter) -> None:
        scene = who.scene
        was_acting = scene.queue.turn == who.handle
        if scene.queue.is_open(who.handle):
            effects.turn_ends(who)
        scene.record(Left(who.handle))
        if was_acting:
            self.pass_on(scene)

    def check_may_act(self, who: Fighter) -> None:
        """Nothing is out of turn: only actions can run out."""

    def counts_actions(self, who: Fighter) -> bool:
        return True

    def _schedule(self, who: Fighter, minute: int) -> None:
        if who.scene.running and minute < now(who.scene):
            raise Refusal(
                _(
                    "The clock already stands at {now}: give that time or a later one.",
                    now=hours(now(who.scene)),
                )
            )
        who.mark(next_turn=minute)


class _Passage:
    """One stretch of time, and the turns that begin in it."""

    def __init__(self, clock: Clock, scene: Scene) -> None:
        self._clock = clock
        self._scene = scene
        self._everyone = scene.everyone
        self._due = [(*clock.place(who), joined) for joined, who in enumerate(self._everyone)]
        heapq.heapify(self._due)
        self._regained: defaultdict[str, Counter[str]] = defaultdict(Counter)
        self._turns_left = min(_MOST_TURNS, _MOST_TURNS_BY_COMBATANTS // max(1, len(self._everyone)))
        self._most_events = len(scene.events) + _MOST_EVENTS + _MOST_EVENTS_EACH * len(self._everyone)

    def to_next_turn(self) -> None:
        while anyone_up(self._scene):
            if self._is_overlong():
                raise Refusal(_("Everyone who is up is losing every turn: clear one of those effects first."))
            who = self._first()
            self._begin_turn(who)
            taken = self._tell_turn(who)
            self._requeue(who)
            if taken:
                return
        self._record_time()

    def until(self, end: int) -> None:
        falling_due = sum(self._turns_before(who, end) for who in self._everyone if who.up)
        in_brief = falling_due > _MOST_TOLD_TURNS
        if in_brief:
            message = plural(
                "{n} turn goes by; each one's last is shown", "{n} turns go by; each one's last is shown"
            )
            self._scene.log.explain(message, n=falling_due)
        while self._due and self._due[0][0] <= end:
            if self._is_overlong():
                raise Refusal(_("Too much would happen in one wait: wait for a shorter time, several times."))
            who = self._first()
            regained = self._begin_turn(who)
            if (who.up and not in_brief) or who["next_turn"] > end:
                self._tell_turn(who)
            elif not regained and self._is_left_alone(who):
                self._skip_to_last_turn(who, end)
            self._requeue(who)
        self._move_to(end)
        self._record_time()

    def _first(self) -> Fighter:
        return self._everyone[self._due[0][-1]]

    def _requeue(self, who: Fighter) -> None:
        heapq.heapreplace(self._due, (*self._clock.place(who), self._due[0][-1]))

    def _is_overlong(self) -> bool:
        return self._turns_left <= 0 or len(self._scene.events) > self._most_events

    def _turns_before(self, who: Fighter, end: int) -> int:
        return max(0, (end - who["next_turn"]) // self._clock.length(who) + 1)

    def _is_left_alone(self, who: Fighter) -> bool:
        """Whether no effect could make one of its turns differ from the last."""
        if any(it.bleed or it.rounds or it.expires is not None for it in who.effects):
            return False
        return not any(
            it.rounds and it.anchor == who.handle for other in self._everyone for it in other.effects
        )

    def _skip_to_last_turn(self, who: Fighter, end: int) -> None:
        idle = self._turns_before(who, end) - 1
        who.mark(next_turn=who["next_turn"] + idle * self._clock.length(who), turns=who["turns"] + idle)

    def _move_to(self, minute: int) -> None:
        """Only `_record_time` makes an event of it, so that turns that go untold leave nothing in the save."""
        scene = self._scene
        if minute == now(scene):
            return
        for _day in range(minute // DAY_IN_MINUTES - now(scene) // DAY_IN_MINUTES):
            effects.round_ends(scene)
            effects.round_begins(scene)
        scene.queue = replace(scene.queue, clock=minute)
        effects.clock_moves(scene)

    def _record_time(self) -> None:
        scene = self._scene
        scene.record(ClockMoved(now(scene)))
        if (day := now(scene) // DAY_IN_MINUTES + 1) != scene.queue.round:
            scene.record(RoundBegun(day))

    def _begin_turn(self, who: Fighter) -> bool:
        """True if it gave anything back."""
        self._turns_left -= 1
        self._move_to(who["next_turn"])
        if who["turns"]:
            effects.turn_ends(who)
        effects.turn_begins(who)
        regained = self._clock.refill(who) if who.up else {}
        self._regained[who.handle].update(regained)
        who.mark(turns=who["turns"] + 1, next_turn=who["next_turn"] + self._clock.length(who))
        return any(regained.values())

    def _tell_turn(self, who: Fighter) -> bool:
        """False if the turn is skipped."""
        scene, lost_to = self._scene, effects.loses_turn(who)
        taken = who.up and not lost_to
        if taken:
            self._record_time()
            scene.record(Turned(who.handle, "begun"))
        elif not scene.queue.is_open(who.handle):
            scene.record(Turned(who.handle, "skipped"))
        if who.up and lost_to:
            scene.log.announce("{who} loses the turn to {effect}", who=who, effect=Term(lost_to.name))
            self._clock.forfeit(who)
        for pool, amount in self._regained.pop(who.handle, Counter[str]()).items():
            if amount > 0:
                scene.log.conclude("{pool} +{n}", self._clock.refill_rule, who=who, pool=Term(pool), n=amount)
            elif amount:
                scene.log.conclude(
                    "{pool} -{n}", self._clock.refill_rule, who=who, pool=Term(pool), n=-amount
                )
        return taken

"""Turns by a clock. Each combatant's turn comes round at its own pace, and anyone may act at any time."""

from abc import abstractmethod
from collections.abc import Sequence

from gmconsole.dice import Parts
from gmconsole.engine import effects, mobs, schedule
from gmconsole.engine.fighter import Fighter
from gmconsole.engine.scene import Scene
from gmconsole.engine.schema.duration import Duration
from gmconsole.engine.turns.base import (
    Turns,
    check_not_between_turns,
    is_present,
    require_running,
    with_hazards,
)
from gmconsole.engine.turns.line import Group
from gmconsole.engine.turns.passage import Passage
from gmconsole.engine.turns.passage import now as now
from gmconsole.engine.views import hours
from gmconsole.i18n import Refusal, _
from gmconsole.model.events import ClockMoved, Left, Ordered, Turned
from gmconsole.model.limits import YEAR_IN_MINUTES
from gmconsole.model.state import Value


class _Moment(Duration):
    """A reading of the clock: the time since the fight began."""

    hint = "11h30"

    def show(self, value: Value, scene: Scene) -> str:
        return hours(int(str(value)))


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
        for who in with_hazards(scene):
            who.mark(turns=0)
        scene.record(ClockMoved(0))
        self.pass_on(scene)

    def pass_on(self, scene: Scene) -> None:
        with schedule.between_turns(scene):
            Passage(self, scene).to_next_turn()
        self.sort(scene)

    def wait(self, scene: Scene, minutes: int) -> None:
        """Move the clock on, beginning every turn that falls due."""
        require_running(scene)
        check_not_between_turns(scene)
        with schedule.between_turns(scene):
            Passage(self, scene).until(now(scene) + minutes)
        self.sort(scene)

    def end(self, scene: Scene) -> None:
        super().end(scene)
        for who in with_hazards(scene):
            who.mark(next_turn=0)

    def sort(self, scene: Scene) -> None:
        """Show whoever has the marker on top, and the others in the order in which they fall due."""
        if not scene.running or scene.quiet:  # The order is only for show, and a quiet scene is not shown.
            return
        acting = scene.queue.turn
        ranked = sorted(
            mobs.grouped(with_hazards(scene)),
            key=lambda group: (all(who.handle != acting for who in group), *self.place_of(group)),
        )
        if (order := tuple(who.handle for group in ranked for who in group)) != scene.queue.order:
            scene.record(Ordered(order))

    def place(self, who: Fighter) -> tuple[int, int]:
        return who["next_turn"], -self.rank(who)

    def place_of(self, group: Group) -> tuple[int, int, int]:
        """Where a mob, or one combatant, stands in line. A hazard loses ties."""
        who = mobs.leader(group)
        minute, rank = self.place(who)
        return minute, who.hazard, 0 if who.hazard else rank

    def length_of(self, group: Group) -> int:
        """A mob keeps the pace of its first member who is up, and a hazard has its own."""
        who = mobs.leader(group)
        return who["every"] if who.hazard else self.length(who)

    def reorder(self, who: Fighter, other: Fighter, after: bool) -> None:
        raise Refusal(_("Turns go by the clock: give the time of the next one with init."))

    def move_marker(self, old: Fighter, new: Fighter) -> None:
        old.scene.record(Turned(new.handle, "resumed"))

    def give(self, who: Fighter) -> None:
        raise Refusal(_("Turns go by the clock, and anyone with actions left may act: name them with by=."))

    def delay(self, scene: Scene) -> None:
        raise Refusal(_("Turns go by the clock, so actions can simply be kept: go on with next or wait."))

    def set_initiative(self, who: Fighter, total: int) -> None:
        for member in mobs.members(who):
            self._schedule(member, total)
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
        rest = [other for other in mobs.acting(scene) if other is not who] if was_acting else []
        if scene.queue.is_open(who.handle) and not scene.between_turns:
            with schedule.between_turns(scene):
                effects.turn_ends(who)
        if is_present(who):
            scene.record(Left(who.handle))
        if rest := [other for other in rest if is_present(other)]:
            self.move_marker(who, rest[0])
        elif was_acting and not scene.between_turns:
            self.pass_on(scene)

    def check_may_act(self, who: Fighter) -> None:
        """Nothing is out of turn: only actions can run out."""

    def counts_actions(self, who: Fighter) -> bool:
        return not who.hazard

    def _schedule(self, who: Fighter, minute: int) -> None:
        if who.scene.running and minute < now(who.scene):
            raise Refusal(
                _(
                    "The clock already stands at {now}: give that time or a later one.",
                    now=hours(now(who.scene)),
                )
            )
        who.mark(next_turn=minute)

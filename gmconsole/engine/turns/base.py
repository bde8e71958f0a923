"""What any way of taking turns must answer. `Rounds` is the usual one."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from types import MappingProxyType

from gmconsole.engine import effects, mobs, schedule
from gmconsole.engine.fighter import Fighter
from gmconsole.engine.scene import Scene
from gmconsole.engine.schema.fields import Option
from gmconsole.engine.schema.value_types import Kind, Number
from gmconsole.i18n import Refusal, _
from gmconsole.model.events import PhaseBegun


class Turns(ABC):
    initiative_kind: Kind = Number(-9999, 9999)
    """What `init WHO …` and `init=` take."""
    has_clock = False
    by_side = False
    """Initiative is rolled by sides, under the names `side:SIDE`, and not by each combatant."""
    has_totals = True
    """Initiative is a number, as it is not where the players choose who goes next."""
    marks: tuple[str, ...] = ("preset", "next_turn", "turns", "place", "every", "turn_counted")
    """The marks that it keeps on combatants."""
    newcomer_flags: Mapping[str, str] = MappingProxyType({})
    """More flags for `add`, each with its summary. A flag sets the newcomer's mark of the same name."""
    rolls: tuple[str, ...] = ()
    """The names of the game's own rolls as a turn begins or ends, so that real dice can be typed for them."""

    @property
    def options(self) -> tuple[Option, ...]:
        """The house rules that it offers."""
        return ()

    def takes_turn(self, who: Fighter) -> bool:
        """Whether the turn stops at `who`, or skips it."""
        return who.up

    def start(self, scene: Scene) -> None:
        if scene.running:
            raise Refusal(_("The fight has already started: go on with next, or stop with end."))
        if not any(who.up for who in scene.everyone):
            raise Refusal(_("Nobody is up to fight: add someone first."))
        effects.fight_starts(scene)
        scene.record(PhaseBegun("running"))
        scene.log.announce("The fight starts")
        scene.rules.started(scene)
        self.open(scene)

    def next(self, scene: Scene) -> None:
        check_may_pass(scene)
        self.pass_on(scene)

    def end(self, scene: Scene) -> None:
        require_running(scene)
        scene.record(PhaseBegun("over"))
        scene.log.announce("The fight is over")
        while scene.state.scheduled:
            schedule.cancel(scene, 0)
        scene.rules.ended(scene)

    @abstractmethod
    def open(self, scene: Scene) -> None:
        """Set the order and begin the first turn."""

    @abstractmethod
    def pass_on(self, scene: Scene) -> None:
        """End the turn under way and begin the next."""

    @abstractmethod
    def give(self, who: Fighter) -> None:
        """`turn WHO`."""

    @abstractmethod
    def delay(self, scene: Scene) -> None: ...

    @abstractmethod
    def set_initiative(self, who: Fighter, total: int) -> None: ...

    @abstractmethod
    def admit(self, scene: Scene, newcomers: Sequence[Fighter], total: int | None) -> None:
        """Find a place for those who have just joined, in any phase. `total` is their `init=`."""

    @abstractmethod
    def dismiss(self, who: Fighter) -> None:
        """Record that `who` has `Left`, and pass the turn on if it was theirs."""

    @abstractmethod
    def check_may_act(self, who: Fighter) -> None:
        """In a running fight, forbid an action out of turn."""

    @abstractmethod
    def counts_actions(self, who: Fighter) -> bool:
        """Whether what `who` does now costs actions: not outside a running fight, nor when forced out of turn."""

    def change_side(self, who: Fighter) -> None:
        """`who` has gone over to another side, and so leaves a mob that stays behind."""
        if who.side != who.before.side:
            who.mob = ""

    def reorder(self, who: Fighter, other: Fighter, after: bool) -> None:
        """`order WHO before|after OTHER`."""
        raise Refusal(_("The order cannot be changed by hand in this game: use init."))

    def after_command(self, scene: Scene) -> None:
        """Catch up with what a command has done. It also runs the schedule for a way of turns that does not."""
        schedule.run_due(scene)
        if scene.queue.turn and scene[scene.queue.turn].mob:
            acting = mobs.acting(scene)
            if acting and acting[0].handle != scene.queue.turn:
                self.move_marker(scene[scene.queue.turn], acting[0])

    def move_marker(self, old: Fighter, new: Fighter) -> None:
        """Within a mob's turn, `new` is now the first member who is up."""

    @contextmanager
    def turn_aside(self, who: Fighter) -> Iterator[None]:
        """Let a member of a group act while the marker stays where it is."""
        yield


def require_running(scene: Scene) -> None:
    if not scene.running:
        raise Refusal(_("No fight is running: begin one with start."))


def check_not_between_turns(scene: Scene) -> None:
    if scene.between_turns:
        raise Refusal(_("A scheduled command cannot pass the turn or the time: schedule a remind instead."))


def check_may_pass(scene: Scene) -> None:
    require_running(scene)
    check_not_between_turns(scene)
    if not anyone_up(scene):
        raise Refusal(_("Nobody is up: heal or add someone, or stop with end."))


def anyone_up(scene: Scene) -> bool:
    """Whether any combatant still takes turns. A hazard does not keep a fight going."""
    takes_turn = scene.rules.turns.takes_turn
    for handle in scene.queue.order:
        who = scene[handle]
        if takes_turn(who) and not who.hazard:
            return True
    return False


def is_present(who: Fighter) -> bool:
    """False once `who` has left, as a summons may in the middle of a command."""
    return who.handle in who.scene.state.combatants


def with_hazards(scene: Scene) -> list[Fighter]:
    """Everyone who has a turn, in the order of joining."""
    everyone, combatants = scene.everyone, scene.state.combatants
    return everyone if len(everyone) == len(combatants) else [scene[handle] for handle in combatants]


def check_able(who: Fighter) -> None:
    """The down, the dead and those who are out cannot act."""
    if who.status == "dead":
        who.scene.forbid("{who} is dead and cannot act.", who=who)
    elif who.status == "down":
        who.scene.forbid("{who} is down and cannot act.", who=who)
    elif who.out:
        who.scene.forbid("{who} is out of the fight until brought back.", who=who)

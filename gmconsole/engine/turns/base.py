"""What any way of taking turns must answer. `Rounds` is the usual one."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from gmconsole.engine import effects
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
    marks: tuple[str, ...] = ("preset", "next_turn", "turns")
    """The marks that it keeps on combatants."""
    options: tuple[Option, ...] = ()
    by_side = False
    """Initiative is rolled by sides, under the names `side:SIDE`, and not by each combatant."""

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
        require_running(scene)
        if not anyone_up(scene):
            raise Refusal(_("Nobody is up: heal or add someone, or stop with end."))
        self.pass_on(scene)

    def end(self, scene: Scene) -> None:
        require_running(scene)
        scene.record(PhaseBegun("over"))
        scene.log.announce("The fight is over")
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

    def after_command(self, scene: Scene) -> None:  # noqa: B027
        """A command has run, and every status is settled."""

    def change_side(self, who: Fighter) -> None:  # noqa: B027
        """`who` has gone over to another side."""

    @contextmanager
    def turn_aside(self, who: Fighter) -> Iterator[None]:
        """Let a member of a group act while the marker stays where it is."""
        yield


def require_running(scene: Scene) -> None:
    if not scene.running:
        raise Refusal(_("No fight is running: begin one with start."))


def anyone_up(scene: Scene) -> bool:
    return any(scene[handle].up for handle in scene.queue.order)


def check_able(who: Fighter) -> None:
    """The down, the dead and those who are out cannot act."""
    if who.status == "dead":
        who.scene.forbid("{who} is dead and cannot act.", who=who)
    elif who.status == "down":
        who.scene.forbid("{who} is down and cannot act.", who=who)
    elif who.out:
        who.scene.forbid("{who} is out of the fight until brought back.", who=who)

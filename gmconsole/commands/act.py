"""A command being carried out on a scene: what a verb's function is given."""

from collections.abc import Callable, Iterable, Sequence
from typing import Protocol

from gmconsole.commands.verb import Command
from gmconsole.dice import Roll
from gmconsole.engine import effects
from gmconsole.engine.ability_use import follow_hits
from gmconsole.engine.fighter import Fighter
from gmconsole.engine.narrator import Rules
from gmconsole.engine.scene import Scene
from gmconsole.engine.schema.tables import Readable, Row
from gmconsole.engine.turns.base import check_able
from gmconsole.i18n import Refusal, _
from gmconsole.model.state import Value
from gmconsole.model.step import Entry


class EntrySource(Protocol):
    """What lies outside the fight, as plain data. As it stands, it is empty."""

    def names(self) -> Iterable[str]:
        return ()

    def find(self, name: str) -> Sequence[Entry]:
        """The library's entry of exactly that name, or the members of its party of that name."""
        return ()

    def fights(self) -> Iterable[str]:
        """What `party` takes for each saved fight, the last played first."""
        return ()

    def party(self, file: str) -> Sequence[Entry]:
        return ()

    def is_torn(self, file: str) -> bool:
        """Whether that fight's last step is unfinished, and so left out."""
        return False


class EmptyEntrySource(EntrySource):
    pass


class Act(Readable):
    """`act["mod"]` reads a number of the command, `act.word("with")` a word, and `"dodge" in act` a flag or key."""

    __slots__ = ("_kept", "brought", "command", "entry_source", "log", "scene")

    def __init__(
        self,
        scene: Scene,
        command: Command,
        entry_source: EntrySource | None = None,
        kept: Sequence[Entry] | None = None,
    ) -> None:
        self.scene = scene
        self.log = scene.log
        self.command = command
        self.entry_source = entry_source or EmptyEntrySource()
        self.brought: Sequence[Entry] = ()
        self._kept = kept

    def run(self) -> None:
        scene, verb = self.scene, self.command.verb
        scene.forced = "force" in self.command.flags
        verb.carry_out(self)
        if scene.landed and "hit" in verb.rolls:
            follow_hits(scene)
        scene.landed.clear()
        # Whoever is removed or sent out is gone too, which only a GM's command can bring about.
        if scene.bearers and (scene.fallen or not scene.quiet):
            effects.release(scene)

    def __contains__(self, key: str) -> bool:
        return key in self.command.flags or key in self.command.values

    def value(self, key: str) -> Value:
        return self.command.values.get(key, "")

    def who(self, key: str = "who") -> Fighter:
        return self.scene[self.word(key)]

    def several(self, key: str = "who") -> list[Fighter]:
        return [self.scene[handle] for handle in self.words(key) or filter(None, [self.word(key)])]

    def row(self, key: str, table: str) -> Row | None:
        return self.scene.tables.row(table, self.word(key)) if self.word(key) else None

    def one_of(self, *flags: str) -> str:
        """Which of these flags was given, if any. They rule each other out."""
        given = [flag for flag in flags if flag in self.command.flags]
        if len(given) > 1:
            raise Refusal(_("{one} and {other} rule each other out: keep one.", one=given[0], other=given[1]))
        return given[0] if given else ""

    def named_actor(self) -> Fighter:
        """The one named by `by=`, or else the one whose turn it is. Nothing is checked."""
        if "by" in self:
            return self.several("by")[0]
        if handle := self.scene.resolver.actor():
            return self.scene[handle]
        if self.scene.running:
            raise Refusal(_("Nobody is acting: go on with next."))
        raise Refusal(_("No fight is running: say who acts with by=, or begin with start."))

    def actor(self, *, any_time: bool = False) -> Fighter:
        """The one who acts, who must be up and, unless it may be done at `any_time`, have the turn."""
        who = self.named_actor()
        check_able(who)
        if self.scene.running and not any_time:
            self.scene.rules.turns.check_may_act(who)
        return who

    def target(self, key: str = "target") -> Fighter:
        return check_alive(self.who(key))

    def opponent(self, attacker: Fighter) -> Fighter:
        """The target, who must be someone else."""
        if self.who("target") is attacker:
            raise Refusal(_("{who} is the one attacking: name another target.", who=attacker))
        return self.target()

    def patients(self) -> list[Fighter]:
        """Those named under `who`, none of whom may be dead."""
        for who in self.several():
            if who.status == "dead":
                raise Refusal(_("{who} is dead and cannot be healed: bring them back with set.", who=who))
        return self.several()

    def report(self, roll: Roll, success: bool | None, rule: Rules = 0) -> None:
        """The result of a check. `success` is None where there was nothing to beat."""
        if attempt := self.scene.attempt:
            attempt.roll, attempt.success = roll, success
            return
        self.scene.result = (roll.total, success)
        if success:
            self.log.conclude("success", rule)
        elif success is not None:
            self.log.conclude("failure", rule)

    def bring(self, fetch: Callable[[], Sequence[Entry]]) -> Sequence[Entry]:
        """Entries from outside the fight. A step that is decided again gets those that it had."""
        self.brought = fetch() if self._kept is None else self._kept
        return self.brought


def check_alive(who: Fighter) -> Fighter:
    if who.status == "dead":
        who.scene.forbid("{who} is dead and cannot be a target.", who=who)
    return who


def counts_actions(who: Fighter) -> bool:
    """Whether what `who` does now costs actions: not outside a running fight, nor when forced out of turn."""
    return who.scene.running and who.scene.rules.turns.counts_actions(who)

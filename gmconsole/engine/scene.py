"""The fight while a command is being decided.

Rules change a scene freely. `finish` turns what they did into events, and only those reach the state,
so a refusal at any point leaves nothing behind.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING, NamedTuple, TypeVar

from attrs import evolve as replace

from gmconsole.dice import Call, Parts, Roll, Seeded, Source, pool_of
from gmconsole.engine.changes import changes_of, was_touched
from gmconsole.engine.checks import Attempt
from gmconsole.engine.fight_tables import FightTables
from gmconsole.engine.fighter import Fighter
from gmconsole.engine.name_resolver import NameResolver
from gmconsole.engine.narrator import Message, Narrator, Rules, cite
from gmconsole.i18n import Plural, Refusal, _, ngettext
from gmconsole.model import events as ev
from gmconsole.model.evolve import ON_QUEUE, evolve
from gmconsole.model.state import Combatant, State, Value

if TYPE_CHECKING:
    from gmconsole.engine.ruleset import RuleSet
    from gmconsole.engine.turns.line import Line

T = TypeVar("T")
_ON_THE_STATE = (ev.Joined, ev.Left, ev.FightChanged, ev.CommandScheduled, ev.CommandUnscheduled)


class Result(NamedTuple):
    """One of several checks or rolls that a command made."""

    name: str
    total: int
    success: bool | None


class Scene:
    def __init__(
        self,
        rules: "RuleSet",
        state: State,
        dice: Source | None = None,
        *,
        quiet: bool = False,
        pinned: Mapping[str, str] | None = None,
        tables: FightTables | None = None,
    ) -> None:
        """A `quiet` scene keeps no log, for odds and simulation."""
        self.rules = rules
        self.state = state
        """Up to date on who is in the fight, its options and its marks. For the rest see `queue` and the fighters."""
        self.queue = state.queue
        self.dice: Source = dice or Seeded("")
        self.quiet = quiet
        self.events: list[ev.Event] = []
        self.log = Narrator(self.events, quiet)
        self.tables = tables or FightTables(rules.book, state.rows)
        self.resolver = NameResolver(self, pinned)
        self.rolls: dict[str, Roll] = {}
        self.opposed: dict[str, Call] = {}
        """What each roll was to be met with, for the live line."""
        self.result: tuple[int, bool | None] | None = None
        """The total and the success of a check or a plain roll."""
        self.results: list[Result] = []
        self.run_command: Callable[[str, Mapping[str, str]], None] | None = None
        """Runs a scheduled line within this step, given the handles that its words stood for."""
        self.landed: list[tuple[Fighter, Fighter]] = []
        """The attacker and the target of each hit that abilities have yet to follow."""
        self.fallen: list[Fighter] = []
        """Those who have just dropped, and whose effects on others have yet to end."""
        self.between_turns = False
        """The schedule is running, or a clock is moving."""
        self.legacy = False
        """A step of release 1.0.0 is being decided again, and must be read as it was then."""
        self.bearers = {handle for handle, who in state.combatants.items() if who.effects}
        """All who may bear an effect, so that a turn need not look at the others."""
        self.anchors = {it.anchor for handle in self.bearers for it in state.combatants[handle].effects}
        """All whose turns may count an effect down."""
        self.attempt: Attempt | None = None
        """The check that a rule has called for, while the game rolls it."""
        self.forced = False
        self.blows = 0
        self.aside: Fighter | None = None
        """The member of a group who is taking a turn while the marker stays on another."""
        self.fighters: dict[str, Fighter] = {}
        """Those that have been looked at so far."""
        self.line: Line | None = None
        """Who is due next, in a game with a clock."""
        self._everyone: list[Fighter] = []
        self._everyone_of: Mapping[str, Combatant] = {}

    def __getitem__(self, handle: str) -> Fighter:
        """A fighter by `HANDLE` or `@HANDLE`."""
        if (fighter := self.fighters.get(handle)) is None:
            handle = handle.removeprefix("@")
            fighter = self.fighters.get(handle) or Fighter(self, self.state.combatants[handle])
            self.fighters[handle] = fighter
        return fighter

    @property
    def everyone(self) -> list[Fighter]:
        """In the order of joining, without the hazards."""
        if (combatants := self.state.combatants) is not self._everyone_of:
            self._everyone = [self[handle] for handle, who in combatants.items() if not who.hazard]
            self._everyone_of = combatants
        return self._everyone.copy()

    @property
    def running(self) -> bool:
        return self.queue.phase == "running"

    def option(self, key: str) -> str:
        return self.state.options.get(key) or self.rules.option_defaults[key]

    def number(self, row_id: str) -> int:
        """One of the rules' numbers, from the game's tables."""
        return self.rules.numbers[row_id]

    def mark(self, **marks: Value) -> None:
        """Keep the rules' notes on the whole fight, to be read from `state.marks`."""
        if changed := {key: value for key, value in marks.items() if self.state.marks.get(key, "") != value}:
            self.record(ev.FightChanged(marks=changed))

    def record(self, event: ev.Event) -> None:
        self.events.append(event)
        if on_queue := ON_QUEUE.get(type(event)):
            self.queue = on_queue(self.queue, event)
        elif type(event) in _ON_THE_STATE:
            self.state = evolve(replace(self.state, queue=self.queue), event)
            self.queue = self.state.queue

    def forbid(self, message: Message, /, rule: Rules = 0, **values: object) -> None:
        """Refuse over turn, actions, status, cooldown, sight or cost, unless the GM said `force`."""
        if self.forced:
            self.log.write(message, "forced", False, rule, values)
            return
        n = values.get("n")
        counted = isinstance(message, Plural) and isinstance(n, int)
        reason = ngettext(*message, n, **values) if counted else _(str(message), **values)  # type: ignore
        raise Forbidden(reason)

    def roll(
        self,
        call: Call,
        *,
        vs: Parts | None = None,
        under: bool = False,
        opposed_by: Call | None = None,
        opposing: bool = False,
        rule: Rules = 0,
    ) -> Roll:
        """Make a roll and log it. The rest only describes it: the number to reach or stay `under`, the roll
        that will answer it, or that it is itself the answer to the last one."""
        if self.attempt and call.name == "roll":
            call.name, call.label = self.attempt.name, self.attempt.label
            self.attempt.vs, self.attempt.under = vs or {}, under
        if call.name in self.rolls:
            call.name = self._unused(call)
        roll = self.rolls[call.name] = self.dice.roll(call)
        if not self.quiet:
            if opposed_by:
                self.opposed[call.name] = opposed_by
            self.events.append(_rolled(roll, vs or {}, under, opposing, cite(rule)))
        return roll

    def pick(self, name: str, label: str, choices: Sequence[T], rule: Rules = 0) -> T:
        """One of `choices` at random."""
        if len(choices) == 1:
            return choices[0]
        return choices[self.roll(Call(name, pool_of(1, len(choices)), label), rule=rule).total - 1]

    def next_blow(self, chained: bool = False) -> str:
        """Begin a blow, and give what follows the names of its rolls: nothing for the first, then "2", "3" …

        What a rule does from here on may rest on the fighters and on which blow this is, but not on earlier
        rolls: exact odds merge all the ways of getting here that left the fighters the same. A `chained` blow
        is a link in a chain of any length, so what follows it may rest on the fighters alone.
        """
        self.blows += 1
        return str(self.blows) if self.blows > 1 else ""

    def struck(
        self,
        who: Fighter,
        target: Fighter,
        landed: bool,
        verdict: str = "",
        rule: Rules = 0,
        *,
        unopposed: bool = False,
    ) -> None:
        """Say whether a blow or an offensive spell landed. The log, the summary and the odds all count on it.

        No roll decides an `unopposed` one, and no ability follows it.
        """
        rules = "" if self.quiet else cite(rule)
        self.events.append(ev.Struck(who.handle, target.handle, landed, verdict, rules, unopposed=unopposed))
        if landed and who.abilities and not unopposed:
            self.landed.append((who, target))

    @contextmanager
    def all_or_nothing(self) -> Iterator[None]:
        """Take back whatever was done inside, if it is refused."""
        kept = (self.state, self.queue, self.blows, dict(self.rolls))
        fighters = {handle: (who, who.snapshot()) for handle, who in self.fighters.items()}
        told = len(self.events)
        try:
            yield
        except Refusal:
            self.state, self.queue, self.blows, self.rolls = kept
            self.fighters = {
                handle: who for handle, who in self.fighters.items() if handle in self.state.combatants
            }
            self.landed.clear()
            for handle, who in self.fighters.items():
                who.restore(
                    fighters[handle][1] if handle in fighters else Fighter(self, who.before).snapshot()
                )
            del self.events[told:]
            raise

    def finish(self) -> tuple[ev.Event, ...]:
        """All the events of the command."""
        for who in self._present():
            if was_touched(who):
                who.settle()
        self.rules.turns.after_command(self)
        changes = [event for who in self._present() for event in changes_of(who)]
        return (*self.events, *self.tables.newly_used(), *changes)

    def _present(self) -> list[Fighter]:
        return [who for handle, who in self.fighters.items() if handle in self.state.combatants]

    def _unused(self, call: Call) -> str:
        stem = call.name + "#" if call.is_initiative else call.name.rstrip("0123456789")
        count = 2
        while f"{stem}{count}" in self.rolls:
            count += 1
        return f"{stem}{count}"


class Forbidden(Refusal):
    """A refusal that `force` would override."""


def _rolled(roll: Roll, vs: Parts, under: bool, opposing: bool, rule: str) -> ev.Rolled:
    call, throw = roll.call, roll.throw
    return ev.Rolled(
        call.name,
        call.label,
        str(call.dice),
        roll.total,
        call.who,
        throw.marked(),
        throw.typed,
        throw.lump,
        roll.finished,
        under,
        opposing,
        roll.anew,
        rule,
        mods={} if roll.finished else {label: amount for label, amount in call.mods.items() if amount},
        vs={label: amount for label, amount in vs.items() if amount} or dict(list(vs.items())[:1]),
        pool={label: count for label, count in (call.pool or {}).items() if count},
    )

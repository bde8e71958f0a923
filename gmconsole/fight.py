"""The one door to a fight. The screen, scripts and tests all come through it."""

import os
from collections.abc import Callable, Mapping, Sequence
from datetime import datetime
from itertools import takewhile
from pathlib import Path
from random import SystemRandom
from typing import Any, Self

from attrs import frozen

from gmconsole.commands import live
from gmconsole.commands.complete import Suggestion, complete
from gmconsole.commands.decide import Decision, decide
from gmconsole.commands.game import Game
from gmconsole.commands.parse import clean_line, parse
from gmconsole.commands.slots import Incomplete
from gmconsole.commands.verb import Command
from gmconsole.dice import Call, Seeded, Source, Typed, WithTyped, parse_typed
from gmconsole.display.log import Line, lines_of
from gmconsole.display.snapshot import snapshot
from gmconsole.display.state_display import Display
from gmconsole.display.step_log import log_of
from gmconsole.engine.scene import Forbidden, Scene
from gmconsole.i18n import Refusal, _, printable
from gmconsole.i18n.language import speak_of
from gmconsole.model.events import Rolled
from gmconsole.model.evolve import evolve_all
from gmconsole.model.history import History
from gmconsole.model.state import PARTY, State
from gmconsole.model.step import Step
from gmconsole.rules import registry
from gmconsole.rules.absent import AbsentGame
from gmconsole.storage.entry_source import FileEntrySource
from gmconsole.storage.house_rules import house_rows
from gmconsole.storage.saves import Header, Saved, Writer, read_save, validate_sheets

Lines = str | Sequence[str]
"""One command, or all those of a form."""
Answers = Mapping[str, str]
"""Results of real dice by the name of the roll, as typed after `hit=`. An empty one lets the console roll."""


@frozen
class Outcome:
    """What came of a command."""

    ok: bool
    error: str | None = None
    log: tuple[str, ...] = ()
    result: Mapping[str, Any] | None = None
    """`total` and `success`, of a check or a roll."""
    odds: Mapping[str, Any] | None = None


@frozen
class Preview:
    """What a command would do. `text` is the live line, or the refusal."""

    ok: bool
    text: str
    incomplete: bool = False
    """It is refused only because more must be typed."""
    state: State | None = None
    step: Step | None = None
    """Unlike `text`, this and `state` give the console's dice away."""


def load_game(rules: str) -> tuple[Game, tuple[str, ...]]:
    """A game with the GM's house tables, and a line on each of those that could not be used."""
    game = registry.load(rules)
    rows, problems = house_rows(game)
    return registry.with_rows(game, rows) if rows else game, tuple(problems)


class Fight:
    """
    >>> fight = Fight.new("ryf", seed=1)
    >>> fight.execute("add goblin x2").ok
    True
    >>> fight.snapshot()["order"]
    ['goblin 1', 'goblin 2']
    """

    def __init__(
        self, game: Game, saved: Saved, path: Path | None, writer: Writer | None, problems: Sequence[str] = ()
    ) -> None:
        self.game = game
        self.header = saved.header
        self.history = saved.history
        self.notices = (*saved.notices, *problems)
        """What the GM should be told on opening: a torn tail, a broken house table."""
        self.path = path
        self.entry_source = FileEntrySource(game)
        self._writer = writer
        self.speak()

    @classmethod
    def new(
        cls,
        rules: str,
        title: str = "",
        *,
        path: str | os.PathLike[str] | None = None,
        seed: int | None = None,
    ) -> Self:
        """Begin a fight. Without a `path` nothing is saved; a file that exists is refused."""
        game, problems = load_game(rules)
        seed = SystemRandom().getrandbits(48) if seed is None else seed
        header = Header(
            game.id, printable(title).strip(), seed, datetime.now().astimezone().isoformat("T", "seconds")
        )
        file = None if path is None else Path(path)
        saved = Saved(header, History(State(game.id, header.title)))
        return cls(game, saved, file, Writer.create(file, header) if file else None, problems)

    @classmethod
    def open(cls, path: str | os.PathLike[str], *, read_only: bool = False) -> Self:
        """Resume a saved fight. `read_only` takes no lock, never writes, and needs no rule set."""
        file = Path(path)
        writer, saved = (None, read_save(file)) if read_only else Writer.resume(file)
        return cls.from_saved(saved, file, writer)

    @classmethod
    def from_saved(cls, saved: Saved, file: Path, writer: Writer | None = None) -> Self:
        """A save that has been read already. Without a `writer` it is read-only."""
        try:
            game, problems = load_game(saved.header.rules)
            validate_sheets(game, saved.history)
        except Refusal as refusal:
            if writer:
                writer.close()
                raise Refusal(
                    _(
                        "{file} can be shown and replayed, but not played on. {reason}",
                        file=file,
                        reason=refusal,
                    )
                ) from None
            game, problems = AbsentGame(saved.header.rules, {}), (str(refusal),)
        return cls(game, saved, file, writer, problems)

    def close(self) -> None:
        if self._writer:
            self._writer.close()
            self._writer = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_error: object) -> None:
        self.close()

    def speak(self) -> None:
        """Use this fight's game's own terms in whatever is translated from now on."""
        speak_of(registry.folder_of(self.game) / "locale")

    @property
    def state(self) -> State:
        return self.history.state

    def at(self, step: int) -> State:
        """The fight as it stood after that step; 0 is before the first."""
        if not 0 <= step <= self.state.step:
            raise Refusal(_("There is no step {step}: give 0 to {last}.", step=step, last=self.state.step))
        return self.history.at(step)

    def snapshot(self, step: int | None = None) -> dict[str, Any]:
        """The state as `show --json` prints it."""
        plain = snapshot(self.state if step is None else self.at(step))
        return {**plain, "clock": plain.get("clock", 0)} if self.game.turns.has_clock else plain

    def display(self, state: State | None = None) -> Display:
        return Display(self.game, state or self.state)

    def log(self, step: Step, state: State | None = None) -> list[Line]:
        return log_of(step, self.history, state or self.state)

    def execute(self, line: Lines, rolls: Answers | None = None) -> Outcome:
        """Carry out a command, and save it. A refusal is an outcome too, and changes nothing."""
        try:
            lines, command = self._read(line)
            if command.verb.name == "odds":
                return self._odds(command)
            step, decision = self._plan(lines, command, rolls)
            if command.verb.question:
                return Outcome(True, log=tuple(it.text for it in lines_of(step.events, self.state)))
            self._take(step)
        except Refusal as refusal:
            return Outcome(False, _reason(refusal))
        result = decision and decision.scene.result
        return Outcome(
            True,
            log=tuple(it.text for it in self.log(step)),
            result={"total": result[0], "success": result[1]} if result else None,
        )

    def preview(self, line: Lines, rolls: Answers | None = None) -> Preview:
        try:
            lines, command = self._read(line)
            if command.verb.name == "odds":
                inner = self.preview(str(command.values["command"]))
                return Preview(inner.ok, inner.text, inner.incomplete)
            step, decision = self._plan(lines, command, rolls)
        except Refusal as refusal:
            return Preview(False, _reason(refusal), isinstance(refusal, Incomplete))
        if decision is None:
            return Preview(True, live.describe_return(step, self.history), step=step)
        after = evolve_all(self.state, step.events)
        return Preview(True, live.describe(decision, self.state, after), state=after, step=step)

    def needs(self, line: Lines, rolls: Answers, whose: str) -> list[Call]:
        """The next roll to ask real dice for, or all of initiative at once. `whose` is a value of option `dice`."""
        if whose == "console":
            return []
        try:
            lines, command = self._read(line)
            if command.verb.run is None:
                return []
            scene = self._decide(lines, rolls).scene
        except Refusal:
            return []

        def is_asked(call: Call) -> bool:
            if whose == "table":  # All but the rules' own picks, such as a bystander.
                return bool(call.who) or call.is_initiative or call.key in command.verb.rolls
            return (scene[call.who].side if call.who in scene.state.combatants else call.key) == PARTY

        calls = [
            roll.call for roll in scene.rolls.values() if roll.by_console and roll.call.name not in rolls
        ]
        asked = [call for call in calls if is_asked(call)]
        if asked and asked[0].is_initiative:
            return [
                call for call in asked if call.is_initiative and ("#" in call.name) == ("#" in asked[0].name)
            ]
        return asked[:1]

    def log_before(self, call: Call, line: Lines, rolls: Answers) -> list[Line]:
        """What has come of a command by the time that it needs this roll."""
        events = self._decide(self._read(line)[0], rolls).step.events
        before = takewhile(lambda event: not (isinstance(event, Rolled) and event.name == call.name), events)
        return lines_of(before, self.state)

    def complete(self, line: str) -> list[Suggestion]:
        return complete(self.game, Scene(self.game, self.state, quiet=True), self.entry_source, line)

    def _read(self, line: Lines) -> tuple[Sequence[str], Command]:
        lines = [line] if isinstance(line, str) else list(line) or [""]
        return lines, parse(self.game, lines[0], Scene(self.game, self.state, quiet=True))

    def _plan(
        self, lines: Sequence[str], command: Command, rolls: Answers | None
    ) -> tuple[Step, Decision | None]:
        verb, number, history = command.verb, self.state.step + 1, self.history
        if self.path and not self._writer and not verb.question:
            raise Refusal(_("{file} is open for reading only: open it again to play.", file=self.path))
        if verb.run or len(lines) > 1:
            decision = self._decide(lines, rolls)
            return decision.step, decision
        text = clean_line(lines[0])
        if verb.name == "amend":
            from gmconsole.commands.amend import amend

            target, instead = command.values["step"], str(command.values["command"])
            redone = amend(
                self.game,
                history,
                int(str(target)),
                instead,
                f"{self.header.seed}/{number}",
                self.entry_source,
            )
            return Step(number, text, "amend", redone=redone), None
        if verb.name == "undo":
            if history.to_undo is None:
                raise Refusal(_("There is nothing to undo."))
            return Step(number, text, "undo"), None
        if history.to_redo is None:
            raise Refusal(_("There is nothing to redo: it works only straight after undo."))
        return Step(number, text, "redo"), None

    def _decide(self, lines: Sequence[str], rolls: Answers | None) -> Decision:
        number = self.state.step + 1
        return decide(
            self.game, self.state, lines, number, self._dice(number, rolls or {}), self.entry_source
        )

    def _dice(self, number: int, rolls: Answers) -> Callable[[Mapping[str, Typed]], Source]:
        answers = {name: parse_typed(text) for name, text in rolls.items() if text.strip()}
        return lambda typed: WithTyped({**typed, **answers}, Seeded(f"{self.header.seed}/{number}"))

    def _take(self, step: Step) -> None:
        if self._writer:
            self._writer.append(step)
        self.history.add(step)

    def _odds(self, command: Command) -> Outcome:
        from gmconsole.analysis.odds import odds

        found = odds(self.game, self.state, str(command.values["command"]))
        return Outcome(True, log=tuple(found.lines()), odds=found.as_json())


def _reason(refusal: Refusal) -> str:
    if isinstance(refusal, Forbidden):
        return _("{reason} Add force to overrule.", reason=refusal)
    return str(refusal)

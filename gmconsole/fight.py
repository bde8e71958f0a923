"""The one door to a fight. The screen, scripts and tests all come through it."""

import os
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from datetime import datetime
from functools import cached_property, wraps
from itertools import takewhile
from pathlib import Path
from random import SystemRandom
from typing import TYPE_CHECKING, Any, Concatenate, ParamSpec, Self, TypeVar

from attrs import evolve as replace

from gmconsole.commands import live_line
from gmconsole.commands.amending.differences import amendment_outcome, differences
from gmconsole.commands.amending.past_tables import PastGames, house_rows_of
from gmconsole.commands.complete import complete
from gmconsole.commands.decide import Decision, decide
from gmconsole.commands.dice_prompts import calls_to_ask
from gmconsole.commands.game import Game
from gmconsole.commands.outcome import Outcome, Preview
from gmconsole.commands.parsing.parser import clean_line, parse
from gmconsole.commands.parsing.rephrasing import rephrasings
from gmconsole.commands.parsing.slots import Incomplete
from gmconsole.commands.suggestions import Suggestion
from gmconsole.commands.verb import Command
from gmconsole.dice import Call, Seeded, WithTyped, parse_typed
from gmconsole.display.log import Line, lines_of
from gmconsole.display.snapshot import snapshot
from gmconsole.display.spans import Span
from gmconsole.display.state_display import Display
from gmconsole.display.step_log import log_of
from gmconsole.engine.scene import Forbidden, Scene
from gmconsole.i18n import Refusal, _, printable
from gmconsole.i18n.language import set_default_terms
from gmconsole.model.events import Reminded, Rolled
from gmconsole.model.evolve import evolve_all
from gmconsole.model.history import History
from gmconsole.model.state import State
from gmconsole.model.step import HouseRows, Step
from gmconsole.rules import registry
from gmconsole.rules.absent import AbsentGame
from gmconsole.storage import game_files
from gmconsole.storage.entry_source import FileEntrySource
from gmconsole.storage.loading import load_game
from gmconsole.storage.saves import Header, Saved, Writer, read_save, validate_sheets

if TYPE_CHECKING:
    from gmconsole.commands.amending.amender import Amendment

P = ParamSpec("P")
T = TypeVar("T")

Lines = str | Sequence[str]
"""One command, or all those of a form."""
Answers = Mapping[str, str]
"""Results of real dice by the name of the roll, as typed after `hit=`. An empty one lets the console roll."""


def _in_its_terms(method: Callable[Concatenate["Fight", P], T]) -> Callable[Concatenate["Fight", P], T]:
    """Have a method of `Fight` translate with the catalogs of that fight's own game."""

    @wraps(method)
    def within(fight: "Fight", /, *args: P.args, **kwargs: P.kwargs) -> T:
        with fight.game.terms():
            return method(fight, *args, **kwargs)

    return within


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
        self.entry_source = FileEntrySource(game, path)
        self._writer = writer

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
            game, problems = load_game(saved.header.rules, saved.history)
            with game.terms():
                problems = (*problems, *validate_sheets(game, saved.history))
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

    def use_terms(self) -> None:
        """Make this game's terms the default for the whole program, as one that shows a single fight may."""
        set_default_terms(self.game.catalogs)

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
        return Display(self.game, state or self.state, self.game.terms)

    @_in_its_terms
    def log(self, step: Step, state: State | None = None) -> list[Line]:
        lines = log_of(step, self.history, state or self.state)
        if step.kind == "amend":
            text = amendment_outcome(self.history.at(step.number - 1), self.history.at(step.number))
            lines.append(Line([Span(text)], "head"))
        return lines

    @_in_its_terms
    def execute(self, line: Lines, rolls: Answers | None = None, *, bring_again: bool = False) -> Outcome:
        """Carry out a command, and save it. A refusal is an outcome too, and changes nothing.

        With `bring_again`, an amended `add` or `party` reads the library or the other fight afresh.
        """
        try:
            lines, command = self._read(line)
            if command.verb.name == "odds":
                return self._odds(command)
            self._check_writable(command)
            if command.verb.name == "reload" and self.game.source:
                self._reload()
            if command.verb.run or len(lines) > 1:
                return self._play(self._decide(lines, rolls))
            if command.verb.name != "amend":
                return Outcome(True, log=self._commit(self._undo_or_redo(lines[0], command)))
            step, amendment = self._amend(lines[0], command, bring_again=bring_again)
            changed = differences(amendment.before, amendment.after)
            return Outcome(True, log=self._commit(step), changed=tuple(changed))
        except Refusal as refusal:
            return Outcome(False, self._reason(refusal, line))

    @_in_its_terms
    def preview(
        self, line: Lines, rolls: Answers | None = None, *, cancelled: Callable[[], bool] = lambda: False
    ) -> Preview:
        """What a command would do. It may run in another thread, and an amendment stops once `cancelled`."""
        try:
            lines, command = self._read(line)
            if command.verb.name == "odds":
                return self._preview_odds(command)
            self._check_writable(command)
            if command.verb.run or len(lines) > 1:
                decision = self._decide(lines, rolls)
                after = evolve_all(decision.before, decision.step.events)
                return Preview(True, live_line.describe(decision, after), state=after, step=decision.step)
            if command.verb.name != "amend":
                step = self._undo_or_redo(lines[0], command)
                return Preview(True, live_line.describe_return(step, self.history), step=step)
            step, amendment = self._amend(lines[0], command, cancelled=cancelled)
            return Preview(True, amendment_outcome(amendment.before, amendment.after), step=step)
        except Refusal as refusal:
            return Preview(False, self._reason(refusal, line), isinstance(refusal, Incomplete))

    def is_slow(self, line: Lines) -> bool:
        """Whether the preview of a line may take long enough to belong in the background."""
        try:
            return self._read(line)[1].verb.name == "amend"
        except Refusal:
            return False

    @_in_its_terms
    def needs(self, line: Lines, rolls: Answers, whose: str) -> list[Call]:
        """The next rolls to ask real dice for, as one form. `whose` is a value of the option `dice`."""
        if whose == "console":
            return []
        try:
            lines, command = self._read(line)
            return calls_to_ask(self._decide(lines, rolls), rolls, whose) if command.verb.run else []
        except Refusal:
            return []

    @_in_its_terms
    def log_before(self, call: Call, line: Lines, rolls: Answers) -> list[Line]:
        """What has come of a command by the time that it needs this roll."""
        events = self._decide(self._read(line)[0], rolls).step.events
        before = takewhile(lambda event: not (isinstance(event, Rolled) and event.name == call.name), events)
        return lines_of(before, self.state)

    @_in_its_terms
    def complete(self, line: str) -> list[Suggestion]:
        """Ways to go on with a line. Where there are none and it cannot be read, what it probably stands for."""
        found = complete(self.game, Scene(self.game, self.state, quiet=True), self.entry_source, line)
        return [Suggestion(meant, meant)] if not found and (meant := self._rephrased(line)) else found

    def game_file_changed(self) -> bool:
        """Whether the game's file has been edited since it was read. The command `reload` reads it again."""
        return game_files.has_changed(self.game)

    def _reload(self) -> None:
        game_files.check_reload(self.game, self.history)
        self.game, _notices = load_game(self.game.id, self.history)
        self.entry_source = FileEntrySource(self.game, self.path)
        self.__dict__.pop("_house_rows", None)

    def _read(self, line: Lines) -> tuple[Sequence[str], Command]:
        lines = [line] if isinstance(line, str) else list(line) or [""]
        return lines, parse(self.game, lines[0], Scene(self.game, self.state, quiet=True))

    def _check_writable(self, command: Command) -> None:
        if self.path and not self._writer and not command.verb.question:
            raise Refusal(_("{file} is open for reading only: open it again to play.", file=self.path))

    def _decide(self, lines: Sequence[str], rolls: Answers | None) -> Decision:
        state = self.state
        console = Seeded(f"{self.header.seed}/{state.step + 1}")
        answers = {name: parse_typed(text) for name, text in (rolls or {}).items() if text.strip()}
        return decide(
            self.game,
            state,
            lines,
            state.step + 1,
            lambda typed: WithTyped({**typed, **answers}, console),
            self.entry_source,
        )

    def _play(self, decision: Decision) -> Outcome:
        step, scene = decision.step, decision.scene
        if decision.command.verb.question:
            return Outcome(True, log=tuple(it.text for it in lines_of(step.events, self.state)))
        if self._house_rows != self.history.house_rows_at(step.number):
            step = replace(step, house_rows=self._house_rows)
        return Outcome(
            True,
            log=self._commit(step),
            result={"total": scene.result[0], "success": scene.result[1]} if scene.result else None,
            results=tuple(result._asdict() for result in scene.results),
            reminders=tuple(event.text for event in step.events if isinstance(event, Reminded)),
        )

    @cached_property
    def _house_rows(self) -> HouseRows:
        return house_rows_of(self.game)

    def _undo_or_redo(self, line: str, command: Command) -> Step:
        if command.verb.name == "undo":
            if self.history.to_undo is None:
                raise Refusal(_("There is nothing to undo."))
            return Step(self.state.step + 1, clean_line(line), "undo")
        if self.history.to_redo is None:
            raise Refusal(_("There is nothing to redo: it works only straight after undo."))
        return Step(self.state.step + 1, clean_line(line), "redo")

    def _amend(
        self,
        line: str,
        command: Command,
        bring_again: bool = False,
        cancelled: Callable[[], bool] = lambda: False,
    ) -> tuple[Step, "Amendment"]:
        from gmconsole.commands.amending.amender import Amender

        number = self.state.step + 1
        games = PastGames(self.game, self.history, self._plain_game, registry.with_rows)
        amender = Amender(games, self.entry_source, f"{self.header.seed}/{number}", cancelled)
        target, instead = int(str(command.values["step"])), str(command.values["command"])
        amendment = amender.amend(self.history, target, instead, bring_again)
        return Step(number, clean_line(line), "amend", redone=amendment.redone), amendment

    def _plain_game(self, state: State) -> Game:
        """The game that was in force in a state, without house tables."""
        return game_files.as_saved(state.rules, state.game_file or self.game.source)

    def _commit(self, step: Step) -> tuple[str, ...]:
        """Save a step and put it in force. Gives its log."""
        if self._writer:
            self._writer.append(step)
        self.history.add(step)
        return tuple(line.text for line in self.log(step))

    def _preview_odds(self, command: Command) -> Preview:
        """The live line of the command that is asked about, without working out its odds."""
        line = str(command.values["command"])
        verb = self._read(line)[1].verb
        if verb.name != "odds" and (verb.initiative or not verb.rolls):
            self._odds(command)  # It has none, and says so at once.
        inner = self.preview(line)
        return Preview(inner.ok, inner.text, inner.incomplete)

    def _odds(self, command: Command) -> Outcome:
        from gmconsole.analysis.odds import odds

        found = odds(self.game, self.state, str(command.values["command"]))
        return Outcome(True, log=tuple(found.lines()), odds=found.as_json())

    def _reason(self, refusal: Refusal, line: Lines) -> str:
        if isinstance(refusal, Forbidden):
            return _("{reason} Add force to overrule.", reason=refusal)
        if isinstance(line, str) and (meant := self._rephrased(line)):
            return _("That is not how it is typed here: did you mean “{command}”?", command=meant)
        return str(refusal)

    def _rephrased(self, line: str) -> str:
        """A command that would work, and that a line which cannot be read probably stands for."""
        from gmconsole.commands.amending.drafts import whole_amendment

        if amendment := whole_amendment(self.game, self.history, line):
            return amendment
        for guess in rephrasings(self.game, Scene(self.game, self.state, quiet=True), line):
            with suppress(Refusal):
                if self._read(guess)[1].verb.run:
                    self._decide([guess], None)
                return guess
        return ""

"""Deciding a command: from its text and the state to the events of a step."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from attrs import Factory, frozen

from gmconsole.commands.act import Act, EntrySource
from gmconsole.commands.game import Game
from gmconsole.commands.parsing.parser import clean_line, parse
from gmconsole.commands.verb import Command
from gmconsole.dice import Source, Typed
from gmconsole.engine.name_resolver import NameResolver
from gmconsole.engine.scene import Scene
from gmconsole.i18n import Refusal, _
from gmconsole.model.state import State
from gmconsole.model.step import SYNTAX, Entry, Step

DiceFor = Callable[[Mapping[str, Typed]], Source]
"""Gives the dice for a command, knowing which results were typed in it."""


class Decision(NamedTuple):
    step: Step
    command: Command
    """The last, if there were several."""
    scene: Scene
    before: State


@frozen
class Precedent:
    """What a step meant when it was first decided, so that deciding it again means the same."""

    named: Mapping[str, str] = Factory(dict)
    """The handles that its words stood for."""
    brought: Mapping[str, Sequence[Entry]] = Factory(dict)
    """The entries that each line took from outside the fight. A line that is not here looks them up."""
    syntax: int = SYNTAX


def decide(
    game: Game,
    state: State,
    lines: Sequence[str],
    number: int,
    dice_for: DiceFor,
    entry_source: EntrySource | None = None,
    precedent: Precedent | None = None,
) -> Decision:
    """Decide one command, or all those of a form, as step `number`. Nothing is changed."""
    precedent = precedent or Precedent()
    scene = Scene(game, state, pinned=precedent.named)
    scene.legacy = precedent.syntax < SYNTAX
    game.take_over(scene)
    runner = LineRunner(game, scene, dice_for, entry_source, precedent.brought)
    lines = [clean_line(line) for line in lines or [""]]
    for line in lines:
        command = runner.run(line, alone=len(lines) == 1)
    brought = runner.brought
    step = Step(
        number,
        "\n".join(lines),
        events=scene.finish(),
        named=scene.resolver.named,
        brought=tuple(entry for entries in brought.values() for entry in entries),
        brought_by={line: len(entries) for line, entries in brought.items()} if len(brought) > 1 else {},
        syntax=precedent.syntax,
    )
    return Decision(step, command, scene, state)


class LineRunner:
    """Runs lines on one scene: those that were typed, and those that the schedule brings up meanwhile."""

    def __init__(
        self,
        game: Game,
        scene: Scene,
        dice_for: DiceFor | None = None,
        entry_source: EntrySource | None = None,
        kept: Mapping[str, Sequence[Entry]] | None = None,
    ) -> None:
        """Without `dice_for` the scene keeps its own dice, and typed results are ignored."""
        self._game = game
        self._scene = scene
        self._dice_for = dice_for
        self._entry_source = entry_source
        self._kept = kept or {}
        self._typed: Mapping[str, Typed] = {}
        self.brought: dict[str, Sequence[Entry]] = {}
        """The entries that each line took from outside the fight."""
        scene.run_command = self._run_scheduled

    def run(self, line: str, alone: bool = True) -> Command:
        command = self._parse(line, alone)
        self._typed = command.typed
        self._carry_out(line, command)
        return command

    def _run_scheduled(self, line: str, named: Mapping[str, str]) -> None:
        scene = self._scene
        outer = (scene.resolver, scene.forced, scene.dice, scene.legacy)
        scene.resolver, scene.legacy = NameResolver(scene, named), False
        try:
            self._carry_out(line, self._parse(line, alone=False))
        finally:
            scene.resolver, scene.forced, scene.dice, scene.legacy = outer

    def _parse(self, line: str, alone: bool) -> Command:
        command = parse(self._game, line, self._scene)
        if command.verb.run is None or (command.verb.question and not alone):
            raise Refusal(
                _("{verb} cannot be part of another command: type it alone.", verb=command.verb.name)
            )
        return command

    def _carry_out(self, line: str, command: Command) -> None:
        if self._dice_for:
            self._scene.dice = self._dice_for({**command.typed, **self._typed})
        act = Act(self._scene, command, self._entry_source, self._kept.get(line))
        act.run()
        self.brought[line] = act.brought

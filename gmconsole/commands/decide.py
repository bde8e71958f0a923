"""Deciding a command: from its text and the state to the events of a step."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from gmconsole.commands.act import Act, EntrySource
from gmconsole.commands.game import Game
from gmconsole.commands.parse import clean_line, parse
from gmconsole.commands.verb import Command
from gmconsole.dice import Source, Typed
from gmconsole.engine.scene import Scene
from gmconsole.i18n import Refusal, _
from gmconsole.model.state import State
from gmconsole.model.step import Entry, Step

DiceFor = Callable[[Mapping[str, Typed]], Source]
"""Gives the dice for a command, knowing which results were typed in it."""


class Decision(NamedTuple):
    step: Step
    command: Command
    """The last, if there were several."""
    scene: Scene


def decide(
    game: Game,
    state: State,
    lines: Sequence[str],
    number: int,
    dice_for: DiceFor,
    entry_source: EntrySource | None = None,
    pinned: Mapping[str, str] | None = None,
    kept: Sequence[Entry] | None = None,
) -> Decision:
    """Decide one command, or all those of a form, as step `number`. Nothing is changed.

    To decide a step again, give the combatants that it named as `pinned` and its entries as `kept`.
    """
    scene = Scene(game, state, pinned=pinned)
    brought: list[Entry] = []
    for line in lines or [""]:
        command = parse(game, line, scene)
        if command.verb.run is None or (command.verb.question and len(lines) > 1):
            raise Refusal(
                _("{verb} cannot be part of another command: type it alone.", verb=command.verb.name)
            )
        scene.dice = dice_for(command.typed)
        act = Act(scene, command, entry_source, kept)
        act.run()
        brought += act.brought
    text = "\n".join(map(clean_line, lines))
    step = Step(number, text, events=scene.finish(), named=scene.resolver.named, brought=tuple(brought))
    return Decision(step, command, scene)

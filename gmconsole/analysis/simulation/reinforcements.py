"""What the schedule will bring into a fight."""

from collections.abc import Sequence
from contextlib import suppress

from attrs import Factory, define

from gmconsole.commands.act import EmptyEntrySource, EntrySource
from gmconsole.commands.decide import LineRunner
from gmconsole.commands.game import Game
from gmconsole.engine.scene import Scene
from gmconsole.i18n import Refusal
from gmconsole.model.state import State
from gmconsole.model.step import Entry


@define
class Reinforcements:
    brought: dict[str, Sequence[Entry]] = Factory(dict)
    """The entries that each scheduled line takes from the library, so that no run has to read it."""
    lines: set[str] = Factory(set)
    """The scheduled lines that bring someone in. A fight is not over while one of them waits."""
    sides: set[str] = Factory(set)


def reinforcements(game: Game, state: State, entry_source: EntrySource | None) -> Reinforcements:
    """Found by running the whole schedule once, at once."""
    found, scene = Reinforcements(), Scene(game, state, quiet=True)
    runner = LineRunner(game, scene, entry_source=entry_source or EmptyEntrySource())
    for scheduled in state.scheduled:
        before = {who.handle for who in scene.everyone if who.up}
        with suppress(Refusal):
            assert scene.run_command is not None
            scene.run_command(scheduled.command, scheduled.named)
        if sides := {who.side for who in scene.everyone if who.up and who.handle not in before}:
            found.lines.add(scheduled.command)
            found.sides |= sides
    found.brought = runner.brought
    return found

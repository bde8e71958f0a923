"""`gmconsole game`: beginning a game file of one's own, and checking it."""

from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING

import click

from gmconsole.cli.output import say, warn
from gmconsole.i18n import N_, Refusal, _, translate

if TYPE_CHECKING:
    from gmconsole.commands.game import Game


@click.group("game", help=N_("Begin or check a game of your own, in one file."))
def game_command() -> None:
    pass


def _starters(_context: click.Context, _parameter: click.Parameter, incomplete: str) -> list[str]:
    from gmconsole.rules.registry import starter_ids

    return [starter for starter in starter_ids() if starter.startswith(incomplete)]


@game_command.command("new", help=N_("Write a commented game file to begin from."))
@click.argument("game_id", metavar="ID")
@click.option(
    "--from",
    "starter",
    metavar="STARTER",
    shell_complete=_starters,
    help=N_("The starter to copy. Without it, they are listed."),
)
def new_command(game_id: str, starter: str | None) -> None:
    from gmconsole.storage import game_files

    if starter is None:
        for it in game_files.starters():
            warn(f"{it.id:12} {translate(it.title)}")
        raise Refusal(_("Choose one of these starters with --from."))
    say(str(game_files.write_starter(game_id, starter)))


@game_command.command("check", help=N_("Name every mistake in a game file, or show what it makes."))
@click.argument("file", type=click.Path(path_type=Path))
def check_command(file: Path) -> None:
    from gmconsole.storage import game_files
    from gmconsole.storage.files import is_there
    from gmconsole.storage.paths import games_folder

    by_id = games_folder() / f"{file}.toml"
    try:
        game = game_files.read_game(by_id if not is_there(file) and is_there(by_id) else file)
    except game_files.BrokenGameFile as broken:
        for problem in broken.problems:
            warn(problem)
        raise click.exceptions.Exit(1) from None
    for line in _trial(game):
        say(line)


def _trial(game: "Game") -> Iterator[str]:
    """The default sheet, and the odds of an attack by one such combatant on another."""
    from rich.cells import cell_len

    from gmconsole.analysis.odds import odds
    from gmconsole.analysis.odds.work import TooLarge
    from gmconsole.commands.decide import decide
    from gmconsole.dice import Seeded
    from gmconsole.display.state_display import Display
    from gmconsole.model.evolve import evolve_all
    from gmconsole.model.state import State

    joining = [f'add "{name}"' for name in (_("Attacker"), _("Target"))]
    step = decide(game, State(game.id), joining, 1, lambda _typed: Seeded("")).step
    state = evolve_all(State(game.id), step.events)
    attacker, target = state.combatants
    try:
        attack = odds(game, state, f"attack {target} by={attacker} force").lines()
    except TooLarge as refusal:
        attack = [str(refusal)]
    yield _("{game} has no mistakes. This is its default sheet:", game=game.title)
    lines = Display(game, state).sheet(attacker)
    width = max(cell_len(line.label) for line in lines)
    for line in lines:
        why = f"  ({line.why})" if line.why else ""
        yield f"  {line.label}{' ' * (width - cell_len(line.label))}  {line.value}{why}"
    yield ""
    yield from attack

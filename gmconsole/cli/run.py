"""`gmconsole run`: commands from standard input, with no screen."""

import io
import os
import sys
from pathlib import Path
from typing import Any, cast

import click

from gmconsole.cli.options import GAME, SAVE, json_option, seed_option
from gmconsole.cli.output import say, say_json, warn
from gmconsole.cli.script import UNREADABLE, commands_in
from gmconsole.commands.outcome import Outcome
from gmconsole.fight import Fight
from gmconsole.i18n import N_, Refusal, _, fold, printable
from gmconsole.storage.game_files import game_ids
from gmconsole.storage.saves import read_header

_EXTRAS = ("result", "results", "odds", "reminders", "changed")
"""Keys of a JSON line that are there only when they hold something."""


@click.command("run", help=N_("Play commands from standard input. FILE is created or continued."))
@click.argument("file", required=False, type=SAVE)
@click.option("--rules", type=GAME, help=N_("The game of a new fight."))
@seed_option
@json_option
@click.option("--keep-going", is_flag=True, help=N_("Go on after a refused command."))
def run_command(
    file: Path | None, rules: str | None, seed: int | None, as_json: bool, keep_going: bool
) -> None:
    with (
        _resumed(file, rules, seed) if file and os.path.lexists(file) else _begun(file, rules, seed) as fight
    ):
        fight.use_terms()
        for notice in (*fight.notices, *fight.entry_source.problems):
            warn(notice)
        if sys.stdin is None:
            return
        if sys.stdin.isatty():
            warn(_("Type one command a line, and Ctrl+C to stop."))
        for number, line in commands_in(cast(io.BufferedIOBase, sys.stdin.buffer)):
            outcome = _outcome(fight, line)
            if as_json:
                say_json(_answer(line, outcome, fight))
            elif outcome.log:
                say("\n".join(outcome.log))
            if not outcome.ok and not as_json:
                warn(_("Line {line}: {reason}", line=number, reason=outcome.error))
            if not outcome.ok and not keep_going:
                raise click.exceptions.Exit(1)


def _begun(file: Path | None, rules: str | None, seed: int | None) -> Fight:
    if rules is not None:
        return Fight.new(rules, path=file, seed=seed)
    games = ", ".join(game_ids())
    if file:
        raise Refusal(
            _(
                "There is no file {file}: to begin it, add --rules with one of {games}.",
                file=file,
                games=games,
            )
        )
    raise Refusal(_("A new fight needs a game: add --rules with one of {games}.", games=games))


def _resumed(file: Path, rules: str | None, seed: int | None) -> Fight:
    if rules is not None and fold(rules) != fold(played := read_header(file).rules):
        raise Refusal(
            _(
                "{file} is a fight of {game}, not of {other}: leave out --rules, or name another file.",
                file=file,
                game=played,
                other=printable(rules),
            )
        )
    fight = Fight.open(file)
    if seed not in (None, fight.header.seed):
        warn(_("{file} keeps the seed that it began with, so --seed is ignored.", file=file))
    return fight


def _outcome(fight: Fight, line: str) -> Outcome:
    if UNREADABLE in line:
        return Outcome(False, _("The command is not UTF-8 text: save the script as UTF-8."))
    return fight.execute(line)


def _answer(line: str, outcome: Outcome, fight: Fight) -> dict[str, Any]:
    answer = {"command": line, "ok": outcome.ok, "error": outcome.error, "log": outcome.log}
    extras = {key: value for key in _EXTRAS if (value := getattr(outcome, key))}
    return {**answer, **extras, "state": fight.snapshot()}

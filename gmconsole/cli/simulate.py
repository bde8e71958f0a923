"""`gmconsole simulate`: who would win, from the fight as it stands."""

import shutil
import sys
from pathlib import Path

import click

from gmconsole.cli.options import FIGHT, json_option, seed_option
from gmconsole.cli.output import can_print, open_to_read, say, say_json
from gmconsole.i18n import N_, _


@click.command("simulate", help=N_("Play a saved fight to its end many times, to see who would win."))
@click.argument("file", type=FIGHT)
@click.option("--runs", type=int, metavar="N", help=N_("How many times: 2000 unless given."))
@seed_option
@json_option
def simulate_command(file: Path, runs: int | None, seed: int | None, as_json: bool) -> None:
    from gmconsole.analysis.simulation import USUAL_RUNS, check, simulate
    from gmconsole.rules.absent import AbsentGame
    from gmconsole.storage import game_files
    from gmconsole.storage.settings import load_settings
    from gmconsole.tui.glyphs import in_ascii

    fight = open_to_read(file)
    if isinstance(fight.game, AbsentGame):  # A save can be read without its game, but not played.
        game_files.load(fight.header.rules)
    runs = USUAL_RUNS if runs is None else runs
    seed = fight.header.seed if seed is None else seed
    check(fight.state, runs)
    with click.progressbar(
        length=runs, label=_("Simulating"), file=sys.stderr, hidden=not sys.stderr.isatty()
    ) as bar:

        def progress(done: int) -> None:
            if done > bar.pos:
                bar.update(done - bar.pos)

        report = simulate(
            fight.game, fight.state, runs, seed, progress=progress, entry_source=fight.entry_source
        )
    if as_json:
        say_json(report.as_json())
        return
    text = "\n".join(report.lines(min(100, shutil.get_terminal_size().columns - 1)))
    say(in_ascii(text) if load_settings().ascii or not can_print("▁▏") else text)

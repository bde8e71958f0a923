"""`gmconsole export`: the summary and the story of a saved fight, ready to post."""

from pathlib import Path

import click

from gmconsole.cli.options import FIGHT
from gmconsole.cli.output import can_print, open_to_read, say
from gmconsole.i18n import N_


@click.command("export", help=N_("Print a saved fight's summary and its story, round by round."))
@click.argument("file", type=FIGHT)
@click.option(
    "--format",
    "form",
    type=click.Choice(["markdown", "text"], case_sensitive=False),
    default="markdown",
    help=N_("Markdown, unless you ask for plain text."),
)
@click.option("--players", is_flag=True, help=N_("Only what the players may see."))
def export_command(file: Path, form: str, players: bool) -> None:
    from gmconsole.analysis.summary.export import export
    from gmconsole.analysis.summary.report import ASCII_BARS, BARS

    fight = open_to_read(file)
    bars = BARS if can_print(BARS) else ASCII_BARS
    say(export(fight.game, fight.history, form, players=players, bars=bars).rstrip())

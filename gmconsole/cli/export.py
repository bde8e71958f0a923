"""`gmconsole export`: the summary, story or recap of a saved fight or a campaign, ready to post."""

import os
from pathlib import Path

import click

from gmconsole.cli.options import FIGHT, SAVE
from gmconsole.cli.output import can_print, open_to_read, say, warn
from gmconsole.i18n import N_, Refusal, _


@click.command("export", help=N_("Print the summary and the story of a saved fight or a campaign."))
@click.argument("file", type=FIGHT)
@click.option(
    "--format",
    "form",
    type=click.Choice(["markdown", "text", "recap"], case_sensitive=False),
    default="markdown",
    help=N_("Markdown, unless you ask for plain text, or for a recap to read aloud."),
)
@click.option("--players", is_flag=True, help=N_("Only what the players may see."))
@click.option("-o", "--output", type=SAVE, metavar="FILE", help=N_("Write it to this file, in UTF-8."))
def export_command(file: Path, form: str, players: bool, output: Path | None) -> None:
    from gmconsole.analysis.summary.export import export
    from gmconsole.analysis.summary.report import ASCII_BARS, BARS
    from gmconsole.storage.campaigns import is_campaign
    from gmconsole.storage.files import write_atomically

    if output:
        _check_output(output)
    bars = BARS if output or can_print(BARS) else ASCII_BARS
    if is_campaign(file):
        text = _of_campaign(file, form, players, bars)
    else:
        fight = open_to_read(file)
        text = export(fight.game, fight.history, form, players=players, bars=bars)
    if output:
        write_atomically(output, text)
    else:
        say(text.rstrip())


def _of_campaign(file: Path, form: str, players: bool, bars: str) -> str:
    from gmconsole.analysis.summary.export import export
    from gmconsole.campaign import Campaign

    campaign = Campaign.open(file)
    for fight in campaign.fights:
        if fight.problem:
            warn(fight.problem)
    if form == "recap":
        return campaign.recap(players)
    reports = []
    for played in campaign.played_fights():
        with played.game.terms():
            reports.append(export(played.game, played.history, form, players=players, bars=bars))
    return "\n".join(reports) or _("No fight has been played yet.") + "\n"


def _check_output(output: Path) -> None:
    """A slip of the hand must not put a report in the place of a save, a campaign or a library."""
    from gmconsole.storage.saves import read_header

    if not os.path.isfile(output):
        return
    if output.suffix.lower() != ".toml":
        try:
            read_header(output)
        except Refusal:
            return
    raise Refusal(_("{file} holds your own work, and is not overwritten: choose another name.", file=output))

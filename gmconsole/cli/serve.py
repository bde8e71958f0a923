"""`gmconsole serve`: the players' page, without the console."""

import sys
from contextlib import suppress
from pathlib import Path

import click

from gmconsole.cli.options import FIGHT
from gmconsole.cli.output import say, warn
from gmconsole.i18n import N_, _


@click.command(
    "serve", help=N_("Serve the players' view as a web page. Without FILE it follows the console.")
)
@click.argument("file", type=FIGHT, required=False)
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    metavar="N",
    help=N_("Listen on this port; 0 takes any free one."),
)
@click.option("--lan", is_flag=True, help=N_("Let phones and televisions on the local network connect."))
def serve_command(file: Path | None, port: int | None, lan: bool) -> None:
    from gmconsole.web.addresses import DEFAULT_PORT
    from gmconsole.web.feed import FightFeed
    from gmconsole.web.qr_code import qr_lines
    from gmconsole.web.server import PlayersServer

    server = PlayersServer(FightFeed.following(file), DEFAULT_PORT if port is None else port, lan)
    for address in server.addresses:
        say(address)
    if lan and sys.stdout.isatty():
        for line in qr_lines(server.addresses[0]):
            click.secho(line, fg="bright_white", bg="black")
    if not lan:
        warn(_("Only this computer can open the page: add --lan for the players' phones."))
    warn(_("Press Ctrl+C to stop."))
    with suppress(KeyboardInterrupt):
        server.run()

"""The `gmconsole` command. Each subcommand's module is loaded only when it is asked for."""

import os
import sys
from collections.abc import Sequence
from importlib import import_module
from typing import Any, NoReturn

import click

from gmconsole import __version__
from gmconsole.cli import usage
from gmconsole.cli.language import choose_language
from gmconsole.cli.output import prepare_streams, warn
from gmconsole.cli.usage import INTERRUPTED, MISUSED, REFUSED
from gmconsole.i18n import N_, Refusal

# Each is the function of the same name, with `_command` after it, in that module of this package.
SUBCOMMANDS = {
    "new": "screens",
    "open": "screens",
    "replay": "screens",
    "watch": "screens",
    "serve": "serve",
    "campaign": "campaign",
    "run": "run",
    "show": "show",
    "export": "export",
    "check": "check",
    "roll": "roll",
    "lookup": "lookup",
    "simulate": "simulate",
    "import": "importing",
    "game": "game",
    "tables": "content",
    "paths": "content",
}


class _Console(usage.TranslatedGroup):
    def main(self, args: Sequence[str] | None = None, *_click: Any, **_more: Any) -> NoReturn:
        prepare_streams()
        sys.exit(self._status_of(sys.argv[1:] if args is None else list(args)))

    def _status_of(self, arguments: list[str]) -> int:
        try:
            choose_language(arguments)
            status = click.Command.main(usage.translated(self), arguments, self.name, standalone_mode=False)
        except Refusal as refusal:
            warn(str(refusal))
            return REFUSED
        except click.UsageError as error:
            warn(usage.explain(error))
            return MISUSED
        except (click.Abort, KeyboardInterrupt):
            return INTERRUPTED
        return status if isinstance(status, int) else 0

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(SUBCOMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in SUBCOMMANDS:
            return None
        module = import_module(f"gmconsole.cli.{SUBCOMMANDS[cmd_name]}")
        return usage.translated(getattr(module, f"{cmd_name}_command"))

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        if args[0] not in SUBCOMMANDS and os.path.isfile(args[0]):
            args = ["open", *args]
        return super().resolve_command(ctx, args)


@click.group(
    "gmconsole",
    cls=_Console,
    invoke_without_command=True,
    subcommand_metavar="[COMMAND …]",
    help=N_("Run a tabletop fight from the terminal. Without a command, this opens the start screen."),
)
@click.version_option(
    __version__, prog_name="gmconsole", message="%(prog)s %(version)s", help=N_("Show the version.")
)
@click.pass_context
def main(ctx: click.Context) -> None:
    if ctx.invoked_subcommand is None:
        from gmconsole.cli.screens import start_screen

        start_screen()
    elif SUBCOMMANDS[ctx.invoked_subcommand] != "screens":  # A screen shows these itself.
        from gmconsole.storage.settings import load_settings

        for problem in load_settings().problems:
            warn(problem)

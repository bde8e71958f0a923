"""The `gmconsole` command. Each subcommand's module is loaded only when it is asked for."""

from importlib import import_module

import click

from gmconsole import __version__
from gmconsole.words import Refusal

# Each is the function of the same name, with `_command` after it, in that module of this package.
SUBCOMMANDS = {
    "new": "screens",
    "open": "screens",
    "replay": "screens",
    "watch": "screens",
    "run": "run",
    "show": "show",
    "export": "export",
    "check": "check",
    "roll": "roll",
    "lookup": "lookup",
    "simulate": "simulate",
    "import": "content",
    "tables": "content",
    "paths": "content",
}


class _Console(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(SUBCOMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in SUBCOMMANDS:
            return None
        command: click.Command = getattr(
            import_module(f"gmconsole.cli.{SUBCOMMANDS[cmd_name]}"), f"{cmd_name}_command"
        )
        return command

    def invoke(self, ctx: click.Context) -> object:
        try:
            return super().invoke(ctx)
        except Refusal as refusal:
            click.echo(str(refusal), err=True)
            ctx.exit(1)


@click.group(cls=_Console, invoke_without_command=True)
@click.version_option(__version__, prog_name="gmconsole", message="%(prog)s %(version)s")
@click.pass_context
def main(ctx: click.Context) -> None:
    if ctx.invoked_subcommand is None:
        from gmconsole.cli.screens import start_screen

        start_screen()

"""Help and usage errors in the GM's language. Click's own words are English only."""

from collections.abc import Callable
from copy import copy
from functools import partial

import click

from gmconsole.cli.output import say, warn
from gmconsole.i18n import N_, _, printable, translate, unknown
from gmconsole.i18n.language import LANGUAGES

REFUSED, MISUSED, INTERRUPTED = 1, 2, 130
"""Exit statuses."""

_HEADINGS = {"Options": N_("Options"), "Commands": N_("Commands")}


class _Formatter(click.HelpFormatter):
    def write_usage(self, prog: str, args: str = "", prefix: str | None = None) -> None:
        super().write_usage(prog, args, _("Usage:") + " ")

    def write_heading(self, heading: str) -> None:
        super().write_heading(translate(_HEADINGS.get(heading, "")) or heading)


class Context(click.Context):
    formatter_class = _Formatter


class TranslatedGroup(click.Group):
    """A group whose subcommands have the common options, and their help in the language in use."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(self.commands)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        command = super().get_command(ctx, cmd_name)
        return command and translated(command)

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        if args[0] not in (names := self.list_commands(ctx)) and not ctx.resilient_parsing:
            warn(printable(str(unknown(args[0], N_("command"), names))))
            ctx.exit(MISUSED)
        return super().resolve_command(ctx, args)

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        # Click would cut each sentence off to fit one line.
        commands = {name: self.get_command(ctx, name) for name in self.list_commands(ctx)}
        with formatter.section("Commands"):
            formatter.write_dl(
                [(name, (it.help or "").partition("\n\n")[0]) for name, it in commands.items() if it]
            )


def _show_help(ctx: click.Context, param: click.Parameter, wanted: bool) -> None:
    if wanted and not ctx.resilient_parsing:
        say(ctx.get_help())
        ctx.exit()


_COMMON_OPTIONS = (
    click.Option(
        ["--lang"],
        shell_complete=lambda ctx, param, start: [code for code in LANGUAGES if code.startswith(start)],
        metavar="|".join(LANGUAGES),
        expose_value=False,
        help=N_("Speak this language."),
    ),
    click.Option(
        ["-h", "--help"],
        is_flag=True,
        is_eager=True,
        expose_value=False,
        callback=_show_help,
        help=N_("Show this help."),
    ),
)


def translated(command: click.Command) -> click.Command:
    """A copy that has the common options, and its help in the language in use."""
    command = copy(command)
    command.context_class = Context
    command.add_help_option = False
    if command.callback:
        command.allow_extra_args = True
        command.callback = partial(_run_if_all_was_read, command.callback)
    command.help = translate(command.help or "")
    command.epilog = translate(command.epilog or "")
    command.params = [copy(param) for param in (*command.params, *_COMMON_OPTIONS)]
    for param in command.params:
        if isinstance(param, click.Option):
            param.help = translate(param.help or "")
    return command


def _run_if_all_was_read(callback: Callable[..., object], /, **values: object) -> object:
    ctx = click.get_current_context()
    if ctx.args:
        ctx.fail(_("“{word}” is one word too many", word=ctx.args[0]))
    return callback(**values)


def explain(error: click.UsageError) -> str:
    """One sentence on arguments that cannot be understood."""
    if isinstance(error, click.exceptions.NoArgsIsHelpError):
        return error.ctx.get_help()
    see = f"{error.ctx.command_path if error.ctx else 'gmconsole'} --help"
    if isinstance(error, click.NoSuchOption):
        params = error.ctx.command.params if error.ctx else []
        known = [name for param in params for name in param.opts if name.startswith("--")]
        return printable(str(unknown(error.option_name, N_("option"), known)))
    if isinstance(error, click.MissingParameter) and error.param:
        return _("{what} is missing: see {help}.", what=_name_of(error.param), help=see)
    if isinstance(error, click.BadOptionUsage):
        return _("{what} is not used like that: see {help}.", what=error.option_name, help=see)
    reason = printable(error.message).rstrip(".")
    if isinstance(error, click.BadParameter) and error.param:
        what, kind = _name_of(error.param), error.param.type
        if kind is click.INT:
            return _("{what} takes a whole number: see {help}.", what=what, help=see)
        if isinstance(kind, click.Choice):
            return _("{what} takes one of {choices}.", what=what, choices=", ".join(kind.choices))
        return _("Cannot use that {what} ({reason}): see {help}.", what=what, reason=reason, help=see)
    return _("{reason}: see {help}.", reason=reason, help=see)


def _name_of(param: click.Parameter) -> str:
    return max(param.opts, key=len) if isinstance(param, click.Option) else param.human_readable_name

"""Arguments and options that several subcommands share."""

from pathlib import Path

import click
from click.shell_completion import CompletionItem

from gmconsole.i18n import N_, _

# What is wrong with a file is said by whoever opens it, in the GM's language and with status 1.
SAVE = click.Path(path_type=Path, readable=False)


class _GameId(click.types.StringParamType):
    name = "id"

    def shell_complete(
        self, ctx: click.Context, param: click.Parameter, incomplete: str
    ) -> list[CompletionItem]:
        from gmconsole.rules.registry import game_ids

        return [CompletionItem(game) for game in game_ids() if game.startswith(incomplete.lower())]


GAME = _GameId()


def _not_too_long(ctx: click.Context, param: click.Parameter, seed: int | None) -> int | None:
    if seed is not None and abs(seed) >= 10**100:
        raise click.UsageError(_("a seed has 100 digits at most"), ctx)
    return seed


json_option = click.option("--json", "as_json", is_flag=True, help=N_("Print JSON instead of text."))
seed_option = click.option(
    "--seed", type=int, metavar="N", callback=_not_too_long, help=N_("The same seed gives the same dice.")
)

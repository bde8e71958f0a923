"""Arguments and options that several subcommands share."""

import os
from pathlib import Path

import click
from click.shell_completion import CompletionItem

from gmconsole.i18n import N_, _
from gmconsole.i18n.text import holds_words

# What is wrong with a file is said by whoever opens it, in the GM's language and with status 1.
SAVE = click.Path(path_type=Path, readable=False)


class _GameId(click.types.StringParamType):
    name = "id"

    def shell_complete(
        self, ctx: click.Context, param: click.Parameter, incomplete: str
    ) -> list[CompletionItem]:
        from gmconsole.storage.game_files import game_ids

        return [CompletionItem(game) for game in game_ids() if game.startswith(incomplete.lower())]


class _SavedFight(click.Path):
    """A fight or a campaign that exists, by its path, name or title."""

    def convert(
        self, value: str | os.PathLike[str], param: click.Parameter | None, ctx: click.Context | None
    ) -> Path:
        if os.path.lexists(value) or (ctx and ctx.resilient_parsing):
            return Path(value)
        from gmconsole.storage.saves.finding import find_save_or_campaign

        return find_save_or_campaign(str(value))

    def shell_complete(
        self, ctx: click.Context, param: click.Parameter, incomplete: str
    ) -> list[CompletionItem]:
        from gmconsole.storage.saves.finding import titles

        # A shell would cut a title at its spaces, so hyphens stand for them.
        fights = [
            CompletionItem(name if os.sep in name else "-".join(name.split()), help=title)
            for name, title in titles()
            if holds_words(name, incomplete)
        ]
        is_a_path = incomplete.startswith((".", "~")) or os.sep in incomplete
        return fights if fights and not is_a_path else [CompletionItem(incomplete, type="file")]


GAME = _GameId()
FIGHT = _SavedFight(readable=False)


def _not_too_long(ctx: click.Context, param: click.Parameter, seed: int | None) -> int | None:
    if seed is not None and abs(seed) >= 10**100:
        raise click.UsageError(_("a seed has 100 digits at most"), ctx)
    return seed


json_option = click.option("--json", "as_json", is_flag=True, help=N_("Print JSON instead of text."))
seed_option = click.option(
    "--seed", type=int, metavar="N", callback=_not_too_long, help=N_("The same seed gives the same dice.")
)

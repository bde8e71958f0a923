"""`gmconsole tables` and `paths`: the GM's own files."""

from contextlib import suppress
from pathlib import Path

import click

from gmconsole.cli.options import GAME, json_option
from gmconsole.cli.output import say, say_json, warn
from gmconsole.i18n import N_, _
from gmconsole.storage import paths


@click.command("tables", help=N_("Write a commented starter for your house tables."))
@click.argument("rules", type=GAME)
def tables_command(rules: str) -> None:
    from gmconsole.storage import game_files
    from gmconsole.storage.house_rules.starter import write_starter

    game = game_files.load(rules)
    with game.terms():
        say(str(write_starter(game)))


@click.command("paths", help=N_("Show where your files are kept."))
@json_option
def paths_command(as_json: bool) -> None:
    # Named as on disk, in every language, so that a script can pick one out.
    places = {
        "saves": paths.saves_folder(),
        "campaigns": paths.campaigns_folder(),
        "games": paths.games_folder(),
        "library": paths.library_folder(),
        "tables": paths.tables_folder(),
        "themes": paths.themes_folder(),
        "settings": paths.settings_file(),
    }
    if paths.is_redirected():
        places = _as_explorer_sees(places)
        warn(
            _(
                "This Python is from the Microsoft Store, and uninstalling it deletes these folders: "
                "copy them elsewhere, and set GMCONSOLE_HOME to that place."
            )
        )
    if as_json:
        say_json({name: str(path) for name, path in places.items()})
    else:
        say("\n".join(f"{name:<9} {path}" for name, path in places.items()))


def _as_explorer_sees(places: dict[str, Path]) -> dict[str, Path]:
    with suppress(OSError):  # Windows tells the real place only of a folder that exists.
        paths.data_folder().mkdir(parents=True, exist_ok=True)
    return {name: path.resolve() for name, path in places.items()}

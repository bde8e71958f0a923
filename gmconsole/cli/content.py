"""`gmconsole import`, `tables` and `paths`: the GM's own files."""

from contextlib import suppress
from pathlib import Path

import click

from gmconsole.cli.options import GAME, SAVE, json_option
from gmconsole.cli.output import say, say_json, warn
from gmconsole.i18n import N_, _, ngettext
from gmconsole.storage import paths


@click.command("import", help=N_("Read a roster, in CSV or TOML, into your library."))
@click.argument("roster", type=SAVE)
@click.option("--rules", type=GAME, required=True, help=N_("The game that the roster is for."))
@click.option("--encoding", metavar="NAME", help=N_("The file's encoding, such as cp1251 or cp1252."))
@click.option("--dry-run", is_flag=True, help=N_("Check and show the roster, but write nothing."))
@json_option
def import_command(roster: Path, rules: str, encoding: str | None, dry_run: bool, as_json: bool) -> None:
    from gmconsole.fight import load_game
    from gmconsole.rules.registry import in_terms_of
    from gmconsole.storage.importers.roster import read_roster
    from gmconsole.storage.library.library import Library, save_to_library

    game, problems = load_game(rules)
    for problem in problems:
        warn(problem)
    with in_terms_of(game):
        read = read_roster(roster, game, encoding)
    for notice in read.notices:
        warn(notice)
    before = Library(game)
    if not dry_run:
        save_to_library(game, read.entries)
    if as_json:
        pairs = zip(read.entries, read.stats, strict=True)
        say_json({"entries": [{"name": entry.name, "stats": stats} for entry, stats in pairs]})
        return
    updated, new = _("updated"), _("new")
    say("\n".join(f"{entry.name} ({updated if entry.name in before else new})" for entry in read.entries))
    count = len(read.entries)
    if dry_run:
        say(ngettext("{n} entry read; nothing is written.", "{n} entries read; nothing is written.", count))
    else:
        say(ngettext("{n} entry saved in {file}.", "{n} entries saved in {file}.", count, file=before.path))


@click.command("tables", help=N_("Write a commented starter for your house tables."))
@click.argument("rules", type=GAME)
def tables_command(rules: str) -> None:
    from gmconsole.rules import registry
    from gmconsole.storage.house_rules.starter import write_starter

    game = registry.load(rules)
    with registry.in_terms_of(game):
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

"""`gmconsole import`: rosters and stat blocks into the library."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from gmconsole.cli.options import GAME, json_option
from gmconsole.cli.output import say, say_json, warn
from gmconsole.i18n import N_, Refusal, _, ngettext

if TYPE_CHECKING:
    from gmconsole.commands.game import Game
    from gmconsole.storage.importers.preview import Preview
    from gmconsole.storage.library.library import Library


@click.command("import", help=N_("Read a roster, or a file or folder of stat blocks, into your library."))
@click.argument("file", type=click.Path(path_type=Path, readable=False))
@click.option("--rules", type=GAME, required=True, help=N_("The game that the roster is for."))
@click.option("--encoding", metavar="NAME", help=N_("The file's encoding, such as cp1251 or cp1252."))
@click.option("--dry-run", is_flag=True, help=N_("Check and show the roster, but write nothing."))
@json_option
def import_command(file: Path, rules: str, encoding: str | None, dry_run: bool, as_json: bool) -> None:
    from gmconsole.storage.library.library import Library
    from gmconsole.storage.library.saving import save_to_library
    from gmconsole.storage.loading import load_game

    game, problems = load_game(rules)
    for problem in problems:
        warn(problem)
    with game.terms():
        preview = _read(file, game, encoding)
    for notice in preview.notices:
        warn(notice)
    if preview.encoding_assumed:
        warn(_encoding_hint())
    for skipped in preview.skipped:
        warn(_("{name} is skipped. {reason}", name=skipped.name, reason=skipped.reason))
    before = Library(game)
    if not dry_run:
        save_to_library(game, preview.entries)
    if as_json:
        say_json(_as_json(preview))
        return
    say(_listing(preview, before))
    count = len(preview.items)
    if dry_run:
        say(ngettext("{n} entry read; nothing is written.", "{n} entries read; nothing is written.", count))
    else:
        say(ngettext("{n} entry saved in {file}.", "{n} entries saved in {file}.", count, file=before.path))


def _read(file: Path, game: "Game", encoding: str | None) -> "Preview":
    from rich.console import Console
    from rich.progress import Progress

    from gmconsole.storage.importers.reading import AssumedEncoding, read_path

    with Progress(console=Console(stderr=True), transient=True, disable=not sys.stderr.isatty()) as bar:
        task = bar.add_task(_("Reading"), total=None)

        def show(done: int, total: int) -> None:
            bar.update(task, completed=done, total=total or None)

        try:
            return read_path(file, game, encoding, show)
        except AssumedEncoding as refusal:
            raise Refusal(f"{refusal} {_encoding_hint()}") from None


def _encoding_hint() -> str:
    return _("--encoding takes a name such as cp1251, cp1252, cp1250 or mac-roman.")


def _as_json(preview: "Preview") -> dict[str, Any]:
    return {
        "entries": [
            {"name": item.entry.name, "stats": item.stats, "abilities": item.abilities}
            for item in preview.items
        ],
        "skipped": [{"name": it.name, "reason": it.reason} for it in preview.skipped],
    }


def _listing(preview: "Preview", library: "Library") -> str:
    lines = []
    for item in preview.items:
        name = item.entry.name
        lines.append(f"{name} ({_('updated') if name in library else _('new')})")
        lines += [f"  {line}" for line in (item.summary, *item.warnings) if line]
    return "\n".join(lines)

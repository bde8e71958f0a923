"""A first file of house tables: all comments, and so without effect until the GM takes a `#` away."""

import textwrap
from collections.abc import Iterator
from pathlib import Path

from gmconsole.commands.game import Game
from gmconsole.engine.schema.fields import Table
from gmconsole.engine.schema.tables import Row
from gmconsole.i18n import Refusal, _
from gmconsole.storage.document import FORMAT, toml_key, toml_value
from gmconsole.storage.files import cannot_write, is_there, write_new
from gmconsole.storage.house_rules import tables_file

_WIDTH = 100


def write_starter(game: Game) -> Path:
    path = tables_file(game.id)
    if is_there(path):
        raise Refusal(_("{file} exists already: edit it, or move it away for a new starter.", file=path))
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        write_new(path, "\n".join([*_lines(game), ""]).encode("utf-8"))
    except OSError as error:
        raise cannot_write(path, error) from error
    return path


def _lines(game: Game) -> Iterator[str]:
    yield from _remark(_("House tables for {game}.", game=_(game.title)))
    yield from _remark(
        _(
            "To use an example, take the single # from its heading and from the keys that you change. "
            "A row that the game has keeps its other keys. Under a new name it is a new row, "
            "which may also have name, aka (other names) and note."
        )
    )
    yield f"format = {FORMAT}"
    for name, table in game.all_tables.items():
        rows = list(game.book.get(name, {}).values())
        if name == "numbers":
            yield from _numbers(table, rows)
        elif rows or name != "sheets":
            yield from _table(name, table, rows)


def _table(name: str, table: Table, rows: list[Row]) -> Iterator[str]:
    yield ""
    yield from _remark(_(table.label))
    columns = ", ".join(f"{key}={kind.hint}" for key, kind in table.columns.items())
    yield from _remark(_("Keys: {keys}", keys=columns))
    if table.required:
        yield from _remark(_("A new row needs: {keys}", keys=", ".join(table.required)))
    if rows:
        yield from _remark(_("Rows: {rows}", rows=", ".join(row.id for row in rows)))
    example = max(rows, key=lambda row: len(row.columns), default=Row(name, "my-own", {}))
    heading = f"{name}.{toml_key(example.id)}"
    yield f"# [{heading}]"
    yield from (f"# {toml_key(key)} = {toml_value(value)}" for key, value in example.columns.items())
    if name == "creatures":
        yield from _remark(
            _("A creature may have counters, and abilities with the keys of the ability command.")
        )
        yield from (f"# [{heading}.counters]", "# gems = 3")
        yield from (f"# [{heading}.abilities.Potion]", '# heal = "2d4+2"', "# uses = 1")


def _numbers(table: Table, rows: list[Row]) -> Iterator[str]:
    if rows:
        yield from ("", *_remark(_(table.label)), "# [numbers]")
        yield from (f"# {toml_key(row.id)} = {row['value']}  # {row}" for row in rows)


def _remark(text: str) -> list[str]:
    return textwrap.wrap(text, _WIDTH, initial_indent="## ", subsequent_indent="## ", break_on_hyphens=False)

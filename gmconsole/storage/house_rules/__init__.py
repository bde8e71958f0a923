"""House tables: the GM's own rows, over and beside those of a game."""

from pathlib import Path

from gmconsole.commands.game import Game
from gmconsole.engine.schema.tables import GameTables
from gmconsole.i18n import Refusal
from gmconsole.storage.document import Document
from gmconsole.storage.files import is_there, read_text
from gmconsole.storage.paths import tables_folder


def tables_file(game_id: str) -> Path:
    return tables_folder() / f"{game_id}.toml"


def house_rows(game: Game) -> tuple[GameTables, list[str]]:
    """The rows that can be used, and a sentence on each that cannot."""
    path = tables_file(game.id)
    try:
        if not is_there(path):
            return {}, []
        from gmconsole.storage.house_rules.check import HouseTables

        document = Document(path, read_text(path))
        tables = HouseTables(game, document)
    except Refusal as refusal:
        return {}, [str(refusal)]
    return tables.rows, tables.problems

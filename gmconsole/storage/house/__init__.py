"""House tables: the GM's own rows, over and beside those of a game."""

import os
from pathlib import Path

from gmconsole.combat.book import Book
from gmconsole.commands.game import Game
from gmconsole.storage.document import Document
from gmconsole.storage.files import read_text
from gmconsole.storage.paths import tables_folder
from gmconsole.words import Refusal


def tables_file(game_id: str) -> Path:
    return tables_folder() / f"{game_id}.toml"


def house_rows(game: Game) -> tuple[Book, list[str]]:
    """The rows that can be used, and a sentence on each that cannot."""
    path = tables_file(game.id)
    if not os.path.lexists(path):
        return {}, []
    from gmconsole.storage.house.check import HouseTables

    try:
        document = Document(path, read_text(path))
        tables = HouseTables(game, document)
    except Refusal as refusal:
        return {}, [str(refusal)]
    return tables.rows, tables.problems

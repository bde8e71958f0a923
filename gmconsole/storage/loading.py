"""Loading a game as the GM plays it, with its game file and the house tables."""

from typing import TYPE_CHECKING

from gmconsole.commands.game import Game
from gmconsole.model.history import History
from gmconsole.rules import registry
from gmconsole.storage import game_files
from gmconsole.storage.house_rules import house_rows

if TYPE_CHECKING:
    pass


def load_game(rules: str, history: History | None = None) -> tuple[Game, tuple[str, ...]]:
    """A game with the GM's house tables, and what the GM should be told of either. `history` is a saved fight's."""
    game, notices = game_files.load_for(rules, history)
    with game.terms():
        rows, problems = house_rows(game)
    return registry.with_rows(game, rows) if rows else game, (*notices, *problems)

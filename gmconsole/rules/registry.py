"""Finding the installed games, and loading only the one in play."""

import sys
from collections.abc import Mapping
from contextlib import AbstractContextManager
from functools import cache
from importlib.metadata import EntryPoint, entry_points
from pathlib import Path

import tomli

from gmconsole.commands.game import Game
from gmconsole.engine.schema.tables import GameTables, make_tables
from gmconsole.i18n import N_, Refusal, _, fold, unknown
from gmconsole.i18n.language import speaking_of

GROUP = "gmconsole.rules"


@cache
def _installed() -> Mapping[str, EntryPoint]:
    return {point.name: point for point in entry_points(group=GROUP)}


def game_ids() -> list[str]:
    return sorted(_installed())


def load(game_id: str) -> Game:
    """The game with its own tables. One that is missing or broken is refused in one line."""
    known = next((known for known in _installed() if fold(known) == fold(game_id)), None)
    if known is None:
        raise unknown(game_id, N_("game"), game_ids())
    return _load(known)


def load_all() -> tuple[list[Game], list[str]]:
    """Every game that loads, and a line on each that does not."""
    games, problems = [], []
    for game_id in game_ids():
        try:
            games.append(load(game_id))
        except Refusal as refusal:
            problems.append(str(refusal))
    return games, problems


def folder_of(game: Game | type[Game]) -> Path:
    """Where a game keeps `tables.toml`, `lookup.toml` and `locale`: beside the module that defines its class."""
    return Path(sys.modules[game.__module__].__file__ or "").parent


def in_terms_of(game: Game) -> AbstractContextManager[None]:
    """Within this, translations come from that game's catalogs, whichever game is in play."""
    return speaking_of(folder_of(game) / "locale")


def with_rows(game: Game, rows: GameTables) -> Game:
    """The same game with some rows of its tables replaced or added."""
    tables = dict.fromkeys([*game.book, *rows])
    return type(game)(game.id, {name: {**game.book.get(name, {}), **rows.get(name, {})} for name in tables})


@cache
def _load(game_id: str) -> Game:
    try:
        game_class = _installed()[game_id].load()
        if not (isinstance(game_class, type) and issubclass(game_class, Game)):
            raise TypeError(f"{_installed()[game_id].value} is not a subclass of Game")
        tables = folder_of(game_class) / "tables.toml"
        book = make_tables(tomli.loads(tables.read_text(encoding="utf-8"))) if tables.exists() else {}
        return game_class(game_id, book)
    except Exception as error:  # Somebody else's code can fail in any way, and must not take the rest down.
        reason = " ".join(f"{type(error).__name__}: {error}".split())
        raise Refusal(
            _(
                "The game “{game}” failed to load ({reason}): reinstall or remove it.",
                game=game_id,
                reason=reason,
            )
        ) from error

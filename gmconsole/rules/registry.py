"""Finding the installed games and the bundled game files, and loading only the one in play."""

import sys
from collections.abc import Callable, Mapping
from functools import cache, partial
from importlib.metadata import EntryPoint, entry_points
from pathlib import Path

import tomli

from gmconsole.commands.game import Game
from gmconsole.engine.schema.tables import GameTables, make_tables, overlay
from gmconsole.i18n import N_, Refusal, _, fold, unknown

GROUP = "gmconsole.rules"
PLAIN = "any"
"""The plain tracker, which is a bundled game file."""
_GAME_FILES = Path(__file__).parent / "game_file"


@cache
def _installed() -> Mapping[str, EntryPoint]:
    return {point.name: point for point in entry_points(group=GROUP)}


def game_ids() -> list[str]:
    return sorted({*_installed(), PLAIN})


def load(game_id: str) -> Game:
    """The game with its own tables. One that is missing or broken is refused in one line."""
    known = next((known for known in game_ids() if fold(known) == fold(game_id)), None)
    if known is None:
        raise unknown(game_id, N_("game"), game_ids())
    return _load(known) if known in _installed() else _plain()


def load_all() -> tuple[list[Game], list[str]]:
    """Every game that loads, and a line on each that does not."""
    games, problems = [], []
    for game_id in game_ids():
        try:
            games.append(load(game_id))
        except Refusal as refusal:
            problems.append(str(refusal))
    return games, problems


def starter_ids() -> list[str]:
    """The bundled game files from which a GM can begin a game of their own."""
    return sorted(path.stem for path in (_GAME_FILES / "starters").glob("*.toml"))


def starter_text(starter_id: str) -> str:
    if starter_id not in starter_ids():
        raise unknown(starter_id, N_("starter"), starter_ids())
    return (_GAME_FILES / "starters" / f"{starter_id}.toml").read_text(encoding="utf-8")


def folder_of(game: Game | type[Game]) -> Path:
    """Where a game keeps `tables.toml`, `lookup.toml` and `locale`: beside the module that defines its class."""
    return Path(sys.modules[game.__module__].__file__ or "").parent


def with_rows(game: Game, rows: GameTables) -> Game:
    """The same game with some rows of its tables replaced or added."""
    return game.with_book(overlay(game.book, rows))


def recipe(game: Game) -> Callable[[], Game]:
    """A way to make the same game again, which can be pickled for another process."""
    return partial(_made_again, type(game), game.id, game.source, game.book)


def _made_again(game_class: type[Game], game_id: str, source: str, book: GameTables) -> Game:
    if source:
        from gmconsole.rules.game_file.loading import game_from

        return game_from(game_id, source).with_book(book)
    return _plain().with_book(book) if game_id == PLAIN else game_class(game_id, book)


@cache
def _plain() -> Game:
    from gmconsole.rules.game_file.loading import game_from

    return game_from(PLAIN, (_GAME_FILES / f"{PLAIN}.toml").read_text(encoding="utf-8"), bundled=True)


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

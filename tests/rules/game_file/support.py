"""Game files for tests, written into the GM's folder of the test."""

from pathlib import Path

from gmconsole.storage.paths import games_folder
from tests.support.table import Table

GAMES = Path(__file__).parent / "games"
"""Whole games, each with the mechanics of a kind of published game."""
HEAD = 'format = 1\ntitle = "Homebrew"\n'


def write(body, game_id="brew", head=HEAD):
    games_folder().mkdir(parents=True, exist_ok=True)
    path = games_folder() / f"{game_id}.toml"
    path.write_text(head + body, encoding="utf-8")
    return path


def install(name):
    """Put one of `GAMES` into the GM's folder."""
    write((GAMES / f"{name}.toml").read_text(encoding="utf-8"), name, head="")


def playing(body, *commands, path=None):
    write(body)
    return Table("brew", *commands, path=path)

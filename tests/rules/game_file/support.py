"""Game files for tests, written into the GM's folder of the test."""

from gmconsole.storage.paths import games_folder
from tests.support.table import Table

HEAD = 'format = 1\ntitle = "Homebrew"\n'


def write(body, game_id="brew", head=HEAD):
    games_folder().mkdir(parents=True, exist_ok=True)
    path = games_folder() / f"{game_id}.toml"
    path.write_text(head + body, encoding="utf-8")
    return path


def playing(body, *commands, path=None):
    write(body)
    return Table("brew", *commands, path=path)

"""What a fight can take from the GM's files: library entries, and the party of another save."""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from gmconsole.combat.entries import entry_of
from gmconsole.combat.state import PARTY
from gmconsole.combat.step import Entry
from gmconsole.commands.act import Shelf
from gmconsole.commands.game import Game
from gmconsole.storage.paths import saves_folder
from gmconsole.storage.save import read_save
from gmconsole.words import Refusal, _

if TYPE_CHECKING:
    from gmconsole.storage.library import Library

_Stamp = tuple[Path, int, int, int] | None


class FileShelf(Shelf):
    """A file is read when it is first needed, and again whenever it has changed: the live line asks at every key."""

    def __init__(self, game: Game) -> None:
        self._game = game
        self._library: tuple[_Stamp, Library] | None = None
        self._party: tuple[_Stamp, list[Entry]] | None = None

    @property
    def library(self) -> "Library":
        """The same object for as long as the file stays the same."""
        from gmconsole.storage.library import Library, library_file

        stamp = _stamp(library_file(self._game.id))
        if self._library is None or self._library[0] != stamp:
            self._library = (stamp, Library(self._game))
        return self._library[1]

    @property
    def problems(self) -> list[str]:
        return self.library.problems

    def names(self) -> list[str]:
        return self.library.names()

    def find(self, name: str) -> Sequence[Entry]:
        return self.library.find(name)

    def party(self, file: str) -> Sequence[Entry]:
        path = _find_save(file)
        stamp = _stamp(path)
        if self._party is None or stamp is None or self._party[0] != stamp:
            self._party = (stamp, self._read_party(path))
        return self._party[1]

    def _read_party(self, path: Path) -> list[Entry]:
        state = read_save(path).history.state
        if state.rules != self._game.id:
            raise Refusal(
                _(
                    "{file} is a fight of {other}: name one of {game}.",
                    file=path,
                    other=state.rules,
                    game=self._game.id,
                )
            )
        members = (who for who in state.combatants.values() if who.side == PARTY)
        return [entry_of(self._game, state, who.handle, as_it_stands=True) for who in members]


def _find_save(file: str) -> Path:
    given = Path(os.path.expanduser(file))  # noqa: PTH111 (`Path.expanduser` raises for an unknown user)
    places = (folder / name for folder in (Path(), saves_folder()) for name in (given, f"{given}.toml"))
    return next((path for path in places if os.path.isfile(path)), given)  # noqa: PTH113 (as above, for long names)


def _stamp(path: Path) -> _Stamp:
    try:
        status = path.stat()
    except OSError:
        return None
    return path, status.st_mtime_ns, status.st_size, status.st_ino

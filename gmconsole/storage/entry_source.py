"""What a fight can take from the GM's files: library entries, and the party of another save."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from gmconsole.commands.act import EntrySource
from gmconsole.commands.game import Game
from gmconsole.engine.entries import entry_of, travels
from gmconsole.i18n import Refusal, _
from gmconsole.model.state import PARTY
from gmconsole.model.step import Entry
from gmconsole.storage.files import Stamp, stamp_of
from gmconsole.storage.saves import Saved, read_save

if TYPE_CHECKING:
    from gmconsole.storage.library.library import Library

_Stamp = tuple[Path, Stamp] | None


class FileEntrySource(EntrySource):
    """A file is read when it is first needed, and again whenever it has changed: the live line asks at every key."""

    def __init__(self, game: Game, save: Path | None = None) -> None:
        """`save` is the fight's own file. Another fight is looked for in its folder too."""
        self._game = game
        self._save = save
        self._library: tuple[_Stamp, Library] | None = None
        self._saved: tuple[_Stamp, Saved] | None = None

    @property
    def library(self) -> "Library":
        """The same object for as long as the file stays the same."""
        from gmconsole.storage.library.library import Library, library_file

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

    def fights(self) -> list[str]:
        from gmconsole.storage.saves.finding import titles

        return [name for name, _title in titles(but=self._save)]

    def is_torn(self, file: str) -> bool:
        return self._read(self.find_fight(file)).torn

    def party(self, file: str) -> Sequence[Entry]:
        path = self.find_fight(file)
        state = self._read(path).history.state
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
        return list(
            filter(travels, (entry_of(self._game, state, it.handle, as_it_stands=True) for it in members))
        )

    def _read(self, path: Path) -> Saved:
        stamp = _stamp(path)
        if self._saved is None or stamp is None or self._saved[0] != stamp:
            self._saved = (stamp, read_save(path))
        return self._saved[1]

    def find_fight(self, file: str) -> Path:
        from gmconsole.storage.saves.finding import find_save

        return find_save(file, self._save.parent if self._save else None)


def _stamp(path: Path) -> _Stamp:
    try:
        return path, stamp_of(path.stat())
    except OSError:
        return None

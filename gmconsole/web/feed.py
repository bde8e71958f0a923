"""A live players' view of a save that another process is playing. Both the page and `watch` read it."""

from collections.abc import Callable
from pathlib import Path
from typing import Self

from gmconsole.analysis.player_view.view import PlayersView, players_view
from gmconsole.fight import Fight
from gmconsole.i18n import Refusal, _
from gmconsole.storage.saves.finding import last_opened_fight
from gmconsole.storage.saves.follow import Follower


class FightFeed:
    """It takes no lock and never writes. While the save cannot be read, it keeps the fight as last seen."""

    def __init__(self, which: Callable[[], Path | None]) -> None:
        """`which` says which save to follow, and is asked again at every poll."""
        self._which = which
        self._follower: Follower | None = None
        self._fight: Fight | None = None
        self._game_file = ""
        self._is_lost = False

    @classmethod
    def following(cls, file: Path | None) -> Self:
        """Follow that file, which must be readable now, or with None whichever fight the console has open."""
        feed = cls(last_opened_fight if file is None else lambda: file)
        if file:
            feed._read(file)
        feed.poll()
        return feed

    @property
    def notice(self) -> str:
        """What the players should be told instead of the fight, or beside it."""
        if not self._fight:
            return _("Waiting for the game master to open a fight.")
        # The reason might quote the save, which is not for the players to read.
        return _("The save cannot be read just now: this is the fight as last seen.") if self._is_lost else ""

    def poll(self) -> bool:
        """Look at the save again, and say whether the view or the notice may have changed."""
        was_lost = self._is_lost
        try:
            if (path := self._which()) is None or not self._read(path):
                return False
        except Refusal:
            self._is_lost = True
            return not was_lost
        self._is_lost = False
        return True

    def use_terms(self) -> None:
        """Translate with this fight's game's own terms from now on."""
        if self._fight:
            self._fight.use_terms()

    def view(self, recent: int | None = None) -> PlayersView | None:
        fight = self._fight
        return players_view(fight.game, fight.history, recent=recent) if fight else None

    def _read(self, path: Path) -> bool:
        if self._follower is None or self._follower.path != path:
            self._follower = None
            self._follower = Follower(path)
        elif not self._follower.poll():
            return False
        saved, fight = self._follower.saved, self._fight
        if not (
            fight and fight.history is saved.history and self._game_file == saved.history.state.game_file
        ):
            self._fight, self._game_file = Fight.from_saved(saved, path), saved.history.state.game_file
        return True

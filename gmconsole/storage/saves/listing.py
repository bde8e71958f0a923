"""The list of saved fights. What is read from each is cached until its file changes."""

import os
from collections.abc import Iterable
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from attrs import asdict, frozen

from gmconsole.i18n import Refusal
from gmconsole.model.state import Phase, State, Status
from gmconsole.storage.cache import load_cache, store_cache
from gmconsole.storage.files import read_bytes, toml_files_in
from gmconsole.storage.paths import saves_folder
from gmconsole.storage.saves import MAX_SAVE, Damaged, read_header, read_save
from gmconsole.storage.saves.converter import structure
from gmconsole.storage.saves.errors import SaveFormatError

_MOST_MEMBERS = 40
_MOST_ELSEWHERE = 50


@frozen
class Member:
    name: str
    side: str
    status: Status
    vigour: int


@frozen
class Card:
    """What the list says of one fight. One that cannot be read at all has no `rules`."""

    title: str = ""
    rules: str = ""
    phase: Phase = "setup"
    round: int = 0
    clock: int | None = None
    steps: int = 0
    members: tuple[Member, ...] = ()
    others: int = 0
    """How many more there are than `members`."""
    damaged: bool = False


class Listed(NamedTuple):
    path: Path
    size: int
    played_ns: int

    @property
    def stamp(self) -> str:
        return f"{self.size} {self.played_ns}"


def listed_in(folder: Path) -> list[Listed]:
    """The last played first. No file is opened, and a folder that cannot be read has none."""
    try:
        return listed(toml_files_in(folder))
    except Refusal:
        return []


def listing_problem() -> str:
    """Why the saved fights cannot be listed, if they cannot."""
    try:
        toml_files_in(saves_folder())
    except Refusal as refusal:
        return str(refusal)
    return ""


def saved_fights() -> list[Listed]:
    """Those in the saves folder, and those that were played from elsewhere."""
    fights = [*listed_in(saves_folder()), *listed(map(Path, load_cache("elsewhere")))]
    campaigns = load_cache("campaigns")
    fights = [it for it in fights if not (campaigns and os.path.realpath(it.path) in campaigns)]
    return sorted(fights, key=lambda fight: -fight.played_ns)


def note_played(path: Path) -> None:
    """Have a fight listed although it is kept outside the saves folder."""
    path = path.resolve()
    if path.parent != saves_folder().resolve() and str(path) not in (known := load_cache("elsewhere")):
        store_cache("elsewhere", dict.fromkeys([*known, str(path)][-_MOST_ELSEWHERE:], ""))


def read_card(path: Path) -> Card:
    try:
        return _card_of(read_save(path).history.state, damaged=False)
    except Damaged as damage:
        return _card_of(damage.saved.history.state, damaged=True)
    except Refusal:
        return Card(damaged=True)


class Cards:
    """A cache of cards, kept on disk under its `name`."""

    def __init__(self, name: str = "cards") -> None:
        self._name = name
        self._stored = load_cache(name)
        self._cards: dict[Listed, Card] = {}
        self._is_stale = False

    def get(self, fight: Listed) -> Card | None:
        if fight not in self._cards:
            match self._stored.get(str(fight.path)):
                case [fight.stamp, data]:
                    with suppress(SaveFormatError):
                        self._cards[fight] = structure(data, Card)
        return self._cards.get(fight)

    def of_sound_save(self, path: Path) -> Card:
        """The card, read if need be. A save that is missing or damaged is refused."""
        fight = next(iter(listed([path])), None)
        if fight and (card := self.get(fight)):
            return card
        card = _card_of(read_save(path).history.state, damaged=False)
        if fight:
            self.put(fight, card)
        return card

    def lacks(self, fight: Listed) -> bool:
        """Cheap, as it reads no card."""
        match self._stored.get(str(fight.path)):
            case [fight.stamp, _data]:
                return False
        return fight not in self._cards

    def put(self, fight: Listed, card: Card) -> None:
        self._cards[fight] = card
        if not card.damaged:  # Another version, or another try, may read it.
            self._stored[str(fight.path)] = [
                fight.stamp,
                asdict(card, filter=lambda _field, it: it is not None),
            ]
            self._is_stale = True

    def store(self, fights: Iterable[Listed]) -> None:
        """Keep the cards of these fights for the next start."""
        self.store_paths(fight.path for fight in fights)

    def store_paths(self, paths: Iterable[Path]) -> None:
        if self._is_stale:
            self._is_stale = False
            store_cache(self._name, {it: self._stored[it] for it in map(str, paths) if it in self._stored})


def titles_of(fights: Iterable[Listed]) -> dict[Path, str]:
    return {fight.path: _title_of(fight) for fight in fights}


@lru_cache(maxsize=4096)
def _title_of(fight: Listed) -> str:
    """Most fights keep the title in their header, and their steps need not be read."""
    with suppress(Refusal):
        if read_bytes(fight.path, MAX_SAVE).count(b"title") == 1:
            return read_header(fight.path).title
    return read_card(fight.path).title


def _card_of(state: State, damaged: bool) -> Card:
    everyone = list(state.combatants.values())
    members = tuple(Member(who.name, who.side, who.status, who.vigour) for who in everyone[:_MOST_MEMBERS])
    queue, others = state.queue, len(everyone) - len(members)
    return Card(
        state.title, state.rules, queue.phase, queue.round, queue.clock, state.step, members, others, damaged
    )


def listed(paths: Iterable[Path]) -> list[Listed]:
    """Those of the files that exist, the last changed first."""
    fights = []
    for path in paths:
        with suppress(OSError, ValueError):
            if path.is_file():
                status = path.stat()
                fights.append(Listed(path, status.st_size, status.st_mtime_ns))
    return sorted(fights, key=lambda fight: -fight.played_ns)

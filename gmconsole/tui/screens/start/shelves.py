"""The three lists of the start screen, and their filling in the background."""

import asyncio
from collections.abc import Callable
from time import monotonic

from gmconsole.commands.game import Game
from gmconsole.i18n import N_, Refusal, fold
from gmconsole.rules import registry
from gmconsole.storage.paths import bundled
from gmconsole.storage.saves.fight_files import bin_folder
from gmconsole.storage.saves.listing import Card, Cards, Listed, listed_in, read_card, saved_fights

SAVED, SAMPLES, DELETED = N_("Saved fights"), N_("Samples"), N_("Deleted")
_QUIET = 0.15
"""Seconds after a key, and between redraws, so that reading never holds up the keys."""


class Shelves:
    def __init__(self) -> None:
        self.fights: dict[str, list[Listed]] = {SAVED: [], SAMPLES: [], DELETED: []}
        self.games: dict[str, Game] = {}
        self.last_key = 0.0
        self._cards = Cards()
        self._words: dict[Listed, str] = {}
        self.list_again()

    def list_again(self) -> None:
        self.fights[SAVED] = saved_fights()
        self.fights[SAMPLES] = sorted(listed_in(bundled("saves")), key=lambda fight: fight.path.name)
        self.fights[DELETED] = listed_in(bin_folder())

    def card(self, fight: Listed) -> Card | None:
        """None until its file has been read."""
        return self._cards.get(fight)

    def card_now(self, fight: Listed) -> Card:
        if (card := self.card(fight)) is None:
            card = read_card(fight.path)
            self._cards.put(fight, card)
        return card

    def search(self, shelf: str, query: str) -> list[Listed]:
        """Those whose title, game, combatants or file name hold every word."""
        words = fold(query).split()
        return [fight for fight in self.fights[shelf] if all(word in self._words_of(fight) for word in words)]

    async def fill(self, show: Callable[[], None], depth: int | None = None) -> None:
        """Read what the cache lacks, the top of each list first, and no further down than `depth`."""
        ranked = [
            (place, fight) for fights in self.fights.values() for place, fight in enumerate(fights[:depth])
        ]
        shown = monotonic()
        try:
            for _place, fight in sorted(ranked, key=lambda pair: pair[0]):
                if self._cards.lacks(fight):
                    await self._wait_for_quiet()
                    self._cards.put(fight, await asyncio.to_thread(read_card, fight.path))
                if monotonic() - shown > _QUIET:
                    shown = monotonic()
                    show()
        finally:
            self._cards.store(fight for fights in self.fights.values() for fight in fights)
        show()

    async def prepare_search(self) -> None:
        for place, fight in enumerate(self.fights[SAVED]):
            self._words_of(fight)
            if not place % 20:
                await asyncio.sleep(0)

    async def load_games(self) -> list[str]:
        """Learn the games' titles, and give a line on each game that does not load."""
        problems = []
        for game_id in registry.game_ids():
            await asyncio.sleep(0)
            await self._wait_for_quiet()
            try:
                self.games[game_id] = registry.load(game_id)
            except Refusal as refusal:
                problems.append(str(refusal))
        return problems

    async def _wait_for_quiet(self) -> None:
        while (left := self.last_key + _QUIET - monotonic()) > 0:
            await asyncio.sleep(left)

    def _words_of(self, fight: Listed) -> str:
        if fight in self._words:
            return self._words[fight]
        if (card := self.card(fight)) is None:
            return fold(fight.path.stem)
        names = [fight.path.stem, card.title, card.rules, *(who.name for who in card.members)]
        self._words[fight] = " ".join(map(fold, names))
        return self._words[fight]

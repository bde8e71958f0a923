"""The lists of the start screen, whose files are read in the background."""

import asyncio
from collections.abc import Callable
from time import monotonic

from attrs import frozen

from gmconsole.commands.game import Game
from gmconsole.i18n import N_, Refusal, fold, translate
from gmconsole.storage import game_files
from gmconsole.storage.campaigns import known_campaigns
from gmconsole.storage.paths import bundled
from gmconsole.storage.saves.fight_files import bin_folder
from gmconsole.storage.saves.listing import (
    Card,
    Cards,
    Listed,
    Member,
    listed,
    listed_in,
    read_card,
    saved_fights,
)

SAVED, CAMPAIGNS, SAMPLES, DELETED = "saved", "campaigns", "samples", "deleted"
TITLES = {
    SAVED: N_("Saved fights"),
    CAMPAIGNS: N_("Campaigns"),
    SAMPLES: N_("Samples"),
    DELETED: N_("Deleted"),
}
LONGEST_TITLE = 200
_RECENT = 20
_QUIET = 0.15
"""Seconds to wait after a key, and between redraws, so that reading never holds up the keys."""


@frozen
class CampaignCard(Card):
    """The card of a campaign, whose `members` are the party."""

    place: int = 0
    """The number of the current fight, from 1."""
    fights: int = 0


class FightLists:
    def __init__(self) -> None:
        self.files: dict[str, list[Listed]] = {}
        self.game_titles: dict[str, str] = {}
        self._last_key = 0.0
        self._cards = Cards()
        self._campaigns: dict[Listed, Card] = {}
        self._words: dict[Listed, str] = {}
        self.list_again()

    def list_again(self) -> None:
        self._campaigns.clear()
        campaigns = listed(known_campaigns())
        self.files = {
            SAVED: [file for file in saved_fights() if file not in campaigns],
            CAMPAIGNS: campaigns,
            SAMPLES: sorted(listed_in(bundled("saves")), key=lambda file: file.path.name),
            DELETED: listed_in(bin_folder()),
        }

    def note_key(self) -> None:
        self._last_key = monotonic()

    def card(self, file: Listed) -> Card | None:
        """None until the file has been read."""
        return self._campaigns.get(file) or self._cards.get(file)

    def card_now(self, file: Listed) -> Card:
        if file in self.files[CAMPAIGNS]:
            return self.card(file) or _read_campaign(file)
        if (card := self.card(file)) is None:
            card = read_card(file.path)
            self._cards.put(file, card)
        return card

    def games_played(self) -> list[str]:
        """The games of the fights that were played last, the latest first."""
        return [card.rules for card in map(self.card, self.files[SAVED][:_RECENT]) if card]

    def search(self, name: str, query: str) -> list[Listed]:
        """The files of a list whose title, game, combatants or file name hold every word."""
        words = fold(query).split()
        return [file for file in self.files[name] if all(word in self._words_of(file) for word in words)]

    async def read_fights(self, show: Callable[[], None], depth: int | None = None) -> None:
        """Read what the cache lacks, the top of each list first, and no further down than `depth`."""
        lists = [self.files[name] for name in (SAVED, SAMPLES, DELETED)]
        ranked = sorted(
            (pair for files in lists for pair in enumerate(files[:depth])), key=lambda pair: pair[0]
        )
        shown = monotonic()
        try:
            for _place, file in ranked:
                if self._cards.lacks(file):
                    await self._wait_for_quiet()
                    self._cards.put(file, await asyncio.to_thread(read_card, file.path))
                if monotonic() - shown > _QUIET:
                    shown = monotonic()
                    show()
        finally:
            self._cards.store(file for files in lists for file in files)
        show()

    async def read_campaigns(self, show: Callable[[], None]) -> None:
        for file in self.files[CAMPAIGNS]:
            await self._wait_for_quiet()
            self._campaigns[file] = await asyncio.to_thread(_read_campaign, file)
            show()

    async def load_games(self) -> list[str]:
        """Learn the games' titles. Gives a line on each game that does not load."""
        problems = []
        for game_id in game_files.game_ids():
            await asyncio.sleep(0)
            await self._wait_for_quiet()
            try:
                game = game_files.load(game_id)
            except Refusal as refusal:
                problems.append(str(refusal))
            else:
                self.game_titles[game_id] = title_of(game)
        return problems

    async def prepare_search(self) -> None:
        for place, file in enumerate(self.files[SAVED]):
            self._words_of(file)
            if not place % 20:
                await asyncio.sleep(0)

    async def _wait_for_quiet(self) -> None:
        while (left := self._last_key + _QUIET - monotonic()) > 0:
            await asyncio.sleep(left)

    def _words_of(self, file: Listed) -> str:
        if file not in self._words:
            if (card := self.card(file)) is None:
                return fold(file.path.stem)
            names = [file.path.stem, card.title, card.rules, *(who.name for who in card.members)]
            self._words[file] = " ".join(map(fold, names))
        return self._words[file]


def title_of(game: Game) -> str:
    with game.terms():
        return translate(game.title)


def _read_campaign(file: Listed) -> Card:
    from gmconsole.campaign import Campaign

    try:
        campaign = Campaign.open(file.path, noted=False)
        party = tuple(Member(who.name, who.side, who.status, who.vigour) for who in campaign.party())
    except Refusal:
        return Card(damaged=True)
    place = sum(fight.role != "prepared" for fight in campaign.fights)
    return CampaignCard(
        campaign.title or file.path.parent.name,
        campaign.rules,
        members=party,
        place=place,
        fights=len(campaign.fights),
    )

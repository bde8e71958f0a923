"""The party's cards, a page at a time."""

from textual.containers import Grid
from textual.reactive import var

from gmconsole.analysis.player_view.view import PlayersView
from gmconsole.tui.screens.watch.panes import HeroCard

LEAST_CARD_WIDTH = 32
LEAST_CARD_HEIGHT = 8


class Party(Grid):
    """A grid of the party's cards. Where they do not all fit, the page follows the turn."""

    DEFAULT_CSS = "Party HeroCard { height: 100%; }"

    view: var[PlayersView | None] = var(None, init=False)
    page: var[range] = var(range(0), init=False)
    """The places in the party of the cards in sight."""

    def __init__(self) -> None:
        super().__init__()
        self._cards: list[HeroCard] = []
        self._member: str | None = None
        """The one whose card must be in sight."""

    @property
    def members(self) -> list[str]:
        return list(self.view.sheets) if self.view else []

    def watch_view(self, view: PlayersView | None) -> None:
        in_play = (view.state.queue.turn, view.next_up) if view else ()
        self._member = next((it for it in in_play if it in self.members), self._member)
        self._show_page()

    def on_resize(self) -> None:
        self._show_page()

    def turn_page(self, by: int) -> None:
        if members := self.members:
            self._member = members[(self.page.stop if by > 0 else self.page.start - 1) % len(members)]
            self._show_page()

    def _show_page(self) -> None:
        members, across = self.members, max(1, self.size.width // LEAST_CARD_WIDTH)
        size = across * max(1, self.size.height // LEAST_CARD_HEIGHT)
        place = members.index(self._member) if self._member in members else 0
        start = max(0, min(place - place % size, len(members) - size))
        self.page = range(start, min(start + size, len(members)))
        rows = max(1, -(-len(self.page) // across))
        self.styles.grid_size_columns = max(1, -(-len(self.page) // rows))
        while len(self._cards) < len(self.page):
            self._cards.append(HeroCard())
            self.mount(self._cards[-1])
        for index, card in enumerate(self._cards):
            card.display = index < len(self.page)
            card.view, card.handle = self.view, members[start + index] if card.display else ""

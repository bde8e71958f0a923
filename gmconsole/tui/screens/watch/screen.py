"""The players' screen, for a second terminal turned to the table. It only ever reads the save."""

from collections.abc import Iterable, Mapping, Sequence

from textual.geometry import Region

from gmconsole.analysis.player_view.view import PlayersView, players_view
from gmconsole.commands.game import Game
from gmconsole.fight import Fight
from gmconsole.i18n import Refusal, _
from gmconsole.storage.saves.follow import Follower
from gmconsole.tui.pane import Canvas, Pane
from gmconsole.tui.panes.map import MapPane
from gmconsole.tui.parts.footer import Hint
from gmconsole.tui.parts.keys import Key
from gmconsole.tui.screens.watch import drawing
from gmconsole.tui.view import View

POLL_SECONDS = 0.2
_RECENT_STEPS = 200


class WatchScreen(View[None]):
    def __init__(self, follower: Follower) -> None:
        super().__init__()
        self._follower = follower
        self._game = self._game_in_play()
        self._is_lost = False
        self._member: str | None = None
        """The one of the party whose card must be in sight."""
        self._banner = Canvas(lambda width, height: drawing.draw_banner(self._view, width, height))
        self._order = Canvas(lambda width, height: drawing.draw_order(self._view, width, height))
        self._story = Canvas(lambda width, height: drawing.draw_log(self._view, width, height))
        self._party = Canvas(
            lambda width, height: drawing.draw_party(self._view, self._member, width, height)
        )
        self._map = MapPane()
        self._view: PlayersView = self._project()

    def opened(self) -> None:
        self._poller = self.app.set_interval(POLL_SECONDS, self.look_again)

    def on_unmount(self) -> None:
        self._poller.stop()

    def look_again(self) -> None:
        try:
            if not self._follower.poll():
                return
            if self._follower.saved.header.rules != self._game.id:
                self._game = self._game_in_play()
        except Refusal:
            # The reason might quote the save, which is not for the players to read.
            if not self._is_lost:
                self.say(_("The save cannot be read just now: this is the fight as last seen."), "warning")
            self._is_lost = True
            return
        self._is_lost = False
        self._view = self._project()
        self.say("")

    def panes(self) -> Iterable[Pane]:
        return self._banner, self._order, self._story, self._party, self._map

    def place(self, width: int, height: int) -> Mapping[Pane, Region]:
        banner, rest = Region(0, 0, width, height).split_horizontal(2 if height < 30 else 4)
        places: dict[Pane, Region] = {self._banner: banner}
        if members := len(drawing.party_of(self._view)):
            tiers = -(-members // drawing.cards_across(width))
            wanted = min(rest.height // 2, 18 * tiers) if height >= 30 else drawing.LEAST_CARD_HEIGHT + 1
            rest, places[self._party] = rest.split_horizontal(-min(wanted, rest.height // 2))
        if self._view.map is None:
            usual, widest = min(60, width * 9 // 20), width * 11 // 20
            order = max(usual, min(drawing.order_width(self._view), widest))
            places[self._order], places[self._story] = rest.split_vertical(order)
        elif width < 120:
            left, places[self._map] = rest.split_vertical(width - 34)
            order = min(left.height * 3 // 5, len(self._view.state.queue.order) + 2)
            places[self._order], places[self._story] = left.split_horizontal(max(3, order))
        else:
            places[self._order], right = rest.split_vertical(width * 3 // 10)
            places[self._map], places[self._story] = right.split_vertical(right.width * 9 // 20)
        return places

    def hints(self) -> Sequence[Hint]:
        page, members = self._page(), len(self._view.sheets)
        if len(page) == members:
            return [("escape", _("quit"))]
        shown = f"{page.start + 1}–{page.stop}" if len(page) > 1 else page.stop
        return [("right left", _("the party's sheets") + f" {shown}/{members}"), ("escape", _("quit"))]

    def press(self, key: Key) -> None:
        party = list(self._view.sheets)
        if key.name in ("left", "right") and party:
            page = self._page()
            self._member = party[(page.stop if key.name == "right" else page.start - 1) % len(party)]
        elif key.name in ("escape", "q"):
            self.answer(None)

    def _game_in_play(self) -> Game:
        return Fight.from_saved(self._follower.saved, self._follower.path).game

    def _page(self) -> range:
        return drawing.page_of(self._view, self._member, *self._party.area.size)

    def _project(self) -> PlayersView:
        view = players_view(self._game, self._follower.saved.history, recent=_RECENT_STEPS)
        in_play = (it for it in (view.state.queue.turn, view.next_up) if it in view.sheets)
        self._member = next(in_play, self._member)
        self._map.show(view.map, view.state)
        return view

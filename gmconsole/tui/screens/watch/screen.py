"""The players' screen, for a second terminal turned to the table. It only ever reads the save."""

from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Container
from textual.reactive import var

from gmconsole.analysis.player_view.view import PlayersView
from gmconsole.i18n import N_, _
from gmconsole.tui.screens.base import BaseScreen
from gmconsole.tui.screens.watch.panes import OrderPane, StoryPane, TurnBanner, order_width
from gmconsole.tui.screens.watch.party import LEAST_CARD_HEIGHT, LEAST_CARD_WIDTH, Party
from gmconsole.tui.widgets.footer import Hint, KeyFooter
from gmconsole.tui.widgets.panes import MapPane
from gmconsole.tui.widgets.stock import Text
from gmconsole.web.feed import FightFeed

POLL_SECONDS = 0.2
_RECENT_STEPS = 60
_TALL = 30
_WIDE = 120


class WatchScreen(BaseScreen[None]):
    HORIZONTAL_BREAKPOINTS = [(0, "-narrow"), (_WIDE, "-wide")]  # noqa: RUF012
    VERTICAL_BREAKPOINTS = [(0, "-short"), (_TALL, "-tall")]  # noqa: RUF012
    DEFAULT_CSS = """
    WatchScreen {
        TurnBanner { height: 2; }
        &.-tall TurnBanner { height: 4; }
        #notice { color: $warning; text-align: center; }
        #table { layout: horizontal; }
        OrderPane, StoryPane { width: 1fr; height: 1fr; }
        #table MapPane { dock: right; width: 34; height: 100%; }
        &.-wide #table MapPane { width: 32%; }
        &.-narrow #table.-with-map { layout: vertical; }
        &.-narrow #table.-with-map OrderPane { height: 2fr; }
    }
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("right", "page(1)", id="watch.page_on", tooltip=N_("Show the next of the party's sheets")),
        Binding("left", "page(-1)", id="watch.page_back", tooltip=N_("Show the sheets before")),
        Binding("q", "back", id="watch.quit", tooltip=N_("Stop watching")),
    ]

    view: var[PlayersView | None] = var(None, init=False)

    def __init__(self, feed: FightFeed) -> None:
        super().__init__()
        self._feed = feed
        self._banner, self._notice = TurnBanner(), Text(id="notice")
        self._order, self._story, self._map, self._party = OrderPane(), StoryPane(), MapPane(), Party()
        self._map.can_focus = False
        self._table = Container(self._order, self._story, self._map, id="table")
        self._footer = KeyFooter(self._hints)

    def compose(self) -> ComposeResult:
        yield from (self._banner, self._notice, self._table, self._party, self._footer)

    def on_mount(self) -> None:
        self.watch(self._party, "page", self._footer.redraw, init=False)
        self.set_interval(POLL_SECONDS, self.poll_save)
        self._show()

    def on_resize(self) -> None:
        self._share_room()

    def action_page(self, by: int) -> None:
        self._party.turn_page(by)

    def poll_save(self) -> None:
        if self._feed.poll():
            self._show()

    def watch_view(self, view: PlayersView) -> None:
        self._banner.view = self._order.view = self._story.view = self._party.view = view
        self._map.show(view.map, view.state)
        self._footer.redraw()

    def _show(self) -> None:
        self._feed.use_terms()
        self._notice.update(self._feed.notice)
        self._notice.display = bool(self._feed.notice)
        self.view = self._feed.view(_RECENT_STEPS)
        self._share_room()

    def _share_room(self) -> None:
        """Size the order and the party by what they hold. The other panes take the rest."""
        view, (width, height) = self.view, self.app.size
        self._table.display, self._party.display = bool(view), bool(view and view.sheets)
        if view is None:
            return
        self._map.display = view.map is not None
        self._table.set_class(view.map is not None, "-with-map")
        rows = -(-len(view.sheets) // max(1, width // LEAST_CARD_WIDTH))
        has_pyramids = any(view.state.combatants[it].pyramid.circles for it in view.sheets)
        wanted = rows * (18 if has_pyramids else 12) if height >= _TALL else LEAST_CARD_HEIGHT + 1
        self._party.styles.height = min(wanted, (height - 3) // 2)
        if view.map is None:
            usual, widest = min(60, width * 9 // 20), width * 11 // 20
            self._order.styles.width = max(usual, min(order_width(view), widest))
        else:
            self._order.styles.width = "1fr"

    def _hints(self) -> list[Hint]:
        page, members = self._party.page, len(self._party.members)
        leave = Hint(self.app.keys_of("back"), _("quit"))
        if len(page) == members:
            return [leave]
        shown = f"{page.start + 1}–{page.stop}" if len(page) > 1 else page.stop
        keys = [*self.app.keys_of("watch.page_on")[:1], *self.app.keys_of("watch.page_back")[:1]]
        return [Hint(keys, _("the party's sheets") + f" {shown}/{members}"), leave]

"""The container of a fight's panes.

The arrangement is the same at every size, so the eye always knows where to look: the queue
over the log on the left, and the wounds over the sheet and the map on the right.
"""

from typing import cast

from textual import events
from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical
from textual.reactive import var

from gmconsole.tui.widgets.panes.base import Pane, Shown
from gmconsole.tui.widgets.panes.header import HeaderPane
from gmconsole.tui.widgets.panes.log import LogPane, Story
from gmconsole.tui.widgets.panes.map import MapPane
from gmconsole.tui.widgets.panes.queue import QueuePane
from gmconsole.tui.widgets.panes.sheet import SheetPane
from gmconsole.tui.widgets.panes.wounds import WoundsPane

_FRAME = 2


class Board(Horizontal):
    DEFAULT_CSS = """
    Board {
        #left { width: 3fr; }
        #right { width: 2fr; }
        Pane { height: 1fr; }
        QueuePane { min-height: 8; max-height: 55%; }
        MapPane:focus { height: 3fr; }
        &.-pyramid QueuePane, &.-pyramid WoundsPane { min-height: 45%; max-height: 55%; }

        /* The other panes shrink to nothing but stay displayed, so that Tab still reaches them. */
        &.-zoomed #left, &.-zoomed #right { width: 0; }
        &.-zoomed #left.-current, &.-zoomed #right.-current { width: 1fr; }
        &.-zoomed #left Pane, &.-zoomed #right Pane { min-height: 0; max-height: 0; }
        &.-zoomed #left Pane.-current, &.-zoomed #right Pane.-current { min-height: 100%; max-height: 100%; }
    }
    """

    shown: var[Shown] = var(cast(Shown, None), init=False)
    story: var[Story] = var(Story(), init=False)
    zoomed: var[bool] = var(False, init=False, toggle_class="-zoomed")

    def __init__(self, shown: Shown, game_title: str = "", read_only: bool = False) -> None:
        """On a `read_only` board the screen marks the step, and the keys that go sideways are the screen's."""
        super().__init__()
        self.header = HeaderPane(game_title)
        self.queue = QueuePane()
        self.log_pane = LogPane()
        self.wounds = WoundsPane()
        self.sheet = SheetPane()
        self.map = MapPane() if shown.display.map() is not None else None
        self.queue.read_only = self.sheet.read_only = read_only
        for pane in (self.log_pane, self.map):
            if pane:
                pane.can_focus = not read_only
        self._current: Pane = self.queue
        self.shown = shown

    def compose(self) -> ComposeResult:
        yield self.header
        yield Vertical(self.queue, self.log_pane, id="left")
        yield Vertical(self.wounds, self.sheet, *([self.map] if self.map else []), id="right")

    def on_mount(self) -> None:
        self.watch(self.queue, "rows_wanted", self._share_height, init=False)

    def watch_shown(self, shown: Shown) -> None:
        self.header.shown = self.queue.shown = self.wounds.shown = self.sheet.shown = shown
        if self.map:
            self.map.show(shown.display.map(shown.selected), shown.state, shown.selected)
        self._share_height()

    def watch_story(self, story: Story) -> None:
        self.log_pane.story = story

    def toggle_zoom(self) -> None:
        """Give the whole board to the pane that has the focus, or had it last; or share it again."""
        self.zoomed = not self.zoomed

    def watch_zoomed(self) -> None:
        self._mark_current()

    def on_descendant_focus(self, event: events.DescendantFocus) -> None:
        if isinstance(event.widget, Pane):
            self._current = event.widget
            if self.zoomed:
                self._mark_current()

    def _mark_current(self) -> None:
        for node in self.query("Vertical, Pane"):
            node.set_class(node in (self._current, self._current.parent), "-current")
        for pane in self.query(Pane):
            pane.set_class(pane is self._current or not self.zoomed, "pane")  # The class gives the frame.

    def _share_height(self) -> None:
        """The queue grows in steps of two rows, so that a newcomer seldom moves the panes."""
        rows = self.queue.rows_wanted + 1 + _FRAME
        self.queue.styles.height = rows = rows + rows % 2
        large = self.wounds.can_focus = self.shown.display.has_pyramid()
        self.wounds.styles.height = rows if large else self.wounds.rows_wanted() + _FRAME
        self.set_class(large, "-pyramid")

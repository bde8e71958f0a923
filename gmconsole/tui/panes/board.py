"""The panes of a fight, and how they share the room.

The arrangement is the same at every size, so the eye always knows where to look:
the queue over the log on the left, the wounds over the sheet on the right.
"""

from typing import TYPE_CHECKING

from textual.geometry import Region

from gmconsole.commands.game import Game
from gmconsole.tui.pane import Pane
from gmconsole.tui.panes.header import HeaderPane
from gmconsole.tui.panes.log import LogPane
from gmconsole.tui.panes.queue import QueuePane
from gmconsole.tui.panes.sheet import SheetPane
from gmconsole.tui.panes.shown import Shown
from gmconsole.tui.panes.wounds import WoundsPane

if TYPE_CHECKING:
    from gmconsole.tui.panes.map import MapPane

_NARROW = 100
_LEAST_MAP_HEIGHT = 11


class Board:
    def __init__(self, game: Game, shown: Shown) -> None:
        self.header = HeaderPane()
        self.header.game = game.title
        self.queue = QueuePane()
        self.wounds = WoundsPane()
        self.sheet = SheetPane()
        self.log = LogPane()
        self.map: MapPane | None = None
        if shown.display.map() is not None:
            from gmconsole.tui.panes import map as map_pane

            self.map = map_pane.MapPane()
        self.show(shown)

    def panes(self) -> list[Pane]:
        return [self.header, self.queue, self.wounds, self.sheet, self.log, *([self.map] if self.map else [])]

    def show(self, shown: Shown) -> None:
        self.shown = shown
        for pane in (self.header, self.queue, self.wounds, self.sheet):
            pane.shown = shown
        if self.map:
            self.map.show(shown.display.map(shown.selected), shown.state, shown.selected)

    def place(self, area: Region) -> dict[Pane, Region]:
        header, rest = area.split_horizontal(1)
        places = self._narrow(rest) if area.width < _NARROW else self._wide(rest)
        return {self.header: header, **places}

    def _queue_height(self, least: int, most: int) -> int:
        """With room for two headings, and in steps of two, so that a newcomer seldom moves the panes."""
        rows = len(self.shown.state.queue.order) + 4
        return max(least, min(most, rows + rows % 2))

    def _narrow(self, area: Region) -> dict[Pane, Region]:
        """The sheet and the map share one place."""
        most = area.height - _LEAST_MAP_HEIGHT if self.map else area.height * 11 // 20
        top, bottom = area.split_horizontal(self._queue_height(max(7, min(8, most)), most))
        queue, wounds = top.split_vertical(area.width * 23 // 40)
        log, side = bottom.split_vertical(area.width * 5 // 8)
        beside_log = self.map if self.map and not self.sheet.active else self.sheet
        return {self.queue: queue, self.wounds: wounds, self.log: log, beside_log: side}

    def _wide(self, area: Region) -> dict[Pane, Region]:
        left, right = area.split_vertical(area.width * (58 if area.width < 150 else 52) // 100)
        queue, log = left.split_horizontal(self._queue_height(8, area.height * 11 // 20))
        wounds, sheet = right.split_horizontal(max(8, area.height * 43 // 100))
        places: dict[Pane, Region] = {self.queue: queue, self.log: log}
        if not self.map:
            return places | {self.wounds: wounds, self.sheet: sheet}
        wounds, below = right.split_horizontal(max(7, area.height // 4))
        if below.height < 2 * _LEAST_MAP_HEIGHT:
            return places | {self.wounds: wounds, self.sheet if self.sheet.active else self.map: below}
        grid, sheet = below.split_horizontal(below.height * 11 // 20)
        return places | {self.wounds: wounds, self.map: grid, self.sheet: sheet}

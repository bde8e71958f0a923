"""Which of the console's panes has the arrow keys, and what they do there."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Literal

from gmconsole.fight import Fight
from gmconsole.tui.panes.board import Board
from gmconsole.tui.screens.console.selection import Selection

if TYPE_CHECKING:
    from gmconsole.tui.pane import Pane

Place = Literal["queue", "log", "sheet", "map"]


class Focus:
    def __init__(
        self, fight: Fight, board: Board, selection: Selection, on_select: Callable[[], None]
    ) -> None:
        self.place: Place = "queue"
        self._fight = fight
        self._board = board
        self._selection = selection
        self._on_select = on_select
        self._places: dict[Place, Pane] = {"queue": board.queue, "log": board.log, "sheet": board.sheet}
        if board.map:
            self._places["map"] = board.map
        board.queue.on_choose = self.select
        board.log.on_choose = self._mark
        self.go("queue")

    def go(self, place: Place) -> None:
        board, steps = self._board, self._fight.history.steps
        self.place = place
        board.queue.active = place == "queue"
        board.sheet.active = place == "sheet"
        board.log.active = place == "log"
        if board.map:
            board.map.active = place == "map"
        board.log.marked = (board.log.marked or len(steps) or None) if place == "log" else None

    def go_to(self, pane: "Pane | None") -> None:
        for place, known in self._places.items():
            if known is pane:
                self.go(place)

    def cycle(self, by: int) -> None:
        places = list(self._places)
        self.go(places[(places.index(self.place) + by) % len(places)])

    def move(self, by: int) -> None:
        if self.place == "log":
            self._board.log.move_mark(by)
        elif self.place == "sheet":
            self._board.sheet.scroller.move(by)
        else:
            self.move_selection(by)

    def move_selection(self, by: int) -> None:
        self._selection.move(by, self._fight.state)
        self._on_select()

    def select(self, handle: str) -> None:
        self._selection.choose(handle)
        self._on_select()

    def go_back(self) -> None:
        """To the queue; and from there, to the one who acts and the whole log."""
        if self.place == "queue":
            self._board.log.only = None
            self._selection.reset(self._fight.state)
            self._on_select()
        self.go("queue")
        self._board.log.to_end()

    def _mark(self, number: int) -> None:
        self._board.log.marked = number

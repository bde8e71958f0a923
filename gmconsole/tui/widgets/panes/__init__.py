"""The panes of a fight and the board that holds them, shared by the console and the replay."""

from gmconsole.tui.widgets.panes.base import Selected, Shown
from gmconsole.tui.widgets.panes.board import Board
from gmconsole.tui.widgets.panes.log import LogPane, Story
from gmconsole.tui.widgets.panes.map import MapPane
from gmconsole.tui.widgets.panes.queue import QueuePane
from gmconsole.tui.widgets.panes.sheet import SheetPane

__all__ = [
    "Board",
    "LogPane",
    "MapPane",
    "QueuePane",
    "Selected",
    "SheetPane",
    "Shown",
    "Story",
]

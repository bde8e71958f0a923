"""The Textual app: it opens the first screen, and puts the console on a fight."""

from collections.abc import Callable
from typing import Any

from textual.screen import Screen

from gmconsole.fight import Fight
from gmconsole.tui.base_app import BaseApp
from gmconsole.tui.textual_internals import KeepsCrash, adapt_terminal_input


class ConsoleApp(KeepsCrash, BaseApp):
    """The whole app. It starts on a fight, or on the screen that `first` makes and ends when that is dismissed."""

    TITLE = "gmconsole"
    CSS_PATH = "app.tcss"

    def __init__(self, first: Fight | Callable[[], Screen[Any]]) -> None:
        adapt_terminal_input()
        super().__init__()
        self._first = first

    def on_mount(self) -> None:
        if isinstance(self._first, Fight):
            self.play(self._first)
        else:
            self.push_screen(self._first(), lambda _result: self.exit())

    def on_unmount(self) -> None:
        if self.fight:
            self.fight.close()

    def play(self, fight: Fight) -> None:
        from gmconsole.tui.screens.console.screen import ConsoleScreen

        if self.fight and self.fight is not fight:
            self.fight.close()
        self.fight = fight
        fight.use_terms()
        while len(self.screen_stack) > 1:
            self.pop_screen()
        self.push_screen(ConsoleScreen(fight))

    def action_help(self) -> None:
        from gmconsole.tui.screens.help import HelpScreen, screen_help

        self.push_screen(HelpScreen(*screen_help(self.screen)))

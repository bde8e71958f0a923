"""The app: it holds the settings, the fight and the stack of views, and hands input to the top one."""

from collections.abc import Callable
from typing import Any

from textual import events
from textual.app import App

from gmconsole.fight import Fight
from gmconsole.i18n import Refusal
from gmconsole.storage.settings import load_settings
from gmconsole.tui.actions import Keymap
from gmconsole.tui.escape import read_escape_at_once
from gmconsole.tui.parts.keys import Key, keys_of, pasted
from gmconsole.tui.theme import DEFAULT, Theme, built_in, load_theme
from gmconsole.tui.view import Other, Unstyled, View, has_room


class ConsoleApp(App[None], inherit_bindings=False, inherit_css=False):
    """It starts on a fight, or on the view that `first` makes, and ends when its last view closes."""

    TITLE = "gmconsole"
    ENABLE_COMMAND_PALETTE = False

    def __init__(self, first: Fight | Callable[[], View[Any]]) -> None:
        super().__init__()
        self._disable_tooltips = self._disable_notifications = True
        read_escape_at_once()
        self.settings = load_settings()
        self.dice_at_start = self.settings.dice
        self.keymap = Keymap(self.settings)
        self.crash: Exception | None = None
        self.problems = [*self.settings.problems, *self.keymap.problems]
        """What is wrong with the GM's files, until a view has shown it."""
        self.ascii = bool(self.settings.ascii)
        self.fight: Fight | None = None
        self.views: list[View[Any]] = []
        self._first = first
        try:
            self.wear(load_theme(self.settings.theme or DEFAULT))
        except Refusal as refusal:
            self.problems.append(str(refusal))
            self.wear(built_in())

    @property
    def top(self) -> View[Any] | None:
        return self.views[-1] if self.views else None

    def get_default_screen(self) -> Unstyled[None]:
        return Unstyled()

    def on_mount(self) -> None:
        if isinstance(self._first, Fight):
            self.play(self._first)
        else:
            self.open(self._first())

    def on_unmount(self) -> None:
        if self.fight:
            self.fight.close()

    def play(self, fight: Fight) -> None:
        """Open the console on a fight, in place of every view and of the previous fight."""
        from gmconsole.tui.screens.console.screen import ConsoleScreen

        if self.fight and self.fight is not fight:
            self.fight.close()
        self.fight = fight
        fight.speak()
        while self.views:
            self.views.pop()
            self.pop_screen()
        self.open(ConsoleScreen(fight))

    def open(self, view: View[Other], then: Callable[[Other | None], object] | None = None) -> None:
        view.on_answer = then
        self.views.append(view)
        self.push_screen(view)
        view.opened()

    def close(self, view: View[Other], answer: Other | None) -> None:
        """Close a view, with any that it has opened, and pass on its answer."""
        if view not in self.views:
            return
        while view in self.views:
            self.views.pop()
            self.pop_screen()
        if view.on_answer:
            view.on_answer(answer)
        if self.top:
            self.top.redraw()
        else:
            self.exit()

    def wear(self, theme: Theme) -> None:
        self.look = Theme(theme.name, {}) if self.no_color else theme
        self.restyle()

    def restyle(self) -> None:
        for view in self.views:
            view.restyle()

    def hand_over(self, key: Key) -> None:
        if key.name == "ctrl+c" or (not key.text and self.keymap.action_of(key.name) == "quit"):
            self.exit()
        elif (view := self.top) and has_room(self.size):
            view.say("")
            view.press(key)

    async def on_event(self, event: events.Event) -> None:
        if isinstance(event, events.Key):
            for key in keys_of(event.key, event.character):
                self.hand_over(key)
        elif isinstance(event, events.Paste):
            self.hand_over(pasted(event.text))
        elif isinstance(event, events.MouseEvent):
            self._point(event)
        else:
            await super().on_event(event)

    def _handle_exception(self, error: Exception) -> None:
        # Textual restores the terminal; its page of traceback gives way to the crash report.
        self.crash = self.crash or error
        super()._handle_exception(error)
        self._exit_renderables.clear()

    def _point(self, event: events.MouseEvent) -> None:
        if not (view := self.top):
            return
        if isinstance(event, events.MouseDown):
            view.say("")
            view.click(event.x, event.y)
        elif isinstance(event, events.MouseScrollDown | events.MouseScrollUp):
            view.wheel(event.x, event.y, 1 if isinstance(event, events.MouseScrollDown) else -1)
            view.redraw()

"""The part of the app that screens and widgets rely on: settings, theme, keys and the footer's message."""

import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any, ClassVar

from rich.segment import Segment
from textual import events
from textual.app import App
from textual.binding import Binding, BindingType
from textual.color import Color
from textual.dom import DOMNode
from textual.filter import LineFilter
from textual.reactive import var
from textual.screen import Screen
from textual.signal import Signal

from gmconsole.fight import Fight
from gmconsole.i18n import N_, Refusal
from gmconsole.i18n.keyboard_layouts import sign_twin
from gmconsole.i18n.language import set_language
from gmconsole.storage.settings import load_settings
from gmconsole.tui.glyphs import in_ascii
from gmconsole.tui.key_gate import KeyGate
from gmconsole.tui.keymap import UNBOUND, declared_bindings, default_keys, keymap_for, read_chosen_keys
from gmconsole.tui.keys import as_plain_text, character_of, key_name, label_of, normalised
from gmconsole.tui.rows import Piece
from gmconsole.tui.theme import Inks, textual_theme
from gmconsole.tui.theme_files import DEFAULT, Colours, built_in, load_theme

_GATED = (events.Key, events.Paste, events.MouseDown, events.MouseUp)


class AsciiFilter(LineFilter):
    def apply(self, segments: list[Segment], background: Color) -> list[Segment]:
        return [Segment(in_ascii(text), style, control) for text, style, control in segments]


class BaseApp(App[None], inherit_bindings=False):
    """The app without its screens, so that every screen can import it. `ConsoleApp` adds them."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding(
            "ctrl+q", "quit", N_("quit"), False, id="quit", tooltip=N_("Quit; every step is already saved")
        )
    ]
    ALLOW_SELECT = False
    ENABLE_COMMAND_PALETTE = False  # The console opens the palette by a binding of its own.
    ESCAPE_TO_MINIMIZE = False

    message: var[Piece | None] = var(None)
    """A sentence and its style, which the footer shows in place of its hints."""
    ascii: var[bool] = var(False, init=False)

    def __init__(self) -> None:
        if os.environ.get("NO_COLOR") == "":  # By the convention this asks for nothing; Textual obeys it.
            del os.environ["NO_COLOR"]
        super().__init__(ansi_color="NO_COLOR" in os.environ)
        self.animation_level = "none"
        self.fight: Fight | None = None
        self.settings = load_settings()
        self.chosen_keys, key_problems = read_chosen_keys(self.settings)
        self.problems = [*self.settings.problems, *key_problems]
        """What is wrong with the GM's files, until a screen has shown it."""
        self.language_signal: Signal[str] = Signal(self, "language")
        self.input_signal: Signal[events.Event] = Signal(self, "input")
        """It is published just before each key, paste or click has its effect."""
        self.key_gate = KeyGate(self, self._deliver)
        self._ascii_filter = AsciiFilter()
        self.set_reactive(BaseApp.ascii, self.settings.ascii)
        try:
            self.set_theme(self.settings.theme or DEFAULT)
        except Refusal as refusal:
            self.problems.append(str(refusal))
            self._use_colours(DEFAULT, built_in())

    def play(self, fight: Fight) -> None:
        """Open the console on a fight, in place of every screen and of the previous fight."""
        raise NotImplementedError

    def say(self, text: str, style: str = "") -> None:
        """Show a sentence in the footer until the next key."""
        self.message = (text, style) if text else None

    @contextmanager
    def saying_refusals(self) -> Iterator[None]:
        """A `Refusal` raised within becomes a sentence in the footer."""
        try:
            yield
        except Refusal as refusal:
            self.say(str(refusal), "error")

    def set_theme(self, name: str) -> None:
        """Switch to the theme in the file of that name. A broken one is refused."""
        self._use_colours(name, load_theme(name))

    def set_language(self, code: str) -> None:
        set_language(code)
        self.language_signal.publish(code)

    def keys_of(self, action: str) -> list[str]:
        """The keys that the action with this id has, on the topmost screen that knows it."""
        for screen in reversed(self.screen_stack):
            nodes: list[DOMNode] = [self, *screen.walk_children(with_self=True)]
            bindings = (it for node in nodes for it in declared_bindings(type(node)))
            if binding := next((it for it in bindings if it.id == action), None):
                keys = keymap_for(nodes, self.chosen_keys).get(action) if self.chosen_keys else None
                return [key for key in keys.split(",") if key != UNBOUND] if keys else default_keys(binding)
        return []

    def key_for(self, action: str) -> str:
        """The label of an action's first key, for use in a sentence."""
        return next(map(label_of, self.keys_of(action)), action)

    def apply_chosen_keys(self, screen: Screen[Any]) -> None:
        if self.chosen_keys:
            self.set_keymap(keymap_for([self, *screen.walk_children(with_self=True)], self.chosen_keys))

    def get_line_filters(self) -> Sequence[LineFilter]:
        # Textual's own filters are for the terminal's named colours, which no theme has.
        filters = super().get_line_filters() if self.no_color else []
        return [*filters, self._ascii_filter] if self.ascii else filters

    def watch_ascii(self) -> None:
        self.screen.refresh()

    def on_ready(self) -> None:
        self.run_worker(self.key_gate.run(), "key gate")

    async def on_event(self, event: events.Event) -> None:
        if isinstance(event, events.AppBlur):  # A glance at another window must not move the focus.
            return
        if event.is_forwarded or not isinstance(event, _GATED):
            await super().on_event(event)
        elif isinstance(event, events.Key):
            for key in normalised(event):
                self.key_gate.hold(key)
        else:
            self.key_gate.hold(as_plain_text(event) if isinstance(event, events.Paste) else event)

    async def _deliver(self, event: events.Event) -> None:
        """Hand Textual an event that has passed the gate."""
        if isinstance(event, events.Key) and self._is_quit(event):
            self.exit()
        elif not self.screen.has_class("-too-small"):
            if not isinstance(event, events.MouseUp):
                self.say("")
                self.input_signal.publish(event)
            await super().on_event(self._as_meant(event) if isinstance(event, events.Key) else event)

    def _is_quit(self, event: events.Key) -> bool:
        """Quitting works on every screen, also behind a dialog, but never by a key that types something."""
        keys = self.chosen_keys.get("quit", ["ctrl+q"])
        taken = "quit" not in self.chosen_keys and any(event.key in it for it in self.chosen_keys.values())
        return event.key == "ctrl+c" or (event.key in keys and not event.is_printable and not taken)

    def _as_meant(self, event: events.Key) -> events.Key:
        """A sign that means nothing here stands for the one that a US keyboard has on the same key."""
        sign = character_of(event.key)
        if sign_twin(sign) == sign or event.key in self.screen.active_bindings:
            return event
        return events.Key(key_name(sign_twin(sign)), event.character)

    def _use_colours(self, name: str, colours: Colours) -> None:
        if self.no_color:
            colours = {}
        elif self.console.color_system == "256":
            from gmconsole.tui.colour_depth import in_256_colours

            colours = in_256_colours(colours)
        self.inks = Inks(colours)
        self.register_theme(textual_theme(name, colours))
        if self.is_running:
            self.theme = name
            self.mutate_reactive(App.theme)  # The file may have changed under the same name.
        else:
            self.set_reactive(App.theme, name)
            self.stylesheet.set_variables(self.get_css_variables())

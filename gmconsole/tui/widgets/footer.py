"""The last row of every screen: the keys that work now, or a message.

Textual's own footer makes a widget of each key, which is too slow for a screen whose keys change often.
"""

from collections.abc import Callable, Mapping, Sequence
from itertools import groupby
from typing import Any, NamedTuple

from textual import events
from textual.binding import Binding
from textual.screen import Screen

from gmconsole.i18n import translate
from gmconsole.tui.keymap import UNBOUND, declared_bindings
from gmconsole.tui.keys import ARROWS, character_of, label_of
from gmconsole.tui.rows import Piece, Row, width_of, wrap
from gmconsole.tui.widgets.lines import LineWidget

_MOST_ROWS = 4


class Hint(NamedTuple):
    keys: Sequence[str]
    """A click presses the first."""
    text: str


def active_keys(screen: Screen[Any]) -> dict[Binding, list[str]]:
    """The bindings that work now with their present keys, those of the focused widget first."""
    keys: dict[tuple[object, str | None], list[str]] = {}
    focused = screen.focused
    for key, (node, binding, enabled, _tooltip) in screen.active_bindings.items():
        is_typed = (
            focused and node is not focused and focused.check_consume_key(key, character_of(key) or None)
        )
        if enabled and key != UNBOUND and not is_typed:
            keys.setdefault((node, binding.id), []).append(key)
    return {
        binding: keys.pop((node, binding.id))
        for node in (focused or screen).ancestors_with_self
        for binding in declared_bindings(type(node))
        if (node, binding.id) in keys
    }


def shown_hints(screen: Screen[Any]) -> list[Hint]:
    return hints_for(active_keys(screen))


def hints_without_arrows(screen: Screen[Any]) -> list[Hint]:
    """For a crowded footer, where it goes without saying that the arrows move in a list."""
    return [hint for hint in shown_hints(screen) if list(hint.keys) != ["up", "down"]]


def hints_for(bindings: Mapping[Binding, Sequence[str]]) -> list[Hint]:
    """A hint for each binding with `show`. Neighbours with the same description share one."""
    shown = [(it.description, keys[0]) for it, keys in bindings.items() if it.show and it.description]
    alike = groupby(shown, lambda pair: pair[0])
    return [Hint([key for _text, key in pairs], translate(text)) for text, pairs in alike]


class KeyFooter(LineWidget):
    """The footer. Where room is short, hints are dropped from the end, but the very last one always stays."""

    DEFAULT_CSS = """
    KeyFooter {
        dock: bottom;
        height: 1;
        padding: 0 1;
        background: $surface;
    }
    """

    def __init__(self, hints: Callable[[], Sequence[Hint]] | None = None) -> None:
        super().__init__()
        self._hints = hints or (lambda: shown_hints(self.screen))
        self._ends: list[tuple[int, str]] = []

    def on_mount(self) -> None:
        self.screen.bindings_updated_signal.subscribe(self, lambda _screen: self.redraw())
        self.watch(self.app, "message", self._show_message)

    def _show_message(self, message: Piece | None) -> None:
        rows = wrap([message], self.app.size.width - 2) if message and self.screen.is_active else [[]]
        self.styles.height = min(_MOST_ROWS, len(rows))
        self.redraw()

    def draw(self, width: int, height: int) -> Sequence[Row]:
        self._ends = []
        if self.app.message:
            return wrap([self.app.message], width)
        hints = [(hint.keys[0], _hint_row(hint)) for hint in self._hints() if hint.keys]
        while len(hints) > 1 and sum(width_of(row) for _key, row in hints) - 2 > width:
            del hints[-2]
        whole: list[Piece] = []
        for key, row in hints:
            whole += row
            self._ends.append((width_of(whole), key))
        return [whole]

    def on_click(self, event: events.Click) -> None:
        event.stop()
        if key := next((key for end, key in self._ends if event.x < end), None):
            self.app.simulate_key(key)


def _hint_row(hint: Hint) -> Row:
    joint = "" if all(key in ARROWS for key in hint.keys) else "/"
    return [(joint.join(map(label_of, hint.keys)), "key"), (f" {hint.text}", "quiet"), ("  ", "")]

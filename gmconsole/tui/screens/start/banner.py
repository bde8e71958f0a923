"""The top of the start screen: the wound pyramid, the name, and the three keys that a newcomer needs."""

from collections.abc import Sequence

from textual import events
from textual.reactive import var

from gmconsole import __version__
from gmconsole.tui.rows import Row, cells, fit, pad
from gmconsole.tui.widgets.lines import LineWidget

_EMBLEM = (
    (("○", "danger"),),
    (("○ ○", "danger"),),
    (("● ", "warning"), ("○ ○", "quiet")),
    (("● ● ", "accent"), ("○ ○", "quiet")),
    (("● ● ● ● ", "good"), ("○", "quiet")),
)
_WORDMARK = (
    "█▀▀ █▀▄▀█ █▀▀ █▀█ █▄ █ █▀ █▀█ █   █▀▀",
    "█▄█ █ ▀ █ █▄▄ █▄█ █ ▀█ ▄█ █▄█ █▄▄ ██▄",
)


class Banner(LineWidget):
    choices: var[Sequence[tuple[str, Row]]] = var(())
    """Three actions of the start screen, each with the words that say what it does now."""

    def watch_choices(self) -> None:
        self.redraw()

    def draw(self, width: int, height: int) -> list[Row]:
        version = f"gmconsole {__version__}"
        lines: list[Row] = [[(_WORDMARK[0], "accent")], [(_WORDMARK[1], "accent"), (f"  {version}", "quiet")]]
        if self.app.ascii:
            lines = [[(version, "title")], []]
        keys = [self.app.key_for(f"start.{action}") for action, _text in self.choices]
        column = max(map(cells, keys), default=0) + 2
        lines += [
            [(pad(key, column), "key"), *text]
            for key, (_action, text) in zip(keys, self.choices, strict=True)
        ]
        return [fit([*fit(tier, 15, "^"), *line], width) for tier, line in zip(_EMBLEM, lines, strict=False)]

    async def on_click(self, event: events.Click) -> None:
        if 0 <= (place := event.y - len(_WORDMARK)) < len(self.choices):
            await self.run_action(f"screen.{self.choices[place][0]}")

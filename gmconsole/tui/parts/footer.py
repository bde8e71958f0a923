"""The last row of every view: the keys that work now, or a message."""

from collections.abc import Callable, Sequence

from gmconsole.tui.pane import Pane
from gmconsole.tui.parts.keys import label_of, named
from gmconsole.tui.parts.rows import Piece, Row, fit, styled, width_of, wrap

Hint = tuple[str, str]
"""Names of keys with spaces between them, and what they do: `("up down", "select")`. A click presses the first."""

_MOST_ROWS = 4


class Footer(Pane):
    """Where room is short, hints are dropped from the end; but the very last one always stays."""

    def __init__(self, hints: Callable[[], Sequence[Hint]]) -> None:
        super().__init__()
        self.message: Piece | None = None
        self._hints = hints
        self._ends: list[tuple[int, str]] = []

    def height_for(self, width: int) -> int:
        return min(_MOST_ROWS, len(wrap([self.message], width - 2))) if self.message else 1

    def sources(self) -> object:
        return self.message, list(self._hints())

    def draw(self, width: int, height: int) -> list[Row]:
        self._ends = []
        rows = wrap([self.message], width - 2) if self.message else [self._hints_row(width - 1)]
        return [styled(fit([(" ", ""), *row], width), "surface") for row in rows]

    def click(self, x: int, y: int) -> None:
        if name := next((name for end, name in self._ends if x < end), None):
            self.app.hand_over(named(name))

    def _hints_row(self, width: int) -> list[Piece]:
        hints = [(keys.split()[0], _hint(keys, text)) for keys, text in self._hints() if keys]
        while len(hints) > 1 and sum(width_of(hint) for _name, hint in hints) - 2 > width:
            del hints[-2]
        row: list[Piece] = []
        for name, hint in hints:
            row += hint
            self._ends.append((width_of(row), name))
        return row[:-1]


def _hint(keys: str, text: str) -> list[Piece]:
    labels = [label_of(name) for name in keys.split()]
    joint = "" if all(label in "↑↓←→" for label in labels) else "/"
    return [(joint.join(labels), "key"), (f" {text}", "quiet"), ("  ", "")]

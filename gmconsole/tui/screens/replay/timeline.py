"""The replay's timeline: rounds, wounds and deaths along one line, and the place reached."""

from bisect import bisect_left
from dataclasses import dataclass

from textual import events
from textual.message import Message
from textual.reactive import var

from gmconsole.model.events import RoundBegun
from gmconsole.tui.rows import Piece, Row
from gmconsole.tui.screens.replay.cursor import ReplayCursor
from gmconsole.tui.widgets.lines import LineWidget

# Where a cell stands for several steps, the first of these that it holds is drawn.
SIGNS: dict[str, Piece] = {
    "death": ("†", "danger strong"),
    "wound": ("•", "warning"),
    "round": ("┼", "accent"),
}


class Timeline(LineWidget):
    DEFAULT_CSS = "Timeline { height: 2; padding: 0 1; }"

    @dataclass
    class Picked(Message):
        """The mouse has picked a place, or None past either end."""

        place: int | None

    cursor: var[ReplayCursor | None] = var(None, init=False, always_update=True)

    def watch_cursor(self) -> None:
        self.redraw()

    def draw(self, width: int, height: int) -> list[Row]:
        return draw_timeline(self.cursor, width) if self.cursor and width > 1 else []

    def on_click(self, event: events.Click) -> None:
        if self.cursor:
            place = place_at(self.cursor, event.get_content_offset_capture(self).x, self.size.width)
            self.post_message(self.Picked(min(len(self.cursor.steps), place)))

    def on_mouse_scroll_down(self) -> None:
        self.post_message(self.Picked(self.cursor.neighbour(1) if self.cursor else None))

    def on_mouse_scroll_up(self) -> None:
        self.post_message(self.Picked(self.cursor.neighbour(-1) if self.cursor else None))


def place_at(cursor: ReplayCursor, x: int, width: int) -> int:
    """The first place that falls in cell `x` or after it."""
    return max(0, -(-x * len(cursor.steps) // (width - 1)))


def draw_timeline(cursor: ReplayCursor, width: int) -> list[Row]:
    """Two rows: the rounds' numbers with the pointer, and the line."""
    here = cursor.place * (width - 1) // max(1, len(cursor.steps))
    labels, line = [" "] * width, list[Piece]()
    free_from = 0
    for x in range(width):
        first, beyond = place_at(cursor, x, width), place_at(cursor, x + 1, width)
        held = {kind: place for kind in SIGNS if (place := _first_mark(cursor.marks[kind], first, beyond))}
        line.append(SIGNS[next(iter(held))] if held else ("━", "accent") if x <= here else ("─", "border"))
        if "round" in held and x >= free_from:
            begun = cursor.steps[held["round"] - 1].events
            label = str(max(event.round for event in begun if isinstance(event, RoundBegun)))
            if x + len(label) <= width and not x <= here < x + len(label):
                labels[x : x + len(label)] = label
                free_from = x + len(label) + 1
    above = [("".join(labels[:here]), "quiet"), ("▼", "title"), ("".join(labels[here + 1 :]), "quiet")]
    return [above, line]


def _first_mark(marks: list[int], first: int, beyond: int) -> int | None:
    found = bisect_left(marks, first)
    return marks[found] if found < len(marks) and marks[found] < beyond else None

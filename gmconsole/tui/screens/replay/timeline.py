"""The replay's timeline: rounds, wounds and deaths along one line, and the place reached."""

from bisect import bisect_left

from gmconsole.model.events import RoundBegun
from gmconsole.tui.parts.rows import Piece, Row
from gmconsole.tui.screens.replay.reel import Reel

# Where a cell stands for several steps, the first of these that it holds is drawn.
SIGNS: dict[str, Piece] = {
    "death": ("†", "danger strong"),
    "wound": ("•", "warning"),
    "round": ("┼", "accent"),
}


def place_at(reel: Reel, x: int, width: int) -> int:
    """The first place that falls in cell `x` or after it."""
    return max(0, -(-x * len(reel.steps) // (width - 1)))


def draw_timeline(reel: Reel, width: int) -> list[Row]:
    """Two rows: the rounds' numbers with the pointer, and the line."""
    here = reel.place * (width - 1) // max(1, len(reel.steps))
    labels, line = [" "] * width, list[Piece]()
    free_from = 0
    for x in range(width):
        first, beyond = place_at(reel, x, width), place_at(reel, x + 1, width)
        held = {kind: place for kind in SIGNS if (place := _first_mark(reel.marks[kind], first, beyond))}
        line.append(SIGNS[next(iter(held))] if held else ("━", "accent") if x <= here else ("─", "border"))
        if "round" in held and x >= free_from:
            events = reel.steps[held["round"] - 1].events
            label = str(max(event.round for event in events if isinstance(event, RoundBegun)))
            if x + len(label) <= width and not x <= here < x + len(label):
                labels[x : x + len(label)] = label
                free_from = x + len(label) + 1
    above = [("".join(labels[:here]), "quiet"), ("▼", "title"), ("".join(labels[here + 1 :]), "quiet")]
    return [above, line]


def _first_mark(marks: list[int], first: int, beyond: int) -> int | None:
    found = bisect_left(marks, first)
    return marks[found] if found < len(marks) and marks[found] < beyond else None

"""Charts and tables in plain characters, the same on screen and on the command line."""

import math
from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import accumulate
from typing import Literal

from rich.cells import cell_len

from gmconsole.display.spans import Span
from gmconsole.i18n import _

Row = list[Span]
Tint = Literal["quiet", "dice", "hit", "hurt", "party", "foe"]

_UNSEEN = 0.001
"""The share of a histogram that may be left off at each end."""
_WIDEST_BAR = 6
_RISING, _GROWING = " ▁▂▃▄▅▆▇█", " ▏▎▍▌▋▊▉"


def bar(share: float, width: int) -> str:
    """
    >>> bar(0.5, 5)
    '██▌'
    """
    full, eighths = divmod(round(share * width * 8), 8)
    return ("█" * full + _GROWING[eighths]).rstrip()


def percent(chance: float) -> str:
    """Whole percents, that never call the unlikely impossible or the likely certain.

    >>> percent(0.5), percent(0.001), percent(0.999), percent(1)
    ('50%', '<1%', '>99%', '100%')
    """
    rounded = round(100 * chance)
    if rounded == 0 and chance > 1e-9:
        return "<" + _("{n}%", n=1)
    if rounded == 100 and chance < 1 - 1e-9:
        return ">" + _("{n}%", n=99)
    return _("{n}%", n=rounded)


def decimal(number: float) -> str:
    whole, tenths = f"{number:z.1f}".split(".")
    return _("{whole}.{tenths}", whole=whole, tenths=tenths)


def text_of(row: Row) -> str:
    return "".join(span.text for span in row).rstrip()


def table(rows: Sequence[Sequence[Span]], aligns: str, width: int) -> list[Row]:
    """Cells in columns, each aligned by its `<` or `>`. The widest column gives way where room is short."""
    widths = [max(cell_len(cell.text) for cell in column) for column in zip(*rows, strict=True)]
    while widths and sum(widths) + 2 * len(widths) - 1 > width and max(widths) > 1:
        widths[widths.index(max(widths))] -= 1

    def padded(cell: Span, align: str, room: int) -> Span:
        text = _cut(cell.text, room)
        gap = " " * (room - cell_len(text))
        return Span(" " + (text + gap if align == "<" else gap + text) + " ", cell.style)

    return [[padded(*cell) for cell in zip(row, aligns, widths, strict=True)] for row in rows]


def _cut(text: str, room: int) -> str:
    if cell_len(text) <= room:
        return text
    while text and cell_len(text) >= room:
        text = text[:-1]
    return text + "…"


def histogram(
    chances: Mapping[int, float],
    width: int,
    height: int,
    *,
    marks: Iterable[int] = (),
    tint: Callable[[int], Tint] = lambda number: "dice",
) -> list[Row]:
    """A column for each number, or for each few where they would not fit, and a line where each mark begins."""
    if not chances:
        return []
    margin, (least, most) = 6, _range_worth_showing(chances)
    room = max(4, width - margin - 1)
    # A mark just out of reach is worth seeing too.
    marks = [mark for mark in marks if least <= mark <= most + max(3, (most - least) // 4)]
    most = max([most, *marks])
    step = math.ceil((most - least + 1) / room)
    starts = range(least, most + 1, step)
    pitch = min(_WIDEST_BAR, room // len(starts))
    columns = [sum(chances.get(number, 0) for number in range(start, start + step)) for start in starts]
    marked = {(mark - least) // step: mark for mark in marks}
    top = max(columns)

    def cell(place: int, level: int) -> Row:
        glyph = _RISING[max(0, min(8, round(8 * (columns[place] / top * height - level))))]
        column = Span(glyph * max(1, pitch - 1), tint(marked.get(place, starts[place])))
        edge = Span("│" if place in marked else " ", "quiet")
        return [edge, column] if pitch > 1 else [edge if glyph == " " else column]

    rows = [
        [Span((percent(top) if level == height - 1 else "").rjust(margin - 1) + " ", "quiet")]
        + [span for place in range(len(starts)) for span in cell(place, level)]
        for level in reversed(range(height))
    ]
    axis = "".join(("┴" if place in marked else "").ljust(pitch, "─") for place in range(len(starts)))
    indent = Span(" " * margin)
    return [*rows, [indent, Span(axis, "quiet")], [indent, *_labels(starts, marked, pitch, room + 1)]]


def _range_worth_showing(chances: Mapping[int, float]) -> tuple[int, int]:
    numbers = sorted(chances)
    tail = _UNSEEN * sum(chances.values())

    def first_seen(numbers: Sequence[int]) -> int:
        sums = accumulate(chances[number] for number in numbers)
        return next(number for number, so_far in zip(numbers, sums, strict=True) if so_far >= tail)

    return first_seen(numbers), first_seen(numbers[::-1])


def _labels(starts: range, marked: Mapping[int, int], pitch: int, room: int) -> Row:
    """The numbers under the axis: the marks, and then as many round ones as keep clear of each other."""
    longest = max(len(str(starts[0])), len(str(starts[-1])))
    every = next((it for it in (1, 2, 5, 10) if it * pitch > longest + (pitch < 3)), 20)
    wanted = [(place, Span(str(mark), "total")) for place, mark in marked.items()]
    wanted += [
        (place, Span(str(start), "quiet"))
        for place, start in enumerate(starts)
        if start // starts.step % every == 0 or not place
    ]
    placed: dict[int, Span] = {}
    for place, label in wanted:
        left = place * pitch + (pitch > 1) + max(0, (pitch - 1 - len(label.text)) // 2)
        right = left + len(label.text)
        if right <= room and all(right < at or at + len(it.text) < left for at, it in placed.items()):
            placed[left] = label
    row, column = [], 0
    for left, label in sorted(placed.items()):
        row += [Span(" " * (left - column)), label]
        column = left + len(label.text)
    return row

"""A combatant's stages of health, drawn as a pyramid as large as the room allows."""

from collections import Counter
from typing import NamedTuple

from gmconsole.i18n import _, translate
from gmconsole.model.state import Combatant, Tier
from gmconsole.tui.rows import Row, cells, centred, clip, fit, joined, spread


class _Circle(NamedTuple):
    free: tuple[str, ...]
    filled: tuple[str, ...]
    latest: tuple[str, ...]
    gap: int

    def width_of(self, count: int) -> int:
        return count * (len(self.free[0]) + self.gap) - self.gap


def _large(free: tuple[str, ...], filled: tuple[str, ...], gap: int = 2) -> _Circle:
    """At this size the latest wound is told by its brightness, and by the arrow beside its tier."""
    return _Circle(free, filled, filled, gap)


_CIRCLES = (
    _large(
        (" ╭────╮ ", "╭╯    ╰╮", "╰╮    ╭╯", " ╰────╯ "), (" ▗▄▄▄▄▖ ", "▗██████▖", "▝██████▘", " ▝▀▀▀▀▘ ")
    ),
    _large(("╭────╮", "│    │", "╰────╯"), ("▗▄▄▄▄▖", "▐████▌", "▝▀▀▀▀▘")),
    _large(("╭───╮", "│   │", "╰───╯"), ("▗▄▄▄▖", "▐███▌", "▝▀▀▀▘"), gap=1),
    _large(("╭──╮", "╰──╯"), ("▗▄▄▖", "▝▀▀▘")),
    _Circle(("○",), ("●",), ("◉",), 3),
    _Circle(("○",), ("●",), ("◉",), 1),
    _Circle(("○",), ("●",), ("◉",), 0),
)
_TALLEST_TIER = 6
_SHORTEST_NAME = 9


class _Level(NamedTuple):
    tier: Tier
    name: str
    filled: int
    before: int
    style: str


def draw_pyramid(who: Combatant, width: int, height: int) -> list[Row]:
    """Exactly `width` by `height` cells: thresholds on the left, names and penalties on the right."""
    levels, pyramid = _levels(who), who.pyramid
    if not levels:
        return centred([[(translate(who.health), "")]], width, height)
    limit = (
        [[(_(pyramid.limit, n=pyramid.limit_at), "quiet")]] if pyramid.limit and height > len(levels) else []
    )
    left = max(cells(it.tier.threshold) for it in levels)
    most = max(it.tier.size for it in levels)
    in_circles = pyramid.circles and most <= width // 2
    tall = max(1, min(_TALLEST_TIER, (height - len(limit)) // len(levels)))
    stacked = tall > 1 and not in_circles
    widest = max(0, width - left - 2 - 2 * (most if in_circles else len(levels)))
    if _width_of_labels(levels, stacked) > widest:
        levels = _with_short_names(levels)
    labels = min(_width_of_labels(levels, stacked), widest)
    room = width - left - 3 - labels
    latest = next((level for level in reversed(levels) if level.filled > level.before), None)
    shapes = _circles(levels, room, tall) if in_circles else _steps(levels, room, tall)
    base = min(room, max(sum(cells(text) for text, _style in shape[0]) for shape in shapes))
    gap = " " * (1 + min(2, (room - base) // 2))
    rows: list[Row] = []
    for level, shape in reversed(list(zip(levels, shapes, strict=True))):
        beside = dict(enumerate(_labels(level, labels, stacked), (len(shape) - 1 - stacked) // 2))
        for y, part in enumerate(shape):
            first = y == min(beside)
            threshold = (level.tier.threshold * first, "strong" if level.filled else "quiet")
            middle = [(gap, ""), *fit(part, base, "^"), (gap, "")]
            arrow = ("◂" if first and level is latest else " ", "title")
            rows.append([*fit([threshold], left, ">"), *middle, *fit(beside.get(y, ()), labels), arrow])
    spacer: list[Row] = [[]] if limit and height > len(rows) + 2 else []
    return centred([*rows, *spacer, *limit], width, height)


def _levels(who: Combatant) -> list[_Level]:
    tiers = who.pyramid.tiers
    counts = [*who.filled, *[0] * len(tiers)]
    filled = [max(0, min(count, tier.size)) for count, tier in zip(counts, tiers, strict=False)]
    before = who.filled_before if len(who.filled_before) == len(tiers) else filled
    return [
        _Level(
            tier,
            translate(tier.name),
            filled[place],
            max(0, min(before[place], filled[place])),
            _severity(place, len(tiers)),
        )
        for place, tier in enumerate(tiers)
    ]


def _with_short_names(levels: list[_Level]) -> list[_Level]:
    """The levels without the words that their names share, so that "light wound" becomes "light"."""
    uses = Counter(word for level in levels for word in level.name.split())
    names = [" ".join(word for word in level.name.split() if uses[word] == 1) for level in levels]
    return [level._replace(name=name or level.name) for level, name in zip(levels, names, strict=True)]


def _width_of_labels(levels: list[_Level], stacked: bool) -> int:
    words = [(cells(level.name), cells(translate(level.tier.penalty))) for level in levels]
    return max(max(name, penalty) if stacked else name + bool(penalty) + penalty for name, penalty in words)


def _severity(place: int, count: int) -> str:
    return "danger" if place >= count - 2 else "foe" if place else "warning"


def _labels(level: _Level, width: int, stacked: bool) -> list[Row]:
    """The tier's name, with its penalty under it or after it."""
    style = f"{level.style} strong" if level.filled else "quiet"
    name, penalty = level.name, translate(level.tier.penalty)
    if stacked:
        return [[(name, style)], [(penalty, level.style if level.filled else "quiet")]]
    penalty = clip(penalty, max(3, width - 1 - min(cells(name), _SHORTEST_NAME)))
    return [spread([(name, style)], [(penalty, style)] if penalty else [], width)]


def _circles(levels: list[_Level], room: int, tall: int) -> list[list[Row]]:
    most = max(level.tier.size for level in levels)
    circle = next((it for it in _CIRCLES if len(it.free) <= tall and it.width_of(most) <= room), _CIRCLES[-1])
    shapes: list[list[Row]] = []
    for level in levels:
        marks = [(circle.filled, level.style)] * level.before
        marks += [(circle.latest, "text")] * (level.filled - level.before)
        marks += [(circle.free, "quiet")] * (level.tier.size - level.filled)
        rows: list[Row] = [
            joined(([(mark[y], style)] for mark, style in marks), (" " * circle.gap, ""))
            for y in range(len(circle.free))
        ]
        is_spaced = len(rows) == 1 < tall and circle.gap > 1 and level is not levels[0]
        shapes.append([*rows, []] if is_spaced else rows)
    return shapes


def _steps(levels: list[_Level], room: int, tall: int) -> list[list[Row]]:
    """Each tier is narrower than the one below, and damage fills it from the left."""
    count = len(levels)
    inset = max(1, min(tall + 2, (room - 2) // max(1, 2 * count - 2)))
    tall = min(tall, inset + 1)
    base = min(room, 2 * inset * count)
    shapes: list[list[Row]] = []
    for place, level in enumerate(levels):
        width = max(1, base - 2 * inset * place)
        filled, before = (_cells_filled(it, level.tier.size, width) for it in (level.filled, level.before))
        before = min(before, filled - 1) if level.filled > level.before else filled
        row = [
            ("█" * before, level.style),
            ("▓" * (filled - before), "danger"),
            ("░" * (width - filled), "quiet"),
        ]
        shapes.append([row] * tall)
    return shapes


def _cells_filled(points: int, size: int, width: int) -> int:
    if points >= size:
        return width
    return max(1, min(width - 1, round(width * points / size))) if points > 0 else 0

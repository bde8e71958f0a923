"""A combatant's stages of health, drawn as a pyramid as large as the room allows."""

from typing import NamedTuple

from gmconsole.combat.state import Combatant, Tier
from gmconsole.tui.parts.rows import Row, cells, centred, clip, fit, joined, spread
from gmconsole.words import _, translate


class _Circle(NamedTuple):
    free: tuple[str, ...]
    filled: tuple[str, ...]
    latest: tuple[str, ...]
    gap: int

    def width_of(self, count: int) -> int:
        return count * (len(self.free[0]) + self.gap) - self.gap


def _large(free: tuple[str, ...], filled: tuple[str, ...]) -> _Circle:
    return _Circle(free, filled, tuple(row.replace("█", "▓") for row in filled), 2)


_CIRCLES = (
    _large(
        (" ╭────╮ ", "╭╯    ╰╮", "╰╮    ╭╯", " ╰────╯ "), (" ▄████▄ ", "████████", "████████", " ▀████▀ ")
    ),
    _large(("╭────╮", "│    │", "╰────╯"), ("▄████▄", "██████", "▀████▀")),
    _large(("╭──╮", "╰──╯"), ("▄██▄", "▀██▀")),
    _Circle(("○",), ("●",), ("◉",), 3),
    _Circle(("○",), ("●",), ("◉",), 1),
    _Circle(("○",), ("●",), ("◉",), 0),
)
_TALLEST_TIER = 6
_SHORTEST_NAME = 9


class _Level(NamedTuple):
    tier: Tier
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
    least = 2 * (max(it.tier.size for it in levels) if pyramid.circles else len(levels)) - 1
    labels = max(cells(f"{translate(it.tier.name)} {translate(it.tier.penalty)}".strip()) for it in levels)
    labels = max(0, min(labels, width - left - 3 - least))
    room = width - left - 3 - labels
    latest = next((level for level in reversed(levels) if level.filled > level.before), None)
    tall = max(1, min(_TALLEST_TIER, (height - len(limit)) // len(levels)))
    shapes = _circles(levels, room, tall) if pyramid.circles else _steps(levels, room, tall)
    base = min(room, max(sum(cells(text) for text, _style in shape[0]) for shape in shapes))
    gap = " " * (1 + min(2, (room - base) // 2))
    rows: list[Row] = []
    for level, shape in reversed(list(zip(levels, shapes, strict=True))):
        for y, part in enumerate(shape):
            threshold, label = (
                _labels(level, labels, level is latest) if y == (len(shape) - 1) // 2 else ((), ())
            )
            middle = [(gap, ""), *fit(part, base, "^"), (gap, "")]
            rows.append([*fit(threshold, left, ">"), *middle, *fit(label, labels + 1)])
    breath: list[Row] = [[]] if limit and height > len(rows) + 2 else []
    return centred([*rows, *breath, *limit], width, height)


def _levels(who: Combatant) -> list[_Level]:
    tiers = who.pyramid.tiers
    filled = [*who.filled, *[0] * len(tiers)]
    before = who.filled_before if len(who.filled_before) == len(tiers) else filled
    return [
        _Level(tier, filled[place], min(before[place], filled[place]), _severity(place, len(tiers)))
        for place, tier in enumerate(tiers)
    ]


def _severity(place: int, count: int) -> str:
    return "danger" if place >= count - 2 else "foe" if place else "warning"


def _labels(level: _Level, width: int, is_latest: bool) -> tuple[Row, Row]:
    tier, style = level.tier, f"{level.style} strong" if level.filled else "quiet"
    name = translate(tier.name)
    penalty = clip(translate(tier.penalty), max(3, width - 1 - min(cells(name), _SHORTEST_NAME)))
    label = spread([(name, style)], [(penalty, style)] if penalty else [], width)
    return [(tier.threshold, "strong" if level.filled else "quiet")], [*label, ("◂" * is_latest, "title")]


def _circles(levels: list[_Level], room: int, tall: int) -> list[list[Row]]:
    most = max(level.tier.size for level in levels)
    circle = next((it for it in _CIRCLES if len(it.free) <= tall and it.width_of(most) <= room), _CIRCLES[-1])
    shapes: list[list[Row]] = []
    for level in levels:
        marks = [(circle.filled, level.style)] * level.before
        marks += [(circle.latest, "text")] * (level.filled - level.before)
        marks += [(circle.free, "quiet")] * (level.tier.size - level.filled)
        shapes.append(
            [
                joined(([(mark[y], style)] for mark, style in marks), (" " * circle.gap, ""))
                for y in range(len(circle.free))
            ]
        )
    return shapes


def _steps(levels: list[_Level], room: int, tall: int) -> list[list[Row]]:
    """Each tier is narrower than the one below, and damage fills it from the left."""
    count = len(levels)
    inset = max(1, min(tall + 2, room // (2 * count)))
    tall = min(tall, inset)
    base = min(room, 2 * inset * count)
    shapes: list[list[Row]] = []
    for place, level in enumerate(levels):
        width = max(1, base - 2 * inset * place)
        filled, before = (_cells_filled(it, level.tier.size, width) for it in (level.filled, level.before))
        before = min(before, filled - 1) if level.filled > level.before else filled
        row = [
            ("█" * before, level.style),
            ("▓" * (filled - before), "text"),
            ("░" * (width - filled), "border"),
        ]
        shapes.append([row] * tall)
    return shapes


def _cells_filled(points: int, size: int, width: int) -> int:
    if points >= size:
        return width
    return max(1, min(width - 1, round(width * points / size))) if points > 0 else 0

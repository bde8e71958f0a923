"""A theme for terminals with 256 colours.

Rounding each colour to its nearest would lose contrast, and can turn the selection into the background.
"""

from functools import cache
from math import dist

from rich.color import Color, ColorSystem
from rich.color_triplet import ColorTriplet

from gmconsole.tui.theme_files import GROUNDS, INKS, Colours

PROMISED_CONTRAST = 4.5


def in_256_colours(colours: Colours) -> Colours:
    """The nearest colours that keep the backgrounds apart, and the text as readable as it was."""
    wanted = {name: Color.parse(colour).get_truecolor() for name, colour in colours.items()}
    chosen: dict[str, ColorTriplet] = {}
    for name in (*GROUNDS, "border"):
        chosen[name] = next(it for it in _nearest_first(wanted[name]) if it not in chosen.values())
    for name in INKS:
        needed = min(PROMISED_CONTRAST, *(contrast(wanted[name], wanted[ground]) for ground in GROUNDS))
        candidates = _nearest_first(wanted[name])
        readable = (it for it in candidates if all(contrast(it, chosen[on]) >= needed for on in GROUNDS))
        chosen[name] = next(readable, candidates[0])
    return {name: colour.hex for name, colour in chosen.items()}


def contrast(one: ColorTriplet, other: ColorTriplet) -> float:
    """The contrast ratio of WCAG 2."""
    darker, lighter = sorted((_luminance(one), _luminance(other)))
    return (lighter + 0.05) / (darker + 0.05)


def _luminance(colour: ColorTriplet) -> float:
    red, green, blue = (
        it / 12.92 if it <= 0.04045 else ((it + 0.055) / 1.055) ** 2.4 for it in colour.normalized
    )
    return float(0.2126 * red + 0.7152 * green + 0.0722 * blue)


def _nearest_first(colour: ColorTriplet) -> list[ColorTriplet]:
    return sorted(_palette(), key=lambda it: dist(it, colour))


@cache
def _palette() -> list[ColorTriplet]:
    """The fixed colours, without those that Rich would round to a neighbour on the way out."""
    fixed = (Color.from_ansi(number).get_truecolor() for number in range(16, 256))
    return [
        it for it in fixed if Color.from_triplet(it).downgrade(ColorSystem.EIGHT_BIT).get_truecolor() == it
    ]

"""A picture of the screen, cell by cell. It needs `rsvg-convert` and the font DejaVu Sans Mono."""

import subprocess
from xml.sax.saxutils import escape

from rich.cells import cell_len
from rich.style import Style

WIDTH, HEIGHT, MARGIN = 10, 20, 12
# Fonts leave seams between block characters, so these are drawn: left, top, width and height, in cells.
BLOCKS = {
    "▀": (0, 0, 1, 0.5),
    "▐": (0.5, 0, 0.5, 1),
    **{sign: (n % 2 / 2, n // 2 / 2, 0.5, 0.5) for n, sign in enumerate("▘▝▖▗")},
    **{sign: (0, 1 - (n + 1) / 8, 1, (n + 1) / 8) for n, sign in enumerate("▁▂▃▄▅▆▇█")},
    **{sign: (0, 0, (n + 1) / 8, 1) for n, sign in enumerate("▏▎▍▌▋▊▉")},
}
SHADES = {"░": 0.2, "▒": 0.5, "▓": 0.75}


def save_picture(strips, path):
    subprocess.run(["rsvg-convert", "-o", str(path)], input=_svg(strips).encode(), check=True)


def _svg(strips):
    grounds, signs = [], []
    page = next(iter(strips[1])).style.bgcolor
    for y, strip in enumerate(strips):
        x = 0
        for text, style, _control in strip:
            style = style or Style()
            ink, ground = ((it or page).get_truecolor().hex for it in (style.color, style.bgcolor))
            ink, ground = (ground, ink) if style.reverse else (ink, ground)
            grounds.append(_box(x, y, cell_len(text), 1, ground))
            for sign in text:
                signs.append(_sign(sign, x, y, ink, style))
                x += cell_len(sign)
    width, height = strips[0].cell_length * WIDTH + 2 * MARGIN, len(strips) * HEIGHT + 2 * MARGIN
    frame = page.get_truecolor().hex
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" font-size="16.7" '
        f'font-family="DejaVu Sans Mono"><rect width="100%" height="100%" rx="8" fill="{frame}"/>'
        f'<g transform="translate({MARGIN} {MARGIN})">{"".join(grounds + signs)}</g></svg>'
    )


def _box(x, y, width, height, colour, opacity=1):
    size = f'width="{width * WIDTH}" height="{height * HEIGHT}"'
    return f'<rect x="{x * WIDTH}" y="{y * HEIGHT}" {size} fill="{colour}" opacity="{opacity}"/>'


def _sign(sign, x, y, ink, style):
    if sign in SHADES:
        return _box(x, y, 1, 1, ink, SHADES[sign])
    if sign in BLOCKS:
        left, top, width, height = BLOCKS[sign]
        return _box(x + left, y + top, width, height, ink)
    looks = {
        'font-weight="bold"': style.bold,
        'font-style="italic"': style.italic,
        'text-decoration="line-through"': style.strike,
        'text-decoration="underline"': style.underline and not style.strike,
    }
    look = " ".join(look for look, applies in looks.items() if applies)
    text = f'<text x="{x * WIDTH}" y="{y * HEIGHT + 15.5}" fill="{ink}" {look}>{escape(sign)}</text>'
    return text if sign.strip() else ""

"""An address as a QR code in text."""

from itertools import zip_longest

import segno

_HALVES = {(0, 0): "█", (0, 1): "▀", (1, 0): "▄", (1, 1): " "}


def qr_lines(text: str) -> list[str]:
    """Two rows of the code to a line, for light signs on a dark ground."""
    rows = [list(row) for row in segno.make_qr(text, error="L").matrix_iter(border=2)]
    pairs = zip_longest(rows[::2], rows[1::2], fillvalue=[0] * len(rows))
    return ["".join(_HALVES[it] for it in zip(upper, lower, strict=True)) for upper, lower in pairs]

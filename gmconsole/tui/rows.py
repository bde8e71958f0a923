"""Rows of styled text, measured in terminal cells. Text in them is never read as markup."""

import re
from collections.abc import Iterable, Sequence
from itertools import zip_longest

from rich.cells import cell_len, set_cell_size

Piece = tuple[str, str]
"""Text, and the names of its styles with spaces between them: `("Ana", "party strong")`."""
Row = Sequence[Piece]

_WORDS = re.compile(r" +|[^ ]+")


def cells(text: str) -> int:
    """
    >>> cells("Пётр"), cells("竜")
    (4, 2)
    """
    return len(text) if text.isascii() else cell_len(text)


def width_of(row: Row) -> int:
    return cells("".join([text for text, _style in row]))


def text_of(row: Row) -> str:
    return "".join(text for text, _style in row)


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def clip(text: str, width: int) -> str:
    """
    >>> clip("Goblin shaman", 8)
    'Goblin …'
    """
    if cells(text) <= width:
        return text
    return set_cell_size(text, width - 1) + "…" if width > 0 else ""


def pad(text: str, width: int, align: str = "<") -> str:
    """`text` in exactly `width` cells. `align` is `<`, `>` or `^`."""
    return text_of(fit([(text, "")], width, align))


def fit(row: Row, width: int, align: str = "<") -> list[Piece]:
    """`row` in exactly `width` cells: padded, or cut with an ellipsis."""
    spare = width - width_of(row)
    if spare >= 0:
        left = {"<": 0, ">": spare, "^": spare // 2}[align]
        return [piece for piece in ((" " * left, ""), *row, (" " * (spare - left), "")) if piece[0]]
    fitted: list[Piece] = []
    for text, style in row:
        if cells(text) >= width:
            return [*fitted, (clip(text + " ", width), style)]
        fitted.append((text, style))
        width -= cells(text)
    return fitted


def spread(left: Row, right: Row, width: int) -> list[Piece]:
    """One part at each end of the row. The left one gives way."""
    if not right:
        return fit(left, width)
    return fit([*fit(left, max(0, width - width_of(right) - 1)), (" ", ""), *right], width)


def ruled(heading: str, width: int, style: str = "heading") -> list[Piece]:
    """A heading, and a line from it to the end of the row."""
    label = f"{heading} ".lstrip()
    return [(label, style), ("─" * (width - cells(label)), "border")]


def styled(row: Row, style: str) -> list[Piece]:
    """`row` with one more style on all of it, such as `selected`."""
    return [(text, f"{own} {style}") for text, own in row]


def joined(parts: Iterable[Row], joint: Piece = (" · ", "quiet")) -> list[Piece]:
    """The parts that are not empty, with `joint` between them."""
    return [piece for part in parts if width_of(part) for piece in (joint, *part)][1:]


def wrap(row: Row, width: int, indent: int = 0) -> list[list[Piece]]:
    """Break between words, or inside one that is too long. Rows after the first are indented.

    >>> [text_of(row) for row in wrap([("the orc hits Ana", "")], 9, 1)]
    ['the orc', ' hits Ana']
    """
    if width_of(row) <= width or width < 2:
        return [list(row)]
    indent = min(indent, width - 2)
    rows: list[list[Piece]] = [[]]
    used, gap = 0, list[Piece]()
    for word in _words(row):
        if word[0][0].startswith(" "):
            gap += word
            continue
        size = width_of(word)
        if rows[-1] and used + width_of(gap) + size > width:
            rows.append([(" " * indent, "")])
            used, gap = indent, []
        rows[-1] += gap
        used, gap = used + width_of(gap), []
        letters = word if used + size <= width else [(it, style) for text, style in word for it in text]
        for piece in letters:
            if used + cells(piece[0]) > width:
                rows.append([(" " * indent, "")])
                used = indent
            rows[-1].append(piece)
            used += cells(piece[0])
    return rows


def _words(row: Row) -> list[list[Piece]]:
    """Words and the gaps between them. A word may change its style midway."""
    words: list[list[Piece]] = []
    for text, style in row:
        for part in _WORDS.findall(text):
            if words and not part.startswith(" ") and not words[-1][0][0].startswith(" "):
                words[-1].append((part, style))
            else:
                words.append([(part, style)])
    return words


def flow(start: Row, parts: Iterable[Row], joint: Piece, width: int, indent: int) -> list[list[Piece]]:
    """`start`, and then the parts with `joint` between them. A part that does not fit begins a new row.

    >>> [text_of(row) for row in flow([("Ana ", "")], [[("out", "")], [("prone 2", "")]], (", ", ""), 12, 2)]
    ['Ana out', '  prone 2']
    """
    rows = [list(start)]
    for place, part in enumerate(parts):
        longer = [*rows[-1], *([joint] if place else []), *part]
        if width_of(longer) <= width:
            rows[-1] = longer
        else:
            rows += wrap([(" " * indent, ""), *part], width, indent)
    return rows


def paragraph(text: str, width: int, style: str = "") -> list[Row]:
    return [row for line in text.split("\n") for row in wrap([(line, style)], width)]


def first_rows(rows: Sequence[Row], most: int, width: int) -> list[Row]:
    """At most that many rows. The last ends in an ellipsis if any were left out."""
    if len(rows) <= most:
        return list(rows)
    return [*rows[: most - 1], fit([*rows[most - 1], (" …", "quiet")], width)]


def block(rows: Sequence[Row], width: int, height: int) -> list[Row]:
    """Exactly `height` rows of `width` cells."""
    shown: list[Row] = [fit(row, width) for row in rows[: max(0, height)]]
    return shown + [[(" " * width, "")]] * (height - len(shown))


def centred(rows: Sequence[Row], width: int, height: int) -> list[Row]:
    """Each row in the middle of the width, and all of them in the middle of the height."""
    above: list[Row] = [[]] * ((height - len(rows)) // 2)
    return block([*above, *(fit(row, width, "^") for row in rows)], width, height)


def beside(*blocks: Sequence[Row]) -> list[Row]:
    """Blocks of one height, side by side."""
    return [[piece for row in rows for piece in row] for rows in zip_longest(*blocks, fillvalue=())]

"""Plain text in columns that line up in a terminal, whatever script the names are in."""

from collections.abc import Container, Sequence

from rich.cells import cell_len


def padded(rows: Sequence[Sequence[str]], right: Container[int] = ()) -> list[list[str]]:
    """Each cell as wide as its column. The columns at the places in `right` are aligned to the right."""
    widths = [max(map(cell_len, column)) for column in zip(*rows, strict=True)]

    def pad(place: int, text: str) -> str:
        room = " " * (widths[place] - cell_len(text))
        return room + text if place in right else text + room

    return [[pad(place, text) for place, text in enumerate(row)] for row in rows]


def lined_up(rows: Sequence[Sequence[str]], right: Container[int] = ()) -> list[str]:
    """One line a row. A column with nothing in it is left out."""
    return ["  ".join(filter(None, row)).rstrip() for row in padded(rows, right)]

"""A spreadsheet saved as CSV: finding its separator and its header among whatever else is in it."""

import csv
import io
import re
from collections.abc import Callable, Iterator
from itertools import islice
from pathlib import Path
from string import ascii_uppercase
from typing import NamedTuple

from gmconsole.i18n import Refusal, _

_SEPARATORS = (",", ";", "\t", "|")
_HEADER_WITHIN = 100
_END = "\0"


class Grid(NamedTuple):
    header: list[str]
    rows: list[tuple[int, list[str]]]
    """Those below the header that are not empty, each with the number that a spreadsheet would show."""


def read_grid(path: Path, text: str, key_of: Callable[[str], str | None]) -> Grid:
    text = re.sub(r'\A"?sep=."?\n', "", text, flags=re.IGNORECASE)
    found = [(*header, it) for it in _SEPARATORS if (header := _find_header(path, text, it, key_of))]
    if not found:
        raise Refusal(_("{file} has no column “name”: put the headings in a row above the rest.", file=path))
    _fit, place, separator = max(found, key=lambda it: it[0])
    numbered = enumerate(_rows(path, f"{text}\n{_END}", separator), 1)
    *rows, (last_number, last) = ((number, row) for number, row in islice(numbered, place, None) if any(row))
    if last != [_END]:
        raise Refusal(
            _("{file}, row {row}: a double quote is left open: close it.", file=path, row=last_number)
        )
    (_number, headings), *below = rows
    return Grid(headings, [(number, row) for number, row in below if row != headings])


def column_letters(place: int) -> str:
    """
    >>> column_letters(0), column_letters(27)
    ('A', 'AB')
    """
    before, letter = divmod(place, len(ascii_uppercase))
    return (column_letters(before - 1) if before else "") + ascii_uppercase[letter]


def _find_header(
    path: Path, text: str, separator: str, key_of: Callable[[str], str | None]
) -> tuple[tuple[int, ...], int] | None:
    """How well the text splits by this separator, and the place of the row that has most known headings."""
    rows = list(islice(_rows(path, text[:100_000], separator), _HEADER_WITHIN))
    known = [set(map(key_of, row)) - {None} for row in rows]
    named = [place for place, keys in enumerate(known) if "name" in keys]
    if not named:
        return None
    place = max(named, key=lambda place: len(known[place]))
    width = len(rows[place])
    overflowing = sum(any(row[width:]) for row in rows[place:])
    return (len(known[place]), width, -overflowing), place


def _rows(path: Path, text: str, separator: str) -> Iterator[list[str]]:
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True)
    number = 0
    try:
        for row in reader:
            number += 1
            yield [cell.strip() for cell in row]
    except csv.Error:
        raise Refusal(
            _("{file}, row {row}: a double quote is left open: close it.", file=path, row=number + 1)
        ) from None

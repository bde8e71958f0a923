"""The cells of a sheet or a CSV file: finding the separator, and the header among whatever else is there."""

import csv
import io
import re
from collections.abc import Callable, Iterator, Sequence
from itertools import islice
from pathlib import Path
from string import ascii_uppercase
from typing import NamedTuple

from gmconsole.i18n import Refusal, _
from gmconsole.storage.library.sheets import column_key

Cells = list[str]
KeyOf = Callable[[str], str | None]
"""Gives the key that a heading stands for."""

_SEPARATORS = (",", ";", "\t", "|")
_HEADER_WITHIN = 100
_END = "\0"
_HEADS_A_LIST_OF_NAMES = re.compile(
    r"(?:\w+_)?names?|(?:character|player|monster|creature|npc|jugador|monstruo|criatura|personaje|joueur|"
    r"monstre|personnage)e?s?|имена|игроки?|монстры?|персонажи"
)


class Grid(NamedTuple):
    header: Cells
    rows: list[tuple[int, Cells]]
    """Those below the header that are not empty, each with the number that a spreadsheet would show."""
    names_at: int
    """The place of the column of names, whose heading may be unknown."""


class _Header(NamedTuple):
    fit: tuple[int, ...]
    """The greater it is, the likelier this row is the header."""
    place: int
    names_at: int


def read_csv(path: Path, text: str, key_of: KeyOf) -> Grid:
    text = re.sub(r'\A"?sep=."?\n', "", text, flags=re.IGNORECASE)
    tops = {it: list(islice(_rows(path, text[:100_000], it), _HEADER_WITHIN)) for it in _SEPARATORS}
    found = [(header, it) for it, top in tops.items() if (header := _find_header(top, key_of))]
    if not found:
        raise no_header(path)
    header, separator = max(found, key=lambda it: it[0].fit)
    *rows, last = _rows(path, f"{text}\n{_END}", separator)
    if last != [_END]:
        raise _open_quote(path, len(rows) + 1)
    return _grid(rows, header)


def find_grid(rows: Sequence[Cells], key_of: KeyOf) -> Grid | None:
    """The roster among the rows of a workbook's sheet, if it has one."""
    header = _find_header(rows[:_HEADER_WITHIN], key_of)
    return _grid(rows, header) if header else None


def no_header(path: Path) -> Refusal:
    return Refusal(_("{file} has no column “name”: put the headings in a row above the rest.", file=path))


def column_letters(place: int) -> str:
    """
    >>> column_letters(0), column_letters(27)
    ('A', 'AB')
    """
    before, letter = divmod(place, len(ascii_uppercase))
    return (column_letters(before - 1) if before else "") + ascii_uppercase[letter]


def _grid(rows: Sequence[Cells], header: _Header) -> Grid:
    headings = rows[header.place]
    below = enumerate(rows[header.place + 1 :], header.place + 2)
    return Grid(headings, [(n, row) for n, row in below if any(row) and row != headings], header.names_at)


def _find_header(rows: Sequence[Cells], key_of: KeyOf) -> _Header | None:
    """The row with most known headings, among those that have a column of names."""
    headers = []
    for place, row in enumerate(rows):
        keys = [key_of(cell) if cell else None for cell in row]
        known = len(set(keys) - {None})
        names_at = keys.index("name") if "name" in keys else _guess_names(row, keys, rows[place + 1 :])
        if names_at is not None:
            overflowing = sum(any(below[len(row) :]) for below in rows[place:])
            headers.append(_Header((known, "name" in keys, len(row), -overflowing), place, names_at))
    return max(headers, key=lambda header: header.fit, default=None)


def _guess_names(row: Cells, keys: Sequence[str | None], below: Sequence[Cells]) -> int | None:
    """The first column of words under an unknown heading. Something must show that `row` is a header."""
    if any(cell.isdigit() for cell in row):
        return None
    if not any(keys):
        filled = [cell for cell in row if cell]
        is_title = any(sum(map(bool, cells)) > len(filled) for cells in below)
        if is_title or not (len(filled) == 1 and _HEADS_A_LIST_OF_NAMES.fullmatch(column_key(filled[0]))):
            return None
    unknown = [place for place, key in enumerate(keys) if key is None and _holds_words(below, place)]
    named = [place for place in unknown if "name" in column_key(row[place]).split("_")]
    return next(iter(named or unknown), None)


def _holds_words(rows: Sequence[Cells], place: int) -> bool:
    return any(place < len(row) and any(map(str.isalpha, row[place])) for row in rows)


def _rows(path: Path, text: str, separator: str) -> Iterator[Cells]:
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True)
    number = 0
    try:
        for row in reader:
            number += 1
            yield [cell.strip() for cell in row]
    except csv.Error:
        raise _open_quote(path, number + 1) from None


def _open_quote(path: Path, row: int) -> Refusal:
    return Refusal(_("{file}, row {row}: a double quote is left open: close it.", file=path, row=row))

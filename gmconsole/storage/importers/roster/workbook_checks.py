"""A look inside a zipped workbook before it is read, for what the library that reads it does not report.

That library holds every cell of a sheet in memory, empty or not, and gives a cell in error as an empty one.
"""

import io
import re
import zipfile
from pathlib import Path

from gmconsole.i18n import Refusal, _
from gmconsole.storage.files import MIB

MAX_UNPACKED = 100 * MIB
MAX_CELLS = 2_000_000
"""From a sheet's corner to its last filled row and column."""
_EXCEL_CELL = re.compile(rb'<(?:\w+:)?c\b[^<>]*?\br="([A-Z]{1,3})([0-9]{1,9})"[^<>]*(?<!/)>')
_EXCEL_CELL_WITHOUT_VALUE = re.compile(
    rb'<c r="([A-Z]{1,3}[0-9]{1,9})"'
    rb'(?:[^<>]*\bt="e"|(?![^<>]*\bt="str")[^<>]*><f[^<>]*>[^<>]*</f>(?:<v ?/>|<v></v>)?</c>)'
)
_OPEN_DOCUMENT_TAG = re.compile(rb"<table:(table|table-row|(?:covered-)?table-cell)(?=[\s/>])([^<>]*)>")
_REPEATED = re.compile(rb"""-repeated=["']([0-9]{1,18})""")


def check_zipped(path: Path, data: bytes) -> list[str]:
    """Refuse a workbook that is past a limit. Gives the cells, such as "B2", whose formulas have no value."""
    without_value: list[str] = []
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        if sum(member.file_size for member in archive.infolist()) > MAX_UNPACKED:
            raise Refusal(
                _(
                    "{file} unpacks to more than {most} MiB, the most that is read.",
                    file=path,
                    most=MAX_UNPACKED // MIB,
                )
            )
        for member in archive.infolist():
            # Reading a member also proves that it is no larger than it claims.
            with archive.open(member) as file:
                xml = file.read(member.file_size + 1)
            check_cells(path, max(_excel_span(xml), _open_document_span(xml)))
            without_value += [cell.decode() for cell in _EXCEL_CELL_WITHOUT_VALUE.findall(xml)]
    return without_value


def check_cells(path: Path, cells: int) -> None:
    if cells > MAX_CELLS:
        raise Refusal(
            _(
                "A sheet of {file} spans more than {most} cells: delete what lies far from the roster.",
                file=path,
                most=MAX_CELLS,
            )
        )


def _excel_span(xml: bytes) -> int:
    cells = _EXCEL_CELL.findall(xml)
    width = max(map(_column_number, {letters for letters, _row in cells}), default=0)
    return width * max((int(row) for _letters, row in cells), default=0)


def _column_number(letters: bytes) -> int:
    return sum((letter - ord("A") + 1) * 26**place for place, letter in enumerate(reversed(letters)))


def _open_document_span(xml: bytes) -> int:
    """Of all its sheets together, since they are read at once. One tag may stand for many rows or cells."""
    total = row = column = height = width = 0
    for tag, attributes in (found.groups() for found in _OPEN_DOCUMENT_TAG.finditer(xml)):
        times = int(repeated[1]) if (repeated := _REPEATED.search(attributes)) else 1
        if tag == b"table":
            total += height * width
            row = height = width = 0
        elif tag == b"table-row":
            row, column = row + times, 0
        else:
            column += times
            if b"value" in attributes:
                height, width = row, max(width, column)
    return total + height * width

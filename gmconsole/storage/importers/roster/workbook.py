"""The sheets of an Excel or OpenDocument workbook, as the text that their cells show."""

import datetime
import io
import re
import zipfile
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from gmconsole.i18n import Refusal, _
from gmconsole.storage.files import MIB

MAX_UNPACKED = 100 * MIB
MAX_CELLS = 5_000_000
"""Between a sheet's first cell and its last, empty ones included: all of them are held in memory."""
_ZIP = b"PK\x03\x04"
_OLD_EXCEL = b"\xd0\xcf\x11\xe0"
_FILLED_CELL = re.compile(rb'<(?:\w+:)?c\b[^<>]*?\br="([A-Z]{1,3})([0-9]{1,9})"[^<>]*(?<!/)>')


class Sheet(NamedTuple):
    name: str
    rows: list[list[str]]
    hidden: bool


def is_workbook(data: bytes) -> bool:
    return data.startswith((_ZIP, _OLD_EXCEL))


def read_sheets(path: Path, data: bytes) -> Iterator[Sheet]:
    from python_calamine import CalamineError, CalamineWorkbook, PasswordError, SheetVisibleEnum

    try:
        if data.startswith(_ZIP):
            _check_unpacked(path, data)
        with CalamineWorkbook.from_filelike(io.BytesIO(data)) as workbook:
            for about in workbook.sheets_metadata:
                sheet = workbook.get_sheet_by_name(about.name)
                _check_cells(path, sheet.total_height * sheet.total_width)
                rows = [[_shown(cell) for cell in row] for row in sheet.to_python(skip_empty_area=False)]
                yield Sheet(about.name, rows, hidden=about.visible != SheetVisibleEnum.Visible)
    except PasswordError:
        raise Refusal(_("{file} has a password: save a copy without one.", file=path)) from None
    except (CalamineError, zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError, ValueError):
        raise Refusal(
            _("{file} is not a workbook that can be read: save it again as .xlsx, .ods or CSV.", file=path)
        ) from None


def _check_unpacked(path: Path, data: bytes) -> None:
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
            # Reading each member also proves that it is no larger than it claims.
            cells = _FILLED_CELL.findall(archive.read(member))
            width = max((_column_number(letters) for letters in {it[0] for it in cells}), default=0)
            _check_cells(path, width * max((int(row) for _letters, row in cells), default=0))


def _column_number(letters: bytes) -> int:
    return sum((letter - ord("A") + 1) * 26**place for place, letter in enumerate(reversed(letters)))


def _check_cells(path: Path, cells: int) -> None:
    if cells > MAX_CELLS:
        raise Refusal(
            _(
                "A sheet of {file} spans more than {most} cells: delete what lies far from the roster.",
                file=path,
                most=MAX_CELLS,
            )
        )


def _shown(cell: object) -> str:
    if isinstance(cell, bool):
        return str(int(cell))
    if isinstance(cell, float) and cell.is_integer():
        return str(int(cell))
    if isinstance(cell, datetime.timedelta):
        return "{}:{:02}".format(*divmod(round(cell.total_seconds() / 60), 60))
    if isinstance(cell, datetime.time):
        return f"{cell.hour}:{cell.minute:02}"
    return str(cell).strip()

"""The sheets of an Excel or OpenDocument workbook, as the text that their cells show."""

import datetime
import io
import zipfile
import zlib
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from gmconsole.i18n import Refusal, _
from gmconsole.storage.importers.roster.workbook_checks import check_cells, check_zipped

if TYPE_CHECKING:
    from python_calamine import CalamineSheet, CalamineWorkbook

_ZIP = b"PK\x03\x04"
_OLD_EXCEL = b"\xd0\xcf\x11\xe0"
_Cell = tuple[int, int]


class Sheet(NamedTuple):
    name: str
    rows: list[list[str]]
    hidden: bool


def is_workbook(data: bytes) -> bool:
    return data.startswith((_ZIP, _OLD_EXCEL))


def read_sheets(path: Path, data: bytes, notice: Callable[[str], None]) -> Iterator[Sheet]:
    from python_calamine import CalamineError, CalamineWorkbook, PasswordError, SheetVisibleEnum

    try:
        if data.startswith(_ZIP) and (cells := check_zipped(path, data)):
            notice(
                _(
                    "These cells hold an error or a formula with no result, and count as empty: {cells}.",
                    cells=", ".join(cells[:10]),
                )
            )
        with CalamineWorkbook.from_filelike(io.BytesIO(data)) as workbook:
            for about in workbook.sheets_metadata:
                sheet, merged = _with_merged_cells(workbook, about.name)
                check_cells(path, sheet.total_height * sheet.total_width)
                rows = [[_shown(cell) for cell in row] for row in sheet.to_python(skip_empty_area=False)]
                _fill_merged(rows, merged)
                yield Sheet(about.name, rows, hidden=about.visible != SheetVisibleEnum.Visible)
    except PasswordError:
        raise Refusal(_("{file} has a password: save a copy without one.", file=path)) from None
    except (CalamineError, zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError, ValueError):
        raise Refusal(
            _("{file} is not a workbook that can be read: save it again as .xlsx, .ods or CSV.", file=path)
        ) from None


def _with_merged_cells(
    workbook: "CalamineWorkbook", name: str
) -> tuple["CalamineSheet", list[tuple[_Cell, _Cell]]]:
    from python_calamine import MergedCellsNotSupported

    try:
        sheet = workbook.get_sheet_by_name(name, load_merged_cells=True)
    except MergedCellsNotSupported:  # It is an .ods file.
        return workbook.get_sheet_by_name(name, load_merged_cells=False), []
    return sheet, sheet.merged_cell_ranges


def _fill_merged(rows: list[list[str]], ranges: Iterable[tuple[_Cell, _Cell]]) -> None:
    """A cell that is merged down a column, such as one side for several heroes, counts in each of its rows."""
    for (top, column), (bottom, last_column) in ranges:
        if column == last_column and top < len(rows) and column < len(rows[top]):
            for row in rows[top + 1 : bottom + 1]:
                row[column] = rows[top][column]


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

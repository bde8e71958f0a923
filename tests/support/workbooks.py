"""Excel and OpenDocument workbooks, made from lists of rows."""

import io

import openpyxl
from odf import opendocument, table, text


def xlsx(sheets, hidden=(), merged=()):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        sheet.sheet_state = "hidden" if name in hidden else "visible"
        for row in rows:
            sheet.append(row)
        for cells in merged:
            sheet.merge_cells(cells)
    return saved(book)


def ods(sheets):
    book = opendocument.OpenDocumentSpreadsheet()
    for name, rows in sheets.items():
        sheet = table.Table(name=name)
        for row in rows:
            sheet.addElement(line := table.TableRow())
            for value in row or [None]:
                line.addElement(ods_cell(value))
        book.spreadsheet.addElement(sheet)
    return saved(book)


def saved(book):
    book.save(data := io.BytesIO())
    return data.getvalue()


def ods_cell(value):
    if value is None:
        return table.TableCell()
    is_text = isinstance(value, str)
    cell = table.TableCell(valuetype="string") if is_text else table.TableCell(valuetype="float", value=value)
    cell.addElement(text.P(text=str(value)))
    return cell

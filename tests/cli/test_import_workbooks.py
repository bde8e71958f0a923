import datetime
import io
import json
import zipfile

import openpyxl
import pytest
from click.testing import CliRunner
from odf import opendocument, table

from gmconsole.cli import main
from tests.support.own_files import put
from tests.support.workbooks import ods, saved, xlsx

HEADER = ["Nombre", "Físico", "Agilidad", "Armas"]
INIGO = ["Íñigo", 7, 8, "long-sword,dagger"]
PYOTR = ["Пётр", 6, None, None]


@pytest.fixture
def run(tmp_path):
    def run(content, rules="ryf"):
        # The format tells itself, whatever the file is called.
        path = put(tmp_path / "roster", content)
        return CliRunner().invoke(main, ["import", str(path), "--rules", rules, "--dry-run", "--json"])

    return run


LAYOUTS = {
    "clean": {"Party": [HEADER, INIGO, PYOTR]},
    "title rows": {
        "Party": [["The Tuesday group"], [], ["Name of the campaign", "Salt"], HEADER, INIGO, PYOTR]
    },
    "empty rows and columns": {"Party": [[], *([None, *row] for row in (HEADER, INIGO, [], PYOTR))]},
    "numbers as text": {"Party": [HEADER, ["Íñigo", "7", " 8 ", INIGO[3]], ["Пётр", "'6", "", ""]]},
    "numbers as decimals": {"Party": [HEADER, ["Íñigo", 7.0, 8.0, INIGO[3]], PYOTR]},
    "several sheets": {"Empty": [], "One": [HEADER, INIGO], "Two": [["physique", "name"], [6, "Пётр"]]},
}


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("workbook", [xlsx, ods])
def test_a_workbook_gives_the_same_entries_as_clean_csv(run, workbook, layout):
    clean = run('name,physique,agility,weapon\nÍñigo,7,8,"long-sword,dagger"\nПётр,6,,')
    result = run(workbook(LAYOUTS[layout]))
    assert (result.exit_code, result.stderr) == (0, "")
    assert json.loads(result.stdout) == json.loads(clean.stdout)


def test_a_cell_merged_down_a_column_counts_in_each_row(run):
    rows = [["The group"], ["name", "physique"], ["Ana", 9], ["Bo"], ["Cy", 4]]
    entries = json.loads(run(xlsx({"A": rows}, merged=["A1:B1", "B3:B4"])).stdout)["entries"]
    assert [(it["name"], it["stats"]["physique"]) for it in entries] == [("Ana", 9), ("Bo", 9), ("Cy", 4)]


def test_a_subheading_is_not_taken_for_a_combatant_in_silence(run):
    result = run(ods({"A": [HEADER, ["Heroes"], INIGO, ["Hirelings"], PYOTR]}))
    assert "only a name, and get the default sheet: Heroes, Hirelings." in result.stderr


def test_sheets_that_are_skipped_are_named(run):
    sheets = {"Party": [HEADER, INIGO], "Loot": [["sword", 20]], "Old": [HEADER, PYOTR]}
    result = run(xlsx(sheets, hidden=["Old"]))
    assert [entry["name"] for entry in json.loads(result.stdout)["entries"]] == ["Íñigo"]
    assert "Sheet “Loot” has no column “name”" in result.stderr
    assert "Sheet “Old” is hidden" in result.stderr


@pytest.mark.parametrize("cell", ["=3+4", "#REF!"])
def test_a_formula_with_no_result_is_not_empty_in_silence(run, cell):
    assert "count as empty: B2" in run(xlsx({"A": [HEADER, ["Ana", cell]]})).stderr


def zipped(**members):
    with zipfile.ZipFile(data := io.BytesIO(), "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return data.getvalue()


def with_a_far_cell():
    book = openpyxl.Workbook()
    book.active["A1"], book.active["XFD1048576"] = "name", "stray"
    return saved(book)


def with_a_repeated_cell():
    book = opendocument.OpenDocumentSpreadsheet()
    book.spreadsheet.addElement(sheet := table.Table(name="A"))
    sheet.addElement(row := table.TableRow(numberrowsrepeated=5_000))
    row.addElement(table.TableCell(valuetype="float", value=1, numbercolumnsrepeated=16_000))
    return saved(book)


@pytest.mark.parametrize(
    ("make", "rules", "saying"),
    [
        (
            lambda: xlsx({"A": [HEADER, INIGO], "B": [[], HEADER, ["Bo", "x"]]}),
            "ryf",
            "“B”, row 3, column Físico",
        ),
        (lambda: ods({"A": [["name", "at"], ["Ana", 3.1]]}), "olympia", "“3.1” is ambiguous"),
        (lambda: xlsx({"A": [HEADER, ["Ana", datetime.date(2026, 1, 4)]]}), "ryf", "is a date"),
        (lambda: xlsx({"A": [["name", "dodge"], ["Ana", 0.45]]}), "d100", "may be a percentage"),
        (lambda: xlsx({"A": list(zip(HEADER, INIGO, strict=True))}), "ryf", "in each column"),
        (lambda: xlsx({"A": [HEADER, INIGO, HEADER[::-1], PYOTR[::-1]]}), "ryf", "row 3: Another table"),
        (lambda: xlsx({"A": [["Ana", 7]]}), "ryf", "no column “name”"),
        (lambda: xlsx({"A": [HEADER, INIGO]})[:900], "ryf", "not a workbook that can be read"),
        (lambda: zipped(letter="Dear GM"), "ryf", "not a workbook that can be read"),
        (with_a_far_cell, "ryf", "spans more than"),
        (with_a_repeated_cell, "ryf", "spans more than"),
    ],
)
def test_a_bad_workbook_is_refused_in_one_line(run, make, rules, saying):
    result = run(make(), rules)
    assert (result.exit_code, result.stdout, result.stderr.count("\n")) == (1, "", 1)
    assert saying in result.stderr

import csv
import io
import json
import re
from pathlib import Path

import pytest
from click.testing import CliRunner

from gmconsole.cli import main
from gmconsole.rules import registry
from gmconsole.storage.library.library import Library, library_file
from tests.support.own_files import frozen, put, put_library
from tests.support.table import Table

SPANISH = [
    ["Nombre", "Físico", "Agilidad", "Armas"],
    ["Íñigo Muñoz", "7", "8", "long-sword,dagger"],
    ["Zoé d’Arc", "6", "", ""],
]
FRENCH = [["Nom", "pv", "cc"], ["Éloïse", "40", "9"], ["Cœur de Lion", "50", ""]]
RUSSIAN = [["Имя", "Сила", "Оружие"], ["Пётр", "4", "меч,лук"], ["Ян", "3", ""]]
ROSTERS = [("ryf", SPANISH, "cp1252"), ("olympia", FRENCH, "cp1252"), ("pyramid", RUSSIAN, "cp1251")]


def as_csv(rows, separator=",", newline="\n"):
    text = io.StringIO()
    csv.writer(text, delimiter=separator, lineterminator=newline).writerows(rows)
    return text.getvalue()


def with_cells(rows, change):
    return [rows[0], *([change(cell) for cell in row] for row in rows[1:])]


FORMS = {
    "semicolons": lambda rows, page: as_csv(rows, ";"),
    "tabs in UTF-16": lambda rows, page: as_csv(rows, "\t", "\r\n").encode("utf-16"),
    "UTF-16 without a mark": lambda rows, page: as_csv(rows).encode("utf-16-le"),
    "a byte-order mark": lambda rows, page: as_csv(rows).encode("utf-8-sig"),
    "a Windows code page": lambda rows, page: as_csv(rows, ";", "\r\n").encode(page),
    "old Mac line ends": lambda rows, page: as_csv(rows, ",", "\r"),
    "Excel's sep line": lambda rows, page: "sep=;\n" + as_csv(rows, ";"),
    "a title": lambda rows, page: as_csv([["Tuesdays, at eight; bring dice"], [], ["Name"], *rows], ";"),
    "empty rows and columns": lambda rows, page: as_csv([["", *row, "", ""] for row in [[], *rows, [" "]]]),
    "shouted headings": lambda rows, page: as_csv([[f" {it.upper()} " for it in rows[0]], *rows[1:]]),
    "no accents": lambda rows, page: as_csv(rows).replace("Físico", "fisico"),
    "the header again": lambda rows, page: as_csv([*rows[:2], rows[0], *rows[2:]]),
    "7,0": lambda rows, page: as_csv(with_cells(rows, lambda it: f"{it},0" if it.isdigit() else it), ";"),
    "7.0": lambda rows, page: as_csv(with_cells(rows, lambda it: f"{it}.0" if it.isdigit() else it)),
    "7.00E+00": lambda rows, page: as_csv(
        with_cells(rows, lambda it: f"{int(it):.2E}" if it.isdigit() else it)
    ),
    "the manual's fence": lambda rows, page: f"```csv\n{as_csv(rows)}```\n",
    "stray spaces": lambda rows, page: as_csv(with_cells(rows, lambda it: f"\xa0{it.replace(',', ' , ')} ")),
    "combining accents": lambda rows, page: as_csv(rows).replace("ё", "е\u0308").replace("ñ", "n\u0303"),
}


@pytest.fixture
def run(tmp_path):
    def run(content, rules="ryf", *flags, name="roster.csv"):
        path = put(tmp_path / name, content)
        return CliRunner().invoke(main, ["import", str(path), "--rules", rules, *flags])

    return run


def entries(result):
    assert result.exit_code == 0, result.stderr
    return json.loads(result.stdout)["entries"]


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize(("rules", "rows", "page"), ROSTERS, ids=["es", "fr", "ru"])
def test_a_roster_as_people_save_it_gives_the_same_entries(run, form, rules, rows, page):
    clean = entries(run(as_csv(rows), rules, "--dry-run", "--json"))
    assert [entry["name"] for entry in clean] == [row[0] for row in rows[1:]]
    result = run(FORMS[form](rows, page), rules, "--dry-run", "--json")
    assert entries(result) == clean
    assert result.stderr == ""


@pytest.mark.parametrize(("rules", "rows", "page"), ROSTERS, ids=["es", "fr", "ru"])
def test_stats_are_those_of_the_combatant_once_added(run, rules, rows, page):
    for entry in entries(run(as_csv(rows), rules, "--json")):
        assert Table(rules, f"add {entry['name']}")[entry["name"]]["stats"] == entry["stats"]


def test_values_defaults_and_sides_arrive(run):
    text = "name,Bando,physique,agility,weapon,Max HP\nAna,Grupo,7,,Long Sword,\nOrc,,,3,,19"
    ana, orc = (entry["stats"] for entry in entries(run(text, "ryf", "--json")))
    assert (ana["max_hp"], ana["agility"], ana["weapon"], orc["hp"]) == (28, 6, ["long-sword"], 19)
    assert [who["side"] for who in Table("ryf", "add Ana", "add Orc").state["combatants"]] == [
        "party",
        "foes",
    ]


@pytest.mark.parametrize(
    ("names", "page"),
    [
        *((name, "cp1251") for name in ("Ян", "Ёж", "Пётр", "орк №1", "Cергей", "ИЯ", "Bob\nЮля", "Їжак")),
        *((name, "cp1252") for name in ("Zoé", "Ñúñez", "Éa", "Loïc", "Mª José", "¿Qué?", "d’Arc", "ÉLÉA")),
    ],
)
def test_one_short_name_tells_the_code_page(run, names, page):
    found = entries(run(f"name\n{names}".encode(page), "ryf", "--dry-run", "--json"))
    assert [entry["name"] for entry in found] == names.split("\n")


@pytest.mark.parametrize(
    ("name", "page"),
    [("Я", "cp1251"), ("Пётр Иванов", "koi8-r"), ("Пётр Иванов", "cp866"), ("Zoé", "mac-roman")],
)
def test_an_encoding_that_cannot_be_told_is_asked_for(run, home, name, page):
    data = f"name\n{name}".encode(page)
    result = run(data)
    assert result.exit_code == 1
    assert "--encoding" in result.stderr
    assert not home.exists()
    assert entries(run(data, "ryf", "--encoding", page, "--json"))[0]["name"] == name


@pytest.mark.parametrize(
    ("content", "saying"),
    [
        ("Party\n\nname,Físico\nAna,7\nBob,seven", "row 5, column Físico: “seven” is not a whole number"),
        ("name;agility\nAna;7,5", "row 2, column agility"),
        ("name;agility\nAna;1.000", "row 2, column agility"),
        ("name,agility\nAna,-4", "out of range"),
        ("name,weapon\nAna,spaer", "did you mean “spear”"),
        ("name,weapon\nAna,spear,dagger", "row 2, column C: There are more cells"),
        ("name,agility\nAna,7\n,8", "row 3, column name: A name cannot be empty"),
        ("name,agility\nAna,7\nana,8", "row 3, column name: “ana” is listed twice"),
        ("name,physique,Físico\nAna,7,8", "columns B and C both give “physique”"),
        ('name,player\nAna,"Sam\nBob,Kim', "row 2: a double quote is left open"),
        ("name\nJosÃ©", "garbled"),
        ("name\nРџС‘С‚СЂ", "garbled"),
        ("name\n" + "x" * 81, "too long"),
        ("Ana,7\nBob,8", "no column “name”"),
        ("name,agility\n", "lists nobody"),
        ("", "no column “name”"),
        (b"PK\x03\x04\x14\x00", "workbook"),
        ('[[combatant]]\nname = "A"\n\n[[combatant]]\nname = "B"\nmind = "x"', "line 6, B.mind"),
        ("[[combatant]]\nname = Ana", "line 2"),
        pytest.param("name\n" + "Ana\n" * 1_400_000, "5 MiB", id="too large"),
    ],
)
def test_a_bad_roster_is_refused_in_one_line_and_nothing_is_imported(run, home, content, saying):
    result = run(content)
    assert (result.exit_code, result.stdout, result.stderr.count("\n")) == (1, "", 1)
    assert saying in result.stderr
    assert not home.exists()


def test_a_sheet_that_the_game_refuses_names_its_row(run):
    assert "row 2: " in run('name,wounds\nAna,"9,9,9"', "pyramid").stderr


@pytest.mark.parametrize("encoding", ["klingon", "hex", "ascii"])
def test_a_wrong_encoding_is_refused(run, encoding):
    result = run("name\nZoé", "ryf", "--encoding", encoding)
    assert result.exit_code == 1
    assert encoding in result.stderr


def test_an_unknown_column_is_reported_and_skipped(run):
    result = run("name,agilty,Jugador,\nAna,9,Sam,x", "ryf", "--json")
    assert entries(result)[0]["stats"]["agility"] == 6
    assert "“agilty” is skipped: did you mean “agility”" in result.stderr
    assert "“Jugador” is skipped" in result.stderr
    assert "Column D has no heading" in result.stderr


def test_a_row_of_totals_is_nobody(run):
    result = run("name,agility\nAna,7\nBob,8\nTotal:,15", "ryf", "--json")
    assert [entry["name"] for entry in entries(result)] == ["Ana", "Bob"]
    assert "Row 4 adds up the others" in result.stderr


def test_importing_twice_updates_and_never_doubles(run):
    put_library(frozen("library"))
    assert run("name,mind\nORC,2\nBabieca,3").stdout.startswith("ORC (new)\nBabieca (updated)\n")
    run("name,mind\nOrc,4")
    library = Library(registry.load("ryf"))
    assert library.names() == ["Íñigo", "Babieca", "Пётр", "The Company", "Orc"]
    assert [library.find(name)[0].sheet for name in ("Orc", "Babieca")] == [{"mind": 4}, {"mind": 3}]
    assert "# The Tuesday group" in library_file("ryf").read_text(encoding="utf-8")


def test_a_dry_run_writes_nothing(run, home):
    assert "nothing is written" in run("name\nAna", "ryf", "--dry-run").stdout
    assert not home.exists()


@pytest.mark.parametrize(
    "text",
    [
        '[[combatant]]\nNombre = "Ana"\n"Físico" = 7.0\nweapon = ["spear", "dagger"]\nplayer = "Sam"',
        'combatant = [{ name = "Ana", physique = "7", weapon = "spear, dagger" }]',
    ],
)
def test_a_roster_in_toml_gives_the_same_entries(run, text):
    from_csv = entries(run('name,physique,weapon\nAna,7,"spear,dagger"', "ryf", "--json"))
    assert entries(run(text, "ryf", "--json", name="roster.toml")) == from_csv


@pytest.mark.parametrize("rules", registry.game_ids())
def test_the_manuals_sample_roster_imports(run, rules):
    page = (Path(__file__).parents[2] / "docs" / "games" / f"{rules}.md").read_text(encoding="utf-8")
    sample = re.search(r"```csv\n(.*?)```", page, re.DOTALL)[1]
    result = run(sample, rules, "--json")
    assert len(entries(result)) == len(sample.splitlines()) - 1
    assert result.stderr == ""


def test_paths_follow_the_home_folder(home):
    places = json.loads(CliRunner().invoke(main, ["paths", "--json"]).stdout)
    assert places["library"] == str(home / "library")
    lines = CliRunner().invoke(main, ["paths"]).stdout.splitlines()
    assert dict(line.split(maxsplit=1) for line in lines) == places


def test_a_roster_padded_with_empty_lines_is_read(tmp_path):
    # Searching them anew from each line's start would outlast the whole suite.
    roster = tmp_path / "padded.csv"
    roster.write_text("name,physique\nAna,7\n" + "\n" * 300_000 + "Bram,8\n", encoding="utf-8")
    result = CliRunner().invoke(main, ["import", str(roster), "--rules", "ryf", "--json"])
    assert [entry["name"] for entry in json.loads(result.stdout)["entries"]] == ["Ana", "Bram"]


@pytest.mark.parametrize(("name", "status"), [("????", 1), ("???? 2", 1), ("Mu?oz", 1), ("Who?", 0)])
def test_letters_that_a_spreadsheet_has_lost_are_noticed(run, name, status):
    result = run(f"name;physique\n{name};7\n")
    assert (result.exit_code, "garbled" in result.stderr) == (status, bool(status))

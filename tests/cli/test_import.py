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
    assert (f"{page} was assumed" in result.stderr) if "code page" in form else result.stderr == ""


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
        ("María Íñigo Begoña Ángel", "mac-roman"),
        ("Łukasz Żaneta Paweł Michał", "cp1250"),
        ("Пётр Анна Игорь Борис", "cp1251"),
        ("Пётр Анна Игорь Борис", "koi8-r"),
        ("Zoé", "cp1252"),
        ("Я", "cp1251"),
    ],
)
def test_a_file_that_is_not_unicode_is_never_read_in_silence(run, names, page):
    data = "\n".join(["name", *names.split()]).encode(page)
    guessed = run(data, "ryf", "--dry-run", "--json")
    assert "--encoding" in guessed.stderr
    if guessed.exit_code == 0:
        assert re.search("cp125[12] was assumed", guessed.stderr)
        assert all(entry["name"] in guessed.stderr for entry in entries(guessed))
    told = run(data, "ryf", "--encoding", page, "--json")
    assert ([entry["name"] for entry in entries(told)], told.stderr) == (names.split(), "")


def test_sound_utf_8_is_never_taken_for_a_code_page(run):
    for name in ("½", "Ō", "×", "バン", "Ana — 2", "Fato 👩‍🔬 ✅"):
        result = run(f"name,physique\n{name},7\n", "ryf", "--dry-run", "--json")
        assert (entries(result)[0]["name"], result.stderr) == (name, "")


def test_a_byte_order_mark_wins_over_the_encoding_given(run):
    result = run("name\nZoé".encode("utf-8-sig"), "ryf", "--encoding", "cp1251", "--json")
    assert entries(result)[0]["name"] == "Zoé"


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
        ("name,hp,max_hp\nAna,30,20", "row 2, column hp: 30 is above the maximum of 20"),
        ("name,counters\nAna,arrows", "row 2, column counters: Cannot read “arrows”"),
        ("name,abilities\nAna,Bite damge=1d6", "row 2, column abilities"),
        ("name\nJosÃ©", "garbled"),
        ("name\nРџС‘С‚СЂ", "garbled"),
        ("name\n" + "x" * 81, "too long"),
        ("Ana,7\nBob,8", "no column “name”"),
        ("name,agility\n", "lists nobody"),
        ("", "no column “name”"),
        (b"PK\x03\x04\x14\x00", "workbook"),
        ('[[combatant]]\nname = "A"\n\n[[combatant]]\nname = "B"\nmind = "x"', "line 6, B.mind"),
        ("[[combatant]]\nname = Ana", "line 2"),
        pytest.param("name\n" + "Ana\n" * 5_300_000, "20 MiB", id="too large"),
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


@pytest.mark.parametrize("rules", ["d100", "olympia", "pyramid", "ryf", "wrm"])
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
    roster.write_text("name,physique\nAna,7\n" + "\n" * 100_000 + "Bram,8\n", encoding="utf-8")
    result = CliRunner().invoke(main, ["import", str(roster), "--rules", "ryf", "--json"])
    assert [entry["name"] for entry in json.loads(result.stdout)["entries"]] == ["Ana", "Bram"]


@pytest.mark.parametrize(("name", "status"), [("????", 1), ("???? 2", 1), ("Mu?oz", 1), ("Who?", 0)])
def test_letters_that_a_spreadsheet_has_lost_are_noticed(run, name, status):
    result = run(f"name;physique\n{name};7\n")
    assert (result.exit_code, "garbled" in result.stderr) == (status, bool(status))


@pytest.mark.parametrize(
    ("rules", "heading"),
    [
        ("ryf", "HP"),
        ("ryf", "PV"),
        ("wrm", "HP"),
        ("wrm", "PV"),
        ("d100", "hp"),
        ("olympia", "HP"),
        ("ryf", "Health"),
    ],
)
def test_a_column_of_health_with_no_maximum_is_the_maximum(run, rules, heading):
    result = run(f"name,{heading}\nOgre chief,59\nSewer rat,2", rules, "--json")
    assert [(it["stats"]["hp"], it["stats"]["max_hp"]) for it in entries(result)] == [(59, 59), (2, 2)]
    assert result.stderr == ""


def test_beside_a_maximum_health_is_what_is_left(run):
    found = entries(run("name,hp,max_hp\nAna,5,20\nBo,5,\nGiant,59,", "ryf", "--json"))
    assert [(it["stats"]["hp"], it["stats"]["max_hp"]) for it in found] == [(5, 20), (5, 24), (59, 59)]


def test_another_pool_with_no_maximum_is_the_maximum_with_a_notice(run):
    result = run("name,mana\nAna,40", "wrm", "--json")
    assert entries(result)[0]["stats"]["max_mana"] == 40
    assert "“mana” is taken as the maximum" in result.stderr


@pytest.mark.parametrize(
    "text",
    [
        "Players,agility\nAna,7\nBo,8",
        "monster;agility\nAna;7\nBo;8",
        "Tuesday group\n\n#,Party Member Name,agility\n1,Ana,7\n2,Bo,8",
        "agility,Who\n7,Ana\n8,Bo",
        "Players\nAna\nBo",
    ],
)
def test_names_under_an_unknown_heading_are_taken_with_a_notice(run, text):
    result = run(text, "ryf", "--json")
    assert [entry["name"] for entry in entries(result)] == ["Ana", "Bo"]
    assert "the names are taken from" in result.stderr


def test_a_cell_that_became_a_number_is_ambiguous(run):
    assert "“3.1” is ambiguous, as it may be 3,1 or 3,10" in run("name,at\nAna,3.1", "olympia").stderr
    assert entries(run('name,at\nAna,"3,1"', "olympia", "--json"))[0]["stats"]["at"] == [3, 1]


def test_names_that_differ_by_a_mark_are_two_names(run):
    assert len(entries(run("name,mind\nМай,3\nМаи,4", "ryf", "--dry-run", "--json"))) == 2


@pytest.mark.parametrize(
    "text",
    [
        'name,abilities,counters,alias\nAna,"Fire Dart damage=1d6 + 2 uses=2; Balm heal=1d4","arrows=20, gold=5",Hood',
        "name;Ability: Fire Dart;ability Balm;counter arrows;Counter: gold;Alias\n"
        "Ana;damage=1d6+2 uses=2;heal=1d4;20;5,0;Hood\nBo;;-;;;",
        "name;Capacidad 1;Capacidad 2;Contadores;alias\n"
        "Ana;Fire Dart damage=1d6+2 uses=2;Balm heal=1d4;20 arrows, gold: 5;Hood",
        '[[combatant]]\nname = "Ana"\nalias = "Hood"\ncounters = { arrows = 20, gold = 5 }\n'
        '[combatant.abilities]\n"Fire Dart" = { damage = "1d6+2", uses = 2 }\nBalm = { heal = "1d4" }',
    ],
)
def test_abilities_counters_and_an_alias_arrive(run, text):
    result = run(text, "ryf", "--json")
    ana = Table("ryf", "add Ana")["Ana"]
    assert (result.stderr, entries(result)[0]["abilities"]) == ("", ana["abilities"])
    assert ana["abilities"] == [
        {"name": "Fire Dart", "damage": "1d6+2", "uses": 2, "uses_left": 2, "ready": True},
        {"name": "Balm", "heal": "1d4", "ready": True},
    ]
    assert (ana["counters"], ana["alias"]) == ({"arrows": 20, "gold": 5}, "Hood")


def test_a_folder_is_refused_in_a_game_that_reads_no_stat_blocks(tmp_path):
    result = CliRunner().invoke(main, ["import", str(tmp_path), "--rules", "ryf"])
    assert (result.exit_code, "is a folder" in result.stderr) == (1, True)

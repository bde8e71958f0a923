"""`gmconsole import` with stat blocks, and the limits of any import."""

import io
import json
import zipfile

import pytest
from click.testing import CliRunner

from gmconsole import Fight
from gmconsole.cli import main
from gmconsole.storage.files import MIB
from gmconsole.storage.library.library import library_file
from tests.support.own_files import put
from tests.support.stat_blocks import PRINTED_2014
from tests.support.workbooks import xlsx

BROKEN = PRINTED_2014.replace("Soot Lurker", "Ash Wisp").replace("Hit Points 68 (8d10 + 24)\n", "")


def imported(path, *flags, rules="5e"):
    return CliRunner().invoke(main, ["import", str(path), "--rules", rules, *flags], catch_exceptions=False)


def joined(name):
    fight = Fight.new("5e")
    assert fight.execute(f"add {name}").ok
    return json.loads(json.dumps(fight.snapshot()["combatants"][0]))


def test_the_json_has_abilities_and_names_what_is_skipped(tmp_path):
    result = imported(put(tmp_path / "book.txt", f"{BROKEN}\n{PRINTED_2014}"), "--json")
    answer = json.loads(result.stdout)
    (entry,), (skipped,) = answer["entries"], answer["skipped"]
    assert (result.exit_code, skipped["name"], "hit points" in skipped["reason"]) == (0, "Ash Wisp", True)
    assert "Ash Wisp is skipped" in result.stderr
    assert (entry["name"], entry["stats"]["ac"], entry["stats"]["max_hp"]) == ("Soot Lurker", 15, 68)
    assert next(it for it in entry["abilities"] if it["name"] == "Maw")["to_hit"] == 6
    lurker = joined("Soot Lurker")
    assert (entry["stats"], entry["abilities"]) == (lurker["stats"], lurker["abilities"])


def test_importing_again_updates_and_never_doubles(tmp_path):
    assert "Soot Lurker (new)" in imported(put(tmp_path / "book.txt", PRINTED_2014)).stdout
    revised = PRINTED_2014.replace("Class 15", "Class 17").replace("Maw.", "Jaws.")
    assert "Soot Lurker (updated)" in imported(put(tmp_path / "book.txt", revised)).stdout
    lurker = joined("Soot Lurker")
    assert lurker["stats"]["ac"] == 17
    assert {it["name"] for it in lurker["abilities"]} & {"Maw", "Jaws"} == {"Jaws"}
    assert library_file("5e").read_text(encoding="utf-8").count("[[combatant]]") == 1


def test_a_folder_gives_its_stat_blocks_and_passes_over_the_rest(tmp_path):
    put(tmp_path / "vault" / "monsters" / "lurker.md", PRINTED_2014)
    put(tmp_path / "vault" / ".trash" / "old.md", PRINTED_2014.replace("Soot", "Old"))
    put(tmp_path / "vault" / "diary.md", "We met at the inn.")
    answer = json.loads(imported(tmp_path / "vault", "--json").stdout)
    assert ([it["name"] for it in answer["entries"]], answer["skipped"]) == (["Soot Lurker"], [])


@pytest.mark.parametrize(
    ("text", "rules", "saying"),
    [
        (BROKEN, "5e", "Nothing is imported. Ash Wisp"),
        (PRINTED_2014, "ryf", "holds stat blocks of 5e, not of ryf"),
        ('<?xml version="1.0"?>\n<recipes/>', "ryf", "XML or JSON"),
        ('[{"dish": "stew", "serves": 4}]', "ryf", "XML or JSON"),
    ],
    ids=["nothing sound", "another game", "other XML", "other JSON"],
)
def test_a_file_with_nothing_to_import_is_refused_with_the_cause(tmp_path, text, rules, saying):
    result = imported(put(tmp_path / "file", text), rules=rules)
    assert (result.exit_code, result.stderr.count("\n"), saying in result.stderr) == (1, 1, True)
    assert not library_file(rules).exists()


def roster_of(size):
    """One combatant, and a comment that makes the file so many bytes long."""
    return '[[combatant]]\nname = "Ana"\n#'.ljust(size, "-")


def test_a_file_of_20_mib_is_read_and_a_byte_more_is_refused(tmp_path):
    path = put(tmp_path / "roster.toml", roster_of(20 * MIB))
    assert "Ana (new)" in imported(path, "--dry-run", rules="ryf").stdout
    assert "larger than 20 MiB" in imported(put(path, roster_of(20 * MIB + 1)), rules="ryf").stderr


def test_the_files_of_a_folder_count_together(tmp_path):
    for name in ("one.txt", "two.txt"):
        put(tmp_path / "vault" / name, bytes(10 * MIB + 1))
    assert "vault is larger than 20 MiB" in imported(tmp_path / "vault").stderr


def workbook_of(unpacked):
    data = io.BytesIO(xlsx({"Party": [["name"], ["Ana"]]}))
    with zipfile.ZipFile(data, "a", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        room = unpacked - sum(member.file_size for member in archive.infolist())
        archive.writestr("xl/media/map.bmp", bytes(room))
    return data.getvalue()


def test_a_workbook_may_unpack_to_100_mib_and_not_a_byte_more(tmp_path):
    path = put(tmp_path / "party.xlsx", workbook_of(100 * MIB))
    assert "Ana (new)" in imported(path, "--dry-run", rules="ryf").stdout
    assert "more than 100 MiB" in imported(put(path, workbook_of(100 * MIB + 1)), rules="ryf").stderr

"""Finding a saved fight by its name or title."""

import json
import os

import pytest

from gmconsole import Fight
from gmconsole.storage import paths
from gmconsole.storage.entry_source import FileEntrySource
from gmconsole.storage.saves.finding import last_opened_fight, note_open
from tests.support.cli import gmconsole
from tests.support.table import Table


@pytest.fixture(autouse=True)
def fights():
    for age, (name, title) in enumerate([("c", "The Old Mine"), ("a", "Gué"), ("b", "Twin"), ("d", "Twin")]):
        with Fight.new(
            "ryf", "first" if age == 1 else title, path=paths.saves_folder() / f"day-{name}.toml"
        ) as fight:
            fight.execute(f"add Hero-{name} side=party")
            if age == 1:
                fight.execute(f"title {title}")
        os.utime(fight.path, (1000 - age, 1000 - age))


def title_of(name):
    return json.loads(gmconsole("show", name, "--json").stdout)["title"]


def test_a_command_takes_a_name_or_the_latest_title_in_any_case():
    assert {title_of(name) for name in ("day-c", "day-c.toml", "the old mine", "The-Old-Mine")} == {
        "The Old Mine"
    }
    assert title_of("gue") == "Gué"
    assert Table("ryf", "party The Old Mine").state["order"] == ["Hero-c"]


def test_a_file_of_that_name_comes_first(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Fight.new("ryf", "Here", path="Gué").close()
    assert title_of("Gué") == "Here"


def test_a_title_that_is_shared_or_only_near_is_never_guessed():
    assert "such as day-b, day-d" in gmconsole("show", "twin", status=1).stderr
    assert "did you mean “The Old Mine”?" in gmconsole("export", "old mine", status=1).stderr
    assert "There is no file zzz" in gmconsole("check", "zzz", status=1).stderr


def test_a_command_that_may_create_its_file_takes_no_title(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    gmconsole("run", "Gué", "--rules", "wrm", input="add Orc")
    assert Fight.open(tmp_path / "Gué", read_only=True).snapshot()["order"] == ["Orc"]


@pytest.mark.parametrize(
    ("typed", "offered"),
    [
        ("", ["plain,The-Old-Mine", "plain,Gué", "plain,day-b", "plain,day-d"]),
        ("old", ["plain,The-Old-Mine"]),
    ],
)
def test_the_shell_offers_titles_the_last_played_first(typed, offered):
    env = {"COMP_WORDS": f"gmconsole show {typed}", "COMP_CWORD": "2", "_GMCONSOLE_COMPLETE": "bash_complete"}
    assert gmconsole(env=env).stdout.split() == offered


def test_a_fight_is_not_offered_its_own_party():
    source = FileEntrySource(Fight.new("ryf").game, paths.saves_folder() / "day-b.toml")
    assert source.fights() == ["The Old Mine", "Gué", "day-d"]


def test_the_open_fight_follows_the_console(tmp_path):
    assert last_opened_fight() is None
    Fight.new("ryf", "Elsewhere", path=tmp_path / "é.toml").close()
    for path in (paths.saves_folder() / "day-a.toml", tmp_path / "é.toml"):
        note_open(path)
        assert last_opened_fight() == path.resolve()
    assert title_of("elsewhere") == "Elsewhere"

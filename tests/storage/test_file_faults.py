"""What systems, editors and shells do to the GM's files."""

import errno
import json
import os
import re
import sys
import tomllib
from pathlib import Path
from types import SimpleNamespace

import pytest
import tomli_w

from gmconsole import Fight, Refusal
from gmconsole.model.step import Entry
from gmconsole.rules import registry
from gmconsole.storage import files, paths
from gmconsole.storage.document import Document
from gmconsole.storage.library.saving import save_to_library
from gmconsole.storage.saves import read_save
from gmconsole.storage.saves.listing import listing_problem
from gmconsole.storage.settings import remember
from tests.support.cli import gmconsole
from tests.support.own_files import frozen, put, put_library, put_settings, put_tables
from tests.support.table import Table


@pytest.fixture
def save(tmp_path):
    notes = [f"note {number}" for number in range(10)]
    Table("ryf", "add Ana", "damage Ana 3", *notes, path=tmp_path / "fight.toml").fight.close()
    return tmp_path / "fight.toml"


def deny(folder, monkeypatch):
    """Act as if the folder's mode were 000. Real permissions would not stop root."""

    def guarded(real):
        def call(path=".", *arguments, **keywords):
            if isinstance(path, str | Path) and Path(path).is_relative_to(folder):
                raise PermissionError(errno.EACCES, "Permission denied", str(path))
            return real(path, *arguments, **keywords)

        return call

    for name in ("stat", "lstat", "listdir", "scandir", "open", "mkdir"):
        monkeypatch.setattr(os, name, guarded(getattr(os, name)))
    monkeypatch.setattr(Path, "open", guarded(Path.open))


@pytest.mark.parametrize(
    ("folder", "named"),
    [(".", "settings.toml"), ("library", "library/ryf.toml"), ("tables", "tables/ryf.toml")],
)
def test_an_unreadable_folder_is_named_and_play_goes_on(home, monkeypatch, folder, named):
    put_library(frozen("library"))
    put_tables(frozen("tables"))
    deny(home / folder, monkeypatch)
    result = gmconsole("run", "--rules", "ryf", input="add Ana")
    assert f"Cannot read {home / named} (Permission denied)" in result.stderr and "Ana joins" in result.stdout


def test_nothing_is_written_into_an_unreadable_home(home, monkeypatch):
    deny(home, monkeypatch)
    assert "Cannot read" in gmconsole("tables", "ryf", status=1).stderr
    assert "not remembered" in remember(theme="dim")
    assert "Cannot read" in listing_problem()
    with pytest.raises(Refusal, match="Cannot write"):
        save_to_library(registry.load("ryf"), [Entry("Ana")])


def test_a_read_only_library_or_settings_file_is_not_overwritten():
    library, settings = put_library(frozen("library")), put_settings(frozen("settings"))
    library.chmod(0o444)
    settings.chmod(0o444)
    with pytest.raises(Refusal, match="is read-only"):
        save_to_library(registry.load("ryf"), [Entry("Ana")])
    assert "is read-only" in remember(theme="dim")
    assert [it.read_text(encoding="utf-8") for it in (library, settings)] == [
        frozen("library"),
        frozen("settings"),
    ]


@pytest.mark.skipif(os.name == "nt", reason="these are the ways of POSIX terminals")
@pytest.mark.parametrize(
    "dropped",
    [
        r"{folder}/Zoé\'s\ party\ \(1\).toml ",
        r"'{folder}/Zoé'\''s party (1).toml'",
        '"{folder}/Zoé\'s party (1).toml"',
        "& '{folder}/Zoé''s party (1).toml'",
        "file://{folder}/Zo%C3%A9's%20party%20(1).toml\n",
        "{folder}/Zoé's party (1).toml",
        r"~/Zoé\'s\ party\ \(1\).toml",
    ],
)
def test_a_dropped_path_is_found(tmp_path, monkeypatch, dropped):
    monkeypatch.setenv("HOME", str(tmp_path))
    path, text = tmp_path / "Zoé's party (1).toml", dropped.format(folder=tmp_path)
    Table("ryf", "add Ana side=party", path=path).fight.close()
    assert paths.dropped_path(text) == path
    assert Table("ryf", f"party {text.strip()}").state["order"] == ["Ana"]


def test_backslashes_stay_where_they_belong_to_the_name(tmp_path):
    assert str(paths.dropped_path(r"C:\Users\Ana\party.csv")) == r"C:\Users\Ana\party.csv"
    odd = put(tmp_path / "a\\b.csv", "")
    assert paths.dropped_path(str(odd)) == odd


def test_a_pool_edited_by_hand_gets_a_warning_until_its_next_change(save):
    assert Fight.open(save, read_only=True).notices == ()
    save.write_bytes(save.read_bytes().replace(b"hp = 21", b"hp = 2"))
    for command in ("check", "show"):
        assert "Ana at 21/24, but the sheet gives 2/24" in gmconsole(command, save).stderr
    with Fight.open(save) as fight:
        assert fight.execute("heal Ana 1").ok and fight.state.combatants["a"].gauge == "3/24"
    assert gmconsole("check", save).stderr == ""


def sorted_by_heading(text):
    head, *tables = re.split(r"(?m)^(?=\[step)", text)
    return head + "".join(sorted(tables, key=lambda table: table.partition("]")[0]))


def sorted_by_key(text):
    return tomli_w.dumps(json.loads(json.dumps(tomllib.loads(text), sort_keys=True)))


@pytest.mark.parametrize("sort", [sorted_by_heading, sorted_by_key])
def test_a_save_with_its_tables_sorted_says_so_and_is_rescued_whole(save, sort):
    steps = read_save(save).history.steps
    save.write_text(sort(save.read_text(encoding="utf-8")), encoding="utf-8")
    refusal = gmconsole("show", save, status=1).stderr
    assert "a formatter has sorted them" in refusal and "damaged" not in refusal
    assert "--rescue" in gmconsole("check", save, status=1).stdout
    assert "12 steps are rescued" in gmconsole("check", save, "--rescue", status=1).stdout
    assert read_save(save.with_name("fight-rescued.toml")).history.steps == steps


@pytest.mark.parametrize(
    "added", ["\nRemember the key\n", "\n-- \nSent by mail", '\n[notes]\nkey = "under the mat"']
)
def test_text_added_at_the_end_is_not_called_torn(save, added):
    sound = save.read_bytes()
    save.write_bytes(sound + added.encode())
    report, line = gmconsole("check", save, status=1).stdout, sound.count(b"\n") + 2
    assert f"was added to {save} at line {line}" in report and "torn" not in report
    with Fight.open(save) as fight:
        assert "fight.toml.added.txt" in fight.notices[0] and "torn" not in fight.notices[0]
    assert (save.read_bytes(), save.with_name("fight.toml.added.txt").read_bytes()) == (sound, added.encode())


def test_on_macos_a_sync_reaches_the_disk_where_it_can(tmp_path, monkeypatch):
    calls = []

    def full_sync(_descriptor, command):
        calls.append(command)
        if len(calls) > 1:
            raise OSError(errno.ENOTSUP, "not on this file system")

    monkeypatch.setattr(files, "sys", SimpleNamespace(platform="darwin"))
    monkeypatch.setitem(sys.modules, "fcntl", SimpleNamespace(fcntl=full_sync, F_FULLFSYNC="full"))
    monkeypatch.setattr(os, "fsync", lambda _descriptor: calls.append("plain"))
    files.write_new(tmp_path / "a", b"")
    files.write_new(tmp_path / "b", b"")
    assert calls == ["full", "full", "plain"]


def test_on_macos_an_existing_data_folder_is_still_found(tmp_path, monkeypatch):
    monkeypatch.delenv("GMCONSOLE_HOME")
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(tmp_path))
    monkeypatch.setattr(paths, "sys", SimpleNamespace(platform="darwin"))
    monkeypatch.setattr(paths, "user_data_path", lambda *_name, **_options: tmp_path / "xdg")
    earlier = tmp_path / "Library" / "Application Support" / "gmconsole"
    assert paths.data_folder() == tmp_path / "xdg"
    earlier.mkdir(parents=True)
    assert paths.data_folder() == earlier
    (tmp_path / "xdg").mkdir()
    assert paths.data_folder() == tmp_path / "xdg"


@pytest.mark.skipif(os.name == "nt", reason="a link stands in for the redirection")
def test_python_from_the_microsoft_store_gets_the_real_folder_and_a_warning(tmp_path, monkeypatch):
    (tmp_path / "private").mkdir()
    (tmp_path / "seen").symlink_to(tmp_path / "private")
    monkeypatch.delenv("GMCONSOLE_HOME")
    for name in ("user_data_path", "user_config_path"):
        monkeypatch.setattr(paths, name, lambda *_name, **_options: tmp_path / "seen")
    assert gmconsole("paths").stderr == ""
    store = r"C:\Program Files\WindowsApps\PythonSoftwareFoundation.Python.3.12_3.12.0_x64"
    monkeypatch.setattr(paths, "sys", SimpleNamespace(platform="win32", base_prefix=store))
    result = gmconsole("paths", "--json")
    assert json.loads(result.stdout)["saves"] == str(tmp_path.resolve() / "private" / "saves")
    assert "uninstalling it deletes" in result.stderr


def test_an_export_goes_to_a_file_as_utf_8_whatever_the_shell(save, tmp_path):
    gmconsole("run", save, input="add Пётр")
    assert gmconsole("export", save, "--output", tmp_path / "out.md", charset="cp437").stdout == ""
    assert (tmp_path / "out.md").read_text(encoding="utf-8") == gmconsole("export", save).stdout


def test_an_export_never_takes_the_place_of_a_save(save):
    for path in (save, put(save.with_suffix(".fight"), save.read_bytes())):
        assert "is not overwritten" in gmconsole("export", save, "--output", path, status=1).stderr
        assert len(read_save(path).history.steps) == 12


def test_toml_1_1_is_read_and_kept():
    path = put_library('[[combatant]]\nname = "Ana"  # ours\ncounters = {\n  gold = 3,\n}\n')
    save_to_library(registry.load("ryf"), [Entry("Ana", sheet={"mind": 2})])
    assert Table("ryf", "add Ana")["Ana"]["counters"] == {"gold": 3}
    assert "# ours" in path.read_text(encoding="utf-8")


@pytest.mark.parametrize("line", ["{} = 1", "[{}]", "[[ {} ]]"])
@pytest.mark.parametrize("part", ["a", '"a.b"', "'a' "])
def test_a_key_with_too_many_dots_is_refused_unparsed(tmp_path, line, part):
    assert Document(tmp_path, "\n" + line.format(".".join([part] * 33))).parse()
    deep = line.format(".".join([part] * 34))
    with pytest.raises(Refusal, match="line 2: A key has 32 dots at most"):
        Document(tmp_path, f"\n{deep}").parse()
    with Fight.new("ryf", path=tmp_path / "fight.toml") as fight:
        assert fight.execute(f"note {'a.' * 99}").ok
    assert Fight.open(fight.path, read_only=True).state.step == 1
    put(fight.path, fight.path.read_text(encoding="utf-8").replace("[step.1.end]", f"{deep}\n[step.1.end]"))
    with pytest.raises(Refusal, match="a key has too many dots"):
        Fight.open(fight.path)

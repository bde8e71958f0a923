"""Files that somebody else holds open, which Windows will not rename or delete."""

import stat
import sys
import time
from pathlib import Path

import pytest

from gmconsole import Fight, Refusal
from gmconsole.storage.files import write_atomically
from gmconsole.storage.saves import fight_files as fights

on_windows = pytest.mark.skipif(sys.platform != "win32", reason="only Windows refuses this")


@pytest.fixture
def settings(tmp_path):
    write_atomically(tmp_path / "settings.toml", "old")
    return tmp_path / "settings.toml"


def test_a_rename_that_is_refused_for_a_moment_is_tried_again(settings, monkeypatch):
    def refuse(*_paths):
        raise PermissionError

    with monkeypatch.context() as patch:
        patch.setattr(Path, "replace", refuse)
        patch.setattr(time, "sleep", lambda _seconds: patch.undo())
        write_atomically(settings, "new")
    assert settings.read_bytes() == b"new"


@on_windows
def test_a_file_that_stays_open_is_named_and_kept(settings):
    with settings.open("rb"), pytest.raises(Refusal, match="Another program holds"):
        write_atomically(settings, "new")
    assert (list(settings.parent.iterdir()), settings.read_bytes()) == ([settings], b"old")


@on_windows
def test_a_read_only_file_is_refused_without_litter(settings):
    settings.chmod(stat.S_IRUSR)
    with settings.open("rb"), pytest.raises(Refusal, match="read-only"):
        write_atomically(settings, "new")
    assert list(settings.parent.iterdir()) == [settings]


@on_windows
def test_a_save_that_is_being_read_is_not_half_deleted(tmp_path):
    path = tmp_path / "fight.toml"
    Fight.new("pyramid", path=path).close()
    with path.open("rb"), pytest.raises(Refusal, match="Another program holds"):
        fights.delete(path)
    assert list(tmp_path.rglob("*.toml")) == [path]


@on_windows
@pytest.mark.parametrize("name", ["NUL", "what?.toml"])
def test_a_name_that_windows_forbids_is_refused(tmp_path, name):
    with pytest.raises(Refusal, match=r"Cannot write|exists already"):
        Fight.new("pyramid", path=tmp_path / name)

"""Writing a save while the disk, the process or another program lets the GM down."""

import errno
import json
import os
import subprocess
import sys
import time
from random import Random

import pytest

from gmconsole import Fight, Refusal
from gmconsole.storage.files import read_text, write_atomically
from gmconsole.storage.saves import MAX_SAVE, Locked, ReadOnly, read_save, writer
from tests.support.storm import seeds
from tests.support.table import Table


@pytest.fixture
def table(tmp_path):
    table = Table("pyramid", "add Ana", path=tmp_path / "fight.toml")
    yield table
    table.fight.close()


def failing(code):
    def fail(*_arguments):
        raise OSError(code, os.strerror(code))

    return fail


def test_a_step_is_synced_whole_before_it_is_done(table, monkeypatch):
    synced = []
    monkeypatch.setattr(
        os, "fsync", lambda descriptor: synced.append(read_save(table.fight.path).history.state)
    )
    table.do("add orc")
    assert synced == [table.fight.state]


@pytest.mark.parametrize("room", [0, 1, 40])
def test_a_full_disk_fails_the_command_and_leaves_the_file_as_it_was(table, monkeypatch, room):
    before, write = table.fight.path.read_bytes(), os.write
    turns = iter([lambda descriptor, data: write(descriptor, data[:room]), failing(errno.ENOSPC)])
    with monkeypatch.context() as patch:
        patch.setattr(os, "write", lambda *arguments: next(turns)(*arguments))
        table.refuses("add orc", "the disk is full")
    assert table.fight.path.read_bytes() == before
    table.do("add elf")
    assert read_save(table.fight.path).history.state == table.fight.state


def test_a_failed_sync_fails_the_command(table, monkeypatch):
    before = table.fight.path.read_bytes()
    monkeypatch.setattr(os, "fsync", failing(errno.EIO))
    table.refuses("add orc", "Cannot write")
    assert table.fight.path.read_bytes() == before


def test_a_new_fight_that_cannot_be_written_leaves_no_file(tmp_path, monkeypatch):
    monkeypatch.setattr(os, "write", failing(errno.ENOSPC))
    with pytest.raises(Refusal, match="the disk is full"):
        Fight.new("pyramid", path=tmp_path / "fight.toml")
    assert not list(tmp_path.iterdir())


def test_a_read_only_folder_is_named_and_its_saves_still_show(table, monkeypatch):
    table.fight.close()
    monkeypatch.setattr(writer, "FileIO", failing(errno.EROFS))  # Permissions would not stop root.
    with pytest.raises(Refusal, match="read-only: use another folder"):
        Fight.new("pyramid", path=table.fight.path.with_name("new.toml"))
    with pytest.raises(ReadOnly, match="a copy"):
        Fight.open(table.fight.path)
    assert Fight.open(table.fight.path, read_only=True).state == table.fight.state


def test_one_writer_at_a_time_and_no_litter(table):
    path = table.fight.path
    with pytest.raises(Locked, match="another window"):
        Fight.open(path)
    assert table.do("add orc").fight.state == Fight.open(path, read_only=True).state
    table.fight.close()
    Fight.open(path).close()
    assert list(path.parent.iterdir()) == [path]


def test_a_process_killed_at_random_keeps_every_step_that_it_confirmed(table):
    table.fight.close()
    path = table.fight.path
    for random in map(Random, seeds(3)):
        command = [sys.executable, "-m", "gmconsole", "run", str(path), "--json"]
        with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
            process.stdin.write(b"roll 200d6\n" * 300)
            process.stdin.flush()
            answers = [process.stdout.readline() for _step in range(random.randint(1, 15))]
            with pytest.raises(Locked):
                Fight.open(path)
            time.sleep(random.random() / 200)
            process.kill()
            answers += [line for line in process.stdout if line.endswith(b"\n")]
        confirmed = json.loads(answers[-1])["state"]
        with Fight.open(path) as fight:
            assert fight.snapshot(confirmed["step"]) == confirmed


def test_a_change_by_another_program_is_noticed_and_kept(table):
    edited = table.fight.path.read_bytes() + b"# mine\n"
    table.fight.path.write_bytes(edited)
    table.refuses("add orc", "Another program has changed")
    assert table.fight.path.read_bytes() == edited


@pytest.mark.skipif(sys.platform == "win32", reason="Windows lets nobody move an open file")
def test_a_save_that_is_moved_or_replaced_is_never_written_blind(table):
    path = table.fight.path
    moved = path.rename(path.with_name("moved.toml"))
    table.refuses("add orc", "is gone")
    write_atomically(path, moved.read_bytes().replace(b"Ana", b"Eva"))
    table.refuses("add orc", "Another program has changed")
    write_atomically(path, moved.read_bytes())
    assert table.do("add orc").fight.state == read_save(path).history.state
    with pytest.raises(Locked):
        Fight.open(path)


def test_no_step_takes_a_save_past_its_limit(table, monkeypatch):
    path = table.fight.path
    before = path.stat().st_size
    one_step = table.do("note a").fight.path.stat().st_size - before
    monkeypatch.setattr(writer, "MAX_SAVE", before + 2 * one_step)
    table.refuses("note ab", "the most for a save")
    table.do("note b")
    assert path.stat().st_size == before + 2 * one_step


def test_a_save_past_the_limit_is_refused_unread(table):
    table.fight.close()
    os.truncate(table.fight.path, MAX_SAVE + 1)
    with pytest.raises(Refusal, match="larger than 64 MiB"):
        Fight.open(table.fight.path)


def test_other_files_are_replaced_whole_or_not_at_all(tmp_path, monkeypatch):
    path = tmp_path / "new" / "settings.toml"
    write_atomically(path, "é\n")
    monkeypatch.setattr(os, "fsync", failing(errno.ENOSPC))
    with pytest.raises(Refusal, match="the disk is full"):
        write_atomically(path, "lost")
    assert [(file, read_text(file)) for file in path.parent.iterdir()] == [(path, "é\n")]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"])
def test_text_reads_the_same_in_any_unicode(tmp_path, encoding):
    (tmp_path / "text").write_bytes("name\r\nПётр\r".encode(encoding))
    assert read_text(tmp_path / "text") == "name\nПётр\n"

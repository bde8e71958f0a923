"""Files and scripts of every released format. They are never to be edited, and must work for ever."""

import errno
import json
import os
import re
import shutil
import tomllib
from pathlib import Path

import pytest

from gmconsole import Fight
from gmconsole.model.events import TAGS
from gmconsole.storage.saves import read_save
from gmconsole.storage.saves.follow import Follower
from tests.support.own_files import STORAGE_TESTS
from tests.support.saves import RESAVED, SAVES, cut_to, name_of

FIRST_SAVES = sorted(STORAGE_TESTS.glob("format-1/*.toml"))


def frozen_states(save):
    return json.loads(save.with_suffix(".json").read_text(encoding="utf-8"))


def without_places_of_the_fallen(state):
    """The first release rolled initiative for the dying, which was a fault."""
    fallen = {who["name"] for who in state["combatants"] if who["status"] in ("down", "dead")}
    return {**state, "order": [name for name in state["order"] if name not in fallen]}


def format_of(path):
    return read_save(path).format


@pytest.fixture
def old(tmp_path):
    return Path(shutil.copy(STORAGE_TESTS / "format-1" / "pyramid.toml", tmp_path))


@pytest.mark.parametrize("save", SAVES, ids=name_of)
def test_a_save_shows_as_it_did_and_reading_never_rewrites_it(save, tmp_path):
    assert f"format-{tomllib.loads(save.read_text(encoding='utf-8'))['format']}" == save.parent.name
    with Fight.open(shutil.copy(save, tmp_path)) as fight:
        assert [it for it in fight.notices if "The copy in the save is used" not in it] == []
        for state in frozen_states(save):
            assert cut_to(state, fight.snapshot(state["step"])) == state
        assert all(fight.log(step, fight.at(step.number)) for step in fight.history.steps)
        assert fight.preview("undo").ok and not fight.execute("atack").ok
    assert fight.path.read_bytes() == save.read_bytes()


@pytest.mark.parametrize("save", SAVES, ids=name_of)
def test_a_save_is_amended_and_played_on(save, tmp_path):
    with Fight.open(shutil.copy(save, tmp_path)) as fight:
        before, first = fight.snapshot(), fight.history.in_force[0]
        assert fight.execute(f"amend {first.number} {first.command}").error is None
        assert {**fight.snapshot(), "step": before["step"]} == before
        for command in ("undo", "undo", "next", "add newcomer", "count newcomer gold 3"):
            assert fight.execute(command).error is None
    assert (format_of(fight.path), read_save(fight.path).history.state) == (2, fight.state)


def test_the_frozen_saves_hold_every_kind_of_event():
    held = {
        tag for save in SAVES for tag in re.findall(r'is = "([a-z-]+)"', save.read_text(encoding="utf-8"))
    }
    assert held == set(TAGS), "before a release, run: python -m tests.tools.freeze"


@pytest.mark.parametrize("save", FIRST_SAVES, ids=name_of)
def test_the_commands_of_the_first_release_give_the_same_fight_from_the_same_seed(save):
    saved = read_save(save)
    fight = Fight.new(saved.header.rules, seed=saved.header.seed)
    for step in saved.history.steps:
        assert fight.execute(step.command.split("\n")).error is None
    for state in frozen_states(save):
        now = cut_to(state, fight.snapshot(state["step"]))
        assert without_places_of_the_fallen(now) == without_places_of_the_fallen(state)


@pytest.mark.parametrize("how", RESAVED)
def test_the_format_rises_by_one_digit_however_the_file_was_saved(old, how):
    text = old.read_text(encoding="utf-8")
    old.write_bytes(RESAVED[how](text))
    follower = Follower(old)
    with Fight.open(old) as fight:
        assert fight.execute("note one").ok
        os.utime(old, ns=(1, 1))  # A backup touches it, so its bytes are checked.
        assert fight.execute("note two").ok
    assert old.read_bytes().startswith(RESAVED[how](text.replace("format = 1", "format = 2")))
    assert follower.poll() and follower.saved.history.state == fight.state


def test_a_crash_at_any_moment_of_the_rise_loses_nothing(old, monkeypatch):
    steps, synced = len(read_save(old).history.steps), []
    with Fight.open(old) as fight:
        monkeypatch.setattr("gmconsole.storage.files.sync_file", lambda _file: synced.append(read_save(old)))
        assert fight.execute("count Anna gold 3").ok
    assert [(it.format, len(it.history.steps)) for it in synced] == [(2, steps), (2, steps + 1)]


@pytest.mark.parametrize("failing_write", [0, 1])
def test_a_step_that_cannot_be_written_leaves_the_old_format(old, monkeypatch, failing_write):
    before, write, writes = old.read_bytes(), os.write, iter(range(9))

    def write_or_fail(descriptor, data):
        if next(writes) == failing_write:
            raise OSError(errno.ENOSPC, "full")
        return write(descriptor, data)

    with Fight.open(old) as fight:
        with monkeypatch.context() as patch:
            patch.setattr(os, "write", write_or_fail)
            assert "disk is full" in fight.execute("note one").error
        assert old.read_bytes() == before
        assert fight.execute("note two").ok
    assert format_of(old) == 2

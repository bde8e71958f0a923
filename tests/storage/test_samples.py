import json
import shutil
import tomllib

import pytest

from gmconsole import Fight
from gmconsole.rules.registry import game_ids
from tests.tools import samples

GAMES = game_ids()


@pytest.mark.parametrize("rules", GAMES)
def test_a_sample_is_what_its_script_makes(rules, tmp_path):
    rebuilt = samples.write(samples.play(samples.SAVES / f"{rules}.gm"), tmp_path / "sample.toml")
    shipped = samples.SAVES / f"{rules}.toml"
    same = rebuilt.read_text(encoding="utf-8") == shipped.read_text(encoding="utf-8")
    assert same, "run: python -m tests.tools.samples"


@pytest.mark.parametrize("rules", GAMES)
def test_a_sample_replays_and_is_left_running(rules):
    fight = Fight.open(samples.SAVES / f"{rules}.toml", read_only=True)
    for step in fight.history.steps:
        assert fight.log(step, fight.at(step.number))
    assert fight.state.title
    assert fight.snapshot()["phase"] == "running"
    assert len({who.side for who in fight.state.combatants.values() if who.up}) > 1


@pytest.mark.parametrize("rules", GAMES)
def test_a_frozen_save_shows_as_it_did_and_plays_on(rules, tmp_path):
    frozen = samples.FROZEN / f"{rules}.toml"
    assert next(iter(tomllib.loads(frozen.read_text(encoding="utf-8")).items())) == ("format", 1)
    with Fight.open(shutil.copy(frozen, tmp_path)) as fight:
        for state in json.loads(frozen.with_suffix(".json").read_text(encoding="utf-8")):
            assert fight.snapshot(state["step"]) == state
        assert all(fight.execute(command).ok for command in ("undo", "next", "add newcomer"))

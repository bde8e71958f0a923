import pytest

from gmconsole import Fight
from tests.tools import samples

GAMES = [script.stem for script in samples.scripts()]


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


@pytest.mark.parametrize("rules", ["d100", "olympia", "pyramid", "ryf", "wrm"])
def test_a_sample_shows_a_boss_a_mob_a_hazard_and_reinforcements(rules):
    fight = Fight.open(samples.SAVES / f"{rules}.toml", read_only=True)
    everyone = fight.state.combatants.values()
    assert any("save" in it.keys for who in everyone if who.side == "foes" for it in who.abilities)
    assert (sum(bool(who.mob) for who in everyone), sum(who.hazard for who in everyone)) == (15, 1)
    assert (fight.state.queue.round, len(fight.state.scheduled)) == (3, 1)
    log = [line.text for step in fight.history.steps for line in fight.log(step)]
    assert any(line.startswith(("As scheduled: add", "As scheduled: enter")) for line in log)

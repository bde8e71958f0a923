"""The public door itself."""

import pytest

import gmconsole
from gmconsole import Fight, Refusal
from gmconsole.i18n.language import set_language, translate


def test_the_public_names():
    assert [name for name in gmconsole.__all__ if getattr(gmconsole, name)] == [
        "Fight",
        "Outcome",
        "Preview",
        "Refusal",
        "__version__",
    ]


def test_an_unknown_game_is_refused_with_the_nearest():
    with pytest.raises(Refusal, match="did you mean “pyramid”"):
        Fight.new("piramid")


def test_undo_and_redo_reach_any_depth_even_after_a_restart(tmp_path):
    path = tmp_path / "fight.toml"
    with Fight.new("ryf", path=path) as fight:
        fight.execute("add Troll max_hp=999")
        states = [fight.execute("damage Troll 1d6") and fight.state.combatants for _step in range(100)]
        assert all(fight.execute("undo").ok for _step in range(40))
    with Fight.open(path) as fight:
        assert fight.state.combatants == states[59]
        assert all(fight.execute("undo").ok for _step in range(59))
        assert fight.state.combatants == states[0]
        assert all(fight.execute("redo").ok for _step in range(99))
        assert fight.state.combatants == states[-1]
        assert not fight.execute("redo").ok
        assert [fight.at(step + 2).combatants for step in range(100)] == states


def test_a_new_step_ends_what_could_be_redone():
    fight = Fight.new("ryf")
    assert [fight.execute(line).ok for line in ("undo", "add Ana", "undo", "add Bram", "redo")] == [
        False,
        True,
        True,
        True,
        False,
    ]


@pytest.mark.parametrize("step", [-1, 1])
def test_a_step_that_never_was_is_refused(step):
    with pytest.raises(Refusal, match="no step"):
        Fight.new("ryf").at(step)


def test_a_fight_open_for_reading_answers_questions_and_takes_no_step(tmp_path):
    path = tmp_path / "fight.toml"
    with Fight.new("ryf", path=path) as fight:
        fight.execute("add Orc x2")
    for reader in (fight, Fight.open(path, read_only=True)):
        assert "reading only" in reader.execute("damage o1 1").error
        assert reader.execute("odds attack o1 by=o2").odds["hit"] > 0


def test_two_fights_of_different_games_each_keep_their_own_terms():
    set_language("es")
    quick, rogue = Fight.new("ryf"), Fight.new("wrm")
    for fight in (quick, rogue):
        fight.execute("add Ana max_hp=9")
    assert quick.execute("damage Ana 1").log[-1].endswith("salud 9 → 8")
    assert rogue.execute("damage Ana 1").log[-1].endswith("9 → 8 puntos de golpe")
    assert quick.preview("damage Ana 1").text.endswith("salud 8 → 7")
    assert "físico" in [line.label for line in quick.display().sheet("a")]
    assert translate("swords") == "swords"


def test_an_outcome_has_each_result_and_each_reminder():
    fight = Fight.new("ryf")
    assert fight.execute("roll 2x1d6 vs=4 roll=2 roll2=5").results == (
        {"name": "roll", "total": 2, "success": False},
        {"name": "roll2", "total": 5, "success": True},
    )
    outcomes = [fight.execute(line) for line in ("add Ana", "at 2 remind the tide turns", "start", "next")]
    assert [outcome.reminders for outcome in outcomes] == [(), (), (), ("the tide turns",)]

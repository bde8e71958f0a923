"""An amendment changes only what follows from it, whatever has become of the GM's files or of the parser since."""

import shutil
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from random import Random

import pytest

from gmconsole import Fight
from gmconsole.storage.library.library import library_file
from tests.support.every_game import BUNDLED, STARTERS, installed  # noqa: F401
from tests.support.own_files import put_library, put_tables
from tests.support.random_fight import random_fight
from tests.support.table import Table

BO = 'format = 1\n[[combatant]]\nname = "Bo"\nmax_hp = 77\n'


def reopened(table):
    table.fight.close()
    table.fight = Fight.open(table.fight.path)
    return table


@pytest.fixture
def duel(tmp_path):
    lines = ("add Ana weapon=dagger melee=4", "add Orc", "note first", "attack Orc by=Ana flank hit=7 dmg=5")
    return Table("ryf", *lines, path=tmp_path / "duel.toml")


@pytest.mark.parametrize(
    "amendment", ["amend 3 note second", "amend 3 damage Ana 1", "amend 4 attack o by=a flank"]
)
@pytest.mark.parametrize("house", ['[weapons.dagger]\ndamage = "9d6+50"', "[numbers]\nflank = -40"])
def test_later_steps_use_the_rows_and_numbers_that_they_used(duel, house, amendment):
    put_tables(house)
    assert reopened(duel).do(amendment)["Orc"]["hp"] == 15
    assert "Orc" not in duel.outcome.changed


def test_a_house_rule_that_is_gone_still_holds_for_the_steps_that_had_it(tmp_path):
    put_tables("[numbers]\nflank = 20")
    lines = ("add Ana", "add Orc", "note first", "attack Orc by=Ana flank hit=3,2,2 dmg=1,1")
    table = Table("ryf", *lines, path=tmp_path / "a.toml")
    hp = table["Orc"]["hp"]
    put_tables("")
    assert reopened(table).do("amend 3 damage Ana 1")["Orc"]["hp"] == hp < 20


def test_each_step_keeps_the_house_rules_of_its_own_day(duel):
    put_tables('[weapons.dagger]\ndamage = "1d6+2"')
    reopened(duel).do("attack Orc by=Ana hit=7 dmg=5")
    put_tables('[weapons.dagger]\ndamage = "1d6+9"')
    assert reopened(duel).do("amend 3 damage Orc 1")["Orc"]["hp"] == 20 - 1 - 5 - 7


def test_the_amended_step_may_name_a_weapon_made_since(duel):
    put_tables('[weapons.fang]\ndamage = "1d6+4"')
    assert reopened(duel).do("amend 1 add Ana weapon=fang melee=4")["Orc"]["hp"] == 11


def test_the_amended_step_keeps_the_sheet_that_it_brought():
    put_library(BO)
    table = Table("ryf", "add Bo")
    library_file("ryf").unlink()
    table.do("amend 1 add Bo side=party")
    assert (table["Bo"]["max_hp"], table["Bo"]["side"]) == (77, "party")
    assert table.do("amend 1 add Hanna from=Bo")["Hanna"]["max_hp"] == 77
    assert table.do("amend 1 add troll")["troll"]["max_hp"] == 50


def test_a_default_sheet_is_not_replaced_by_an_entry_made_since():
    table = Table("ryf", "add Bo")
    put_library(BO)
    assert table.do("amend 1 add Bo side=party")["Bo"]["max_hp"] == 24
    assert table.fight.execute("amend 1 add Bo side=party", bring_again=True).ok
    assert table["Bo"]["max_hp"] == 77


def test_each_line_of_a_step_keeps_its_own_entries():
    put_library(BO)
    table = Table("ryf", "add Ana", "at 2 add Bo", "at 2 add troll", "start", "note first", "next")
    library_file("ryf").unlink()
    table.do("amend 5 damage Ana 1")
    assert (table["Bo"]["max_hp"], table["troll"]["max_hp"]) == (77, 50)


@pytest.mark.parametrize(("typed", "stands"), [("dmg==9", 9), ("dmg=5", 5), ("dmg=2", None)])
def test_a_total_always_stands_and_a_sum_if_the_new_dice_can_make_it(typed, stands):
    table = Table(
        "ryf", "add Ana weapon=dagger melee=4", "add Orc max_hp=60", f"attack Orc by=Ana hit=7 {typed}"
    )
    table.do("amend 1 add Ana weapon=greatsword melee=4")
    assert ("rolled anew" in table.log) == (stands is None)
    assert stands is None or table["Orc"]["hp"] == 60 - stands


def test_the_mark_of_a_new_roll_survives_a_second_amendment():
    table = Table("ryf", "add Ana weapon=dagger melee=4", "add Orc max_hp=60", "attack Orc by=Ana hit=7")
    hp = table.do("amend 1 add Ana weapon=greatsword melee=4")["Orc"]["hp"]
    table.do("amend 2 add Orc max_hp=70")
    assert table["Orc"]["hp"] == hp + 10
    assert "rolled anew" in "".join(line.text for line in table.fight.log(table.fight.history.in_force[2]))


def test_the_outcome_lists_who_ended_up_different(duel):
    duel.do("add Bo", "amend 4 attack Orc by=Ana hit=7 dmg=2")
    assert duel.outcome.changed == ("Orc",)
    assert "Orc: 15/20" in duel.outcome.log[-1]
    assert "→ 18/20" in duel.outcome.log[-1]
    assert duel.do("amend 3 note other").outcome.log[-1] == "Nobody ends up different"
    assert duel.do("amend 5 add Cy").outcome.changed == ("Bo", "Cy")


@pytest.mark.parametrize(
    ("step", "instead", "saying"),
    [
        ("count Ana arrows 20", "count Ana arrows 12", "Ana: arrows 19 → 11"),
        ("ability Ana zap damage=1 uses=2", "ability Ana zap damage=1 uses=3", "Ana: zap"),
        ("effect Ana prone", "effect Ana stunned", "Ana: −prone, +stunned"),
        ("at 3 add ogre", "at 4 add ogre", "the schedule"),
        ("add rat x2 mob", "add rat x2", "rat 1: mob · rat 2: mob"),
        ("alias Ana Stranger", "alias Ana Hood", "Ana: alias"),
        ("set Ana melee=3", "set Ana melee=4", "Ana: melee 3 → 4"),
    ],
)
def test_the_outcome_says_what_differs_and_nothing_else(step, instead, saying):
    table = Table("ryf", "add Ana", "count Ana arrows 5", step, "count Ana arrows -1", f"amend 3 {instead}")
    assert table.outcome.log[-1] == f"Different now · {saying}"


def test_a_side_can_do_with_fewer_members():
    table = Table("ryf", "add goblin x3", "damage foes 2", "amend 1 add goblin x2")
    assert [who["stats"]["hp"] for who in table.state["combatants"]] == [11, 11]


def test_a_preview_stops_when_it_is_cancelled(duel):
    assert duel.fight.is_slow("amend 3 note a") and not duel.fight.is_slow("note a")
    assert not duel.fight.preview("amend 3 note a", cancelled=lambda: True).ok


def test_a_preview_may_run_in_a_thread_while_play_goes_on():
    table = Table("ryf", "add Ana max_hp=900", "note first", *["damage Ana 1"] * 30)
    with ThreadPoolExecutor(2) as pool:
        previews = [pool.submit(table.fight.preview, "amend 2 damage Ana 1") for _preview in range(20)]
        table.do(*["damage Ana 1", "damage Ana 1", "undo"] * 20)
    assert all(preview.result().text.startswith("Different now · Ana: ") for preview in previews)
    assert table["Ana"]["hp"] == 850


def changed_house_tables(game):
    numbers = "".join(f"{name} = {value + 1}\n" for name, value in game.numbers.items())
    put_tables(f"[numbers]\n{numbers}", game.id)


@pytest.mark.parametrize("rules", [*BUNDLED, *STARTERS])
@pytest.mark.usefixtures("installed")
def test_after_the_files_have_changed_an_idle_amendment_still_changes_nothing(rules, tmp_path):
    """A note on a sheet makes every later step be decided again, and must alter nothing but that sheet's notes."""
    commands = [step.command for step in random_fight(rules, 3, 80).history.steps if step.kind == "do"]
    with Fight.new(rules, seed=3, path=tmp_path / "a.toml") as fight:
        for command in ("add Scribe out", "note of=Scribe first", *commands):
            fight.execute(command.split("\n"))
        before, steps = fight.snapshot(), list(fight.history.in_force)
    changed_house_tables(fight.game)
    put_library('format = 1\n[[combatant]]\nname = "Ana"\nnotes = ["new"]\n', rules)
    with Fight.open(tmp_path / "a.toml") as fight:
        for step in Random(3).sample(steps, 8):
            outcome = fight.execute(f"amend {step.number} {step.command.splitlines()[-1]}")
            assert (outcome.error, outcome.changed) == (None, ())
        assert fight.execute("amend 2 note of=Scribe second").error is None
        assert [step.events for step in fight.history.in_force[2:]] == [step.events for step in steps[2:]]
        assert {**fight.snapshot(), "step": 0} == {**before, "step": 0}


class TestAStepOfTheFirstRelease:
    """The save holds lines that today's parser refuses or reads otherwise, such as `roll 6d10 t7` and `add 3 wolf`."""

    @pytest.fixture
    def table(self, tmp_path):
        table = Table("ryf")
        table.fight = Fight.open(shutil.copy(Path(__file__).parent / "format-1/misread.toml", tmp_path))
        with table.fight:
            yield table

    def test_it_keeps_its_events_unless_it_depends_on_the_amendment(self, table):
        before = list(table.fight.history.in_force)
        table.do("amend 2 note of=Ana has the key")
        assert table.outcome.changed == ("Ana",)
        assert [step.events for step in table.fight.history.in_force[2:]] == [
            step.events for step in before[2:]
        ]

    def test_it_keeps_its_meaning_when_it_is_decided_again(self, table):
        before = {who["name"]: who["stats"] for who in table.state["combatants"]}
        table.do(
            "amend 3 add Boris side=party max_hp=50 init=99",
            "amend 1 add Ana side=party weapon=dagger melee=9",
        )
        after = {who["name"]: who["stats"] for who in table.state["combatants"]}
        assert list(after) == list(before)
        assert (after["Boris"]["hp"], after["Ana"]["max_hp"]) == (48, 30)
        assert {name for name in after if after[name] != before[name]} == {"Ana", "Boris"}

    def test_the_amended_line_is_read_as_today(self, table):
        assert table.do("amend 5 add ogro")["ogro"]["max_hp"] == 60

    def test_it_uses_the_row_that_it_used(self, table):
        put_tables('[weapons.dagger]\ndamage = "9d6+50"')
        hp = table["Giant"]["hp"]
        with reopened(table).fight:
            assert table.do("amend 7 add Giant max_hp=24 physique=5")["Giant"]["hp"] == hp


@pytest.mark.parametrize("felled", ["r1-r4", "r1"])
def test_a_mob_still_attacks_when_an_amendment_changes_who_leads_it(felled):
    table = Table("wrm", "add Ana side=party max_hp=900", "add rat x6 mob", "start first=party")
    table.do("damage r1-r2 50", "next", "attack party", f"amend 4 damage {felled} 50")
    table.refuses("attack Ana", saying="no attack left")

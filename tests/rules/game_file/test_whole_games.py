"""Three whole games of different kinds, each in one file, with fixed dice."""

import pytest

from tests.rules.game_file.support import install
from tests.support.table import Table


def game(name, *commands):
    install(name)
    return Table(name, *commands)


@pytest.fixture
def old():
    return game("descending-armour", "add Ana side=party strength=16 armour=4 hp=9 weapon=sword", "add ghoul")


@pytest.mark.parametrize(("dice", "hp"), [("hit=10", 9), ("hit=11 dmg=3", 4)])
def test_a_lower_armour_class_is_harder_to_hit(old, dice, hp):
    assert old.do(f"attack ghoul by=Ana {dice}")["ghoul"]["hp"] == hp


@pytest.mark.parametrize(
    ("check", "success"),
    [
        ("strength roll=16", True),
        ("strength roll=17", False),
        ("breath roll=15", True),
        ("breath roll=14", False),
        ("morale roll=3,4", True),
        ("morale roll=4,4", False),
    ],
)
def test_each_kind_of_check_has_its_own_dice(old, check, success):
    assert old.do(f"check Ana {check}").outcome.result["success"] is success


def test_what_belongs_to_another_kind_of_check_is_refused(old):
    old.refuses("check Ana morale adv", "takes no “adv”")
    old.refuses("check Ana strength against=ghoul:breath", "rolled under")


@pytest.mark.parametrize(("save", "effects"), [(14, {}), (13, {"paralysed": None})])
def test_an_ability_calls_for_the_kind_of_check_that_its_stat_has(old, save, effects):
    assert old.do(f"attack Ana by=ghoul hit=14 dmg=1 sv={save}")["Ana"]["effects"] == effects


def test_hit_dice_are_rolled_for_each_copy_and_leave_at_least_one_point(old):
    old.do("add goblin x2 max_hp=roll roll=7 roll2=1")
    assert (old["goblin 1"]["hp"], old["goblin 2"]["hp"]) == (6, 1)


def test_a_trigger_reminds_the_gm_even_of_one_who_falls(old):
    assert not old.do("damage ghoul 8").outcome.reminders
    assert "ghoul: if this is the side's first death" in old.do("damage ghoul 1").outcome.reminders[0]


@pytest.fixture
def pools():
    return game("attribute-pools", "add Ana strength=4 melee=2 weapon=broadsword", "add raider", "add wraith")


def test_a_dodge_cancels_successes_and_armour_is_rolled(pools):
    assert pools.do("attack raider by=Ana dodge hit=2 def=2")["raider"]["strength"] == 3
    assert pools.do("attack raider by=Ana dodge hit=3 def=1 soak=1")["raider"]["strength"] == 1


def test_damage_and_a_condition_of_the_target_change_the_pool(pools):
    assert "8d6>=6" in pools.do("attack raider by=Ana hit=0").log
    assert "7d6>=6" in pools.do("damage Ana 1", "attack raider by=Ana hit=0").log
    assert "9d6>=6" in pools.do("effect raider prone", "attack raider by=Ana hit=0").log


def test_a_type_of_damage_has_its_own_pool_for_harm_and_for_healing(pools):
    def left():
        return [pools["Ana"][key] for key in ("strength", "agility", "wits", "status")]

    pools.do("use wail Ana by=wraith dmg=2", "damage Ana 1[fatigue]+2[fire]")
    assert left() == [2, 2, 1, "ok"]
    pools.do("heal Ana 5 fear", "heal Ana 1 potion").refuses("heal Ana 1[fear]+1[fatigue]", "one type")
    assert left() == [3, 2, 3, "ok"]
    pools.do("damage Ana 3 fear")
    assert left() == [3, 2, 0, "down"]


def test_the_odds_know_the_types_of_damage(pools):
    two_sixes_or_fewer = (5**6 + 6 * 5**5 + 15 * 5**4) / 6**6
    drop = pools.do("odds use wail Ana by=wraith").outcome.odds["drop"]
    assert drop == pytest.approx(1 - two_sixes_or_fewer, abs=1e-6)


@pytest.fixture
def steps():
    return game("step-dice", "add Ana side=party wild=1 fighting=8 weapon=sabre", "add captain")


@pytest.mark.parametrize(
    ("blows", "wounds", "shaken"),
    [
        ((5,), 4, False),
        ((6,), 4, True),
        ((9,), 4, True),
        ((10,), 3, True),
        ((6, 6), 3, True),
        ((14,), 2, True),
    ],
)
def test_damage_over_toughness_shakes_and_then_wounds(steps, blows, wounds, shaken):
    steps.do(*(f"damage captain {blow}" for blow in blows))
    assert (steps["captain"]["wounds"], "shaken" in steps["captain"]["effects"]) == (wounds, shaken)


def test_the_log_names_the_branch_taken_and_the_sizes_of_the_dice(steps):
    assert steps.do("attack captain by=Ana hit=8,2,3 dmg=1,1,1").outcome.log[1:4] == (
        "  hit max(1d8!,1d6!) [typed 8! 2 3] = 11 against 6 (parry) · critical",
        "  damage 1d6!+1d6!+1d6! [typed 1 1 1] = 3",
        "  where fighting = 8, wild×6 = 6, strength = 6",
    )


def test_a_condition_takes_the_action_until_a_check_ends_it_as_the_turn_begins(steps):
    steps.do("start Ana=50 captain=40", "damage captain 6", "next sv=2,3").refuses("attack Ana", "no action")
    assert steps.do("next Ana=50 captain=40", "next sv=2,4", "attack Ana hit=2,2")["captain"]["effects"] == {}

"""Mobs, and attacks by several."""

import pytest

from tests.support.every_game import BUNDLED, PLUG_IN, installed  # noqa: F401
from tests.support.table import Table


def raid(*commands):
    """It is the turn of the mob."""
    heroes = ("add Ana side=party init=15", "add Bo side=party init=14")
    return Table(
        "ryf", *heroes, "add kobold x3 mob init=12", "add Orc init=11", "start", "next", "next", *commands
    )


def test_a_mob_takes_one_turn_and_deals_its_blows_round_the_party():
    table = raid()
    assert (table.state["turn"], table["kobold 3"]["mob"], table["Orc"]["mob"]) == (
        "kobold 1",
        "kobold",
        None,
    )
    table.do("attack party by=k1-k3 hit==12 dmg==1 hit2==12 dmg2==2 hit3==12 dmg3==4")
    assert (table["Ana"]["hp"], table["Bo"]["hp"]) == (19, 22)
    assert "3 attacks, 3 hit, 7 damage" in table.log
    assert table.do("next").state["turn"] == "Orc"
    assert (table.do("next").state["turn"], table.state["round"]) == ("Ana", 2)


def test_a_mob_rolls_one_initiative_which_any_member_can_be_given():
    table = Table("ryf", "add kobold x3 mob", "add Ana", "start k2==9 Ana==10")
    assert [table.fight.state.combatants[f"k{n}"].initiative for n in (1, 2, 3)] == [9, 9, 9]
    assert table.log.count("initiative") == 2
    assert table.do("init k3 11").state["order"] == ["kobold 1", "kobold 2", "kobold 3", "Ana"]


def test_each_member_has_its_own_actions_and_only_in_the_mobs_turn():
    table = raid("attack Ana by=k3 hit==1")
    table.refuses("attack Ana by=k3", "no major action")
    table.do("attack Ana by=k2 hit==1", "next").refuses("attack Ana by=k1", "turn of Orc")
    table.refuses("turn k2", "already had")


def test_the_turn_names_the_first_who_is_up():
    table = raid("kill k1")
    assert table.state["turn"] == "kobold 2"
    assert table.do("remove k2").state["turn"] == "kobold 3"
    assert table.do("remove k3").state["turn"] == "Orc"


def test_effects_count_for_each_member():
    table = raid("next", "effect k2 burning 2 bleed=3", "effect k3 stunned 1 skip", "next", "next", "next")
    assert (table["kobold 2"]["hp"], table.state["turn"]) == (21, "kobold 1")
    table.refuses("attack Ana by=k3", "stunned")
    table.do("next")
    assert (table["kobold 2"]["effects"], table["kobold 3"]["effects"]) == ({"burning": 1}, {})


def test_an_effect_from_the_mobs_own_turn_lasts_through_its_next():
    assert raid("effect k3 hasted 1", "next")["kobold 3"]["effects"] == {"hasted": 1}


def test_a_mob_delays_and_is_interrupted_as_one():
    table = raid("attack Ana by=k2 hit==1", "delay")
    table.refuses("attack Ana by=k3", "turn of Orc")
    assert table.do("next").state["turn"] == "kobold 1"
    table.refuses("attack Ana by=k2", "no major action")
    assert table.do("attack Ana by=k3 hit==1", "next").state["round"] == 2
    assert table.do("turn k2").state["turn"] == "kobold 1"
    assert table.do("next").state["turn"] == "Ana"


def test_a_second_mob_has_its_own_name_and_turn_and_a_turncoat_leaves():
    table = raid("add kobold x2 mob init=3", "set k2 side=party")
    assert [table[f"kobold {n}"]["mob"] for n in range(1, 6)] == [
        "kobold",
        None,
        "kobold",
        *["kobold (2)"] * 2,
    ]
    table.refuses("add angry mob", "needs a number")


def test_blows_go_only_to_those_who_are_up_and_stop_when_all_have_fallen():
    table = raid("add Cy side=party init=1", "damage Cy 24", "set Ana hp=1", "set Bo hp=3")
    table.do("attack party by=k* hit==20 dmg==1 hit2==20 dmg2==2 hit3==20 dmg3==1")
    assert [table[name]["hp"] for name in ("Ana", "Bo", "Cy")] == [0, 0, 0]
    raid("next").refuses("attack party", "several")


def test_blows_at_those_who_are_all_down_stop_when_they_are_dead():
    table = raid("set party hp=-11")
    table.do("attack party by=k* hit==12 dmg==1 hit2==12 dmg2==1")
    assert [table[name]["status"] for name in ("Ana", "Bo")] == ["dead", "dead"]
    assert table["kobold 3"]["major"] == 1


def test_in_a_mobs_turn_an_attack_on_a_group_is_by_all_of_it():
    table = raid("attack party hit==12 dmg==1 hit2==12 dmg2==24 hit3==12 dmg3==4")
    assert (table["Ana"]["hp"], table["Bo"]["hp"]) == (19, 0)
    assert table.outcome.log[0] == "3 attacks, 3 hit, 29 damage"
    assert table.outcome.log[-2:] == ("  Ana: 5 damage in all · hurt", "  Bo: 24 damage in all · unconscious")


def test_in_a_mobs_turn_an_attack_on_one_is_by_the_next_member_with_an_action():
    table = raid("attack Ana")
    assert table.do("attack Ana").outcome.log[0].startswith("kobold 2 attacks")
    table.do("attack Ana hit==2").refuses("attack Ana", "no major action")
    assert "1 other could not attack" in raid("attack Ana hit==2", "attack party").log


def test_a_venom_follows_each_members_hit():
    table = raid(
        "ability k* venom on=hit damage=2", "attack party by=k* hit==20 dmg==1 hit2==1 hit3==20 dmg3==1"
    )
    assert (table["Ana"]["hp"], table["Bo"]["hp"]) == (18, 24)
    assert "3 attacks, 2 hit, 6 damage" in table.log


def test_on_a_clock_a_mobs_turns_begin_together():
    table = Table("olympia", "add Lia side=party at=0,0", "add Bo side=party at=5,0", "add imp x2 mob at=4,0")
    table.do("set i2 at=1,0", "start", "next", "next")
    assert (table.state["turn"], table["imp 2"]["actions"]) == ("imp 1", 2)
    assert "2 attacks" in table.do("attack party by=i*").log  # Each finds the one that it can reach.
    assert (table.do("next").state["turn"], table.state["clock"]) == ("Lia", 18 * 60)


def test_a_mob_declares_in_one_row():
    table = Table("d100", "add Luc side=party", "add rat x3 mob", "start")
    assert [row.command for row in table.fight.display().form().rows] == ["declare l", "declare r1,r2,r3"]


@pytest.mark.parametrize("rules", [*BUNDLED, PLUG_IN])
def test_in_every_game_a_mob_is_one_turn(rules, installed):  # noqa: F811
    table, turns = Table(rules, "add Ana side=party", "add grunt x15 mob", "start"), []
    while len(turns) < 4:
        turns += filter(None, [table.state["turn"]])
        table.do("next")
    assert sorted(turns) == ["Ana", "Ana", "grunt 1", "grunt 1"]


def test_the_sum_shows_an_effect_that_came_without_damage():
    table = Table("d100", "add Ana side=party armour=plate", "add rat x2 mob")
    table.do("attack Ana by=rat* hit=90 hit2=3")
    assert table.outcome.log[-1] == "  Ana: 0 damage in all · unhurt · knocked-out"


def test_a_mobs_attacks_are_the_same_when_an_earlier_step_is_amended():
    table = raid("note early", "attack Ana", "attack Ana", "undo", "attack party")
    before = table.state["combatants"]
    assert table.do("amend 8 note late").state["combatants"] == before

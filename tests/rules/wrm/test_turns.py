"""Warrior, Rogue & Mage: initiative by side, and what a turn holds."""

import pytest

from tests.support.table import Table

PARTY_FIRST, FOES_FIRST = ["Ana", "Bram", "Wolf"], ["Wolf", "Ana", "Bram"]


def three(*commands):
    return Table("wrm", "add Ana side=party skills=awareness", "add Wolf", "add Bram side=party", *commands)


@pytest.mark.parametrize(
    ("start", "order"),
    [
        ("party=3 foes=4", FOES_FIRST),
        ("party=6 foes=5", PARTY_FIRST),
        ("party=4,2,5 foes=4,2,1", PARTY_FIRST),
        ("party=4,1 foes=4,2", FOES_FIRST),
        ("first=foes", FOES_FIRST),
    ],
)
def test_rule_3_sides_roll_once(start, order):
    table = three(f"start {start}", "next", "next", "next")
    assert (table.state["round"], table.state["order"]) == (2, order)
    assert [table.fight.display().queue_note(it).group for it in "aw"] == ["party", "foes"]


def test_rule_3_nobody_has_an_initiative_of_their_own():
    table = three()
    table.refuses("init Ana 20", "by side")
    table.refuses("add Cy init=3", "by side")
    table.refuses("start first=fose", "did you mean “foes”")
    assert table.do("start first=party", "turn Bram").state["turn"] == "Bram"


def test_rule_3_a_later_side_rolls_for_its_place_or_goes_last():
    table = three("start party=5 foes=2", "add Bear side=wild wild=5,1 party=3", "add Cy side=party")
    assert table.state["order"] == ["Ana", "Bram", "Cy", "Bear", "Wolf"]
    table.do("end", "start first=foes", "add Rat side=vermin", "set Bram side=foes")
    assert table.state["order"] == ["Wolf", "Bram", "Ana", "Cy", "Bear", "Rat"]
    table.do("end", "start party=1 foes=2 wild=3 vermin=4")
    assert table.state["order"] == ["Rat", "Bear", "Wolf", "Bram", "Ana", "Cy"]


def test_rule_4_awareness_helps_while_its_owner_is_up():
    assert three("option awareness=on", "start party=3 foes=4").state["order"] == PARTY_FIRST
    assert three("option awareness=on", "damage Ana 20", "start party=3 foes=4").state["order"] == FOES_FIRST


def test_rule_5_a_turn_holds_its_attacks_or_one_spell():
    table = three("set Ana attacks=2 weapon=sword,axe", "start first=party", "move", "draw axe", "use a rope")
    assert "axe" in table.do("attack Wolf hit=1").log
    table.refuses("cast frostburn Wolf", "whole turn")
    table.do("attack Wolf with=sword hit=1").refuses("attack Wolf", "no attack left")
    table.do("next", "next", "next", "cast frostburn Wolf roll=1").refuses("attack Wolf", "has cast")


def test_rule_5_reloading_takes_an_attack():
    table = three("set Ana weapon=crossbow", *["attack Wolf by=Ana hit=1"] * 2, "start first=party")
    table.refuses("reload", "nothing to reload")
    table.do("attack Wolf hit=1").refuses("reload", "no attack left")
    table.do("next", "next", "next").refuses("attack Wolf", "must reload")
    table.do("reload").refuses("attack Wolf", "no attack left")
    table.do("next", "next", "next", "attack Wolf hit=1", "end", "start first=party", "attack Wolf hit=1")


def test_rule_5_two_pistols_are_two_shots():
    table = three("set Ana weapon=pistol,pistol attacks=3", "start first=party", *["attack Wolf hit=1"] * 2)
    table.refuses("attack Wolf", "must reload")


def test_rule_4_awareness_is_worth_two():
    table = Table("wrm", "option awareness=on", "add Ana side=party skills=awareness", "add Orc")
    assert table.do("start party=3 foes=4").state["turn"] == "Ana"
    assert table.do("undo", "start party=3 foes=6").state["turn"] == "Orc"
    assert "tie-break" in table.do("undo", "start party=3,1 foes=5,6").log

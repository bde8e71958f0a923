"""Effects that heal, that a check ends, that need someone, and that change the sheet."""

import pytest

from tests.support.table import Table


@pytest.fixture
def table():
    return Table("wrm", "add Troll max_hp=30", "add Ana side=party warrior=3 max_hp=20")


def test_regeneration_follows_bleeding_and_stops_at_the_maximum(table):
    table.do("effect Troll regenerating regen=3", "effect Troll burning bleed=2", "start first=foes")
    assert table["Troll"]["hp"] == 30
    table.do("damage Troll 10", "next", "next")
    assert table["Troll"]["hp"] == 21


def test_the_dead_do_not_regenerate(table):
    table.do(
        "effect Troll regenerating regen=3", "damage Troll 10", "kill Troll", "start first=party", "next"
    )
    assert table["Troll"]["status"] == "dead"
    assert "heals" not in table.log


def test_bleeding_dice_are_rolled_each_time(table):
    table.do("effect Ana burning bleed=1d6", "start first=foes", "next bleed=2", "next", "next bleed=5")
    assert table["Ana"]["hp"] == 13


@pytest.mark.parametrize(("die", "effects"), [(3, {"held": None}), (4, {})])
def test_a_check_at_the_end_of_the_turn_ends_an_effect(table, die, effects):
    table.do("effect Ana held ends=warrior:7", "start first=party", f"next sv={die}")
    assert table["Ana"]["effects"] == effects


@pytest.mark.parametrize("loss", ["kill Troll", "damage Troll 30", "remove Troll", "out Troll"])
def test_an_effect_ends_with_the_one_whom_it_needs(table, loss):
    table.do("effect Ana weakened warrior=-2 needs=Troll", "damage Troll 1")
    assert table["Ana"]["warrior"] == 1
    table.do(loss)
    assert (table["Ana"]["effects"], table["Ana"]["warrior"]) == ({}, 3)


def test_an_effect_cannot_need_one_who_is_down(table):
    table.do("kill Troll")
    table.refuses("effect Ana held needs=Troll", "would end at once")


def test_derived_values_follow_a_changed_number():
    table = Table("ryf", "add Ana physique=7")
    before = table["Ana"]["max_hp"]
    table.do("effect Ana withered physique=-2")
    assert table["Ana"]["max_hp"] == table["Ana"]["hp"] == before - 8
    table.do("clear Ana withered")
    assert (table["Ana"]["max_hp"], table["Ana"]["hp"]) == (before, before - 8)


def test_rounds_may_be_dice(table):
    table.do("effect Ana dazed 1d4+1 rounds=2")
    assert table["Ana"]["effects"] == {"dazed": 3}


def test_a_span_needs_a_clock(table):
    table.refuses("effect Ana cursed 24h", "no clock")
    clocked = Table("olympia", "add Ana side=party", "add Orc", "start", "effect Ana cursed 1h")
    assert "cursed" in clocked["Ana"]["effects"]
    clocked.do(*["next"] * 3)
    assert clocked["Ana"]["effects"] == {}


def test_a_rest_ends_only_what_is_counted_in_rounds(table):
    table.do("effect Ana dazed 9", "effect Ana cursed", "rest Ana")
    assert table["Ana"]["effects"] == {"cursed": None}

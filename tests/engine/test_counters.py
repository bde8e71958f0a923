"""Counters and loot."""

import pytest

from tests.support.table import Table


@pytest.fixture
def table():
    return Table("ryf", "add Ana side=party init=15", "add Bo side=party init=12", "add Orc init=10")


def test_a_counter_is_set_and_changed_and_stops_at_nothing(table):
    table.do("count Ana arrows 12", "count Ana arrows -1")
    table.refuses("count Ana arrows -12", "only 11")
    table.do("count Ana arrows -11")
    assert table["Ana"]["counters"] == {"arrows": 0}


def test_a_new_counter_starts_at_nothing_and_dice_are_rolled_once(table):
    table.do("count party xp +100", "count party gold +2d6 roll=3,4")
    assert table["Ana"]["counters"] == table["Bo"]["counters"] == {"xp": 100, "gold": 7}


def test_a_number_of_the_sheet_is_counted_in_place(table):
    before = table["Ana"]["mana"]
    table.do("count Ana mana -2")
    assert (table["Ana"]["mana"], table["Ana"]["counters"]) == (before - 2, {})
    table.refuses("count Ana mana 3 refill=turn", "number of the sheet")


def test_a_counter_refills_as_the_turn_begins_or_at_a_rest(table):
    table.do("count Ana parries 2 refill=turn", "count Ana luck 3 refill=rest", "start")
    table.do("count Ana parries -2", "count Ana luck -1", "next", "next")
    assert table["Ana"]["counters"] == {"parries": 0, "luck": 2}
    table.do("next")
    assert table["Ana"]["counters"] == {"parries": 2, "luck": 2}
    table.do("end", "rest Ana")
    assert table["Ana"]["counters"] == {"parries": 2, "luck": 3}


def test_the_dead_can_give(table):
    table.do("count Orc silver 14", "kill Orc", "give Orc Bo 10 silver")
    assert (table["Orc"]["counters"], table["Bo"]["counters"]) == ({"silver": 4}, {"silver": 10})
    table.refuses("give Orc Bo 5 silver", "only 4")
    table.do("give Orc Ana all silver")
    assert (table["Orc"]["counters"], table["Ana"]["counters"]) == ({"silver": 0}, {"silver": 4})


def test_a_gift_is_never_lost_above_a_maximum(table):
    table.do("count Bo mana -1")
    table.refuses("give Ana Bo 2 mana", "room for only 1")


@pytest.mark.parametrize("slip", ["arows", "arrow", "arrowss"])
def test_a_slip_does_not_begin_a_second_counter(table, slip):
    table.do("count Ana arrows 12")
    table.refuses(f"count Ana {slip} +1", "looks like “arrows”")
    table.do(f'count Ana "{slip}" +1')
    assert table["Ana"]["counters"] == {"arrows": 12, slip: 1}


def test_clear_asks_which_is_meant_when_a_counter_and_an_ability_share_a_name(table):
    table.do("count Ana potion 2", "ability Ana potion heal=3 cost=potion:1")
    table.refuses("clear Ana potion", "both a counter and an ability")
    table.do("clear Ana potion counter")
    assert (table["Ana"]["counters"], len(table["Ana"]["abilities"])) == ({}, 1)


def test_a_sheet_holds_a_hundred_counters(table):
    table.do(*(f"count Ana gem{n} 1" for n in range(100)))
    table.refuses("count Ana more 1", "100 counters")
    table.do("count Ana gem7 +1")

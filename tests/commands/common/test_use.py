"""`use` and `invoke`: telling an ability from free text."""

import pytest

from tests.support.every_game import BUNDLED, PLUG_IN, STARTERS, installed  # noqa: F401
from tests.support.table import Table


@pytest.fixture
def table():
    table = Table("ryf", "add Ana side=party init=15", "add Orc init=10")
    return table.do('ability Ana "magic missile" damage=3', "ability Orc roar effect=shaken", "start")


def test_a_name_of_several_words_needs_no_quotes(table):
    table.do("use magic missile Orc")
    assert table["Orc"]["hp"] == 17


def test_other_words_are_free_text(table):
    table.do("use the lever by the door")
    assert "Ana uses the lever by the door" in table.log


@pytest.mark.parametrize("slip", ["magic misile Orc", "magic", "missile", "mag Orc"])
def test_a_near_miss_is_refused(table, slip):
    table.refuses(f"use {slip}", "magic missile")


def test_quotes_force_free_text(table):
    table.do('use "magic missile"')
    assert table["Ana"]["hp"] == table["Ana"]["max_hp"]
    assert "Ana uses magic missile" in table.log


def test_the_ability_of_another_names_its_owner(table):
    table.refuses("use roar Ana", "belongs to Orc")


def test_an_unknown_target_is_not_taken_for_text(table):
    table.refuses("use magic missile Zed")


def test_invoke_never_takes_free_text(table):
    table.refuses("invoke lever", "lever")
    table.do("invoke magic missile Orc")
    assert table["Orc"]["hp"] == 17


def test_mod_needs_a_check(table):
    table.refuses("use magic missile Orc mod=2", "no check")


@pytest.mark.usefixtures("installed")
@pytest.mark.parametrize("rules", [*BUNDLED, *STARTERS, PLUG_IN])
def test_every_game_has_abilities(rules):
    table = Table(rules, "add Ana side=party", "add Orc", "count Ana darts 1")
    table.do("ability Ana dart effect=marked cost=darts:1", "invoke dart Orc by=Ana")
    assert (table["Orc"]["effects"], table["Ana"]["counters"]) == ({"marked": None}, {"darts": 0})
    table.refuses("invoke dart Orc by=Ana", "Ana has 0")

"""Powers, potions, squares, and ambushes by several."""

import pytest

from gmconsole import Fight
from tests.support.table import Table


def duel(*commands):
    return Table(
        "ryf", "add Ana side=party physique=7 power=2 init=15", "add Orc init=10", *commands, "start"
    )


def test_a_potion_takes_the_minor_action_and_a_power_the_major():
    table = duel(
        "count Ana potions 1", "ability Ana potion heal=2d6 cost=potions:1 action=minor", "damage Ana 10"
    )
    table.do("ability Ana fireball check=mind,power:15 cost=mana:3 damage=3d6", "use potion dmg=3,4")
    assert [table["Ana"][key] for key in ("hp", "counters", "minor", "major")] == [25, {"potions": 0}, 0, 1]
    table.do("power fireball Orc roll==14")
    assert (table["Orc"]["hp"], table["Ana"]["mana"], table["Ana"]["major"]) == (20, 15, 0)
    assert table.do("undo", "power fireball Orc roll==15 dmg=3,3,4")["Orc"]["hp"] == 10


@pytest.mark.parametrize("verb", ["power", "use", "invoke"])
@pytest.mark.parametrize(("pool", "total"), [("mana", 5 + 6 + 2 - 3), ("energy", 5 + 6 + 2)])
def test_rule_20_encumbrance_hinders_a_power_and_not_a_technique(verb, pool, total):
    table = duel("set Ana armour=plate", f"ability Ana blast check=mind,power:9 cost={pool}:1 damage=1")
    assert table.do(f"{verb} blast Orc roll=5").outcome.result["total"] == total


def test_a_stock_power_needs_no_defining():
    table = duel().do("power fire-bolt Orc roll==15 dmg=3,4")
    assert (table["Orc"]["hp"], table["Ana"]["mana"]) == (13, 16)
    duel().refuses("power fire-bolt", "needs a target")
    duel().refuses("power fire-bolt Zed", "Unknown combatant")
    duel().refuses("power blast Orc", "cost=N vs=N")


def test_with_a_cost_and_a_difficulty_a_power_is_only_rolled():
    table = duel().do("power fire-bolt Orc cost=4 vs=15 roll==15")
    assert (table["Orc"]["hp"], table["Ana"]["mana"], "fire-bolt Orc" in table.log) == (20, 14, True)


def test_rule_25_a_stock_potion_works_only_for_one_who_carries_it():
    table = duel("damage Orc 10").do("use healing-potion Orc")
    assert (table["Orc"]["hp"], "carries none" in table.log) == (10, True)
    table.do("undo", "count Ana healing-potion 1", "use healing-potion Orc dmg=3,4")
    assert (table["Orc"]["hp"], table["Ana"]["minor"], table["Ana"]["major"]) == (17, 0, 1)
    table.refuses("use healing-potion", "has 0")


@pytest.mark.parametrize(
    ("table_id", "row"),
    [(table, row) for table in ("powers", "potions") for row in Fight.new("ryf").game.book[table]],
)
def test_every_stock_power_and_potion_is_ours_and_does_something(table_id, row):
    table = duel(f"count Ana {row} 1", "damage Orc 5")
    before = table["Orc"]
    table.do(f"{'power' if table_id == 'powers' else 'use'} {row} Orc roll==30 sv==2")
    assert (table["Orc"] != before, table.fight.game.book[table_id][row].origin) == (True, "house")


@pytest.mark.parametrize(
    ("distance", "left"),
    [("2 squares", (1, 0)), ("3 casillas", (0, 1)), ("4sq", (0, 1)), ("5 squares", (0, 0))],
)
def test_rule_8_a_move_may_be_in_squares(distance, left):
    ana = duel().do(f"move {distance}")["Ana"]
    assert (ana["major"], ana["minor"]) == left
    duel().refuses("move 7 squares", "more than 9 m")


def test_rule_19_each_of_several_ambushers_rolls_once():
    table = duel("add wolf x2 init=1").do("ambush Ana by=w* roll==13 roll2==12 opp==12")
    assert "surprise" in table.do("attack Ana by=w1").log
    table.refuses("attack Ana by=w2", "turn of Ana")


@pytest.mark.parametrize(
    ("rules", "setup", "damage", "stage"),
    [
        ("ryf", "option advanced=on", 14, "wounded"),
        ("ryf", "option advanced=on", 20, "unconscious"),
        ("wrm", "option serious_wounds=on", 11, "seriously wounded"),
        ("d100", "option chain=hit", 10, "gravely wounded"),
    ],
)
def test_crossing_into_a_stage_of_health_is_in_the_log(rules, setup, damage, stage):
    table = Table(rules, setup, "add Orc max_hp=20", "set Orc physique=6" if rules == "ryf" else setup)
    assert stage not in table.do(f"damage Orc {damage - 1}").log
    assert stage in table.do("damage Orc 1").log


def test_rule_25_a_slip_in_a_carried_potion_is_refused_and_the_potion_completes():
    table = Table("ryf", "add Ana", "count Ana healing-potion 1", "start", "damage Ana 9")
    table.refuses("use heal", "healing-potion")
    assert "use healing-potion" in [it.line.strip() for it in table.fight.complete("use hea")]
    assert table.do('use "heal"', "use a rope")["Ana"]["hp"] == 15
    assert table.do("next", "use healing potion dmg=1,2")["Ana"]["hp"] == 18


@pytest.mark.parametrize(
    ("rules", "spell", "verb"),
    [("ryf", "fire-bolt", "power"), ("wrm", "firebolt", "cast"), ("olympia", "stone-spike", "cast")],
)
def test_a_spell_typed_after_use_is_only_logged_and_the_log_says_so(rules, spell, verb):
    table = Table(rules, "add Ana", "add Bo", f"use {spell} Bo by=Ana")
    assert f"Nothing is applied: for that, type {verb} {spell} Bo" in table.log


def test_rules_22_and_24_a_breather_is_one_d6_and_a_point_of_mana_takes_ten_minutes():
    table = Table("ryf", "add Ana", "start", "damage Ana 9", "end")
    table.refuses("breather Ana roll=7")
    assert table.do("breather Ana roll=6")["Ana"]["hp"] == 21
    assert "30 min" in table.do("meditate Ana 3").log

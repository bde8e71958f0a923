"""The percentile system: declarations, initiative, phases and defences."""

import pytest

from tests.support.table import Table

CLOSE = "next Luc=3 Marie=1 Noé=6"


def declaring(*commands):
    return Table(
        "d100",
        "add Luc dexterity=16 weapon=sword,rifle",
        "add Marie dexterity=8 weapon=pistol",
        "add Noé dexterity=12 weapon=club",
        "start",
        *commands,
    )


def test_rule_2_a_round_opens_with_nobody_acting_and_intentions_stand():
    table = declaring('déclarer Luc attaquer Noé sinon=parer "to the wall"')
    assert (table.state["round"], table.state["turn"]) == (1, None)
    assert table.fight.display().round_steps().current == 0
    table.refuses("attack Noé by=Luc", "Nobody is acting")
    table.do(CLOSE).refuses("declare Luc dodge", "closed")
    assert table.fight.display().form() is None
    table.refuses("attack", "no target")
    table.do("next", "next", "next")
    assert (table.state["round"], table.state["turn"]) == (2, None)
    assert table.fight.display().queue_note("l").details == ("→ n Noé", "else parry", "“to the wall”")
    assert table.do(CLOSE, "next", "attack hit=40 dmg=1")["Noé"]["hp"] == 7


def test_rule_2_weapons_change_at_once():
    table = declaring("declare Luc attack with=rifle drop=sword")
    assert (table["Luc"]["in_hand"], table["Luc"]["weapon"]) == ("rifle", ["rifle"])
    table.refuses("declare Luc attack with=sword", "carries no sword")
    table.refuses("declare Luc attack drop=unarmed", "cannot be dropped")
    table.refuses("declare Luc dodge Noé", "Only an attack")
    table.refuses("declare Luc attack Luc", "another target")


@pytest.mark.parametrize(
    ("commands", "order"),
    [
        ([CLOSE], "Marie Luc Noé"),
        (["next Luc=1 Marie=1 Noé=6"], "Marie Noé Luc"),
        (["next Luc=2 Marie=1 Noé=6"], "Marie Luc Noé"),
        (["init Noé 30", CLOSE], "Marie Noé Luc"),
        (["declare Marie dodge", CLOSE], "Luc Noé Marie"),
        (["declare Luc attack with=rifle", CLOSE], "Luc Marie Noé"),
        ([CLOSE, "set Noé weapon=bow", "add Zoé weapon=bow Zoé=1"], "Zoé Marie Luc Noé"),
    ],
)
def test_rules_3_and_4_missiles_first_then_by_initiative(commands, order):
    assert declaring(*commands).state["order"] == order.split()


@pytest.mark.parametrize("intention", ["dodge", "parry", "other"])
def test_rule_4_one_attack_and_only_if_declared(intention):
    table = declaring(f"declare Luc {intention}", CLOSE, "attack Noé hit=90")
    table.refuses("attack Noé", "already attacked")
    table.do("next").refuses("attack Noé", "has declared")


def test_rule_4_a_grave_wound_stops_the_attack_only_from_the_first_phase():
    declaring(CLOSE, "attack Luc hit=30 dmg=5", "next").refuses("attack Noé", "first phase")
    declaring(
        CLOSE, "attack Luc hit=30 dmg=4", "next", "attack Noé hit=30 dmg=5", "next", "attack Luc hit=90"
    )
    declaring(CLOSE, "attack Luc hit=30 dmg=5", "next", "next", "next", CLOSE, "next", "attack Noé hit=90")


@pytest.mark.parametrize(
    ("dice", "hp"),
    [
        ("parry hit=30 def=40", 10),
        ("parry hit=30 def=41", 7),
        ("esquive hit=30 def=31", 7),
        ("dodge hit=90", 10),
    ],
)
def test_rules_6_and_7_a_defence_costs_the_attack_whatever_comes_of_it(dice, hp):
    table = declaring(CLOSE, "next", f"attack Noé {dice} dmg=1", "next")
    assert table["Noé"]["hp"] == hp
    table.refuses("attack Luc", "given up")


def test_rule_6_else_defends_only_before_attacking():
    table = declaring("declare Luc attack else=dodge", CLOSE, "attack Luc hit=30 def=30 dmg=1")
    assert table["Luc"]["hp"] == 10
    table.do("undo", "next", "attack Noé hit=90", "next").refuses("attack Luc dodge", "already attacked")
    assert table.do("attack Luc hit=30 def=30 dmg=1")["Luc"]["hp"] == 9


def test_rule_6_an_effect_adds_to_the_defence():
    table = declaring("effect Luc blessed defence=10", CLOSE, "attack Luc dodge hit=30 def=40 dmg=1")
    assert table["Luc"]["hp"] == 10


def test_rule_7_an_impossible_parry_is_refused_as_a_flag_and_free_as_a_declaration():
    table = declaring("declare Luc attack else=parry", CLOSE)
    table.refuses("attack Luc parry force", "missile cannot be parried")
    assert table.do("attack Luc hit=30 def=1 dmg=1", "next")["Luc"]["hp"] == 9
    table.refuses("attack Marie parry", "no melee weapon")
    table.do("attack Marie hit=90")
    assert declaring("option parry_missiles=on", CLOSE, "attack Luc parry hit=30 def=40")["Luc"]["hp"] == 10

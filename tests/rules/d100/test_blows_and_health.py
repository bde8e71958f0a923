"""The percentile system: rolls, blows, criticals, fumbles and health."""

import pytest

from tests.support.table import Table


def duel(weapon, *commands):
    return Table("d100", f"add Luc weapon={weapon}", "add Noé endurance=18", *commands)


@pytest.mark.parametrize(
    ("check", "success"),
    [
        ("melee roll=40", True),
        ("melee roll=41", False),
        ("dextérité roll=50", True),
        ("dexterity mod=-1 roll=50", False),
        ("dodge mod=-90 roll=5", True),
        ("dodge mod=-90 roll=6", False),
        ("brawl mod=90 roll=94", True),
        ("brawl mod=90 roll=95", False),
        ("brawl mod=90 roll=00", False),
    ],
)
def test_rule_1_at_or_under(check, success):
    assert duel("club", f"check Luc {check}").outcome.result["success"] is success


@pytest.mark.parametrize(
    ("armour", "hit", "hp"),
    [("0", 41, 18), ("0", 40, 12), ("leather", 40, 14), ("5", 40, 17), ("plate", 40, 18)],
)
def test_rule_5_damage_less_armour(armour, hit, hp):
    assert duel("épée", f"set Noé armour={armour}", f"attack Noé by=Luc hit={hit} dmg=4")["Noé"]["hp"] == hp


@pytest.mark.parametrize(
    ("keys", "chance"),
    [
        ("range=10", 80),
        ("range=11", 60),
        ("range=20", 60),
        ("portée=21", 50),
        ("range=80", 40),
        ("range=160", 20),
        ("range=40 light=dim", 30),
        ("light=dark", 20),
        ("cover=half", 40),
        ("cover=heavy mod=5", 25),
    ],
)
def test_rule_8_modifiers(keys, chance):
    table = duel("pistol", "set Luc shoot=60")
    table.do(*(f"attack Noé by=Luc {keys} hit={hit} dmg=1" for hit in (chance, chance + 1)))
    assert table["Noé"]["hp"] == 17


def test_rule_8_no_shot_beyond_the_last_range():
    duel("pistol").refuses("attack Noé by=Luc range=161 force", "the most is 160")
    duel("club").refuses("attack Noé by=Luc range=2", "no missile weapon")


def test_rule_9_a_knock_out_lasts_whole_rounds_after_this_one():
    assert duel("unarmed", "attack Noé by=Luc hit=6")["Noé"]["effects"] == {}
    assert duel("unarmed", "set Noé endurance=25", "attack Noé by=Luc hit=5")["Noé"]["effects"] == {
        "knocked-out": 1
    }
    table = duel("unarmed", "start", "next Luc=6 Noé=1", "attack Noé hit=5 dmg=2", "next")
    assert table["Noé"]["hp"] == 16
    for left in (3, 2, 1):
        assert (table["Noé"]["status"], table["Noé"]["effects"]) == ("down", {"knocked-out": left})
        table.do("next", "next")
    assert (table.state["round"], table["Noé"]["status"]) == (5, "ok")


@pytest.mark.parametrize(
    ("chain", "dice", "hp"),
    [
        ("critical", "hit=6 hit2=30", 17),
        ("critical", "hit=5 hit2=3 hit3=30 hit4=30", 15),
        ("hit", "hit=6 hit2=30", 17),
        ("hit", "hit=5 hit2=30 hit3=40 hit4=41", 15),
        ("hit", "dodge hit=5 def=30 hit2=30", 18),
        ("hit", "dodge hit=5 def=31 hit2=30 def2=30 hit3=30", 17),
    ],
)
def test_rule_10_a_critical_brings_a_free_attack(chain, dice, hp):
    table = duel("club", f"option chain={chain}", f"attack Noé by=Luc {dice} dmg=1 dmg2=1 dmg3=1 dmg4=1")
    assert table["Noé"]["hp"] == hp


def test_rule_10_a_chain_ends_with_its_target_or_in_a_fumble():
    assert "free attack" not in duel("halberd", "attack Noé by=Luc hit=1 dmg=18").log
    for name in ("mishap", "mishap2"):
        table = duel("pistol", f"attack Noé by=Luc hit=1 dmg=1 hit2=95 {name}=6 dmg2=4")
        assert (table["Luc"]["hp"], table["Luc"]["weapon"]) == (6, [])


def test_rule_11_a_fall_costs_the_next_round():
    assert duel("unarmed", "attack Noé by=Luc hit=94")["Luc"]["effects"] == {}
    table = duel("unarmed", "set Luc armour=plate", "start", "next Luc=6 Noé=1", "attack Noé hit=95 fall=2")
    table.do("next", "next", "next Luc=6 Noé=1")
    assert (table["Luc"]["hp"], table.state["turn"]) == (8, "Noé")
    table.refuses("attack Luc dodge", "has fallen")
    assert table.do("next", "next Luc=6 Noé=1").state["turn"] == "Luc"


@pytest.mark.parametrize(
    ("weapon", "mishap", "in_hand", "hurt"),
    [
        ("pistol", "3", "unarmed", []),
        ("pistol", "4", "pistol", ["Marie"]),
        ("pistol", "5", "pistol", ["Marie"]),
        ("pistol", "6", "unarmed", ["Luc"]),
        ("bow", "6", "unarmed", []),
        ("pistol", "other", "pistol", []),
    ],
)
def test_rule_12_mishaps(weapon, mishap, in_hand, hurt):
    table = duel(weapon, "add Marie", "add Zoé out", "set Luc,Marie armour=leather")
    table.do(f"attack Noé by=Luc hit=95 mishap={mishap} dmg=5")
    assert table["Luc"]["in_hand"] == in_hand
    assert {it: table[it]["hp"] for it in ("Luc", "Marie") if table[it]["hp"] < 10} == dict.fromkeys(hurt, 7)


def test_rule_12_the_bystander():
    table = duel("club,sword", "attack Noé by=Luc hit=95 mishap=4")
    assert (table["Luc"]["in_hand"], table["Luc"]["weapon"]) == ("unarmed", ["sword"])
    table.do("add rat x9").refuses("attack Noé by=Luc bystander=Noé", "neither")
    assert table.do("attack Noé by=Luc with=sword hit=95 mishap=4 bystander=r7 dmg=1")["rat 7"]["hp"] == 7


def test_rule_13_health():
    table = duel("club")
    statuses = [table.do(f"damage Noé {amount}")["Noé"]["status"] for amount in (8, 1, 8)]
    assert statuses == ["ok", "wounded", "wounded"]
    assert table.do("rest Noé", "rest Noé weeks=3")["Noé"]["hp"] == 9
    table.do("damage Noé 30")
    assert [table["Noé"][key] for key in ("hp", "status")] == [0, "dead"]
    table.refuses("rest Noé", "dead")

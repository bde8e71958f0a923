"""Warrior, Rogue & Mage: the sheet, rolls, blows, magic and rest."""

import pytest

from tests.support.table import Table


def wrm(*commands):
    return Table("wrm", *commands)


def test_the_sheet_is_derived_and_explained():
    table = wrm("add Ana warrior=4 rogue=5 mage=1 armour=leather shield=small", "add Oaf rogue=0")
    assert [table["Ana"][key] for key in ("hp", "defence", "mana", "fate")] == [10, 11, 2, 5]
    assert table["Oaf"]["fate"] == 1
    lines = {line.label: line for line in table.fight.display().sheet("a")}
    assert lines["defence"].why == "4 base +4 half of warrior and rogue +2 leather +1 small shield"
    assert (lines["hit points"].value, lines["hit points"].why) == ("10/10", "6 base +4 warrior")
    assert lines["bare hands"].value == "1d6+4, damage 1d6!/2"
    assert table.do("effect Ana leather defence=3")["Ana"]["defence"] == 14


@pytest.mark.parametrize(
    ("check", "total", "success"),
    [
        ("warrior vs=7 roll=3", 7, True),
        ("warrior vs=routine roll=2", 6, False),
        ("warrior swords vs=13 roll=6,1", 13, True),
        ("warrior axes vs=11 roll=6", 10, False),
        ("pícaro alerta mod=-1 roll=1", 5, None),
        ("mage cooking vs=6 roll=1", 6, True),
    ],
)
def test_rules_1_and_2_a_skill_adds_two_and_lets_the_die_explode(check, total, success):
    table = wrm("add Ana warrior=4 skills=swords,awareness,Cooking", f"check Ana {check}")
    assert table.outcome.result == {"total": total, "success": success}


@pytest.mark.parametrize(
    ("dice", "hp"),
    [("hit=5 dmg=5", 11), ("hit=6,1 dmg=5", 8), ("hit=5 mod=1 dmg=1", 10), ("hit=6,1 dmg=6,6,2", 0)],
)
def test_rules_6_and_7_the_thief_stabs_a_guard(dice, hp):
    table = wrm("add Thief pícaro=5 skills=dagas arma=daga", "add Guard", f"atacar Guard by=Thief {dice}")
    assert (table["Guard"]["hp"], table["Guard"]["status"]) == (hp, "ok" if hp else "down")


def test_rule_6_long_range_begins_at_half():
    table = wrm("add Ana rogue=4 weapon=bow,sword", "add Bear")
    assert table.do("attack Bear by=Ana range=39 hit==12 dmg=1")["Bear"]["hp"] == 19
    assert table.do("attack Bear by=Ana range=40 hit==15 dmg=1")["Bear"]["hp"] == 19
    assert table.do("attack Bear by=Ana range=80 hit==16 dmg=1")["Bear"]["hp"] == 18
    table.refuses("attack Bear by=Ana range=81 force", "the most is 80")
    table.refuses("attack Bear by=Ana with=sword range=5", "no missile weapon")
    table.refuses("attack Bear by=Ana with=axe", "carries no axe")


def test_bare_hands_are_halved_and_a_natural_attack_is_neither_halved_nor_skilled():
    table = wrm("add Ana max_hp=30", "add Bear skills=unarmed")
    assert table.do("attack Bear by=Ana hit==12 dmg=6,1")["Bear"]["hp"] == 17
    assert table.do("attack Bear by=Ana hit==12 dmg==4")["Bear"]["hp"] == 13
    assert table.do("attack Ana by=Bear hit=6 dmg=4,5")["Ana"]["hp"] == 21
    assert "+8 warrior = 14" in table.log


def test_rule_8_serious_wounds_begin_below_half():
    table = wrm("add Ana warrior=4", "damage Ana 6")
    assert table["Ana"]["status"] == "ok"
    assert table.do("option serious_wounds=on")["Ana"]["status"] == "wounded"
    assert table.do("check Ana warrior roll=5").outcome.result["total"] == 6
    assert "-3 serious wounds" in table.do("cast healing-hand by=Ana roll=5 dmg=1").log
    assert table["Ana"]["status"] == "ok"


@pytest.mark.parametrize(
    ("spell", "mana", "hp"),
    [
        ("lightning-bolt Bear roll==6", 12, 20),
        ("lightning-bolt Bear roll==7 dmg=6,1", 9, 11),
        ("lightning-bolt Bear enhance=2 roll==8", 12, 20),
        ("lightning-bolt Bear enhance=2 roll=1 dmg=3", 7, 11),
        ("frostburn Bear roll==5 dmg=1", 10, 19),
        ("frostburn Bear enhance=3 roll==8 dmg=1", 7, 18),
    ],
)
def test_rules_9_and_10_mana_is_paid_on_success(spell, mana, hp):
    table = wrm("add Ana mage=6 skills=thaumaturgy armour=leather", "add Bear", f"cast {spell} by=Ana")
    assert (table["Ana"]["mana"], table["Bear"]["hp"]) == (mana, hp)


def test_rule_9_what_cannot_be_cast():
    table = wrm("add Ana mage=2 shield=small", "add wolf x2")
    table.refuses("cast firebolt w1 by=Ana", "costs 6 mana, and Ana has 4")
    table.refuses("cast frostburn Ana by=w1 force", "mage 0")
    table.refuses("cast frostburn by=Ana", "needs a target")
    table.refuses("cast frostburn wolf* by=Ana", "one target")
    table.do("cast firebolt wolf* by=Ana roll==9 dmg=1,2,3 force")
    assert (table["Ana"]["mana"], table["wolf 1"]["hp"], table["wolf 2"]["hp"]) == (0, 2, 2)


def test_rule_10_healing_does_not_explode_and_raises_the_dying():
    table = wrm(
        "add Ana", "add Bear", "damage Bear 30", "cast healing-light Bear by=Ana enhance=1 roll=5 dmg=6"
    )
    assert (table["Bear"]["hp"], table["Bear"]["status"]) == (8, "ok")
    table.do("kill Bear").refuses("cast healing-hand Bear by=Ana", "dead")


def test_rule_11_fate_buys_two():
    table = wrm("add Ana rogue=1", "check Ana warrior fate roll=1")
    assert (table.outcome.result["total"], table["Ana"]["fate"]) == (6, 0)
    table.refuses("check Ana warrior fate", "no fate left")


def felled():
    return wrm("add Bear", "add Ana side=party", "add Bo side=party", "start first=foes", "damage Ana 3").do(
        "attack Ana hit=4 dmg=4,5"
    )


def test_rule_11_fate_restores_the_earlier_hit_points_once():
    table = felled().do("fate Ana")
    assert [table["Ana"][key] for key in ("hp", "fate", "status")] == [6, 2, "ok"]
    table.refuses("fate Ana", "No blow")


@pytest.mark.parametrize("meanwhile", ["next", "turn Bo", "damage Ana 1", "kill Ana", "heal Ana 1", "end"])
def test_rule_11_the_chance_passes(meanwhile):
    felled().do(meanwhile).refuses("fate Ana", "No blow")


@pytest.mark.parametrize(
    ("rest", "hp"), [("", 10), ("days=2 herbalism", 19), ("days=3 strenuous herbalism", 8), ("days=365", 30)]
)
def test_rule_12_rest(rest, hp):
    table = wrm("add Ana warrior=2 rogue=5 max_hp=30 hp=5 mana=0", f"rest Ana {rest}")
    assert (table["Ana"]["hp"], table["Ana"]["mana"]) == (hp, 6)
    table.do("kill Ana").refuses("rest Ana", "dead")


def test_a_skill_answers_to_its_singular():
    assert wrm("add Ana skills=sword,bow,sailing")["Ana"]["skills"] == ["swords", "bows", "sailing"]

"""Picking up, fleeing, healers, ambushes by several, and the options `weapons` and `blocking`."""

import pytest

from tests.support.table import Table


def duel(*commands):
    return Table(
        "pyramid", "add Anna side=party strength=3 weapon=sword init=9", "add Boris init=1", *commands
    )


@pytest.mark.parametrize(("faces", "wounds"), [("2,3,3", [0, 1, 0]), ("2,2,3", [1, 0, 0])])
def test_with_points_a_weapon_adds_its_number(faces, wounds):
    table = duel("option weapons=points", f"attack Boris by=Anna hit==12 def==5 dmg={faces}")
    assert table["Boris"]["wounds"] == wounds
    duel().refuses(f"attack Boris by=Anna hit==12 def==5 dmg={faces}", "5 faces")


@pytest.mark.parametrize(
    ("option", "boris", "weapon", "may"),
    [
        ("any", "brawl=2", "sword", True),
        ("like", "brawl=2", "sword", False),
        ("like", "brawl=2", "unarmed", True),
        ("like", "brawl=2 martial=1", "sword", True),
        ("like", "brawl=2 weapon=chair-leg", "sword", True),
    ],
)
def test_like_blocks_like(option, boris, weapon, may):
    table, attack = (
        duel(f"option blocking={option}", f"set Boris {boris}"),
        f"attack Boris by=Anna with={weapon}",
    )
    assert ("blocked" in table.do(f"{attack} hit==1 def==9").log) == may
    assert table.fight.execute(f"{attack} block").ok == may


@pytest.mark.parametrize(
    ("option", "weapon", "left"),
    [("any", "unarmed", []), ("like", "unarmed", ["chair-leg"]), ("like", "sword", [])],
)
def test_only_weapons_wear_out_a_chair_leg(option, weapon, left):
    block = f"attack Boris by=Anna with={weapon} block hit==1 def==9"
    assert (
        duel(f"option blocking={option}", "set Boris weapon=chair-leg", block, block)["Boris"]["weapon"]
        == left
    )


def test_a_weapon_that_another_threw_can_be_picked_up_once():
    table = duel("start", "throw Boris hit==1 def==9", "next", "pickup sword")
    assert table["Boris"]["in_hand"] == "sword"
    table.refuses("attack Anna", "one action")
    table.refuses("pickup by=Anna force", "has thrown nothing")


def test_fleeing_takes_the_action_and_puts_one_out():
    duel("start", "move").refuses("flee", "one action")
    assert duel("start", "flee")["Anna"]["out"]


def test_a_healers_touch_makes_wounds_lighter_and_takes_the_action():
    table = duel("add village-healer side=party init=20", "damage Anna 20", "start", "use healing-touch Anna")
    assert (table["Anna"]["wounds"], table["Anna"]["status"]) == ([0, 1, 0], "wounded")
    table.refuses("use healing-touch Anna", "one action")


@pytest.mark.parametrize("command", ["ambush by=foes", "ambush foes", "ambush by=r1-r2"])
def test_several_can_lie_in_ambush(command):
    table = duel("add rat x2 init=20", command, "start")
    assert table.do("attack Anna by=r*").log.count("+3 ambush") == 2


@pytest.mark.parametrize(("armour", "warned"), [(10, False), (11, True)])
def test_the_live_line_warns_of_a_blow_that_cannot_wound(armour, warned):
    table = duel(f"set Anna armour={armour}")
    assert ("cannot wound" in table.fight.preview("attack Anna by=Boris").text) == warned

"""Rápido y Fácil: blows, shots and the advanced rules."""

import re

import pytest

from gmconsole.rules.kit import Scene
from tests.support.table import Table

DUMMY = "add Bram physique=99 init=1"


def fight(sheet="", *commands):
    return Table("ryf", f"add Ana melee=4 ranged=4 init=15 {sheet}", DUMMY, *commands)


def lost(table, name="Bram"):
    return table[name]["max_hp"] - table[name]["hp"]


def hits(table):
    """The total of each roll to hit in the last command, and what it needed."""
    return [tuple(map(int, it)) for it in re.findall(r"hit 1o3d10.*= (-?\d+) against (\d+)", table.log)]


@pytest.mark.parametrize(("total", "damage"), [(10, 0), (11, 3)])
def test_a_blow_must_reach_the_defence(total, damage):
    assert lost(fight("", f"attack Bram by=Ana hit=={total} dmg=3")) == damage


def test_a_kept_one_misses_whatever_the_bonus():
    table = fight("", "attack Bram by=Ana mod=50 hit=1,1,2")
    assert lost(table) == 0
    assert "fumble" in table.log


@pytest.mark.parametrize(("sheet", "total"), [("", 17), ("precision=-1", 14), ("precision=0", 15)])
def test_the_sheets_precision_overrides_the_weapons(sheet, total):
    table = fight(
        sheet, "weapon rapier from=mace precision=2", "set Ana weapon=rapier", "attack Bram by=Ana hit=5"
    )
    assert hits(table) == [(total, 11)]


@pytest.mark.parametrize(
    ("weapons", "dice"),
    [
        ("unarmed improvised dagger", "1d6!"),
        ("shield", "1d6!+1"),
        ("short-sword hand-axe spear mace short-bow", "1d6!+2"),
        ("long-sword battle-axe longbow crossbow pistol", "2d6!"),
        ("halberd", "2d6!+2"),
        ("greatsword rifle", "3d6!"),
    ],
)
def test_each_weapons_damage(weapons, dice):
    for weapon in weapons.split():
        assert f"damage {dice} " in fight(f"weapon={weapon} shield=round", "attack Bram by=Ana hit==15").log


@pytest.mark.parametrize(
    ("armour", "absorption", "encumbrance"),
    [
        ("leather", 1, 1),
        ("studded", 2, 1),
        ("hide", 3, 2),
        ("mail", 4, 2),
        ("scale", 5, 3),
        ("plate", 6, 3),
        ("full-plate", 7, 4),
        ("kevlar", 4, 1),
    ],
)
def test_absorption_comes_off_down_to_nothing(armour, absorption, encumbrance):
    table = fight("", f"set Bram armour={armour}", "attack Bram by=Ana hit==11 dmg=5")
    assert (lost(table), table["Bram"]["encumbrance"]) == (max(0, 5 - absorption), encumbrance)


@pytest.mark.parametrize(
    ("margin", "total", "dice"),
    [("once", 20, 1), ("once", 21, 2), ("once", 41, 2), ("per-ten", 30, 2), ("per-ten", 31, 3)],
)
def test_a_wide_margin_adds_dice(margin, total, dice):
    assert (
        f"damage {dice}d6! " in fight("", f"option margin={margin}", f"attack Bram by=Ana hit=={total}").log
    )


def test_typed_damage_is_the_weapon_then_the_extra_then_the_follow_ups():
    table = fight("", "weapon whip from=mace damage=1d4", "set Ana weapon=whip")
    assert lost(table.do("attack Bram by=Ana hit==21 dmg=4,6,3,5")) == 18


def test_a_creature_is_trained_and_its_damage_replaces_only_bare_hands():
    table = fight("", "add troll weapon=unarmed,pistol", "attack Bram by=troll hit=2,5,9")
    assert hits(table) == [(19, 11)]
    assert "damage 3d6! " in table.log
    table.do("attack Bram by=troll with=pistol hit=2,5,9")
    assert hits(table) == [(19, 15)]
    assert "damage 2d6! " in table.log


@pytest.mark.parametrize(
    ("words", "needed"),
    [
        ("", 15),
        ("range=point-blank", 10),
        ("range=long", 25),
        ("range=10", 15),
        ("range=10.5", 20),
        ("range=30", 20),
        ("range=31", 25),
        ("range=50", 25),
        ("cover=crowd,moving,moving", 20),
        ("cover=prone,light", 22),
        ("cover=medium,heavy", 25),
        ("range=10 cover=trench", 25),
    ],
)
def test_a_shot_goes_against_distance_and_cover(words, needed):
    table = fight("weapon=pistol", "set Bram dodge=30", f"attack Bram by=Ana {words} hit=5")
    assert hits(table) == [(15, needed)]


@pytest.mark.parametrize(
    ("shield", "defence", "needed"), [("buckler", 12, 16), ("round", 12, 17), ("heavy", 13, 18)]
)
def test_a_shield_is_defence_and_cover_and_the_margin_counts_from_there(shield, defence, needed):
    table = fight("weapon=pistol", f"set Bram shield={shield}", f"attack Bram by=Ana hit=={needed + 9}")
    assert (table["Bram"]["defence"], hits(table)[0][1]) == (defence, needed)
    assert "damage 2d6! " in table.log
    assert "damage 3d6! " in table.do(f"attack Bram by=Ana hit=={needed + 10}").log


@pytest.mark.parametrize(
    ("sheet", "words", "reason"),
    [
        ("weapon=pistol", "range=51", "reaches 50 m"),
        ("weapon=pistol", "range=51 force", "reaches 50 m"),
        ("weapon=pistol", "range=-5", "as a distance"),
        ("weapon=pistol", "range=shrot", "short"),
        ("weapon=pistol", "engaged range=5", "Only a shot"),
        ("weapon=mace", "cover=light", "Only a shot"),
        ("", "with=shield", "no shield"),
        ("weapon=dagger", "dual", "both be light"),
        ("weapon=dagger,mace,dagger", "dual", "both be light"),
        ("weapon=dagger,dagger armour=hide", "dual", "too heavy"),
        ("weapon=dagger,dagger", "dual with=dagger", "rule each other out"),
    ],
)
def test_attacks_that_are_refused(sheet, words, reason):
    fight(sheet).refuses(f"attack Bram by=Ana {words}", reason)


def test_aim_helps_the_next_shot_once():
    table = fight("weapon=pistol", "aim by=Ana", "aim by=Ana")
    assert hits(table.do("attack Bram by=Ana with=unarmed hit=5")) == [(15, 11)]
    assert hits(table.do("attack Bram by=Ana hit=5")) == [(17, 15)]
    assert hits(table.do("attack Bram by=Ana hit=5")) == [(15, 15)]


def test_an_engaged_shooter_clubs_and_keeps_the_shot():
    table = fight("weapon=crossbow physique=8", "start", "attack Bram engaged hit=5")
    assert hits(table) == [(17, 11)]
    assert "damage 1d6! " in table.log
    assert "reloads" not in table.do("next", "next", "attack Bram").log


@pytest.mark.parametrize(("weapon", "shots"), [("crossbow", 1), ("pistol", 6), ("rifle", 5)])
def test_an_empty_gun_takes_a_major_to_reload(weapon, shots):
    table = fight(f"weapon={weapon}", *["attack Bram by=Ana hit=1"] * shots)
    assert "reloads" not in table.log
    table.do("start").refuses("attack Bram", "too few actions")
    assert "reloads" in table.do("init Ana 20", "next", "next", "attack Bram").log
    assert (table["Ana"]["major"], table["Ana"]["minor"]) == (0, 1)


def test_a_bow_is_reloaded_by_the_minor_action():
    table = fight("weapon=longbow", "start", "attack Bram", "next", "next", "attack Bram")
    assert (table["Ana"]["major"], table["Ana"]["minor"]) == (0, 0)
    table.do("next", "next", "aim").refuses("attack Bram", "too few actions")


@pytest.mark.parametrize(
    ("flags", "bonus"),
    [("flank", 2), ("behind", 4), ("surprise", 4), ("behind surprise", 4), ("flank behind", 6)],
)
def test_flank_and_surprise(flags, bonus):
    assert hits(fight("", f"attack Bram by=Ana {flags} hit=5")) == [(15 + bonus, 11)]


def test_later_shooters_of_a_round_flank_by_themselves():
    table = fight("weapon=pistol", "init Ana 20", "add Cleo ranged=4 weapon=pistol init=20", "start")
    totals = []
    for command in ("", "", "next", "", "flank", "next", "next", ""):
        table.do("next" if command == "next" else f"attack Bram hit=5 {command}")
        totals += [total for total, _needed in hits(table)]
    assert totals == [15, 15, 17, 17, 15]
    assert hits(table.do("option advanced=off", "next", "attack Bram hit=5")) == [(15, 15)]


def test_two_light_weapons_strike_twice_for_one_major():
    table = fight("weapon=short-sword,dagger armour=studded shield=heavy", "start")
    table.do("attack Bram dual hit=5 dmg=1 hit2=6 dmg2=1")
    assert hits(table) == [(11, 11), (12, 11)]
    assert (lost(table), table["Ana"]["major"], table["Ana"]["minor"]) == (4, 0, 1)


def test_the_second_weapon_spares_the_dead():
    assert len(hits(fight("weapon=dagger,dagger", "add orc", "attack orc by=Ana dual hit==17 dmg==30"))) == 1


@pytest.mark.parametrize(
    "command",
    [
        *(f"attack Bram {words}" for words in ("flank", "behind", "surprise", "dual", "with=shield")),
        "disarm Bram",
        "ambush Bram",
    ],
)
def test_the_advanced_rules_can_be_switched_off(command):
    table = fight("weapon=dagger,dagger shield=round", "set Bram weapon=mace", f"{command} by=Ana")
    table.do("option advanced=off").refuses(f"{command} by=Ana", "advanced=on")


def mounted(*commands):
    return fight("ride=2 armour=plate", "add Horse", "set Ana mount=Horse", *commands)


@pytest.mark.parametrize(("ride", "total"), [(6, 15), (7, 17)])
def test_a_rider_rolls_for_the_advantage(ride, total):
    assert hits(mounted(f"attack Bram by=Ana ride={ride} hit=5")) == [(total, 11)]


@pytest.mark.parametrize("change", ["option advanced=off", "out Horse", "kill Horse", "remove Horse"])
def test_there_is_no_riding_without_a_mount_in_play(change):
    assert hits(mounted(change, "attack Bram by=Ana ride=9 hit=5")) == [(15, 11)]


def test_an_attack_on_the_mount_may_throw_the_rider():
    table = mounted("attack Horse by=Bram hit==0 ride=7")
    assert table["Ana"]["mount"] == "Horse"
    table.do("attack Horse by=Bram hit==0 ride=6 fall=6,2")
    assert (lost(table, "Ana"), table["Ana"]["mount"], table["Horse"]["out"]) == (8, None, True)


@pytest.mark.parametrize(
    ("rolls", "in_hand"),
    [
        ("roll==9 opp==9", "mace"),
        ("roll==10 opp==9", "unarmed"),
        ("roll=1 opp==0", "mace"),
        ("roll==2 opp=1", "mace"),
    ],
)
def test_disarming(rolls, in_hand):
    table = fight("", "set Bram weapon=mace,dagger", "start", f"disarm Bram {rolls}")
    assert (table["Bram"]["in_hand"], table["Ana"]["major"]) == (in_hand, 0)


def test_only_pickup_gets_a_fallen_weapon_back():
    table = fight("", "set Bram weapon=mace,dagger", "disarm Bram by=Ana roll==9 opp==1")
    table.refuses("disarm Bram by=Ana", "holds no weapon")
    table.refuses("draw mace by=Bram", "pickup")
    table.refuses("attack Ana by=Bram with=mace", "pickup")
    table.do("draw dagger by=Bram", "pickup by=Bram")
    assert table["Bram"]["weapon"] == ["mace", "dagger"]


def test_an_ambush_wins_one_free_attack_with_surprise_on_that_target():
    table = fight(
        "stealth=1 weapon=mace,crossbow", "add Cleo init=19", "start", "ambush Bram by=Ana roll=5 opp=6"
    )
    table.refuses("attack Bram by=Ana", "turn")
    table.do("ambush Bram by=Ana roll=5 opp=5").refuses("attack Cleo by=Ana", "turn")
    assert hits(table.do("attack Bram by=Ana with=crossbow behind hit=5")) == [(19, 15)]
    assert (table["Ana"]["major"], table["Ana"]["minor"], table.state["turn"]) == (1, 1, "Cleo")
    table.refuses("attack Bram by=Ana", "turn")


def test_encumbrance_hinders_an_ambush_before_the_fight():
    assert fight("stealth=1 armour=mail", "ambush Bram by=Ana roll=5").outcome.result["total"] == 10


@pytest.mark.parametrize(
    ("before", "command"),
    [
        ([], "attack b"),
        (["attack Bram hit=1"], None),
        (["attack Bram hit=1", "next", "next"], "reload"),
        (["disarm Ana by=Bram force roll==9 opp==1"], "pickup"),
    ],
)
def test_the_simulators_tactic(before, command):
    table = fight("weapon=crossbow", "start", *before)
    scene = Scene(table.fight.game, table.fight.state)
    assert table.fight.game.tactic(scene["a"], scene["b"]) == command

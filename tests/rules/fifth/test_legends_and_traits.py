"""Rule 9, and the traits that apply by themselves."""

import pytest

from tests.support.table import Table


def against(foe, *commands):
    return Table("5e", "add Ana side=party hp=200 spell_dc=15 init=20", f"add {foe} init=10", *commands)


def lair(*commands):
    return against("Dragon from=adult-white-dragon", "start", *commands)


def ability(table, owner, name):
    return next(it for it in table[owner]["abilities"] if it["name"] == name)


def test_rule_9_legendary_actions_are_spent_on_the_turns_of_others():
    table = lair()
    assert "3 legendary actions left" in table.log
    table.do(*["use pounce Ana hit=1"] * 3).refuses("use pounce Ana", "costs 1 legendary")
    assert table.do("next")["Dragon"]["counters"] == {"legendary": 3}
    table.refuses("use pounce Ana", "turns of others")


def test_rule_9_some_are_once_a_round_and_none_while_incapacitated():
    table = lair("use freezing-burst Ana")
    table.refuses("use freezing-burst Ana", "once a round")
    table.do("next", "next", "use freezing-burst Ana", "effect Dragon stunned").refuses(
        "use pounce Ana", "cannot act"
    )


@pytest.mark.parametrize(("face", "ready"), [(5, True), (4, False)])
def test_rule_9_a_breath_recharges(face, ready):
    table = lair("next", "use cold-breath Ana", "next", f"next recharge={face}")
    assert ability(table, "Dragon", "Cold Breath")["ready"] == ready


def test_rule_9_resist_lifts_the_condition_three_times():
    table = lair()
    for _use in range(3):
        assert "resist d" in table.do("cast hold-monster Dragon sv=1").log
        table.do("resist Dragon")
        assert (table["Dragon"]["effects"], table["Ana"]["concentrating"]) == ({}, None)
    table.do("cast hold-monster Dragon sv=1").refuses("resist Dragon", "no use")


@pytest.mark.parametrize(("hp", "after"), [(200, 185), (20, 5)])
def test_rule_9_resist_leaves_the_damage_of_a_success(hp, after):
    table = lair(f"set Dragon hp={hp}", "cast fireball Dragon dmg=31 sv=1", "resist Dragon")
    assert table["Dragon"]["hp"] == after
    assert table["Dragon"]["status"] != "dead"


def test_rule_9_a_concentration_save_does_not_hide_the_failed_one():
    table = lair(
        "concentrate Dragon fog", "cast fireball Dragon dmg=30 sv=1 conc=20", "resist Dragon conc=20"
    )
    assert table["Dragon"]["hp"] == 185


def test_rule_9_resist_answers_a_repeated_save():
    table = lair("effect Dragon frightened ends=wis:30", "next", "next sv=1", "resist Dragon")
    assert table["Dragon"]["effects"] == {}


@pytest.mark.parametrize("between", ["attack Dragon hit=20", "heal Dragon 1", "save Dragon con vs=1", "next"])
def test_rule_9_resist_comes_straight_after_the_failure(between):
    lair("cast fireball Dragon sv=1", between).refuses("resist Dragon", "not just failed")


def test_magic_resistance_helps_against_spells_alone():
    table = against("Imp", "cast hold-monster Imp by=Ana sv=1,20")
    assert table["Imp"]["effects"] == {}
    table.refuses("damage Imp 5 save=dex:10 sv=1,20")


@pytest.mark.parametrize(("kind", "lost"), [("slashing", 5), ("fire", 20), ("acid", 20)])
def test_regeneration_stops_for_a_turn_after_fire_or_acid(kind, lost):
    table = against("Troll", "start", f"damage Troll 20 {kind}", "next")
    assert table["Troll"]["hp"] == 94 - lost
    assert table.do("next", "next")["Troll"]["hp"] == min(94, 94 - lost + 15)


@pytest.mark.parametrize(
    ("words", "hp"), [("slashing sv=17", 1), ("slashing sv=16", 0), ("radiant", 0), ("slashing crit", 0)]
)
def test_undead_fortitude(words, hp):
    assert against("Zombie", f"damage Zombie 15 {words}")["Zombie"]["hp"] == hp


def test_pack_tactics_is_offered():
    assert "Pack Tactics" in against("Wolf", "attack Ana by=Wolf hit=1").log


@pytest.mark.parametrize(
    ("setup", "face", "lost"), [("dodge", 20, 0), ("dodge", 1, 15), ("incapacitated", 1, 30)]
)
def test_evasion(setup, face, lost):
    table = against("Assassin", f"effect Assassin {setup}", f"cast fireball Assassin by=Ana dmg=30 sv={face}")
    assert table["Assassin"]["max_hp"] - table["Assassin"]["hp"] == lost


def test_absorption_heals():
    table = against("Golem from=iron-golem", "damage Golem 20", "damage Golem 12 fire")
    assert table["Golem"]["max_hp"] - table["Golem"]["hp"] == 8


@pytest.mark.parametrize(
    ("creature", "occasion"),
    [
        ("hunter-shark", "damage Ana 1"),
        ("sahuagin-warrior", "damage Ana 1"),
        ("boar", "damage Foe 7"),
        ("ankheg", "effect Ana grappled of=Foe"),
        ("doppelganger", "start"),
    ],
)
def test_advantage_that_comes_by_itself(creature, occasion):
    table = against(f"Foe from={creature}")
    assert "Advantage" not in table.do("attack Ana by=Foe hit=1").log
    assert "Advantage" in table.do(occasion, "attack Ana by=Foe hit=1 force").log


def test_life_drain_lowers_the_maximum_until_a_long_rest():
    table = against("Specter", *["attack Ana by=Specter hit=15 dmg=3,4"] * 2, "heal Ana 50")
    assert table["Ana"]["hp"] == 186
    assert table.do("rest Ana short", "heal Ana 50")["Ana"]["hp"] == 186
    assert table.do("rest Ana long")["Ana"]["hp"] == 200


@pytest.mark.parametrize(("most", "status"), [(8, "wounded"), (7, "dead")])
def test_life_drain_kills_when_nothing_is_left(most, status):
    table = against("Specter", f"set Ana max_hp={most}", "attack Ana by=Specter hit=15 dmg=3,4")
    assert table["Ana"]["hp"] == most - 7
    assert (table["Ana"]["status"] == "dead") == (status == "dead")


def test_an_invisible_stalker_joins_invisible():
    assert list(against("Foe from=invisible-stalker")["Foe"]["effects"]) == ["invisible"]


def test_auras_are_recalled_on_the_right_turns():
    table = against("Ghast", "add Salamander init=5", "start")
    logs = [table.log, table.do("next").log, table.do("next").log]
    assert [("Stench" in log, "Fire Aura" in log) for log in logs] == [
        (True, False),
        (False, False),
        (False, True),
    ]


def test_a_death_burst_is_recalled_and_used_by_the_dead():
    table = against("Magmin", "start", "damage Magmin 99")
    assert "Death Burst" in table.log
    assert table.do("use death-burst Ana dmg=3,4 sv=1")["Ana"]["hp"] == 193


def test_the_start_of_a_legendary_actions_name_is_not_the_free_text_of_the_one_who_acts():
    table = lair()
    table.refuses("use freezing Ana", "“Freezing Burst”")
    table.refuses("use pounec Ana", "“Pounce”")
    assert "Ana uses freezing Ana" in table.do('use "freezing Ana"').log


def test_a_multiattack_recalls_its_part_that_is_no_attack():
    routine = ("ability Wyrm Bite to_hit=5 damage=1", "ability Wyrm Roar save=wis:13 effect=frightened")
    table = against("Wyrm", *routine, "ability Wyrm Multiattack multiattack=Roar,Bite", "start", "next")
    assert "Still to use in this Multiattack: Roar" in table.do("use Multiattack Ana").log
    table.do("undo", "use Roar Ana")
    assert "Still to use" not in table.do("use Multiattack Ana").log

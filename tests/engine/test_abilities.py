"""Abilities: what each key does when one is used."""

import pytest

from tests.support.table import Table


@pytest.fixture
def lair():
    """In this game a check is 1d6 and the stat. Ana's rogue is 5, and Bo's is 4."""
    return Table(
        "wrm",
        "add Wyrm max_hp=40 warrior=5 damage=1d6",
        "add Ana side=party max_hp=20 rogue=5",
        "add Bo side=party max_hp=20 rogue=4",
    )


def ready(table, who):
    return {ability["name"]: ability["ready"] for ability in table[who]["abilities"]}


def test_a_breath_is_rolled_once_and_each_target_saves(lair):
    lair.do("ability Wyrm breath damage=2d6 save=rogue:9 half", "start first=foes")
    lair.do("use breath party dmg=4,5 sv=4 sv2=4")
    assert (lair["Ana"]["hp"], lair["Bo"]["hp"]) == (16, 11)
    lair.refuses("attack Ana")


def test_without_half_a_save_avoids_it_all(lair):
    lair.do("ability Wyrm spit damage=7 save=rogue:9 effect=blinded", "start first=foes")
    lair.do("use spit Ana,Bo sv=4 sv2=4")
    assert (lair["Ana"]["hp"], lair["Ana"]["effects"]) == (20, {})
    assert (lair["Bo"]["hp"], lair["Bo"]["effects"]) == (13, {"blinded": None})


def test_targets_save_in_the_order_named(lair):
    lair.do("ability Wyrm spit damage=6 save=rogue:9", "use spit Bo,Ana by=Wyrm sv=5 sv2=3")
    assert (lair["Ana"]["hp"], lair["Bo"]["hp"]) == (14, 20)


def test_half_is_rounded_down_before_armour():
    table = Table("ryf", "add Ana side=party absorption=2", "add Wyrm")
    full = table["Ana"]["hp"]
    table.do("ability Wyrm tail damage=9 armour save=agility:10 half", "use tail Ana by=Wyrm sv==10")
    assert table["Ana"]["hp"] == full - 2
    table.do("undo", "ability Wyrm tail damage=9 save=agility:10 half", "use tail Ana by=Wyrm sv==10")
    assert table["Ana"]["hp"] == full - 4


def test_a_recharge_is_rolled_as_its_owners_turn_begins(lair):
    lair.do("ability Wyrm breath damage=1 recharge=5", "start first=foes", "use breath Ana")
    lair.do("next", "next", "next recharge=4")
    assert ready(lair, "Wyrm") == {"breath": False}
    lair.refuses("use breath Bo", "has not recharged")
    lair.do("next", "next", "next recharge=5", "use breath Bo")
    assert lair["Bo"]["hp"] == 19


def test_uses_come_back_with_a_rest(lair):
    lair.do("ability Ana flask damage=1 uses=2", "use flask Wyrm by=Ana", "use flask Wyrm by=Ana")
    lair.refuses("use flask Wyrm by=Ana", "until a rest")
    lair.do("rest Ana")
    assert ready(lair, "Ana") == {"flask": True}


def test_a_potion_takes_a_minor_action_and_one_of_its_counter():
    table = Table("ryf", "add Ana side=party physique=7 init=15", "add Orc init=10", "count Ana potions 1")
    table.do("ability Ana potion heal=2d6 cost=potions:1 action=minor", "damage Ana 10", "start")
    table.do("use potion dmg=3,4")
    ana = table["Ana"]
    assert (ana["hp"], ana["counters"], ana["minor"], ana["major"]) == (25, {"potions": 0}, 0, 1)
    table.do("next", "next")
    table.refuses("use potion", "Ana has 0")


@pytest.mark.parametrize(("dice", "hp"), [("roll==14", 20), ("roll==15 dmg=3,3,4", 10)])
def test_the_cost_is_paid_whether_or_not_the_check_is_passed(dice, hp):
    table = Table("ryf", "add Ana side=party init=15", "add Orc init=10")
    table.do("ability Ana fireball check=mind,power:15 cost=mana:3 damage=3d6", "start")
    table.do(f"use fireball Orc {dice}")
    assert (table["Orc"]["hp"], table["Ana"]["mana"]) == (hp, 15)


def test_an_ability_that_takes_no_action_is_used_at_any_time(lair):
    lair.do("ability Ana shout effect=inspired action=none", "ability Ana dart damage=1", "start first=foes")
    lair.refuses("use dart Wyrm by=Ana")
    lair.do("use shout Bo by=Ana", "attack Ana")
    assert lair["Bo"]["effects"] == {"inspired": None}


@pytest.mark.parametrize(("save", "effects"), [(3, {"poisoned": 2}), (4, {})])
def test_a_venom_follows_a_hit(lair, save, effects):
    lair.do("set Ana warrior=3", "ability Wyrm venom on=hit save=warrior:7 effect=poisoned rounds=2 bleed=1")
    lair.do("start first=foes", f"attack Ana hit==12 dmg==3 sv={save}")
    assert (lair["Ana"]["hp"], lair["Ana"]["effects"]) == (17, effects)
    lair.do("next")
    assert lair["Ana"]["hp"] == 17 - len(effects)


def test_a_rider_has_its_own_damage_and_does_not_follow_a_miss(lair):
    lair.do("ability Wyrm embers on=hit damage=1d4", "attack Ana by=Wyrm hit==1")
    assert lair["Ana"]["hp"] == 20
    lair.do("attack Ana by=Wyrm hit==12 dmg==3 extra=4")
    assert lair["Ana"]["hp"] == 13
    lair.refuses("use embers Ana by=Wyrm", "applies by itself")


def test_a_rider_that_is_used_up_stays_behind(lair):
    lair.do("ability Wyrm embers on=hit damage=2 uses=1")
    lair.do("attack Ana by=Wyrm hit==12 dmg==1", "attack Ana by=Wyrm hit==12 dmg==1")
    assert lair["Ana"]["hp"] == 16


def test_text_is_shown_as_not_applied(lair):
    lair.do('ability Wyrm roar text="the torches go out"', "use roar by=Wyrm")
    assert "Not applied: the torches go out" in lair.log


def test_dice_for_the_rounds_are_rolled_once_for_all(lair):
    lair.do("ability Wyrm gaze effect=dazed rounds=1d4", "use gaze party by=Wyrm rounds=3")
    assert lair["Ana"]["effects"] == lair["Bo"]["effects"] == {"dazed": 3}


def test_an_effect_may_need_its_user(lair):
    lair.do("ability Wyrm coil effect=held needs=user", "use coil Ana by=Wyrm", "kill Wyrm")
    assert lair["Ana"]["effects"] == {}


def test_the_same_name_replaces_an_ability_and_clear_removes_it(lair):
    lair.do('ability Wyrm "Fire Breath" damage=1 uses=1', "ability Wyrm fire-breath damage=2")
    assert lair["Wyrm"]["abilities"] == [{"name": "Fire Breath", "damage": "2", "ready": True}]
    lair.do("clear Wyrm fire breath")
    assert lair["Wyrm"]["abilities"] == []


def test_a_hazard_uses_an_ability_on_others(lair):
    lair.do("hazard Rockfall init=first", "ability Rockfall stones damage=3", "start first=foes")
    lair.refuses("use stones", "never a target")
    lair.do("use stones party")
    assert (lair["Ana"]["hp"], lair["Bo"]["hp"]) == (17, 17)


def test_the_odds_of_an_ability_are_exact(lair):
    lair.do("set Bo rogue=3", "ability Wyrm spit damage=4 save=rogue:8 half", "odds use spit Bo by=Wyrm")
    assert lair.outcome.odds["mean_damage"] == pytest.approx(4 * 4 / 6 + 2 * 2 / 6)


def test_an_amended_save_changes_the_damage(lair):
    lair.do("ability Wyrm breath damage=2d6 save=rogue:9 half", "use breath party by=Wyrm dmg=4,5 sv=1 sv2=1")
    lair.do("note the cave shakes", "amend 5 use breath party by=Wyrm sv=5")
    assert (lair["Ana"]["hp"], lair["Bo"]["hp"]) == (16, 11)


@pytest.mark.parametrize(
    ("keys", "saying"),
    [
        ("", "Say what the ability does"),
        ("damage=1 save=rouge:9", "rogue"),
        ("damage=1 cost=souls:1", "no pool or counter"),
        ("damage=1 cost=mana", "POOL:N"),
        ("damage=1 half", "without save="),
        ("damage=1 rounds=2", "without effect="),
        ("damage=1 recharge=7", "6"),
        ("damage=1 uses=0", "1"),
        ("damage=-3", "cannot be negative"),
        ("damage=1 action=minor", "none"),
    ],
)
def test_a_definition_that_cannot_work_is_refused_when_typed(lair, keys, saying):
    lair.refuses(f"ability Wyrm breath {keys}", saying)


def test_a_game_that_rolls_under_has_no_number_to_beat():
    table = Table("d100", "add Ana", "add Orc")
    table.refuses("ability Orc roar effect=shaken save=endurance:50", "no number to beat")
    table.do("ability Orc roar effect=shaken save=endurance", "use roar Ana by=Orc sv=99")
    assert table["Ana"]["effects"] == {"shaken": None}


def test_a_sheet_holds_a_hundred_abilities(lair):
    lair.do(*(f"ability Wyrm trick{n} damage=1" for n in range(100)))
    lair.refuses("ability Wyrm more damage=1", "100 abilities")
    lair.do("ability Wyrm trick7 damage=2")

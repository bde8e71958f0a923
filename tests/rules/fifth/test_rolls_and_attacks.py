"""Rules 1 to 4: d20 tests, initiative, attacks and actions."""

import pytest

from tests.support.table import Table


def duel(foe="Ogre", hero="ac=15 hp=90"):
    return Table("5e", f"add Ana side=party {hero} init=5", f"add {foe} init=10", "start")


def test_a_hero_needs_only_armour_and_hit_points():
    ana = Table("5e", "add Ana side=party ac=16 hp=30")["Ana"]
    assert (ana["ac"], ana["hp"], ana["max_hp"], ana["proficiency"], ana["dex_save"]) == (16, 30, 30, 2, 0)


@pytest.mark.parametrize(
    ("rank", "bonus"), [("level=4", 2), ("level=5", 3), ("level=17", 6), ("cr=1/2", 2), ("cr=21", 7)]
)
def test_proficiency_follows_level_or_challenge(rank, bonus):
    ana = Table("5e", f"add Ana {rank} dex=15 wis=9 proficient=dex_save,stealth")["Ana"]
    assert (ana["dex_save"], ana["stealth"], ana["acrobatics"], ana["wis_save"]) == (
        2 + bonus,
        2 + bonus,
        2,
        -1,
    )


def test_a_family_name_brings_its_usual_member_and_hit_points_can_be_rolled():
    table = Table("5e", "add goblin", "add Ogre x9 max_hp=roll")
    assert (table["goblin"]["ac"], table["goblin"]["max_hp"]) == (15, 10)
    rolled = {table[f"Ogre {n}"]["hp"] for n in range(1, 10)}
    assert len(rolled) > 1 and min(rolled) >= 8 + 24 and max(rolled) <= 80 + 24


@pytest.mark.parametrize(
    ("command", "total", "success"),
    [
        ("check Ana dex vs=12 roll=10", 12, True),
        ("check Ana dex vs=12 roll=9", 11, False),
        ("check Ana stealth dc=12 roll=8", 12, True),
        ("save Ana dex vs=12 roll=8", 12, True),
        ("save Ana dex vs=12 roll=7", 11, False),
        ("save Ana dex vs=30 roll=20", 24, False),
        ("save Ana dex vs=5 roll=1", 5, True),
        ("check Ana str roll=4,15 adv", 15, None),
        ("check Ana str roll=4,15 dis", 4, None),
        ("check Ana str roll=15 dis", 15, None),
    ],
)
def test_rule_1_a_d20_reaches_the_dc(command, total, success):
    table = Table("5e", "add Ana dex=14 proficient=dex_save,stealth", command)
    assert table.outcome.result == {"total": total, "success": success}


def test_rule_1_one_advantage_cancels_any_number_of_disadvantages():
    table = Table("5e", "add Ana", "effect Ana poisoned", "effect Ana frightened")
    table.refuses("check Ana str adv dis roll=4,15")
    assert "cancel" in table.do("check Ana str adv dis roll=4").log


@pytest.mark.parametrize(("face", "first"), [(10, "Ana"), (9, "Orc")])
def test_rule_2_a_tie_goes_to_the_party(face, first):
    table = Table(
        "5e", "add Orc", "add Imp2 dex=10", "add Ana side=party dex=14", f"start Orc=12 Imp2=12 Ana={face}"
    )
    assert table.state["turn"] == first


@pytest.mark.parametrize(
    ("setup", "kept"),
    [
        (["add Ana surprised"], 4),
        (["add Ana", "effect Ana stunned"], 4),
        (["add Ana", "effect Ana invisible"], 15),
    ],
)
def test_rule_2_surprise_and_conditions_tilt_initiative(setup, kept):
    table = Table("5e", *setup, "add Bo init=1", "start Ana=4,15")
    assert table.fight.state.combatants["a"].initiative == kept
    assert table.do("next", "next").fight.state.combatants["a"].initiative == kept


@pytest.mark.parametrize(
    ("words", "hp"),
    [
        ("hit=9 dmg=3,4", 79),
        ("hit=8", 90),
        ("hit=10 cover=half", 90),
        ("hit=11 cover=half dmg=3,4", 79),
        ("hit=13 cover=three-quarters", 90),
        ("hit=14 cover=three-quarters dmg=3,4", 79),
        ("hit=19 dmg=3,4", 79),
        ("hit=20 mod=-30 dmg=1,2,3,4", 76),
        ("hit=1 mod=30", 90),
        ("hit==26 dmg=3,4", 79),
        ("hit==26 crit dmg=1,2,3,4", 76),
        ("hit=9 with=jav dmg=1,1", 84),
    ],
)
def test_rule_3_an_attack_meets_the_armour_class(words, hp):
    assert duel().do(f"attack Ana {words}")["Ana"]["hp"] == hp


def test_rule_3_the_odds_are_exact():
    table = duel()
    assert table.do("odds attack Ana").outcome.odds["hit"] == pytest.approx(0.6)
    assert table.outcome.odds["mean_damage"] == pytest.approx(8.25)
    assert table.do("odds attack Ana adv").outcome.odds["mean_damage"] == pytest.approx(11.7975)


def test_rule_3_crit_must_agree_with_the_face():
    duel().refuses("attack Ana hit=12 crit", "crit means a 20")


def test_rule_3_multiattack_goes_one_by_one_or_all_at_once():
    table = duel("Young Red Dragon", "ac=15 hp=90 resist=fire")
    assert table.do("attack Ana hit=5 dmg=1,2,5")["Ana"]["hp"] == 79
    table.refuses("use fire-breath Ana", "middle of a Multiattack")
    assert table.do("attack Ana all hit=4 hit2=6 dmg2=1,1,1")["Ana"]["hp"] == 71
    table.refuses("attack Ana", "already used")


def test_rule_3_the_rest_of_a_multiattack_is_kept_when_the_target_falls():
    table = duel("Young Red Dragon", "hp=10").do(
        "add Bo side=party hp=50 init=1", "attack Ana all hit=10 dmg=1,2,5"
    )
    assert (table["Ana"]["status"], table["Ana"]["death_failures"]) == ("down", 0)
    table.do("attack Bo all hit=1 hit2=1").refuses("attack Bo")


def test_rule_3_dice_for_advantage_join_the_one_damage_roll():
    table = duel("goblin")
    assert table.do("attack Ana hit=11 dmg=3")["Ana"]["hp"] == 85
    assert table.do("undo", "attack Ana adv hit=11 dmg=3,4")["Ana"]["hp"] == 81


def test_rule_3_without_an_attack_the_strike_is_unarmed():
    table = Table("5e", "add Ana side=party str=16", "add Ogre", "attack Ogre by=Ana hit=6")
    assert table["Ogre"]["hp"] == 64
    assert "No attack is on the sheet" in table.log
    table.refuses("attack Ogre by=Ana hit==18 dmg=9", "type damage o")
    assert table.do("attack Ogre by=Ana hit=5")["Ogre"]["hp"] == 64


def test_rule_3_a_critical_hit_doubles_the_dice_that_follow_it():
    table = Table(
        "5e", "add Ana side=party", "add Ogre", "ability Ana rapier to_hit=5 damage=1d8+3[piercing]"
    )
    table.do("ability Ana sneak on=hit damage=1d6[piercing] recharge=1")
    assert table.do("attack Ogre by=Ana hit=20 dmg=1,1 extra=2,2")["Ogre"]["hp"] == 68 - 9
    assert table["Ana"]["abilities"][1]["damage"] == "1d6[piercing]"


@pytest.mark.parametrize(("size", "effects"), [("medium", {"prone": None}), ("large", {})])
def test_rule_3_a_rider_takes_on_those_who_are_small_enough(size, effects):
    table = duel("Wolf", f"hp=30 size={size}").do("attack Ana hit=6 dmg=1")
    assert table["Ana"]["effects"] == effects


@pytest.mark.parametrize(("face", "hp"), [(15, 63), (14, 35)])
def test_rule_3_cover_helps_a_dexterity_save(face, hp):
    table = duel("Young Red Dragon").do(f"use fire-breath Ana cover=half dmg=55 sv={face}")
    assert table["Ana"]["hp"] == hp


def test_rule_4_a_foe_has_one_action_one_bonus_action_and_one_reaction():
    table = duel("goblin").do("attack Ana hit=1", "use nimble-escape")
    table.refuses("attack Ana", "this turn's action")
    table.refuses("use nimble-escape", "bonus action")
    table.do("next").refuses("attack Ana by=goblin", "turn of Ana")
    table.do("attack Ana by=goblin reaction hit=1").refuses("attack Ana by=goblin reaction", "reaction")
    table.do("next", "attack Ana hit=1", "next", "attack Ana by=goblin reaction hit=1")


def test_rule_4_attacks_counts_the_blows_of_one_action():
    duel("Brute attacks=2").do("attack Ana hit=1", "attack Ana hit=1").refuses("attack Ana")


def test_rule_4_the_party_counts_its_own_actions():
    table = duel().do("next", *["attack Ogre hit=19"] * 3)
    assert table["Ogre"]["hp"] == 65


def test_an_ability_with_a_range_is_never_turned_on_its_user_by_mistake():
    duel("Young Red Dragon").refuses("use fire-breath", "needs a target")

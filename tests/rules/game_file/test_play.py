"""What each key of a game file does in play."""

import pytest

from tests.rules.game_file.support import playing
from tests.support.table import Table

D20 = """
[sheet]
level = 1
might = 0
max_hp = "4 * level + might"
ac = 10
[turns]
order = "side"
roll = "1d6"
each_round = true
actions = "1 + level // 5"
[check]
vs = 15
[attack]
roll = "1d20 + {level} + {might}"
vs = "{target.ac}"
critical = "natural == 20"
fumble = "natural == 1"
damage = "{weapon.damage} + {might}"
critical_damage = "{weapon.damage} + {weapon.damage} + {might}"
[health]
stages = [{ name = "battered", at = "max_hp // 2", modifier = -2 }]
[weapons.unarmed]
damage = "1d2"
[weapons.axe]
damage = "1d8"
aka = ["hatchet"]
[creatures.troll]
level = 6
might = 3
ac = 14
weapon = ["axe"]
abilities.roar = { effect = "blinded", save = "might:12", uses = 1 }
counters = { teeth = 4, rage = { value = 2, refill = "rest" } }
[conditions.blinded]
attack = -4
"""
POOL = """
modifiers = "dice"
[sheet]
reflexes = 2
guns = 0
body = 3
[check]
roll = "{stat}d10>=8"
vs = "1"
[attack]
roll = "{reflexes + guns}d10>=8"
vs = "{target.reflexes}d10>=8"
ties = "defender"
damage = "{weapon.power} + {margin}"
[health.pyramid]
names = ["grazed", "hurt", "dying"]
circles = [3, 2, 1]
thresholds = [1, "body", "2 * body"]
modifiers = [0, -1, -2]
killed_above = "3 * body"
[weapons.pistol]
power = 2
"""
UNDER = """
[sheet]
max_luck = 4
max_body = 10
armour = 0
blow = { dice = "1d6" }
[turns]
order = "chosen"
[check]
roll = "1d20"
vs = "{stat}"
under = true
[attack]
damage = "{blow}"
armour = "min(target.armour, 3)"
[health]
pools = ["luck", "body"]
dead = "body == 0"
"""


def test_the_plain_tracker_asks_for_hit_points_and_armour_class_alone():
    table = Table(
        "any", "add Ana side=party hp=30 ac=16 init_bonus=2", "add Ogre hp=59 ac=11", "start Ana=12 Ogre=13"
    )
    assert (table.state["order"], table["Ogre"]["max_hp"]) == (["Ana", "Ogre"], 59)
    assert table.do("attack Ogre hit==11 dmg==9", "attack Ogre hit==10")["Ogre"]["hp"] == 50
    assert table.do("attack Ogre adv hit=2,11 dmg=1")["Ogre"]["hp"] == 49
    assert (table.do("damage Ana 31")["Ana"]["hp"], table["Ana"]["status"]) == (0, "down")
    assert table.do("add Rat hp=2")["Rat"]["max_hp"] == 2


@pytest.fixture
def delve():
    return playing(D20, "add Ana side=party level=3 might=2 weapon=hatchet", "add troll")


def test_a_formula_holds_until_a_value_is_given(delve):
    assert (delve["Ana"]["max_hp"], delve["troll"]["hp"]) == (14, 27)
    assert delve.do("set Ana max_hp=9 level=9")["Ana"]["max_hp"] == 9
    assert delve.do("set Ana max_hp=auto")["Ana"]["max_hp"] == 38
    assert delve.do("effect Ana giant might=3")["Ana"]["max_hp"] == 41


@pytest.mark.parametrize(
    ("dice", "hp"),
    [
        ("hit=8", 27),
        ("hit=9 dmg=6", 19),
        ("hit=20 dmg=6,6", 13),
        ("hit=1 mod=20", 27),
        ("hit==25 dmg=6", 19),
        ("hit==25 crit dmg=12", 13),
        ("hit=2 vs=7 dmg=6", 19),
    ],
)
def test_an_attack_lands_on_its_number_or_a_critical(delve, dice, hp):
    assert delve.do(f"attack troll by=Ana {dice}")["troll"]["hp"] == hp


def test_the_log_names_each_part(delve):
    assert delve.do("attack troll by=Ana hit=9 dmg=6").outcome.log[:3] == (
        "Ana attacks troll · axe",
        "  hit 1d20 [typed 9] +3 level +2 might = 14 against 14 (ac) · hits",
        "  damage 1d8 [typed 6] +2 might = 8",
    )


def test_exact_odds_follow_the_file(delve):
    found = delve.do("odds attack troll by=Ana").outcome.odds
    assert (found["hit"], found["mean_damage"]) == (0.6, 4.125)


def test_a_stage_wounds_and_its_modifier_counts(delve):
    assert delve.do("damage troll 13")["troll"]["status"] == "ok"
    assert delve.do("damage troll 1")["troll"]["status"] == "wounded"
    assert delve.do("attack Ana by=troll hit=2")["Ana"]["hp"] == 14
    assert delve.do("attack Ana by=troll hit=3 dmg=1")["Ana"]["hp"] == 10


def test_the_log_names_a_stage_once_and_not_for_one_who_falls(delve):
    logs = [delve.do(f"damage troll {amount}").log for amount in (13, 1, 1, 12)]
    assert [log.splitlines()[0].rpartition(" · ")[2] for log in logs] == [
        "27 → 14 hp",
        "battered",
        "13 → 12 hp",
        "12 → 0 hp",
    ]


def test_sides_roll_each_round_and_actions_are_counted(delve):
    delve.do("start party=5 foes=2", "attack troll hit=2").refuses("attack troll", "force")
    delve.do("next", "attack Ana hit=1", "attack Ana hit=1").refuses("attack Ana", "2 actions")
    assert (delve.do("next party=1 foes=4").state["turn"], delve.state["round"]) == ("troll", 2)


def test_a_creature_brings_its_abilities_and_counters_and_a_condition_its_keys(delve):
    assert delve["troll"]["counters"] == {"teeth": 4, "rage": 2}
    assert delve.do("use roar Ana by=troll sv=9")["Ana"]["effects"] == {"blinded": None}
    assert delve.do("attack troll by=Ana hit=12")["troll"]["hp"] == 27


@pytest.mark.parametrize(
    ("check", "success"),
    [
        ("might roll=13", True),
        ("might roll=12", False),
        ("might level roll=10", True),
        ("might vs=3 roll=1", True),
    ],
)
def test_a_check_adds_its_stats(delve, check, success):
    assert delve.do(f"check Ana {check}").outcome.result["success"] is success


def test_damage_empties_the_pools_in_turn_and_healing_fills_the_first():
    table = playing(UNDER, "add Ana blow=1d8", "add Hound armour=5", "attack Hound by=Ana dmg=8")
    assert (table["Hound"]["luck"], table["Hound"]["body"]) == (0, 9)
    assert (table.do("heal Hound 9")["Hound"]["luck"], table["Hound"]["body"]) == (4, 9)
    assert table.do("damage Hound 15 armour")["Hound"]["status"] == "ok"
    assert table.do("damage Hound 1")["Hound"]["status"] == "dead"


def test_where_every_attack_lands_nothing_is_taken_for_a_roll_to_hit():
    table = playing(UNDER, "add Ana", "add Hound")
    table.refuses("attack Hound by=Ana hit=3", "Every attack lands")
    table.refuses("attack Hound by=Ana mod=3", "mod")


@pytest.mark.parametrize(
    ("words", "success"),
    [
        ("roll=10", True),
        ("roll=11", False),
        ("roll=10 mod=-1", False),
        ("roll=11 mod=1", True),
        ("adv roll=19,10", True),
        ("dis roll=19,10", False),
    ],
)
def test_modifiers_help_when_rolling_under(words, success):
    assert playing(UNDER, "add Ana", f"check Ana body {words}").outcome.result["success"] is success


def test_turns_by_choice_refuse_one_who_has_acted():
    table = playing(UNDER, "add Ana", "add Bo", "add Hound", "start", "next Hound")
    assert table.state["turn"] == "Hound"
    table.refuses("next Ana")


def test_defence_effects_lower_the_number_to_roll_under():
    body = '[sheet]\nskill = 50\n[attack]\nroll = "d100"\nvs = "{skill}"\nunder = true\ndamage = "{margin}"'
    table = playing(body, "add Ana", "add Bo hp=50", "effect Bo cover defence=20", "attack Bo by=Ana hit=31")
    assert table["Bo"]["hp"] == 50
    assert table.do("attack Bo by=Ana hit=23")["Bo"]["hp"] == 43


def test_successes_against_successes_fill_a_pyramid():
    table = playing(POOL, "add Ana guns=2 weapon=pistol", "add Thug")
    assert table.do("attack Thug by=Ana hit=8,9,1,2 def=8,10")["Thug"]["wounds"] == [0, 0, 0]
    assert table.do("attack Thug by=Ana hit=8,9,1,2 def=8,3")["Thug"]["wounds"] == [0, 1, 0]
    assert table.do("check Thug body roll=8,1").outcome.result["success"]
    assert "def=" not in table.refuses("attack Thug by=Ana def=8,3", "takes 1 face")
    assert table.do("heal Thug 1")["Thug"]["wounds"] == [1, 0, 0]
    assert table.do("damage Thug 9")["Thug"]["status"] == "down"
    assert table.do("damage Ana 10")["Ana"]["status"] == "dead"


def test_a_pool_of_no_dice_totals_0_and_a_modifier_can_fill_it():
    table = playing(POOL, "add Ana")
    assert table.do("check Ana reflexes mod=-5").outcome.result == {"total": 0, "success": False}
    assert table.do("check Ana guns mod=2 roll=8,9").outcome.result["total"] == 2


def test_a_key_may_be_any_word():
    body = '[sheet]\ndef = 2\nclass = 3\nor = 4\nself = 5\n"Daño" = 6\n'
    body += 'max = "def * class + or + self + Daño + max(or, 1)"'
    assert playing(body, "add Ana daño=1", "set Ana self=0 def=1")["Ana"]["max"] == 12


def test_a_formula_may_rest_on_a_pool_and_a_pool_may_begin_empty():
    table = playing('[sheet]\nmax_heat = 6\nheat = 0\nfury = "max_hp - hp + heat"', "add Ana", "damage Ana 3")
    assert (table["Ana"]["heat"], table["Ana"]["fury"]) == (0, 3)


def test_a_weapon_may_name_a_skill_and_the_sheet_may_read_the_weapon():
    body = """
    [sheet]
    fists = 1
    guns = 7
    aim = "weapon.skill + weapon.bonus"
    [weapons]
    unarmed = { skill = "fists", bonus = 2 }
    rifle = { skill = "guns" }
    """
    table = playing(body, "add Ana")
    assert table["Ana"]["aim"] == 3
    assert table.do("set Ana weapon=rifle")["Ana"]["aim"] == 9


def test_flags_outcomes_and_rolled_armour():
    body = """
    [attack]
    roll = "2d6 + {2 * aimed}"
    vs = 8
    flags = { aimed = "time was taken" }
    outcomes = [{ name = "grazes", when = "margin == 0" }]
    soak = "1d4"
    """
    table = playing(body, "add Ana", "add Bo")
    assert table.do("attack Bo by=Ana hit=6")["Bo"]["hp"] == 10
    assert table.do("attack Bo by=Ana aimed hit=6 dmg=5 soak=3")["Bo"]["hp"] == 8
    assert "grazes" in table.log


def test_a_blow_may_cost_less_than_its_amount_and_trigger_a_save():
    body = """
    [sheet]
    grit = 0
    [health]
    loss = "amount // 4"
    triggers = [{ when = "lost.hp > 1", save = "grit:10", effect = "stunned", rounds = 1 }]
    """
    table = playing(body, "add Ana", "damage Ana 7")
    assert (table["Ana"]["hp"], table["Ana"]["effects"]) == (9, {})
    assert table.do("damage Ana 8 sv=10")["Ana"]["effects"] == {}
    assert table.do("damage Ana 8 sv=9")["Ana"]["effects"] == {"stunned": 1}


def test_dividing_by_zero_refuses_the_command_and_names_the_formula():
    table = playing('[sheet]\nsize = 1\nspeed = "12 // size"', "add Ana")
    table.refuses("set Ana size=0", "“12 // size” divides by zero")
    table.refuses("add Bo size=0", "“12 // size” divides by zero")


def test_a_pool_of_a_creature_is_its_maximum_too_unless_that_is_given():
    body = """
    [creatures]
    boss = { hp = 30 }
    rat = { hp = 2 }
    veteran = { hp = 4, max_hp = 9 }
    """
    table = playing(body, "add boss", "add rat", "add veteran")
    health = [(table[name]["hp"], table[name]["max_hp"]) for name in ("boss", "rat", "veteran")]
    assert health == [(30, 30), (2, 2), (4, 9)]


def test_a_weapon_gives_its_type_to_damage_without_a_label_and_unarmed_does_not_lend_it():
    body = """
    [sheet]
    max_stun = 10
    [attack]
    damage = "{weapon.damage}"
    [health]
    types = { stun = "stun" }
    [weapons]
    unarmed = { damage = 3, type = "stun" }
    knife = { damage = 2, range = 1 }
    brand = { damage = "1d4[fire]", type = "stun" }
    """
    table = playing(body, "add Ana weapon=unarmed,knife,brand", "add Bo")
    for weapon, left in (("unarmed", (10, 7)), ("knife", (8, 7)), ("brand dmg=4", (4, 7))):
        bo = table.do(f"attack Bo by=Ana with={weapon}")["Bo"]
        assert (bo["hp"], bo["stun"]) == left


def test_the_log_names_a_multiple_without_two_numbers_in_a_row():
    table = playing('[sheet]\nbrawn = 2\n[attack]\ndamage = "1d6 + {2 * brawn}"', "add Ana", "add Bo")
    assert "+4 brawn×2" in table.do("attack Bo by=Ana dmg=1").log

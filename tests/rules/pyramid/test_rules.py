"""The wound pyramid, rule by rule."""

import pytest

from gmconsole import Fight
from gmconsole.display.state_display import Display
from gmconsole.storage.house_rules import tables_file
from tests.support.table import Table

ANNA = "add Anna strength=3 agility=3 sword=1 weapon=sword"
BORIS = "add Boris strength=4 agility=2 martial=1 axe=2 weapon=axe"


def fight(*commands, **more):
    return Table("pyramid", *commands, **more)


def running(*commands):
    return fight(*commands, "init Anna 30", "init Boris 1", "start")


def house(text):
    tables_file("pyramid").parent.mkdir(parents=True, exist_ok=True)
    tables_file("pyramid").write_text(text, encoding="utf-8")


@pytest.mark.parametrize(("total", "success"), [(11, False), (12, True)])
def test_a_check_sums_attribute_and_skill_dice(total, success):
    table = fight(ANNA, f"check Anna agility sword vs=12 roll={total}")
    assert table.outcome.result == {"total": total, "success": success}
    assert "4d6" in table.log


@pytest.mark.parametrize(("mod", "dice"), [(2, "5d6"), (-1, "2d6"), (-9, "1d6")])
def test_modifiers_may_be_dice_down_to_one(mod, dice):
    table = fight(ANNA, "option modifiers=dice", f"check Anna agility mod={mod} roll=5")
    assert dice in table.log
    assert f"{mod:+} to the pool (GM)" in table.log
    assert table.outcome.result["total"] == 5


def test_the_worst_wound_weighs_on_every_roll_but_damage():
    table = fight(ANNA, BORIS, "set Anna wounds=3,1,0", "set Boris wounds=1,0,0,0", "start Anna=12 Boris=2")
    assert "-2 wound = 10" in table.log
    table.do("attack Boris hit=14 def=12 dmg=10")
    assert "-2 wound = 12" in table.log
    assert "-1 wound = 11" in table.log
    assert table["Boris"]["wounds"] == [1, 1, 0, 0]


def test_an_effect_adds_to_a_modifier_of_the_same_name():
    table = fight(
        ANNA, BORIS, "damage Anna 2", "effect Anna wound attack=-3", "effect Boris prone defence=-2"
    )
    table.do("attack Boris by=Anna hit=14 def=12")
    assert "-4 wound = 10" in table.log
    assert "-2 prone = 10" in table.log


def test_initiative_is_rolled_each_round_and_ties_go_to_agility_then_joining():
    table = fight("add Boris", "add Vera", ANNA, "start Anna=7 Boris=7 Vera=7")
    assert table.state["order"] == ["Anna", "Boris", "Vera"]
    table.do("next", "next", "next Anna=3 Boris=4 Vera=5")
    assert table.state["order"] == ["Vera", "Boris", "Anna"]


@pytest.mark.parametrize(
    "action",
    ["attack Boris dmg==0", "throw Boris dmg==0", "draw unarmed", "move", "move far", "use a rope", "hold"],
)
def test_a_turn_has_one_action(action):
    table = running(ANNA, BORIS).do(action)
    table.refuses("move", "one action")
    table.do("check Anna agility", "move force")


def test_only_what_is_in_hand_attacks():
    table = running("add Anna weapon=knife,sword", BORIS)
    table.refuses("attack Boris with=sword", "draw takes the action")
    table.refuses("attack Boris with=axe", "carries no")
    table.refuses("draw knife", "in hand already")
    assert "bare hands" in table.do("attack Boris with=unarmed").log


def test_a_throw_uses_throwing_and_empties_the_hand_until_pickup():
    table = fight("add Anna throwing=3 sword=1 weapon=sword,knife", BORIS)
    table.refuses("pickup by=Anna", "thrown nothing")
    table.refuses("throw Boris by=Anna block", "cannot be blocked")
    table.refuses("throw Anna by=Anna", "another target")
    assert "hit 5d6" in table.do("throw Boris by=Anna dmg==0").log
    assert (table["Anna"]["in_hand"], table["Anna"]["weapon"]) == ("unarmed", ["knife"])
    table.refuses("throw Boris by=Anna", "nothing in hand")
    table.refuses("draw sword by=Anna", "pickup")
    table.do("draw knife by=Anna", "throw Boris by=Anna dmg==0", "pickup by=Anna")
    assert table["Anna"]["in_hand"] == "knife"


def test_a_throwing_knife_leaves_the_hand():
    table = fight("add Anna weapon=throwing-knife", BORIS, "attack Boris by=Anna")
    assert table["Anna"]["in_hand"] == "unarmed"


def test_arrows_are_counted_only_when_given():
    table = fight("add Anna weapon=bow arrows=1", "add Vera weapon=bow", BORIS, "attack Boris by=Anna dmg==0")
    assert table["Anna"]["arrows"] == 0
    table.refuses("attack Boris by=Anna", "no arrows")
    assert table.do("attack Boris by=Vera")["Vera"]["arrows"] is None


def test_holders_go_first_among_themselves_by_their_rolls_for_one_round():
    table = fight("add Anna", "add Boris", "add Vera")
    table.refuses("hold by=Anna", "No fight is running")
    table.do("start Anna=9 Boris=8 Vera=7", "hold", "next", "hold", "next", "next Anna=2 Boris=3 Vera=12")
    assert table.state["order"] == ["Boris", "Anna", "Vera"]
    table.do("next", "next", "next Anna=2 Boris=3 Vera=12")
    assert table.state["order"] == ["Vera", "Boris", "Anna"]


def test_an_ambush_helps_only_the_hits_of_round_one():
    table = running(ANNA, BORIS, "ambush by=Anna").do("attack Boris hit=10 def=12 dmg=9")
    assert table["Boris"]["wounds"] == [1, 0, 0, 0]
    table.refuses("ambush by=Boris", "before start")
    table.do("next", "next Anna=18 Boris=2", "attack Boris hit=10 def=12")
    assert "ambush" not in table.log


@pytest.mark.parametrize(
    ("sheet", "flag", "defence"),
    [
        ("martial=1 axe=2 weapon=axe", "", "block 4d6"),
        ("martial=1 axe=2 weapon=axe", "dodge", "dodge 3d6"),
        ("martial=2 axe=2 weapon=axe", "", "dodge 4d6"),
        ("martial=3 axe=2 weapon=axe", "block", "block 5d6"),
        ("bow=4 weapon=bow", "block", "block 2d6"),
        ("brawl=1", "", "block 3d6"),
    ],
)
def test_the_defence_and_its_pool(sheet, flag, defence):
    assert defence in fight(ANNA, f"add Boris {sheet}", f"attack Boris by=Anna {flag}").log


def test_a_missile_is_dodged_even_by_a_better_blocker():
    assert "dodge 3d6" in fight("add Anna weapon=bow", BORIS, "attack Boris by=Anna").log


@pytest.mark.parametrize(
    ("rest", "wounds"),
    [
        ("dodge hit=13 def=12", [0, 0, 0, 1]),
        ("dodge hit=12 def=12", [0, 0, 0, 0]),
        ("block hit=11 def=12", [0, 0, 0, 0]),
        ("block hit=12 def=12", [1, 0, 0, 0]),
        ("undefended hit=9", [0, 0, 0, 0]),
        ("undefended hit=10", [0, 0, 0, 1]),
    ],
)
def test_hits_ties_and_the_undefended(rest, wounds):
    table = fight(ANNA, BORIS + " armour=1", f"attack Boris by=Anna {rest} dmg=21")
    assert table["Boris"]["wounds"] == wounds


def test_the_dying_do_not_defend():
    table = fight(ANNA, BORIS, "damage Boris 20", "attack Boris by=Anna hit=10 def=24 dmg=5")
    assert table["Boris"]["wounds"] == [1, 0, 0, 1]


def test_a_chair_leg_breaks_on_its_second_block_and_a_tie_does_not_wear_it():
    table = fight(ANNA, "add Boris brawl=1 weapon=chair-leg", "attack Boris by=Anna hit=8 def=15")
    table.do("attack Boris by=Anna hit=8 def=8 dmg==0", "attack Boris by=Anna dodge hit=8 def=12")
    assert table["Boris"]["in_hand"] == "chair-leg"
    table.do("attack Boris by=Anna hit=8 def=15")
    assert (table["Boris"]["in_hand"], table["Boris"]["weapon"]) == ("unarmed", [])


def test_defence_as_an_action():
    table = running(ANNA, BORIS, "option defence=action").do("attack Boris hit=4 def=20", "next")
    table.refuses("move", "one action")
    table.do("attack Anna force hit=10 def=18 dmg=6")
    assert "no action left to defend with" in table.log
    assert table["Anna"]["wounds"] == [1, 0, 0]


@pytest.mark.parametrize(
    ("weapon", "skill", "dice"),
    [
        ("unarmed", "brawl", 0),
        ("chair-leg", "brawl", 1),
        ("knife", "knife", 1),
        ("sword", "sword", 2),
        ("axe", "axe", 2),
        ("spear", "spear", 2),
        ("greatsword", "sword", 3),
        ("bow", "bow", 2),
        ("throwing-knife", "throwing", 1),
    ],
)
def test_weapons(weapon, skill, dice):
    table = fight(f"add Anna {skill}=5 weapon={weapon}", BORIS, "attack Boris by=Anna undefended hit=30")
    assert "hit 7d6" in table.log
    assert f"damage {2 + dice}d6" in table.log


@pytest.mark.parametrize(
    ("strength", "thresholds", "limit"),
    [(1, [2, 10, 15], 30), (3, [2, 10, 15], 30), (4, [2, 10, 15, 20], 35), (5, [2, 10, 15, 20, 25], 40)],
)
def test_each_level_starts_at_its_threshold(strength, thresholds, limit):
    def after(damage):
        who = fight(f"add Anna strength={strength}", f"damage Anna {damage}")["Anna"]
        return who["modifier"], sum(who["wounds"]), who["status"]

    assert after(1) == (0, 0, "ok")
    for level, threshold in enumerate(thresholds, 1):
        assert after(threshold - 1)[0] == 1 - level
        assert after(threshold) == (-level, 1, "down" if level == len(thresholds) else "wounded")
    assert after(limit)[2] == "down"
    assert after(limit + 1) == (0, 0, "dead")


def test_ten_scratches_bring_strength_four_to_dying_and_the_next_kills():
    table = fight(BORIS, *["damage Boris 3"] * 9)
    assert (table["Boris"]["wounds"], table["Boris"]["status"]) == ([4, 3, 2, 0], "wounded")
    assert table.do("damage Boris 3")["Boris"]["status"] == "down"
    assert table.do("damage Boris 3")["Boris"]["status"] == "dead"


def test_the_dying_act_only_when_forced_and_at_the_top_modifier():
    table = fight(ANNA, BORIS, "damage Anna 15")
    table.refuses("attack Boris by=Anna", "is down")
    assert "-3 wound" in table.do("attack Boris by=Anna force").log


def test_rest_needs_a_doctor_for_all_but_scratches():
    table = fight(ANNA, "damage Anna 2", "rest Anna", "damage Anna 15")
    table.refuses("rest Anna", "treat")
    table.do("treat Anna", "damage Anna 2", "rest Anna")
    assert table["Anna"]["wounds"] == [0, 1, 0]
    assert table.do("rest Anna")["Anna"]["wounds"] == [1, 0, 0]
    table.do("damage Anna 10").refuses("rest Anna", "treat")
    assert table.do("treat Anna", "rest Anna weeks=9")["Anna"]["status"] == "ok"
    table.do("kill Anna").refuses("rest Anna", "dead")


def test_magic_heals_weeks_without_a_doctor():
    table = fight(BORIS + " wounds=4,3,2,1", "heal Boris 2")
    assert (table["Boris"]["wounds"], table["Boris"]["status"]) == ([2, 1, 0, 0], "wounded")


@pytest.mark.parametrize(
    ("before", "wounds", "after", "expected"),
    [(3, "2,1,1", 5, [2, 1, 0, 0, 1]), (4, "4,0,0,0", 3, [3, 1, 0]), (5, "0,0,1,1,0", 3, [0, 0, 1])],
)
def test_wounds_keep_their_names_when_strength_changes(before, wounds, after, expected):
    table = fight(f"add Anna strength={before} wounds={wounds}", f"set Anna strength={after}")
    assert table["Anna"]["wounds"] == expected


@pytest.mark.parametrize(
    "command", ["set Anna wounds=4,0,0", "set Anna wounds=1,0", "add Vera wounds=0,0,0,1"]
)
def test_wounds_that_do_not_fit_are_refused(command):
    fight(ANNA).refuses(command, "up to 3,2,1")


def test_setting_wounds_brings_back_the_dead():
    assert fight(ANNA, "damage Anna 31", "set Anna wounds=1,0,0")["Anna"]["status"] == "wounded"


def test_the_rule_books_words_answer():
    table = fight("add Анна сила=3 ловкость=4 меч=2 оружие=лук,меч стрелы=3", BORIS, "достать меч by=Анна")
    table.do("ударить Boris by=Анна увернуться")
    assert "hit 6d6" in table.log
    assert "dodge 3d6" in table.log


def test_the_sheet_explains_each_pool():
    table = fight(BORIS)
    lines = {
        line.label: (line.value, line.why) for line in Display(table.fight.game, table.fight.state).sheet("b")
    }
    assert lines["block"] == ("4d6", "2 agility + 2 axe")
    assert lines["damage"] == ("6d6", "4 strength + 2 weapon")


@pytest.mark.parametrize(
    ("columns", "problem"),
    [
        ("circles = [4, 3, 2, 1]", "disagree"),
        ("modifiers = [-1]", "disagree"),
        ("circles = []\nthresholds = []\nmodifiers = []", "circles"),
        ("thresholds = [2, 2, 15]", "out of order"),
        ("killed_above = 14", "out of order"),
    ],
)
def test_a_house_pyramid_that_makes_no_sense_is_named_and_left_out(columns, problem):
    house(f"[pyramids.three-levels]\n{columns}\n")
    table = fight(ANNA, "damage Anna 15")
    assert problem in " ".join(table.fight.notices)
    assert table["Anna"]["wounds"] == [0, 0, 1]


@pytest.mark.parametrize(
    ("columns", "wounds"),
    [
        ("circles = [1]\nthresholds = [2]\nmodifiers = [-5]", [1]),
        ("circles = [1, 3, 1]", [1, 3, 0]),
        ("circles = [4, 3, 2, 1]\nthresholds = [2, 8, 12, 16]\nmodifiers = [0, -1, -2, -3]", [3, 1, 0, 0]),
    ],
)
def test_a_pyramid_may_change_between_two_sittings(tmp_path, columns, wounds):
    path = tmp_path / "fight.toml"
    fight(ANNA + " side=party wounds=3,1,0", BORIS, "start", path=path).fight.close()
    house(f"[pyramids.three-levels]\n{columns}\n")
    assert fight(f"party {path}")["Anna"]["wounds"] == wounds
    resumed = Fight.open(path)
    assert Display(resumed.game, resumed.state).sheet("a")
    for command in ("check Anna agility force", "next", "next", "heal Anna 1", "damage Anna 2", "undo"):
        assert resumed.execute(command).ok, command
    assert len(resumed.state.combatants["a"].filled) == len(wounds)
    resumed.close()

"""Exact odds: known values, what they take in, and what they refuse."""

from itertools import product

import pytest

from gmconsole.analysis.odds.choices import choices
from tests.support.table import Table

ANNA = "add Anna strength=3 agility=3 sword=1 weapon=sword"
BORIS = "add Boris strength=3 agility=3 armour=1"


def odds(table, line):
    return table.do(f"odds {line}").outcome.odds


@pytest.mark.parametrize(
    ("rules", "setup", "line", "expected"),
    [
        ("pyramid", [ANNA, BORIS], "attack Boris by=Anna dodge", (0.742831, 12.256703, 0.516141)),
        (
            "ryf",
            ["add Ana physique=7 melee=4 weapon=long-sword", "add Orc"],
            "attack Orc by=Ana",
            (0.5, 4.2588, 0.016224),
        ),
        (
            "wrm",
            ["add Thief rogue=5 skills=daggers weapon=dagger", "add Guard"],
            "attack Guard by=Thief",
            (0.166667, 0.45, 0.00463),
        ),
        (
            "olympia",
            ["add Brok from=dwarf at=0,0 weapon=gladius", "add Lia from=elf at=1,0"],
            "attack Lia by=Brok",
            (0.959292, 6.715042, 0),
        ),
    ],
)
def test_known_values(rules, setup, line, expected):
    table = Table(rules, *setup)
    before = table.fight.state
    found = odds(table, line)
    assert (found["hit"], found["mean_damage"], found["drop"]) == pytest.approx(expected, abs=1e-5)
    assert table.fight.state is before


def test_critical_chains_add_to_the_chance_to_drop():
    found = odds(Table("d100", "add Luc melee=60 weapon=club", "add Noé hp=5"), "attack Noé by=Luc")
    assert (found["hit"], found["drop"]) == pytest.approx((0.6, 0.215224), abs=1e-5)


def test_a_chain_that_hardly_ever_ends_is_followed_to_its_sum():
    table = Table("d100", "option chain=hit", "add Luc melee=90 weapon=club", "add Noé armour=5 max_hp=3")
    # A critical opens it. Each free blow hurts by 1 with the chance 0.9 / 6, and ends it with 0.1.
    hurts_again = 0.15 / 0.25
    after_a_critical = hurts_again**2 / 6 + hurts_again**3 * 5 / 6
    assert odds(table, "attack Noé by=Luc")["drop"] == pytest.approx(0.05 * after_a_critical, abs=1e-5)
    assert odds(table, "attack Noé by=Luc hit=3")["drop"] == pytest.approx(after_a_critical, abs=1e-5)
    assert odds(table, "attack Noé by=Luc hit=3 hit2=93")["drop"] == 0


def test_bystanders_do_not_make_an_attack_too_large():
    table = Table("d100", "add Luc melee=60 weapon=axe", "add Noé max_hp=14")
    alone = odds(table, "attack Noé by=Luc")
    assert odds(table.do("add Badaud x150"), "attack Noé by=Luc") == pytest.approx(alone, abs=1e-5)


def test_they_equal_the_count_over_every_throw_of_the_real_command():
    table = Table(
        "pyramid",
        "add A strength=1 agility=1 knife=1 weapon=knife",
        "add B strength=1 agility=1 wounds=3,2,0",
    )
    hurt, drops = [], []
    for hit, block, damage in product(range(2, 13), range(1, 7), range(2, 13)):
        preview = table.fight.preview(f"attack B by=A block hit={hit} def={block} dmg={damage}")
        chance = (6 - abs(hit - 7)) * (6 - abs(damage - 7)) / 6**5
        hurt += [chance * event.amount for event in preview.step.events if type(event).__name__ == "Hurt"]
        drops.append(chance * (not preview.state.combatants["b"].up))
    found = odds(table, "attack B by=A block")
    assert (found["mean_damage"], found["drop"]) == pytest.approx((sum(hurt), sum(drops)), abs=1e-6)


def test_typed_rolls_stand():
    table = Table("pyramid", ANNA, BORIS)
    assert odds(table, "attack Boris by=Anna dodge hit=18")["hit"] == pytest.approx(215 / 216, abs=1e-6)
    assert odds(table, "attack Boris by=Anna dodge def=3")["hit"] == 1
    assert odds(table, "attack Boris by=Anna hit==30 dmg==16") == {"hit": 1, "mean_damage": 15, "drop": 1}


@pytest.mark.parametrize(
    ("dice", "mean"),
    [
        ("2d6+3", 10),
        ("5", 5),
        ("d%", 50.5),
        ("4d6kh3", 15869 / 1296),
        ("2d20kl1", 7.175),
        ("3d6!", 12.6),
        ("d8-d6!", 0.3),
        ("1o3d10", 5.5 / 0.972),
        ("1o3d10h", 7.975 / 0.729),
        ("1o3d10l", 3.025 / 0.999),
        ("100d6", 350),
        ("2d6! roll=6,2", 8 + 4.2),
        ("1o3d10 roll=10", 10 + 5.5 / 0.972),
    ],
)
def test_a_roll_gives_its_distribution(dice, mean):
    found = odds(Table("pyramid"), f"roll {dice}")
    assert found["mean"] == pytest.approx(mean, abs=1e-4)
    assert sum(found["totals"].values()) == pytest.approx(1)
    assert found["success"] is None


def test_a_check_gives_success():
    table = Table("pyramid", ANNA)
    assert odds(table, "check Anna agility vs=10")["success"] == 0.625
    assert odds(table, "check Anna agility vs=19")["success"] == 0
    assert odds(table, "check Anna agility")["success"] is None


def test_the_text_marks_the_thresholds_and_gives_each_wound_its_chance():
    lines = Table("pyramid", ANNA, BORIS, "odds attack Boris by=Anna dodge").outcome.log
    assert lines[0] == "Anna → Boris · hits 74% · mean damage 12.3 · drops 52%"
    axis = next(place for place, line in enumerate(lines) if "┴" in line)
    ticks = [place for place, sign in enumerate(lines[axis]) if sign == "┴"]
    assert [lines[axis + 1][tick + 1 : tick + 3] for tick in ticks] == ["10", "15", "31"]
    assert [line.split()[:3] for line in lines[-2:]] == [["15-30", "dying", "52%"], ["31+", "dead", "0%"]]


@pytest.mark.parametrize(
    "line",
    [
        "attack Boris",
        "attack Nobody by=Anna",
        "attack Anna by=Anna",
        "attack Boris by=Anna with=axe",
        "attack Boris by=Anna dodge block",
        "attack Boris by=Anna hit=99",
        "attack Ghost by=Anna",
        "roll 2d6+x",
        "atack Boris",
    ],
)
def test_a_refusal_is_that_of_the_real_command(line):
    table = Table("pyramid", ANNA, BORIS, "add Ghost", "kill Ghost")
    assert table.refuses(f"odds {line}") == table.refuses(line)


def test_blows_that_go_round_several_targets_point_to_the_simulator():
    table = Table("any", "add Ana side=party", "add Bo side=party", "add thug x2")
    table.refuses("odds attack party by=thug*", "simulator")


def test_a_mob_on_one_target_adds_up():
    table = Table("any", "add Ana ac=11 hp=3", "add rat x4 mob damage=1")
    found = odds(table, "attack Ana by=rat*")
    # Each bite lands on 11 or more, and the mob stops at the third.
    assert found == pytest.approx({"hit": 15 / 16, "mean_damage": (4 + 12 + 15) / 16, "drop": 5 / 16})
    assert table.log.startswith("4 attackers → Ana")


def test_a_mob_too_large_to_count_is_refused_and_not_passed_over():
    table = Table("any", "add Ana hp=9999", "add rat x60 mob damage=9d20")
    table.refuses("odds attack Ana by=rat*", "too large to count")


@pytest.fixture
def wyrm():
    return Table(
        "any",
        "add Wyrm attack=0 damage=2",
        "add Bo side=party hp=20",
        "add Cy side=party hp=4 init_bonus=5",
        "ability Wyrm spit damage=4 save=init_bonus:11 half",
    )


def test_a_save_halves_the_damage(wyrm):
    assert odds(wyrm, "use spit Bo by=Wyrm") == {"hit": 0.5, "mean_damage": 3, "drop": 0}
    assert "fails the save 50%" in wyrm.log
    assert odds(wyrm, "damage Cy 4 save=init_bonus:11") == {"hit": 0.25, "mean_damage": 1, "drop": 0.25}


def test_each_of_several_targets_has_its_own_odds(wyrm):
    found = odds(wyrm, "use spit party by=Wyrm")
    assert found["each"] == [
        {"name": "Bo", "hit": 0.5, "mean_damage": 3, "drop": 0},
        {"name": "Cy", "hit": 0.25, "mean_damage": 2.5, "drop": 0.25},
    ]
    assert found["mean_damage"] == 5.5
    assert odds(wyrm, "use spit party by=Wyrm sv2=1")["each"][1]["drop"] == 1


def test_each_who_makes_a_check_has_its_own_odds(wyrm):
    found = odds(wyrm, "check party init_bonus vs=11")
    assert [(it["name"], it["success"]) for it in found["each"]] == [("Bo", 0.5), ("Cy", 0.75)]


def test_an_ability_that_follows_a_hit_counts(wyrm):
    wyrm.do("ability Wyrm venom on=hit damage=1d6 save=init_bonus:11")
    assert odds(wyrm, "attack Bo by=Wyrm")["mean_damage"] == pytest.approx(0.55 * (2 + 0.5 * 3.5))


def test_repeats_have_the_odds_of_one_roll():
    assert odds(Table("any"), "roll 100x1d6 vs=5")["success"] == pytest.approx(1 / 3, abs=1e-6)


def test_the_choices_include_the_abilities_and_can_be_typed(wyrm):
    found = {it.label: it.line for it in choices(wyrm.fight.game, wyrm.fight.state, "attack Bo by=Wyrm")}
    assert found["spit"] == "invoke spit Bo by=Wyrm"
    assert found["→ Cy"] == "attack Cy by=Wyrm"
    assert all(wyrm.fight.preview(line).ok for line in found.values())


@pytest.mark.parametrize(
    "dice", ["1000d6", "1000d10000", "500d20kh250", "300d6!", "1o3d10000", "9d999+9d998"]
)
def test_too_large_a_pool_says_so(dice):
    Table("pyramid").refuses(f"odds roll {dice}", "too large to count")


def test_too_large_a_tree_says_so():
    table = Table(
        "ryf", "weapon big from=dagger damage=3d40", "add A melee=9 weapon=big,big", "add B max_hp=999"
    )
    table.refuses("odds attack B by=A dual", "too large to count")


@pytest.mark.parametrize("line", ["next", "start", "undo", "add Orc", "damage Anna 2d6", "odds note hello"])
def test_other_commands_have_no_odds(line):
    Table("pyramid", ANNA).refuses(f"odds {line}", "no odds")


def test_kept_dice_that_exploded_need_their_follow_ups():
    Table("pyramid").refuses("odds roll 3d6!kh2 roll=6,6,6", "follow-up")

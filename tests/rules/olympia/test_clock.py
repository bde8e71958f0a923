"""Turns by the clock."""

import pytest

from tests.support.table import Table

PAIR = ("add Brok from=dwarf at=0,0", "add Lia from=elf spd=14 at=1,0")


def olympia(*commands):
    return Table("olympia", *commands)


def moment(table):
    return table.state["turn"], table.state["clock"] / 60, table.state["round"]


def test_rule_2_turns_go_by_time_then_speed_then_joining():
    table = olympia("add Ana", "add Bo spd=20", "add Cy", "add Di", "init Di 11h30")
    assert (table.state["clock"], table.state["order"]) == (0, ["Ana", "Bo", "Cy", "Di"])
    assert moment(table.do("start")) == ("Bo", 0, 1)
    assert (table["Bo"]["actions"], table["Ana"]["actions"], table["Ana"]["steps"]) == (2, 0, 0)
    turns = [moment(table.do("next")) for _turn in range(7)]
    assert turns == [
        ("Ana", 0, 1),
        ("Cy", 0, 1),
        ("Di", 11.5, 1),
        ("Bo", 14, 1),
        ("Ana", 18, 1),
        ("Cy", 18, 1),
        ("Bo", 28, 2),
    ]
    assert table.state["order"] == ["Bo", "Di", "Ana", "Cy"]


def test_rule_3_wait_begins_every_turn_that_falls_due():
    table = olympia(*PAIR, "start", "wait 19h59")
    assert table.state["turn"] == "Brok"
    assert table.log.count("acts") == 2
    assert moment(table.do("wait 0h01")) == ("Lia", 20, 1)
    table.refuses("turn Brok", "by=")
    table.refuses("delay", "clock")
    table.refuses("wait soon", "4h45")
    table.refuses("wait 8761h", "too long")
    table.do("end").refuses("wait 1h", "No fight is running")


def test_rule_3_an_effect_counts_turns_that_end_as_the_next_begins():
    table = olympia(*PAIR, "start", "effect Brok prone 1", "effect Lia prone 1", "wait 19h59")
    assert table["Brok"]["effects"] == table["Lia"]["effects"] == {"prone": 1}
    table.do("wait 1m")
    assert (table["Brok"]["effects"], table["Lia"]["effects"]) == ({"prone": 1}, {})
    assert table.do("wait 16h")["Brok"]["effects"] == {}


@pytest.mark.parametrize(("malus", "left"), [(8, 0), (11, 2)])
def test_rule_4_a_turn_refills_and_restores(malus, left):
    table = olympia(PAIR[0], "start", "move 2,0", "cast swiftness", f"set Brok hp=47 malus={malus}", "next")
    assert [table["Brok"][key] for key in ("actions", "steps", "hp", "mana", "malus")] == [2, 4, 50, 13, left]
    assert f"life +3 · mana +4 · malus -{malus - left}" in table.log


def after_a_late_attack(attack="attack Eunirox by=RK"):
    """The rule book's example: an attack at 10:00, and a new turn at 11:00."""
    table = olympia("add RK spd=15 at=0,0", "add Eunirox at=1,0", "add Other at=0,1", "init RK 16h", "start")
    return table.do("wait 34h", attack, "wait 1h")


@pytest.mark.parametrize("attack", ["attack Eunirox by=RK", "cast stone-spike Eunirox by=RK"])
def test_rule_5_a_quarter_of_a_turn_between_attacks(attack):
    table = after_a_late_attack(attack)
    assert table.fight.display().queue_note("r").details[0] == "e from 14:45"
    table.refuses(attack, "from 14:45, so wait 3h45")
    table.do("wait 3h44").refuses(attack, "14:45")
    assert table.do("wait 0h01", attack, "attack Eunirox by=RK")["RK"]["actions"] == 0


def test_rule_5_shields_others_only_by_option():
    table = after_a_late_attack().do("option cooldown=any-target")
    table.refuses("attack Other", "Too soon")
    table.do("option cooldown=same-target", "attack Other", "attack Eunirox force")
    assert "Forced: Too soon" in table.log


def test_a_newcomer_is_due_at_once_and_init_moves_a_turn():
    table = olympia(*PAIR, "start", "wait 5h", "add Cy")
    assert (table.state["turn"], table["Cy"]["actions"]) == ("Lia", 0)
    assert moment(table.do("next")) == ("Cy", 5, 1)
    table.refuses("init Lia 4h", "already stands at 5h00")
    assert moment(table.do("init Lia 6h", "next")) == ("Lia", 6, 1)


@pytest.mark.parametrize("command", ["kill Lia", "out Lia", "effect Lia stunned 1 skip"])
def test_next_passes_over_whoever_cannot_act(command):
    table = olympia(*PAIR, "start", command, "next")
    assert (moment(table), table["Lia"]["actions"]) == (("Brok", 18, 1), 0)


def test_a_lost_turn_counts_and_bleeds():
    table = olympia(*PAIR, "start", "effect Lia stunned 1 skip bleed=10", "next", "next")
    assert (moment(table), table["Lia"]["effects"], table["Lia"]["hp"]) == (("Lia", 20, 1), {}, 53)


def test_when_everyone_loses_every_turn_next_is_refused():
    olympia(*PAIR, "start", "effect foes asleep skip").refuses("next", "losing every turn")


def test_removing_the_one_who_acts_passes_the_turn_and_days_count_for_its_effects():
    table = olympia(*PAIR, "start", "effect Lia cursed 2 of=Brok", "remove Brok")
    assert moment(table) == ("Lia", 0, 1)
    assert table.do("wait 47h59")["Lia"]["effects"] == {"cursed": 1}
    assert table.do("wait 1m")["Lia"]["effects"] == {}


def test_a_second_fight_starts_the_clock_again():
    table = after_a_late_attack().do("end", "start", "next", "next", "attack Eunirox by=RK")
    assert moment(table) == ("RK", 0, 1)


def test_one_long_wait_comes_to_the_same_as_many_short_ones():
    setup = (*PAIR, "add Cy spd=29 hp=1 malus=200", "start", "cast swiftness Lia by=Cy", "kill Brok")
    effects = ("effect Lia hexed 40 of=Cy", "effect Cy cut 9 bleed=2", "effect Lia asleep 30 skip")
    long = olympia(*setup, *effects, "wait 500h").state
    short = olympia(*setup, *effects, *["wait 10h"] * 50).state
    assert {**long, "step": 0} == {**short, "step": 0}


def test_a_year_with_a_crowd_leaves_a_short_log():
    table = olympia("add imp x100 hp=20", "start", "wait 8760h")
    assert (table.state["round"], table["imp 100"]["hp"]) == (366, 45)
    assert len(table.outcome.log) <= 202


def test_a_wait_that_would_flood_the_log_is_refused():
    table = olympia(*PAIR, "start", "effect Brok cut bleed=1")
    table.refuses("wait 8760h", "wait for a shorter time")

"""`at`, `remind`, `cancel` and `enter`, in rounds and on a clock."""

import pytest

from tests.support.every_game import BUNDLED, PLUG_IN, installed  # noqa: F401
from tests.support.table import Table


def duel(*commands):
    return Table("ryf", "add Ana side=party init=15", "add Orc init=10", *commands)


def waiting(table):
    return [(it.get("round") or it.get("clock"), it["command"]) for it in table.state["scheduled"]]


def test_reinforcements_and_a_reminder_arrive_in_their_round():
    table = duel("add Guard x2 hidden out init=12", "at 2 enter Guard*", "at 2 remind the bridge falls")
    assert table.do("start", "next")["Guard 1"]["out"]
    assert table.do("next").outcome.reminders == ("the bridge falls",)
    assert (table.state["round"], table.state["scheduled"]) == (2, [])
    assert (table["Guard 1"]["out"], table["Guard 2"]["hidden"]) == (False, False)
    assert table.do("next").state["turn"] == "Guard 1"


def test_a_command_runs_before_the_first_turn_and_is_undone_with_its_step():
    table = duel("at 2 add wolf init=30", "start", "next", "next")
    assert table.state["turn"] == "wolf"
    assert waiting(table.do("undo")) == [(2, "add wolf init=30")]
    assert table.state["order"] == ["Ana", "Orc"]


def test_a_newcomer_rolls_once_where_initiative_is_rolled_each_round():
    table = Table("pyramid", "add Ana", "at 2 add Orc", "start", "next")
    rolls = [it.name for it in table.fight.history.to_undo.events if hasattr(it, "faces")]
    assert rolls == ["init:a", "init:o"]


def test_commands_wait_in_the_order_in_which_they_will_run():
    table = duel("start", "at 4 remind c", "at +1 remind a", "at 2 remind b")
    assert waiting(table) == [(2, "remind a"), (2, "remind b"), (4, "remind c")]
    assert waiting(table.do("cancel 2")) == [(2, "remind a"), (4, "remind c")]
    table.refuses("cancel 3", "Only 2 commands")
    assert waiting(table.do("end")) == []
    table.refuses("cancel 1", "Nothing is scheduled")


@pytest.mark.parametrize(
    ("command", "reason"),
    [
        ("at 1 remind late", "too late for round 1"),
        ("at +0 remind late", "too late"),
        ("at soon remind it", "no round"),
        ("at 2 damgae Ana 3", "did you mean “damage”"),
        ("at 2 damage Zed 3", "Unknown combatant"),
        ("at 2 damage Ana", "is missing"),
        ("at 2 add Chief from=orcc", "did you mean “orc”"),
        ("at 2 at 2 remind again", "too late for round 2"),
        ("at 2 at +1 explode", "Unknown command"),
        *((f"at 2 {it}", "cannot be scheduled") for it in ("next", "undo", "odds attack Orc", "turn Orc")),
    ],
)
def test_what_could_never_run_is_refused_when_it_is_typed(command, reason):
    duel("start").refuses(command, reason)


def test_a_command_that_is_refused_in_its_round_becomes_a_reminder():
    table = duel(
        "add Rat init=1", "at 2 damage Rat 3", "at 2 damage Ana 2", "start", "kill Rat", "next", "next"
    )
    (reminder,) = table.outcome.reminders
    assert "damage Rat 3" in reminder
    assert "Rat is dead" in reminder
    assert (table["Ana"]["hp"], table.state["turn"]) == (22, "Ana")


def test_a_name_keeps_its_meaning_and_a_group_is_counted_anew():
    table = duel("at 2 damage Or 3", "at 2 damage party 1", "rename Orc Chief", "add Oriel side=party init=1")
    table.do("start", "next", "next", "next")
    assert [table[name]["max_hp"] - table[name]["hp"] for name in ("Chief", "Ana", "Oriel")] == [3, 1, 1]


def test_a_scheduled_command_takes_real_dice_and_can_schedule_another():
    table = duel("at 2 damage Ana 2d6", "at 2 at +1 remind later", "start", "next", "next dmg=3,4")
    assert (table["Ana"]["hp"], waiting(table)) == (17, [(3, "remind later")])
    table.do("at 3 damage Ana 1d6", "next").refuses("next dmg=9", "1 to 6")


def test_a_scheduled_end_ends_the_fight():
    assert duel("at 2 end", "start", "next", "next").state["phase"] == "over"


def test_the_schedule_has_a_limit():
    table = duel(*["at 2 remind again"] * 200)
    table.refuses("at 3 remind more", "200")
    assert len(table.do("start", "next", "next").outcome.reminders) == 200
    duel("at 2 add rat x500").refuses("at 2 add rat x501", "500")


def test_amending_an_earlier_step_runs_the_schedule_again():
    table = duel("at 2 add wolf x2 init=1", "start", "next", "next", "damage w2 4")
    table.do("amend 3 at 2 add wolf x3 init=1")
    assert (table["wolf 2"]["hp"], table["wolf 3"]["hp"]) == (16, 20)


def test_enter_needs_someone_who_is_out_or_hidden():
    duel().refuses("enter Orc", "already")


def test_on_a_clock_a_command_runs_at_its_minute():
    table = Table("olympia", "add Lia", "at 2h damage Lia 5", "start", "wait 1h", "at +3h add imp")
    assert waiting(table) == [(120, "damage Lia 5"), (240, "add imp")]
    table.refuses("at 1h remind now", "1h00")
    assert table.do("wait 59m")["Lia"]["hp"] == 45
    assert table.do("wait 1m")["Lia"]["hp"] == 40
    assert (table.do("next").state["turn"], table.state["clock"]) == ("imp", 240)


def test_a_long_wait_does_not_skip_the_turns_after_a_scheduled_command():
    table = Table("olympia", "add Lia", "at 900h30 damage Lia 20", "start", "wait 940h")
    assert table["Lia"]["hp"] == 45 - 20 + 2 * 3


@pytest.mark.parametrize("rules", [*BUNDLED, PLUG_IN])
def test_every_game_has_a_schedule(rules, installed):  # noqa: F811
    when = "30h" if rules == "olympia" else "2"
    table = Table(rules, "add Ana side=party", "add Zed", f"at {when} add Newcomer", "start")
    while table.state["scheduled"]:
        assert "Newcomer" not in table.state["order"]
        table.do("next")
    assert (table.state["round"], "Newcomer" in table.state["order"]) == (2, True)


@pytest.mark.parametrize("rules", [*BUNDLED, PLUG_IN])
def test_a_hazard_can_act_on_schedule_and_anyone_else_is_told_to_add_force(rules, installed):  # noqa: F811
    table = Table(rules, "add Ana side=party", "add Orc")
    has_clock = table.fight.game.turns.has_clock
    table.do(f"hazard Roof {'every=9h' if has_clock else 'init=last'}", "ability Roof,Orc rocks effect=dusty")
    when = "0h" if has_clock else "1"
    assert ("force" in table.do(f"at {when} use rocks Orc by=Orc").log) != has_clock
    assert "force" not in table.do("cancel 1", f"at {when} use rocks Ana by=Roof").log
    assert (table.do("start").outcome.reminders, list(table["Ana"]["effects"])) == ((), ["dusty"])


def test_a_command_cannot_schedule_itself_without_end():
    table = Table("ryf", "add Ana", "start")
    table.refuses("at +1 at +0 remind again", "too late")
    table.refuses("at 3 at 2 remind again", "too late")
    table.refuses("at dawn remind again", "type at 3 COMMAND")
    table.do("at +1 " * 20 + "remind at last")
    reminders = [table.do("next").outcome.reminders for _round in range(21)]
    assert (reminders, table.state["scheduled"]) == ([*[()] * 19, ("at last",), ()], [])

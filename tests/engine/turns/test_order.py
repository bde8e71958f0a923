"""Hazards, summons, `order`, and initiative each round."""

import pytest

from tests.support.every_game import BUNDLED, PLUG_IN, installed  # noqa: F401
from tests.support.table import Table


def order(table):
    return " ".join(table.state["order"])


def test_a_hazard_keeps_its_count_and_loses_ties():
    table = Table(
        "pyramid", "add Ana side=party", "add Orc", "hazard Rockfall init=10", "start Ana==11 Orc==8"
    )
    assert (order(table), table["Rockfall"]["hazard"]) == ("Ana Rockfall Orc", True)
    assert order(table.do("next", "next", "next Ana==9 Orc==10")) == "Orc Rockfall Ana"


def test_a_hazard_is_no_target_and_on_no_side():
    table = Table("ryf", "add Ana side=party init=9", "add Orc init=5", "hazard Fire init=first", "start")
    for command in ("attack Fire by=Ana force", "damage Fire 3", "heal Fire 3", "attack Ana"):
        table.refuses(command, "hazard")
    assert "Fire" not in table.do("damage foes 1", "damage * 1").log
    table.do("kill *").refuses("next", "Nobody is up")


def test_a_hazard_uses_its_abilities_and_recharges_them():
    table = Table(
        "wrm", "add Ana side=party", "hazard Fire init=last", "ability Fire flare damage=2 recharge=5"
    )
    table.do("start first=party", "next", "use flare party", "next", "next recharge=4")
    table.refuses("use flare party", "recharged")
    assert table.do("next", "next recharge=5", "use flare party")["Ana"]["hp"] == table["Ana"]["max_hp"] - 4


def test_where_sides_take_turns_a_hazard_is_first_or_last():
    table = Table("wrm", "hazard Tide init=last", "add Ana side=party", "add Orc", "hazard Wind init=first")
    assert order(table.do("start first=foes", "add Elf side=elves")) == "Wind Orc Ana Elf Tide"
    table.refuses("hazard Fire init=3", "first")
    table.refuses("hazard Fire", "Say when")


def test_on_a_clock_a_hazard_has_its_own_pace_and_no_cell():
    table = Table("olympia", "hazard Tide every=7h", "add Lia", "start")
    turns = [(table.do("next").state["turn"], table.state["clock"] // 60) for _turn in range(4)]
    assert turns == [("Tide", 0), ("Tide", 7), ("Tide", 14), ("Lia", 18)]
    assert list(table.fight.display().map(None).places) == ["l"]
    table.refuses("hazard Fire", "every=")


@pytest.mark.parametrize("rules", [*BUNDLED, PLUG_IN])
def test_in_every_game_a_hazard_has_a_turn(rules, installed):  # noqa: F811
    when = "every=18h" if rules == "olympia" else "init=last"
    table, turns = Table(rules, f"hazard Rockfall {when}", "add Ana side=party", "start"), []
    while len(turns) < 4:
        turns += filter(None, [table.state["turn"]])
        table.do("next")
    assert turns == ["Ana", "Rockfall"] * 2


def test_a_summons_leaves_when_its_effect_would_end():
    table = Table(
        "ryf", "add Ana side=party init=15", "add Orc init=10", "start", "add wolf for=1 of=Ana init=5"
    )
    assert (table.do("next", "next").state["turn"], table["wolf"]["side"]) == ("wolf", "party")
    assert order(table.do("next")) == "Ana Orc wolf"
    assert (order(table.do("next")), table.state["turn"]) == ("Ana Orc", "Orc")


@pytest.mark.parametrize("copies", ["", "x3 mob"])
def test_a_summons_that_counts_its_own_turns_passes_the_last_one_on(copies):
    table = Table(
        "ryf", "add Ana init=15", "add Orc init=1", "start", f"add wolf {copies} for=1 init=5", "next"
    )
    assert (order(table.do("next")), table.state["turn"]) == ("Ana Orc", "Orc")
    table.refuses("add bat of=Ana", "for=")


def test_on_a_clock_a_summons_stays_for_a_span():
    table = Table("olympia", "add Lia", "start", "add imp for=2h", "next", "wait 1h59")
    assert order(table) == "imp Lia"
    assert (order(table.do("wait 1m")), table.state["clock"]) == ("Lia", 120)


def test_order_settles_a_tie_and_leaves_the_totals():
    table = Table(
        "ryf", "add Ana init=15", "add Bo init=15", "add Cy init=18", "start", "order Bo before Ana"
    )
    assert order(table.do("add Dov init=1", "add Eve init=16")) == "Cy Eve Bo Ana Dov"
    table.do("order Cy after Dov", "remove Ana")
    assert (order(table), table.fight.state.combatants["c"].initiative, table.state["turn"]) == (
        "Eve Bo Dov Cy",
        18,
        "Cy",
    )
    assert order(table.do("init Dov 17")) == "Dov Eve Bo Cy"


def test_order_holds_until_initiative_is_rolled_again():
    table = Table(
        "pyramid", "add Ana", "add Bo", "hazard Fire init=5", "start Ana==9 Bo==8", "order Fire before Bo"
    )
    assert table.do("next").state["turn"] == "Fire"
    assert order(table.do("next", "next Ana==9 Bo==8")) == "Ana Bo Fire"


def test_order_moves_a_mob_as_one():
    table = Table("ryf", "add Ana init=15", "add rat x2 mob init=9", "add Bo init=5", "start")
    assert order(table.do("order Bo before r2")) == "Ana Bo rat 1 rat 2"
    table.refuses("order r1 after r2", "same turn")


def test_order_works_within_a_side_and_not_on_a_clock():
    table = Table("wrm", "add Ana side=party", "add Bo side=party", "add Orc", "start first=foes")
    assert order(table.do("order Bo before Ana", "add Cy side=party", "add Rat")) == "Orc Rat Bo Ana Cy"
    table.refuses("order Ana before Orc", "same side")
    Table("olympia", "add Lia", "add Imp", "start").refuses("order Imp before Lia", "init")


def test_initiative_can_be_rolled_each_round():
    table = Table("ryf", "add Ana", "add Orc", "start Ana==12 Orc==9", "next", "next Ana==1 Orc==25")
    assert order(table) == "Ana Orc"
    table.do("option initiative=each-round", "next", "next Ana==1 Orc==25")
    assert (order(table), table["Orc"]["major"]) == ("Orc Ana", 2)
    Table("pyramid").refuses("option initiative=once", "Unknown")


def test_sides_can_roll_each_round_after_a_named_first():
    table = Table("wrm", "option initiative=each-round", "add Ana side=party", "add Orc", "start first=party")
    assert order(table.do("next", "next party=2 foes=5")) == "Orc Ana"
    assert order(table.do("next", "next party=3,6 foes=3,1")) == "Ana Orc"


def test_the_dying_do_not_roll_initiative_each_round():
    table = Table("pyramid", "add Ana", "add Orc", "start Ana==9 Orc==12", "damage Orc 20", "next", "next")
    assert (table.fight.state.combatants["o"].initiative, "Orc" in table.log) == (None, False)


def test_one_who_comes_back_can_still_take_that_rounds_turn_once():
    table = Table("ryf", "add Ana out init=20", "add Orc init=10", "effect Ana hasted 3", "start", "back Ana")
    assert table.do("turn Ana", "attack Orc", "next").state["turn"] == "Orc"
    assert table["Ana"]["effects"] == {"hasted": 2}
    table.refuses("turn Ana", "already had")
    assert table.do("next", "next")["Ana"]["effects"] == {"hasted": 1}


def game_file(home, turns):
    (folder := home / "games").mkdir(parents=True)
    (folder / "mine.toml").write_text(f'format = 1\ntitle = "Mine"\n[turns]\n{turns}', encoding="utf-8")
    return Table("mine", "add Ana side=party", "add Bo side=party", "add Orc")


def test_turns_by_choice(home):
    table = game_file(home, 'order = "chosen"').do("start", "next Orc")
    table.refuses("next Ana", "already had")
    assert (table.do("next").state["turn"], table.state["round"]) == ("Bo", 1)
    assert (table.do("next Orc").state["turn"], table.state["round"]) == ("Orc", 2)
    assert table.do("kill Bo", "next Ana", "next Ana").state["round"] == 3
    table.do("hazard Fire init=first").refuses("next Orc", "Fire goes first")
    table.refuses("init Ana 3", "next WHO")


def test_the_lowest_can_go_first_and_tied_sides_go_as_they_joined(home):
    table = game_file(home, 'order = "side"\nroll = "1d6"\nlowest_first = true\neach_round = true')
    assert order(table.do("start party=4 foes=2")) == "Orc Ana Bo"
    assert order(table.do("next", "next", "next party=3 foes=3")) == "Ana Bo Orc"


def test_a_hazard_without_a_place_is_told_the_command_to_type():
    Table("ryf").refuses("hazard rocks 20", "type hazard rocks init=20.")
    Table("wrm").refuses("hazard big fire first", "type hazard big fire init=first.")
    Table("wrm").refuses("hazard rocks 20", "init=first|last")


def test_on_a_clock_a_scheduled_effect_settles_the_tie_that_follows():
    table = Table("olympia", "add Ana spd=6", "add Bo spd=5", "add Cy spd=5", "start")
    table.do("init Bo 3h", "init Cy 3h", "at 2h effect Cy haste spd=+2", "next")
    assert table.fight.state.queue.turn == "c"

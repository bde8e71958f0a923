import pytest

from tests.support.table import Table


@pytest.fixture
def table():
    return Table("ryf", "add Ana side=party init=18", "add Bram init=15", "add Cleo init=9")


def now(table):
    return table.state["round"], table.state["turn"]


def turns(table, count):
    return [now(table.do("next")) for _turn in range(count)]


def test_setup_has_no_turns(table):
    assert (table.state["phase"], *now(table)) == ("setup", 0, None)
    for command in ("next", "end", "delay", "turn Ana"):
        table.refuses(command, "start")
    table.refuses("attack Bram", "by=")


def test_an_empty_fight_cannot_start():
    Table("ryf").refuses("start", "add someone")


def test_the_order_follows_the_totals_and_the_round_turns_over(table):
    table.do("init Bram 20")
    assert table.state["order"] == ["Ana", "Bram", "Cleo"]
    assert table.do("start").state["order"] == ["Bram", "Ana", "Cleo"]
    table.refuses("start", "already started")
    assert turns(table, 3) == [(1, "Ana"), (1, "Cleo"), (2, "Bram")]


def test_end_keeps_round_and_order_and_start_begins_afresh(table):
    table.do("start", "next", "next", "next", "end")
    assert (table.state["phase"], *now(table)) == ("over", 2, None)
    assert table.state["order"] == ["Ana", "Bram", "Cleo"]
    table.do("start Ana==1 Bram==2 Cleo==3")
    assert (table.state["order"], now(table)) == (["Cleo", "Bram", "Ana"], (1, "Cleo"))


def test_ties_keep_the_order_of_joining_past_ten():
    table = Table("ryf", "add goblin x12 init=10", "start", "next", "add goblin init=10")
    assert table.state["order"] == [f"goblin {number}" for number in range(1, 14)]


@pytest.mark.parametrize(
    ("passes", "gone", "then"),
    [
        (0, "Ana", [(1, "Bram"), (1, "Cleo"), (2, "Bram")]),
        (1, "Bram", [(1, "Cleo"), (2, "Ana"), (2, "Cleo")]),
        (2, "Cleo", [(2, "Ana"), (2, "Bram"), (3, "Ana")]),
        (1, "Ana", [(1, "Bram"), (1, "Cleo"), (2, "Bram")]),
        (0, "Ana,Bram", [(1, "Cleo"), (2, "Cleo"), (3, "Cleo")]),
    ],
)
def test_removing_someone_neither_skips_nor_repeats_a_turn(table, passes, gone, then):
    table.do("start", *["next"] * passes, f"remove {gone}")
    assert [now(table), *turns(table, 2)] == then


def test_removing_everyone_leaves_a_fight_that_can_go_on(table):
    table.do("start", "remove *")
    table.refuses("next", "Nobody is up")
    assert now(table.do("add Dora", "next")) == (1, "Dora")


def test_a_newcomer_acts_this_round_only_if_placed_after_the_one_acting(table):
    table.do("start", "next", "add Early init=16", "add Late init=10")
    assert now(table) == (1, "Bram")
    assert turns(table, 4) == [(1, "Late"), (1, "Cleo"), (2, "Ana"), (2, "Early")]


def test_a_newcomer_whose_initiative_is_corrected_can_still_act(table):
    table.do("start", "next", "add Early init=16", "init Early 17")
    assert turns(table, 1) == [(1, "Cleo")]
    assert turns(table.do("init Early 2"), 1) == [(1, "Early")]


def test_a_newcomer_may_bring_real_dice(table):
    table.do("start", 'add wolf x2 "wolf 1"==30 "wolf 2"==1', "add Dora Dora==16")
    assert table.state["order"] == ["wolf 1", "Ana", "Dora", "Bram", "Cleo", "wolf 2"]


def test_initiative_is_typed_by_name_handle_or_group():
    table = Table("ryf", "add Old Tom", "add goblin x2", "add Ana", "start Old Tom==5 gob*==7 a==9")
    assert table.state["order"] == ["Ana", "goblin 1", "goblin 2", "Old Tom"]
    table.do("undo").refuses("start Anna=5", "Ana")


def test_reordering_never_moves_the_turn_nor_gives_a_second(table):
    table.do("start", "next", "init Cleo 30", "init Ana 1")
    assert (table.state["order"], now(table)) == (["Cleo", "Bram", "Ana"], (1, "Bram"))
    assert turns(table, 2) == [(1, "Cleo"), (2, "Cleo")]


@pytest.mark.parametrize("command", ["damage Bram 24", "kill Bram", "out Bram"])
def test_next_skips_whoever_is_not_up(table, command):
    assert now(table.do("start", command, "next")) == (1, "Cleo")
    assert table.state["order"] == ["Ana", "Bram", "Cleo"]


@pytest.mark.parametrize("command", ["kill Ana", "out Ana"])
def test_falling_does_not_pass_the_turn(table, command):
    assert now(table.do("start", command)) == (1, "Ana")
    table.refuses("attack Bram", "Ana is")


def test_a_side_can_be_brought_back(table):
    assert not table.do("out foes", "back foes")["Cleo"]["out"]
    table.refuses("back Cleo", "not out")


def test_turn_lets_another_go_first_and_the_one_interrupted_resumes(table):
    table.do("start", "aim", "turn Cleo")
    assert [now(table), *turns(table, 1)] == [(1, "Cleo"), (1, "Ana")]
    assert table["Ana"]["minor"] == 0
    table.refuses("turn Ana", "acting already")
    table.do("next").refuses("turn Cleo", "already had")
    assert turns(table, 1) == [(2, "Ana")]


def test_those_who_delay_resume_last_in_the_order_they_delayed(table):
    table.do("start", "delay", "delay")
    assert [now(table), *turns(table, 3)] == [(1, "Cleo"), (1, "Ana"), (1, "Bram"), (2, "Ana")]


def test_one_who_delayed_can_step_in(table):
    table.do("start", "delay", "turn Ana")
    assert [now(table), *turns(table, 3)] == [(1, "Ana"), (1, "Bram"), (1, "Cleo"), (2, "Ana")]


def test_acting_out_of_turn_needs_force_and_spends_nothing(table):
    table.do("start").refuses("attack Ana by=Bram", "force")
    table.do("attack Ana by=Bram hit==11 dmg=3 force")
    assert (table["Ana"]["hp"], table["Bram"]["major"]) == (21, 1)
    assert "Forced: It is the turn of Ana" in table.log


def test_the_dead_are_no_targets(table):
    table.do("start", "kill Bram")
    table.refuses("attack Bram", "dead")
    table.refuses("damage Bram 1", "dead")
    table.refuses("attack Ana", "another target")


class TestGroups:
    @pytest.fixture
    def table(self):
        return Table(
            "ryf",
            "add Ana side=party init=18",
            "add goblin x3 init=10",
            "add Bram side=party init=5",
            "start",
        )

    def test_each_takes_its_turn_and_the_marker_stays(self, table):
        table.do("next", "attack Ana by=gob* hit=2 dmg=1 hit2=2 dmg2=3 hit3==0")
        assert (table["Ana"]["hp"], now(table)) == (16, (1, "goblin 1"))
        assert turns(table, 1) == [(1, "Bram")]

    def test_it_stops_when_the_target_falls_and_the_rest_keep_their_turns(self, table):
        table.do("next", "attack Ana by=foes hit==0 hit2==20 dmg2==24")
        assert table["Ana"]["status"] == "down"
        assert turns(table, 1) == [(1, "goblin 3")]

    def test_those_who_cannot_are_passed_over_and_blows_are_numbered_as_struck(self, table):
        table.do(
            "effect g1 asleep skip", "attack Bram by=gob* hit==20 dmg==1 hit2==20 dmg2==2 hit3==20 dmg3==9"
        )
        assert table["Bram"]["hp"] == 21
        assert "goblin 1 cannot attack" in table.log

    def test_a_group_of_which_nobody_can_is_refused(self, table):
        table.do("attack Bram by=gob* hit==0 hit2==0 hit3==0").refuses("attack Bram by=gob*", "already had")

    def test_an_impossible_die_refuses_the_whole_group(self, table):
        table.refuses("attack Bram by=gob* hit2=14", "hit2==14")

    def test_a_turn_taken_with_the_group_counts_for_effects(self, table):
        table.do("effect g2 burning 1 bleed=2", "attack Bram by=gob* hit==0 hit2==0 hit3==0")
        assert (table["goblin 2"]["hp"], table["goblin 2"]["effects"]) == (11, {})


@pytest.mark.parametrize("rules", ["d100", "olympia", "pyramid", "ryf", "wrm"])
def test_a_rest_ends_the_effects_that_are_counted_in_rounds(rules):
    table = Table(rules, "add Ana", "effect Ana dazed 3", "effect Ana cursed", "rest Ana")
    assert table["Ana"]["effects"] == {"cursed": None}

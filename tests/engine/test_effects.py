import pytest

from tests.support.table import Table


@pytest.fixture
def table():
    return Table("ryf", "add Ana melee=4 init=18", "add Bram init=15", "add Cleo init=9", "start")


def left(table, name, count):
    """The rounds left of someone's one effect after each of the next turns; 0 once it is gone."""
    return [next(iter(table.do("next")[name]["effects"].values()), 0) for _turn in range(count)]


@pytest.mark.parametrize(
    ("effect", "bearer", "rounds"),
    [
        ("Bram prone 1", "Bram", [1, 0]),
        ("Bram prone 2", "Bram", [2, 1, 1, 1, 0]),
        ("Ana prone 1", "Ana", [1, 1, 1, 0]),
        ("Ana prone 1 until=start", "Ana", [1, 1, 0]),
        ("Cleo marked 1 of=Ana until=start", "Cleo", [1, 1, 0]),
        ("Ana marked 1 of=Bram", "Ana", [1, 0]),
        ("Bram blessed", "Bram", [None] * 7),
    ],
)
def test_an_effect_counts_its_anchors_turns_that_begin_after_it(table, effect, bearer, rounds):
    assert left(table.do(f"effect {effect}"), bearer, len(rounds)) == rounds


def test_a_delayed_turn_counts_once_and_not_for_an_effect_begun_meanwhile(table):
    table.do("effect Bram prone 2", "next", "delay", "effect Cleo marked 1 of=Bram", "next", "next")
    assert (table["Bram"]["effects"], table["Cleo"]["effects"]) == ({"prone": 1}, {"marked": 1})


def test_a_skipped_turn_counts(table):
    assert left(table.do("effect Bram prone 2", "out Bram"), "Bram", 3) == [1, 1, 0]


def test_when_the_anchor_leaves_each_round_counts(table):
    table.do("effect Ana cursed 2 of=Cleo", "remove Cleo")
    assert left(table, "Ana", 4) == [2, 1, 1, 0]


def test_joining_and_reordering_tick_nothing(table):
    table.do("effect Bram prone 1", "next", "add Dora init=30", "init Cleo 40", "init Bram 1", "remove Ana")
    assert table["Bram"]["effects"] == {"prone": 1}


def test_tied_initiative_ticks_once():
    table = Table("ryf", "add wolf x3 init=10", "start", "effect w2 prone 2")
    assert left(table, "wolf 2", 5) == [2, 1, 1, 1, 0]


def test_undo_restores_an_effect_that_ran_out(table):
    table.do("effect Bram prone 1", "next", "next", "undo")
    assert table["Bram"]["effects"] == {"prone": 1}


def test_the_same_name_replaces_and_clear_ends(table):
    table.do("effect Bram Prone 3 defence=-2", "effect Bram prone 1")
    assert (table["Bram"]["effects"], table["Bram"]["defence"]) == ({"prone": 1}, 11)
    table.refuses("clear Bram pron", "did you mean “prone”")
    assert table.do("clear Bram PRONE")["Bram"]["effects"] == {}


def test_attack_and_defence_help_the_bearer(table):
    table.do("effect Ana blessed attack=2", "effect Bram shielded defence=4", "attack Bram hit=3 dmg=1")
    assert (table["Bram"]["defence"], table["Bram"]["hp"]) == (15, 23)
    assert "+2 blessed" in table.log


def test_bleeding_goes_past_armour_as_each_turn_starts(table):
    table.do("set Bram armour=plate", "effect Bram burning 2 bleed=3")
    assert [table.do("next")["Bram"]["hp"] for _turn in range(7)] == [21, 21, 21, 18, 18, 18, 18]


def test_an_effect_that_ends_at_the_start_does_not_bleed_then(table):
    assert table.do("effect Bram burning 1 bleed=3 until=start", "next")["Bram"]["hp"] == 24


@pytest.mark.parametrize(("command", "hp"), [("damage Bram 24", -3), ("out Bram", 24), ("kill Bram", 24)])
def test_the_down_bleed_but_not_the_dead_or_those_who_are_out(table, command, hp):
    assert table.do("effect Bram burning bleed=3", command, "next")["Bram"]["hp"] == hp


def test_one_who_bleeds_out_loses_the_turn(table):
    assert table.do("effect Bram burning bleed=24", "next").state["turn"] == "Cleo"


def test_the_last_one_up_can_bleed_out(table):
    table.do("kill Bram,Cleo", "effect Ana burning bleed=24", "next")
    assert (table["Ana"]["status"], table.state["turn"]) == ("down", None)


def test_skip_takes_turns_away(table):
    table.do("effect Bram stunned 1 skip").refuses("turn Bram", "stunned")
    assert (table.do("next").state["turn"], table["Bram"]["effects"]) == ("Cleo", {})


def test_next_is_refused_when_everyone_skips_for_ever(table):
    table.do("effect * asleep skip").refuses("next", "clear one")

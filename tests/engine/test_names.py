import pytest

from tests.support.table import Table


def names(table):
    return [who["name"] for who in table.state["combatants"]]


def hurt(table):
    return [who["name"] for who in table.state["combatants"] if who["stats"]["hp"] < who["stats"]["max_hp"]]


@pytest.mark.parametrize(
    ("commands", "expected"),
    [
        (["add goblin x2", "add goblin"], ["goblin 1", "goblin 2", "goblin 3"]),
        (["add goblin", "add Goblin", "add goblin x2"], ["goblin", "Goblin 2", "goblin 3", "goblin 4"]),
        (["add goblin x2", "remove g2", "add goblin"], ["goblin 1", "goblin 3"]),
        (["add goblin x2", "rename g2 Snag", "add goblin"], ["goblin 1", "Snag", "goblin 3"]),
        (["add goblin x2", "add goblin 1"], ["goblin 1", "goblin 2", "goblin 3"]),
        (["add Élodie", "add elodie"], ["Élodie", "elodie"]),
        (["add goblin hidden х2"], ["goblin 1", "goblin 2"]),
        (["add Hidden Blade", "add Strike Force", "add Out"], ["Hidden Blade", "Strike Force", "Out"]),
        (['add "Tom ""Ace"" B=C"', "add [b]x[/]", "+{who}"], ['Tom "Ace" B=C', "[b]x[/]", "{who}"]),
    ],
)
def test_newcomers_are_named(commands, expected):
    assert names(Table("ryf", *commands)) == expected


def test_handles_are_short_latin_and_never_reused():
    table = Table(
        "ryf", "add Пётр", "add Marta", "add Martin", "add goblin x2", "add guard x2", "remove Marta"
    )
    table.do("add Mo", "add 007", "rename p Ilya")
    assert [who["handle"] for who in table.state["combatants"]] == [
        "p",
        "ma",
        "g1",
        "g2",
        "gu1",
        "gu2",
        "mo",
        "x",
    ]


@pytest.fixture
def table():
    table = Table(
        "ryf", "add Old Tom side=party", "add Élodie side=party", "add Пётр", "add Marta", "add Martin"
    )
    return table.do("add goblin x3", "add Tom", "add D'Arcy")


@pytest.mark.parametrize(
    ("who", "meant"),
    [
        ("elodie", ["Élodie"]),
        ("E\u0301lodie", ["Élodie"]),
        ("ПЕТР", ["Пётр"]),
        ("d’arcy", ["D'Arcy"]),
        ("old tom", ["Old Tom"]),
        ('"old t"', ["Old Tom"]),
        ("tom", ["Tom"]),
        ("ma", ["Martin"]),
        ("goblin 2", ["goblin 2"]),
        ("G2", ["goblin 2"]),
        ("п2", ["goblin 2"]),
        ("gé", ["goblin 2"]),
        ("g1,g3", ["goblin 1", "goblin 3"]),
        ("g1, old tom", ["Old Tom", "goblin 1"]),
        ("gob*", ["goblin 1", "goblin 2", "goblin 3"]),
        ("party", ["Old Tom", "Élodie"]),
    ],
)
def test_who_is_found(table, who, meant):
    assert hurt(table.do(f"damage {who} 1")) == meant


def test_a_later_word_finds_a_name_only_where_nothing_else_does():
    table = Table("any", "add Adult Red Dragon", "add Red Cap", "add Old Tom", "add Young Tom")
    for words, name in (("drag", "Adult Red Dragon"), ("red dragon", "Adult Red Dragon"), ("red", "Red Cap")):
        assert table.do(f"damage {words} 1").log.startswith(name)
    table.refuses("damage tom 1", saying="Old Tom (o), Young Tom (y)")
    table.refuses("damage dr 1")
    assert table.fight.complete("damage drag")[0].word == "Adult Red Dragon"


def test_the_start_of_a_mobs_name_is_the_mob_where_several_may_be_named():
    table = Table("any", "add giant rat x3 mob")
    assert table.fight.preview("damage giant 1").text.startswith("giant = giant rat 1–3")
    table.do("damage rat 1")
    assert [who["stats"]["hp"] for who in table.state["combatants"]] == [9, 9, 9]
    table.refuses("rename giant Bo", saying="could be any of")


def test_an_exact_name_beats_a_handle():
    assert hurt(Table("ryf", "add Ana", "add A", "damage a 1")) == ["A"]


def test_a_group_leaves_out_the_dead_and_those_who_are_out(table):
    assert hurt(table.do("kill g1", "out g2", "damage gob* 1")) == ["goblin 3"]


def test_goblin_1_is_not_the_start_of_goblin_10():
    Table("ryf", "add goblin x10", "remove g1").refuses('damage "goblin 1" 3', "goblin 1")


def test_two_matches_are_refused_naming_both(table):
    table.refuses("damage mart 1", "Marta (m), Martin (ma)")


def test_a_command_that_reads_two_ways_is_refused():
    table = Table("ryf", "add Bandit", "add Bandit")
    table.refuses("damage Bandit 2", "two ways")
    table.refuses("damage Bandit 2 d6", "two ways")
    assert table.do('damage "Bandit" 2', "damage Bandit 2 5", "damage Bandit 3")["Bandit"]["hp"] == 19
    assert table["Bandit 2"]["hp"] == 19


def test_renaming_keeps_names_apart(table):
    table.refuses("rename Marta ÉLODIE", "already")
    assert "Tom the Elder" in names(table.do("rename o Tom the Elder"))


def test_a_name_has_eighty_characters_at_most():
    table = Table("ryf", "add " + "n" * 80)
    table.refuses("add " + "m" * 81, "80")
    table.refuses("add " + "n" * 80, "80")
    table.refuses("rename n " + "m" * 81, "80")
    table.refuses('add " "', "empty")


def test_a_fight_has_five_hundred_combatants_at_most():
    table = Table("pyramid", "add rat x499", "add cat")
    table.refuses("add dog", "500")
    Table("pyramid").refuses("add rat x999999999", "500")
    Table("pyramid").refuses("add rat x" + "9" * 30, "500")


def test_the_log_still_names_one_whose_joining_was_undone():
    fight = Table("ryf", "add Ana", "undo").fight
    assert [line.text for line in fight.log(fight.history.steps[0])] == ["Ana joins · foes"]

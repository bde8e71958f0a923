"""Checks for several, opposed checks, and one-off saves against damage."""

import pytest

from tests.support.table import Table


@pytest.fixture
def table():
    heroes = (f"add {name} side=party max_hp=20 rogue=3 warrior=3" for name in ("Ana", "Bo"))
    return Table("wrm", *heroes, "add Orc warrior=5 rogue=3")


def test_each_of_a_group_makes_the_check(table):
    table.do("check party rogue vs=7 roll=4 roll2=3")
    assert list(table.outcome.results) == [
        {"name": "Ana", "total": 7, "success": True},
        {"name": "Bo", "total": 6, "success": False},
    ]
    assert "1 of 2 succeed" in table.log


def test_one_who_is_down_is_passed_over(table):
    table.do("kill Ana", "check Ana,Bo rogue vs=7 roll=4")
    assert [result["name"] for result in table.outcome.results] == ["Bo"]
    assert "Ana cannot make the check" in table.log


@pytest.mark.parametrize(
    ("words", "wins"),
    [
        ("against=Orc roll=5 opp=3", False),
        ("against=Orc roll=5 opp=2", True),
        ("against=Orc:rogue roll=5 opp=4", True),
        ("against=Orc:rogue roll=5 opp=5", False),
    ],
)
def test_a_tie_of_an_opposed_check_is_the_opponents(table, words, wins):
    table.do(f"check Ana warrior {words}")
    assert table.outcome.result["success"] is wins


@pytest.mark.parametrize(("roll", "wins"), [(39, True), (40, False)])
def test_under_a_number_the_wider_margin_wins(roll, wins):
    table = Table("d100", "add Ana brawl=60", "add Orc brawl=40")
    table.do(f"check Ana brawl against=Orc roll={roll} opp=20")
    assert table.outcome.result["success"] is wins


@pytest.mark.parametrize(
    ("line", "saying"),
    [
        ("check Ana warrior against=Ana", "between two"),
        ("check party warrior against=Orc", "between two"),
        ("check Ana warrior against=Orc vs=7", "rule each other out"),
        ("check Ana warrior against=Orc:brawn", "brawn"),
        ("damage Ana 5 half", "add save="),
        ("damage Ana 5 halved doubled", "halved"),
        ("damage Ana 3 quickly", "no type of damage"),
    ],
)
def test_what_cannot_be_meant_is_refused(table, line, saying):
    table.refuses(line, saying)


@pytest.mark.parametrize(("half", "hp"), [("half", 17), ("", 20)])
def test_damage_takes_a_save(table, half, hp):
    table.do(f"damage party 7 save=rogue:7 {half} sv=4 sv2=3")
    assert (table["Ana"]["hp"], table["Bo"]["hp"]) == (hp, 13)


@pytest.mark.parametrize(("words", "hp"), [("5 halved", 18), ("5 doubled", 10), ("5 fire", 15)])
def test_damage_is_halved_doubled_and_typed(table, words, hp):
    table.do(f"damage Ana {words}")
    assert table["Ana"]["hp"] == hp

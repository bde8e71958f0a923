"""The log of a mob is as short as that of one combatant."""

from tests.support.table import Table


def test_the_same_line_for_three_or_more_members_is_said_once():
    table = Table("ryf", "add rat x6 mob hidden out", "add Orc x3")
    assert table.do("enter rat").outcome.log == ("rat 1 appears · likewise rat 2–6",)
    assert len(table.do("out r1,r2").outcome.log) == 2
    assert len(table.do("out Orc*").outcome.log) == 3


def test_a_turn_is_the_mobs():
    assert Table("ryf", "add rat x6 mob", "start").outcome.log[-1] == "The rat mob acts"

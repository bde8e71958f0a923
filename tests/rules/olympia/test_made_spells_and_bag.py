"""Spells made in play, the bag and the literal reading of reach."""

import pytest

from gmconsole.analysis.simulation import simulate
from tests.support.table import Table


def duel(*commands):
    return Table("olympia", "add Lia side=party from=elf at=0,0", "add Imp at=1,0", *commands)


def test_rule_18_a_spell_made_in_play_changes_a_characteristic_for_a_time():
    table = duel("spell weakness kind=offensive mana=5 f=-2", "start", "cast weakness Imp hit==20 def==10")
    assert (table["Imp"]["f"], table["Imp"]["hp"], table["Lia"]["mana"]) == (5, 42, 25)
    assert table.do("wait 25h59")["Imp"]["f"] == 5
    assert table.do("wait 1m")["Imp"]["f"] == 7


def test_rule_18_a_spell_may_be_like_another():
    table = duel(
        "spell marble skin from=granite-skin agi=-1", "cast marble-skin by=Lia", "cast granite-skin by=Imp"
    )
    assert [(table[who]["e"], table[who]["agi"]) for who in ("Lia", "Imp")] == [(6, 8), (5, 6)]
    table.refuses("spell hex f=-1", "from=SPELL")


def test_rule_19_an_item_is_used_up_for_an_action():
    table = duel("set Lia hp=10 bag=healing-potion,rope,helmet", "start", "use healing-potion")
    assert (table["Lia"]["hp"], table["Lia"]["actions"]) == (10 + 4 + 15, 1)
    table.refuses("use healing-potion", "no healing potion in the bag")
    table.do("use helmet", "use rope")
    assert [table["Lia"][key] for key in ("bag", "wear", "actions")] == [[], ["helmet"], 0]


@pytest.mark.parametrize(
    ("reading", "dice", "short"),
    [("between", 13, True), ("between", 14, False), ("literal", 7, True), ("literal", 8, False)],
)
def test_rule_10_the_literal_reading_tests_the_roll_before_its_penalty(reading, dice, short):
    table = duel(f"option reach={reading}", "set Lia ct=7 weapon=bow ammo=1", "set Imp at=4,0")
    assert ("falls short" in table.do(f"attack Imp by=Lia hit={dice}").log) == short


def test_a_turn_that_is_due_is_begun_with_next():
    duel("start").refuses("attack Lia by=Imp", "is due but has not begun: go on with next")


def test_rule_1_approach_goes_as_far_as_the_steps_allow_and_stops_in_contact():
    table = Table("olympia", "add Ana side=party at=0,0", "add Far at=6,0", "add Near at=4,4", "start")
    assert (table.do("approach Far")["Ana"]["at"], table["Ana"]["steps"]) == ([4, 0], 0)
    table.refuses("approach Far", "any closer")
    assert (table.do("undo", "approach foes")["Ana"]["at"], table["Ana"]["steps"]) == ([3, 3], 1)
    table.refuses("approach Near", "any closer")
    table.refuses("approach Ana", "someone else")


def test_rule_1_a_whole_mob_approaches_in_its_turn_and_shares_no_cell():
    table = Table("olympia", "add imp x15 mob at=3,0", "add Ana side=party at=0,0", "start", "approach Ana")
    assert table.outcome.log[0].endswith("close in · 8 in contact")
    assert len({tuple(who["stats"]["at"]) for who in table.state["combatants"]}) == 16
    assert "8 attacks" in table.do("attack party").log


def test_a_simulated_fight_of_fifty_a_side_has_a_winner():
    sides = ("add Hero x50 from=dwarf side=party f=30", "add dwarf x50 f=30")
    fight = Table("olympia", *sides).fight
    assert sum(simulate(fight.game, fight.state, 1, seed=1, cores=1).as_json()["wins"].values()) == 1


def test_rule_19_a_slip_in_an_item_of_the_bag_is_refused():
    Table("olympia", "add Ana bag=healing-potion").refuses("use healing-potoin by=Ana", "healing-potion")

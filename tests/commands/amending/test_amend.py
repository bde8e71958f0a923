import pytest

from tests.support.table import Table


@pytest.fixture
def table():
    table = Table("ryf", "add Ana melee=4 init=18", "add goblin x2 init=10", "start")
    return table.do('attack "goblin 1" hit=7 dmg=5', "next", "attack Ana hit=4 dmg=2")


def hp(table):
    return [who["stats"]["hp"] for who in table.state["combatants"]]


def test_it_was_the_other_goblin(table):
    table.do('amend 4 attack "goblin 2" hit=7 dmg=5')
    assert (hp(table), table.state["turn"], table.state["step"]) == ([20, 13, 8], "goblin 1", 7)
    assert hp(table.do("undo")) == [20, 8, 13]
    assert hp(table.do("redo")) == [20, 13, 8]


def test_the_same_verb_keeps_the_old_dice_unless_new_ones_are_typed(table):
    assert hp(table.do("amend 4 attack g2")) == [20, 13, 8]
    assert hp(table.do("amend 4 attack g2 dmg=1")) == [20, 13, 12]


def test_later_steps_keep_the_dice_that_the_console_rolled():
    table = Table("ryf", "add Ana", "add Troll", "note nothing", *["damage Troll 3d6!"] * 2, "start")
    before = table.state
    after = table.do("amend 3 damage Ana 1").state
    assert (after["order"], after["combatants"][1]) == (before["order"], before["combatants"][1])


def test_later_steps_are_decided_again(table):
    assert hp(table.do("amend 1 add Ana melee=4 init=18 armour=hide")) == [23, 8, 13]


def test_a_roll_whose_dice_changed_is_made_now_and_the_log_says_so(table):
    table.do(
        "undo", "undo", "amend 4 attack g1 hit=7 dmg=1", "amend 1 add Ana melee=4 init=18 weapon=long-sword"
    )
    assert "Step 4 needed new dice" in table.log
    assert "(rolled anew)" in table.log


def test_a_result_typed_for_a_miss_serves_once_it_hits():
    table = Table("ryf", "add Ana melee=1", "add Orc", "attack Orc by=Ana hit=7 dmg=5")
    assert hp(table) == [24, 20]
    assert hp(table.do("amend 1 add Ana melee=4")) == [24, 15]


def test_later_steps_keep_the_combatants_that_they_named():
    table = Table(
        "ryf", "add Ana", "add goblin x2", "add goblin", "damage g3 1", "damage gob* 2", "damage Ana 3"
    )
    table.do("amend 2 add goblin x3", "amend 1 add Hanna")
    assert [who["name"] for who in table.state["combatants"]][::4] == ["Hanna", "goblin 4"]
    assert hp(table) == [21, 11, 11, 13, 10]
    assert hp(table.do("amend 4 damage g3 5")) == [21, 11, 11, 8, 11]


def test_a_step_whose_combatant_is_gone_is_impossible(table):
    table.do("damage g2 1").refuses("amend 2 add goblin x1 init=10", "Step 7")


def test_an_attack_does_not_pass_to_another_when_its_maker_has_fallen(table):
    table.refuses("amend 4 kill g1", "Step 6")


def test_only_steps_in_force_are_decided_again(table):
    assert hp(table.do("undo", "amend 4 attack g2")) == [24, 13, 8]


@pytest.mark.parametrize(
    ("command", "saying"),
    [
        ("amend 99 next", "no step 99"),
        ("amend 0 next", "out of range"),
        ("amend 6 next", "was undone"),
        ("amend 7 next", "cannot be amended"),
        ("amend 4 undo", "type it alone"),
        ("amend 4", "COMMAND is missing"),
        ("amend 4 atack g1", "attack"),
    ],
)
def test_what_cannot_be_amended(table, command, saying):
    table.do("undo").refuses(command, saying)


def test_the_past_stays_as_it_stood(table):
    before = table.state
    table.do("amend 4 attack g2")
    assert table.fight.snapshot(6) == before


def test_the_preview_says_what_would_differ(table):
    text = table.fight.preview("amend 4 attack g2").text
    assert "goblin 1: 8/13" in text
    assert "→ 8/13" in text
    assert "Ana" not in text


def test_the_one_who_acted_must_still_be_there(table):
    table.refuses("amend 1 note nobody", "The one who acted is not in the fight")


def test_a_forms_other_rows_stand():
    table = Table("d100", "add Luc side=party weapon=sword", "add thug x2", "start")
    table.do(["declare Luc attack t1", "declare t1 dodge", "next Luc=6 t1=3 t2=2"])
    for command, target in (("amend 4 next Luc=1", "thug 1"), ("amend 4 declare Luc attack t2", "thug 2")):
        table.do(command)
        assert table.state["turn"] != "Luc"
        assert target in table.fight.preview("attack by=Luc force").text
        assert "dodge" in table.fight.display().queue_note("t1").details

import pytest

from gmconsole.tui.screens.lookup import LookupScreen, Picked
from tests.support.own_files import frozen, put_library
from tests.support.screen import SIZES, on_screen
from tests.support.table import Table


async def test_the_flanking_rule_is_read_and_left_in_six_keys():
    fight = Table("ryf", "add Ana").fight
    async with on_screen(fight) as gm:
        before = gm.text
        await gm.type("lflan")
        assert "attack orc flank" in gm.text
        assert "the game's own rule" in gm.text
        await gm.press("escape")
        assert gm.text == before


async def test_enter_adds_a_creature_or_a_party_and_fills_in_a_weapon():
    put_library(frozen("library"))
    fight = Table("ryf").fight
    async with on_screen(fight) as gm:
        await gm.type("logre\nlcompany\n")
        assert fight.snapshot()["order"] == ["ogre", "Íñigo", "Babieca", "Пётр"]
        await gm.type("lhalberd\n")
        assert "> attack with=halberd" in gm.text


async def test_f2_in_mid_command_returns_to_it_or_adds_to_it():
    async with on_screen(Table("ryf", "add Ana", "add orc").fight) as gm:
        await gm.press(*":attack", "space", "o", "f2", *"flan", "escape")
        assert "> attack o" in gm.text
        await gm.press("f2", *"spear", "enter")
        assert "> attack o with=spear" in gm.text


async def test_it_opens_on_the_rules_behind_a_line_and_can_search_on():
    fight = Table("ryf").fight
    async with on_screen(lambda: LookupScreen(fight, rules=(15, 11, 15))) as gm:
        assert "rule 15 · the game" in gm.text
        assert "rule 1 " not in gm.text
        await gm.press("down")
        assert "rule 11 · " in gm.text
        await gm.type("amend\t")
        assert gm.answers == [Picked("amend 4 attack g2")]


async def test_the_nearest_are_offered_but_never_run_unseen():
    fight = Table("ryf").fight
    async with on_screen(lambda: LookupScreen(fight, "gargolesca")) as gm:
        assert "nothing matches" in gm.text
        await gm.press("enter")
        assert gm.answers == [Picked("add gargoyle", run=False)]


async def test_a_long_page_scrolls_and_the_mouse_picks():
    fight = Table("ryf", 'add "[/] [b]x"').fight
    async with on_screen(lambda: LookupScreen(fight, "attack")) as gm:
        assert "real dice" not in gm.text
        await gm.press("pagedown", "pagedown")
        assert "real dice" in gm.text
        await gm.press("ctrl+u", "b", "space", "x")
        assert gm.line("[/] [b]x").count("[/] [b]x") == 2
        await gm.press("ctrl+u", *"dragon")
        await gm.click("young dragon")
        await gm.click("young dragon")
        assert gm.answers == [Picked("add young-dragon", run=True)]


async def test_fifth_edition_has_creatures_by_type_and_challenge_and_spells_and_conditions():
    fight = Table("5e").fight
    async with on_screen(fight) as gm:
        await gm.type("lundead cr 2")
        assert "Ogre Zombie" in gm.text and "Wight" not in gm.text
        await gm.press("ctrl+u", *"firebal")
        assert "8d6" in gm.text
        await gm.press("ctrl+u", *"prone")
        assert "disadvantage" in gm.text
        await gm.press("ctrl+u", *"ghast", "enter")
    assert [name.lower() for name in fight.snapshot()["order"]] == ["ghast"]


async def test_a_condition_is_offered_for_the_selected_combatant():
    table = Table("5e", "add Ana")
    async with on_screen(lambda: LookupScreen(table.fight, "prone", selected="a")) as gm:
        await gm.press("enter")
    assert "prone" in table.do(gm.answers[0].command)["Ana"]["effects"]


@pytest.mark.parametrize("size", SIZES)
async def test_snapshot(size):
    async with on_screen(lambda: LookupScreen(Table("ryf").fight, "ogre"), size) as gm:
        gm.snapshot("lookup")

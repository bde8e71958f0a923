from random import Random

import pytest

from gmconsole.i18n.language import set_language
from gmconsole.rules import registry
from gmconsole.tui.screens.editor.screen import SheetEditor
from tests.support.own_files import frozen, put_library
from tests.support.screen import on_screen
from tests.support.storm import seeds
from tests.support.table import Table


def shows(gm, label, value):
    return f"{label} {value} " in " ".join(gm.text.split())


async def test_derived_values_follow_each_key_and_one_edit_is_one_step():
    table = Table("ryf", "add Ana")
    async with on_screen(table.fight) as gm:
        await gm.press("s", *"Zoé", "pagedown", "9")
        assert shows(gm, "Max hp", 36)
        await gm.press("tab", "right", "right")
        assert shows(gm, "Defence", 13)
        assert table.state["step"] == 1
        await gm.press("enter")
        assert (table["Zoé"]["max_hp"], table["Zoé"]["agility"], table.state["step"]) == (36, 8, 2)
        await gm.press("u")
        assert table["Ana"]["max_hp"] == 24


async def test_choices_come_from_the_tables_and_a_start_is_enough():
    table = Table("ryf", "add Ana weapon=spear shield=round defence=20", "add Old Horse")
    async with on_screen(lambda: SheetEditor(table.fight, "a")) as gm:
        await gm.press("down", "down", *"owes", "space", "5")
        await gm.click("Defence")
        await gm.press("delete")
        await gm.click("Weapons")
        await gm.type(",hal,da\t")
        assert "leather · studded leather" in gm.text
        await gm.press("right", "tab", "delete", "tab", "o", "enter")
        table.do(gm.answers[0])
    ana = table["Ana"]
    assert ana["weapon"] == ["spear", "halberd", "dagger"]
    assert (ana["armour"], ana["shield"], ana["mount"], ana["defence"]) == ("leather", None, "Old Horse", 11)
    assert table.fight.state.combatants["a"].notes == ("owes 5",)


async def test_choices_are_shown_and_typed_in_the_gms_language():
    set_language("es")
    table = Table("ryf", "add Ana")
    async with on_screen(lambda: SheetEditor(table.fight, "a")) as gm:
        await gm.type("\tgr\t")
        await gm.click("Armas")
        assert "Armas > sin armas" in gm.text
        await gm.type("espada l,dagg\t")
        assert "cuero · cuero tachonado" in gm.text
        await gm.type("cota\n")
        table.do(gm.answers[0])
    ana = table["Ana"]
    assert (ana["side"], ana["weapon"], ana["armour"]) == ("party", ["long-sword", "dagger"], "mail")


async def test_a_bad_value_is_explained_and_escape_changes_nothing():
    table = Table("ryf", "add Ana", "add Bob")
    async with on_screen(lambda: SheetEditor(table.fight, "a")) as gm:
        await gm.type("bob\n")
        assert "There is already a “bob”" in gm.text
        await gm.press("y", "pagedown", "x", "enter")
        assert "“x” is not a whole number" in gm.text
        assert gm.answers == []
        await gm.press("escape")
        assert gm.answers == [None]


async def test_it_makes_a_new_combatant_like_a_creature():
    table = Table("ryf")
    async with on_screen(lambda: SheetEditor(table.fight)) as gm:
        await gm.press("enter")
        assert "A name cannot be empty" in gm.text
        await gm.type("Big [b]Bob\togr\tp\t\n")
        table.do(gm.answers[0], "add ogre")
    assert table["Big [b]Bob"]["side"] == "party"
    assert table["Big [b]Bob"]["stats"] == table["ogre"]["stats"]


async def test_it_saves_a_sheet_as_edited_or_the_whole_party():
    put_library(frozen("library"))
    table = Table("ryf", "add Ana side=party", "add Babieca side=party", "add orc", "damage Ana 5")
    async with on_screen(lambda: SheetEditor(table.fight, "a")) as gm:
        await gm.press("pagedown", "9", "ctrl+s", "enter")
        assert "Saved: add Ana" in gm.text
        assert Table("ryf", "add Ana")["Ana"]["hp"] == 36
        await gm.press("ctrl+t", "enter")
        assert "A name cannot be empty" in gm.text
        assert "to be replaced: Ana, Babieca" in gm.text
        await gm.type("Us\n")
    assert Table("ryf", "add Us").state["order"] == ["Ana", "Babieca"]
    assert table.state["step"] == 4


@pytest.mark.parametrize("rules", registry.game_ids())
async def test_every_field_can_be_reached_and_changed_by_keyboard(rules):
    table = Table(rules, "add Ana", "add Bob")
    fields = [field for field in table.fight.game.fields if field.role != "reported"]
    async with on_screen(lambda: SheetEditor(table.fight, "a")) as gm:
        assert all(field.label.lower()[:8] in gm.text.lower() for field in fields if field.role == "given")
        await gm.press("down", "down", *["down", "right"] * len(fields), "down")
        assert "Name > Ana" in gm.text
        await gm.press("enter")
        table.do(gm.answers[0])
    assert len(gm.answers[0][0].split()) > len(fields) // 2


@pytest.mark.parametrize("seed", seeds(2))
async def test_whatever_is_pressed_it_answers_only_with_commands_that_are_accepted(seed):
    random = Random(seed)
    keys = [*'019-,ая"=@*', "space", "left", "right", "delete", "backspace", "pagedown", "up", *["down"] * 6]
    table = Table(random.choice(registry.game_ids()), "add Ana side=party", "add Bob", "start")
    async with on_screen(lambda: SheetEditor(table.fight, "a" if seed % 2 else None), size=(60, 18)) as gm:
        for _ in range(8):
            await gm.press(*random.choices(keys, k=12))
        await gm.press("enter")
        if not gm.answers:
            await gm.press("escape")
    (answer,) = gm.answers
    assert answer is None or table.fight.execute(answer).ok


async def test_a_bad_value_is_marked_and_the_rest_goes_on():
    table = Table("wrm", "add Ana")
    async with on_screen(lambda: SheetEditor(table.fight, "a")) as gm:
        for label, text in (("Warrior", "x"), ("Rogue", "9"), ("Skills", "sw,ax,sailing")):
            await gm.click(label)
            await gm.type(text)
        assert "✗ x" in gm.text
        await gm.type("\n")
        assert "Warrior > x" in gm.text
        await gm.type("5\n")
        table.do(gm.answers[0])
    assert [table["Ana"][key] for key in ("warrior", "rogue", "skills")] == [
        5,
        9,
        ["swords", "axes", "sailing"],
    ]

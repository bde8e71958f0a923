from random import Random

import pytest

from gmconsole.i18n.language import set_language
from gmconsole.model.state import Counter
from gmconsole.rules import registry
from gmconsole.tui.screens.editor.screen import SheetEditor
from tests.support.own_files import frozen, put_library
from tests.support.screen import SIZES, on_screen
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
    table.fight.use_terms()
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
        seen = ""
        for _group in range(len({field.group for field in fields}) + 1):
            seen += gm.text.lower()
            await gm.press("pagedown")
        assert [it.label for it in fields if it.label.lower()[:8] not in seen] == []
        await gm.press("ctrl+f", *"name", "enter", "down", "down", *["down", "right"] * len(fields), "down")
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
        await gm.press(*random.choices(keys, k=60), "pageup")
        while "Name >" not in gm.text:
            await gm.press("pageup")
        await gm.type("Zoe\n")
        for _ in range(20):  # Each refusal puts the cursor on a value that cannot be read.
            if not gm.answers:
                await gm.press("delete", "enter")
    table.do(*gm.answers)
    assert "Zoe" in table.state["order"]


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


async def test_an_ability_is_made_without_knowing_its_keys():
    table = Table("wrm", "add Drake", "add Ana side=party")
    async with on_screen(lambda: SheetEditor(table.fight, "d")) as gm:
        await gm.press("f3", "n", *"Hot [b]breath", "down", *"3d6", "down", "down", "down", *"rogue:9")
        await gm.press("down", "right", "pagedown", "down", "down", "down", "5", "enter")
        assert "recharge 5+" in gm.line("Hot [b]breath")
        assert "F3 Abilities 1" in gm.text
        await gm.press("enter")
    table.do(*gm.answers)
    (breath,) = table.fight.state.combatants["d"].abilities
    assert (breath.name, breath.keys) == (
        "Hot [b]breath",
        {"damage": "3d6", "save": "rogue:9", "half": 1, "recharge": 5},
    )


@pytest.mark.parametrize("rules", registry.game_ids())
async def test_a_breath_a_counter_and_a_note_are_made_in_every_game(rules):
    table = Table(rules, "add Drake")
    async with on_screen(lambda: SheetEditor(table.fight, "d", tab="abilities")) as gm:
        await gm.type("nBreath\t2d6")
        await gm.press("ctrl+f", *"comes", "enter", "5", "enter")
        await gm.press("f4", "n", *"gold", "tab", "9", "enter", "f5", "n", *"shy", "enter", "enter")
    drake = table.do(*gm.answers).fight.state.combatants["d"]
    assert (drake.abilities[-1].name, drake.abilities[-1].keys) == (
        "Breath",
        {"damage": "2d6", "recharge": 5},
    )
    assert (drake.counters[-1], drake.notes) == (Counter("gold", 9), ("shy",))


async def test_a_save_keeps_its_number_and_an_effect_shows_its_fields_once_it_is_named():
    table = Table("5e", "add Drake")
    async with on_screen(lambda: SheetEditor(table.fight, "d", tab="abilities")) as gm:
        await gm.press(*"nHex", "ctrl+f", *"rounds", "enter")
        assert "No field here is called “rounds”" in gm.text
        await gm.press("ctrl+f", *"avoid", "enter", *"str 15", "right")
        await gm.press("ctrl+f", *"effect", "enter", *"pro", "right", "down", "2")
        await gm.press("ctrl+f", *"armour class", "enter", *"-1", "enter", "enter")
    (hex_,) = table.do(*gm.answers).fight.state.combatants["d"].abilities
    assert hex_.keys == {"save": "dex:15", "effect": "prone", "rounds": 2, "ac": -1}


async def test_a_games_own_keys_have_captions_on_the_form():
    table = Table("5e", "add Ana")
    async with on_screen(lambda: SheetEditor(table.fight, "a", tab="abilities"), (160, 45)) as gm:
        await gm.type("n")
        assert "Regeneration stopped by" in gm.text and "Unless" not in gm.text


async def test_an_ability_is_renamed_with_its_keys_and_another_is_removed():
    table = Table(
        "wrm", "add Ana", 'ability a Venom damage=1d6 effect=poisoned rounds=2 secret text="It burns"'
    )
    table.do("ability a Potion heal=2d4 uses=1", "effect a Potion")
    venom = table.fight.state.combatants["a"].abilities[0]
    async with on_screen(lambda: SheetEditor(table.fight, "a", tab="abilities")) as gm:
        await gm.type("\npotion\n")
        assert "already a “potion”" in gm.text
        await gm.press("ctrl+u", *"Sting", "enter", "home", "d", "enter")
    table.do(*gm.answers)
    assert [(it.name, it.keys) for it in table.fight.state.combatants["a"].abilities] == [
        ("Sting", venom.keys)
    ]
    assert "Potion" in table["Ana"]["effects"]


async def test_an_ability_that_makes_no_sense_is_explained_and_not_taken():
    table = Table("wrm", "add Ana")
    async with on_screen(lambda: SheetEditor(table.fight, "a", tab="abilities")) as gm:
        await gm.type("nZap\n")
        assert "A name is not enough" in gm.text
        await gm.type("\t2d\n")
        assert "✗ 2d" in gm.text
        await gm.press("escape", "escape")
    assert gm.answers == [None]


async def test_counters_and_notes_are_made_and_changed_in_one_step():
    table = Table("wrm", "add Ana", "count a arrows 20", "note of=a one", "note of=a two")
    async with on_screen(lambda: SheetEditor(table.fight, "a")) as gm:
        await gm.type("\t\tthree")
        await gm.press(
            "f4", "e", "down", "left", "enter", "n", *"luck", "tab", "1", "tab", "r", "tab", "3", "enter"
        )
        assert "back to 3 at a rest" in gm.line("luck")
        await gm.press("ctrl+n", "d", "e", *" more", "enter", "n", *"four", "enter", "enter")
    step = table.state["step"]
    ana = table.do(*gm.answers).fight.state.combatants["a"]
    assert table.state["step"] == step + 1
    assert ana.counters == (Counter("arrows", 19), Counter("luck", 1, "rest", 3))
    assert ana.notes == ("two more", "three", "four")


async def test_escape_warns_once_before_it_drops_a_new_counter():
    table = Table("wrm")
    async with on_screen(lambda: SheetEditor(table.fight)) as gm:
        await gm.press(*"Bob", "f4", "n", *"gold", "tab", "7", "enter", "escape")
        assert "not applied yet" in gm.text
        await gm.press("enter")
    assert table.do(*gm.answers)["Bob"]["counters"] == {"gold": 7}


async def test_escape_warns_before_it_drops_three_values():
    async with on_screen(lambda: SheetEditor(Table("wrm", "add Ana").fight, "a")) as gm:
        await gm.press("pagedown", "7", "down", "8", "down", "9", "escape")
        assert "not applied yet" in gm.text and gm.answers == []
        await gm.press("escape")
    assert gm.answers == [None]


@pytest.mark.parametrize("size", SIZES)
async def test_snapshots(size):
    table = Table("ryf", "add Ana weapon=spear", "ability a Potion heal=2d4+2 uses=2 action=minor")
    table.do(
        'ability a Venom on=hit save=physique:15 effect=poisoned rounds=3 text="It leaves a green scar."'
    )
    async with on_screen(lambda: SheetEditor(table.fight, "a"), size) as gm:
        await gm.press("pagedown", "9")
        gm.snapshot("editor")
        await gm.press("f3", "down")
        gm.snapshot("editor-abilities")
        await gm.press("e", "down")
        gm.snapshot("editor-ability")
        await gm.press("escape", "f4", "n", *"arrows", "tab", *"20")
        gm.snapshot("editor-counter")
        await gm.press("enter", "f5", "n", *"Owes the guild")
        gm.snapshot("editor-note")
        await gm.press("escape", "f4", "ctrl+s")
        gm.snapshot("editor-save")


@pytest.mark.parametrize("size", SIZES)
async def test_snapshots_of_a_sheet_of_several_pages(size):
    table = Table("5e", "add Drake", "ability d Breath damage=7d6[fire] save=dex:14 half recharge=5")
    async with on_screen(lambda: SheetEditor(table.fight, "d"), size) as gm:
        await gm.press("pagedown")
        gm.snapshot("editor-5e")
        await gm.press("f3", "e", "ctrl+f", *"avoid", "enter")
        gm.snapshot("editor-5e-ability")


async def test_a_save_is_chosen_in_the_gms_language():
    table = Table("ryf", "add Ana")
    set_language("es")
    async with on_screen(table.fight) as gm:
        await gm.press("s", "f3", "n", *"Tos", *["down"] * 4)
        assert "físico · agilidad · mente" in gm.text
        await gm.type("agilidad 15\n\n")
    assert table.fight.state.combatants["a"].abilities[0].keys == {"save": "agility:15"}

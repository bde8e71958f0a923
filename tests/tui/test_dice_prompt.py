import pytest

from gmconsole.tui.screens.dice_prompt.screen import DicePrompt
from tests.support.screen import on_screen
from tests.support.table import Table

ATTACK = "attack Bear by=Ana"


def prompt(table, line, whose="party"):
    return on_screen(lambda: DicePrompt(table.fight, table.fight.needs(line, {}, whose)))


def duel():
    return Table("wrm", "add Ana side=party rogue=5 skills=daggers weapon=dagger", "add Bear")


async def test_it_says_whose_roll_it_is_and_what_was_understood():
    async with prompt(duel(), ATTACK) as gm:
        assert "Ana · hit" in gm.text
        assert "Roll 1d6! (1 or more). The console adds +5 rogue +2 daggers." in gm.text
        for typed, understood in (
            ("6", "It explodes"),
            ("6,2", "Faces 6 2, for a total of 15."),
            ("9", "The dice show 9, for a total of 16."),
            ("=17", "A finished total of 17: nothing is added."),
        ):
            await gm.press("ctrl+u", *typed)
            assert understood in gm.text
        await gm.type("\n")
    assert gm.answers == [{"hit": "=17"}]


async def test_an_impossible_die_is_asked_for_again_with_its_range():
    async with prompt(duel(), "check Ana warrior") as gm:
        await gm.type("7\n")
        assert "shows 1 to 6, not 7: for a finished total type =N" in gm.text
        assert gm.answers == []
        await gm.type("4\n")
    assert gm.answers == [{"roll": "4"}]


async def test_enter_alone_lets_the_console_roll_and_escape_cancels():
    for key, answer in (("enter", {"hit": ""}), ("escape", None)):
        async with prompt(duel(), ATTACK) as gm:
            await gm.press(key)
        assert gm.answers == [answer]


async def test_initiative_is_one_form_filled_in_any_order():
    table = Table("d100", "add Luc", "add Пётр", "add thug x3", "start")
    async with prompt(table, "next", "table") as gm:
        await gm.type("t25пё =30l9\n")
        assert "✗" in gm.line("Luc")
        await gm.type("1\n")
        assert "= 11" in gm.line("Luc")
        assert "▸" in gm.line("thug 1")
        await gm.type("\n")
    (answers,) = gm.answers
    assert list(answers.values()) == ["1", "=30", "", "5", ""]
    assert table.fight.execute("next", answers).ok
    assert table.state["turn"] == "Пётр"


async def test_sides_are_asked_by_name():
    table = duel()
    async with prompt(table, "start", "table") as gm:
        await gm.type("f6\n2\n")
    assert gm.answers == [{"side:party": "2", "side:foes": "6"}]


async def test_a_french_keyboard_needs_no_shift_for_digits():
    for keys, answer in (("-.é", "6,2"), ("=&è", "=17"), ("=-1", "=-1")):
        async with prompt(duel(), ATTACK) as gm:
            await gm.type(keys + "\n")
        assert gm.answers == [{"hit": answer}]


async def test_an_accent_is_a_letter_only_where_it_spells_a_name():
    table = Table("d100", "add Luc", "add Zoé", "add Eric", "add thug x2", "start")
    async with prompt(table, "next", "table") as gm:
        await gm.type("ézoé(té-\n\n")
    assert list(gm.answers[0].values()) == ["2", "5", "", "", "6"]


async def test_the_faces_of_three_dice_or_more_need_no_commas():
    for dice, keys, answer in (("4d6", "3164", "3,1,6,4"), ("2d6", "12", "12"), ("3d100", "123", "123")):
        async with prompt(duel(), f"roll {dice}", "table") as gm:
            await gm.type(keys + "\n")
        assert gm.answers == [{"roll": answer}]


@pytest.mark.parametrize(
    ("typed", "first", "then"),
    [("", "dodge", "block"), (" block", "block", "dodge"), (" уклонение", "dodge", "block")],
)
async def test_the_defender_changes_between_dodge_and_block(typed, first, then):
    table = Table(
        "pyramid", "add Orc init=20", "add Ana side=party init=1 weapon=sword", "start", "option dice=table"
    )
    async with on_screen(table.fight) as gm:
        await gm.type(f"aa{typed}\n=12\n")
        assert f"Ana · {first}" in gm.text
        assert f"Tab {then} instead" in gm.text
        await gm.type("\t=30\n")
    assert table.fight.history.steps[-1].command == f"attack a {then}"
    log = " ".join(line.text for line in table.fight.log(table.fight.history.steps[-1]))
    assert "12" in log
    assert f"{then}" in log


async def test_a_missile_cannot_be_blocked_from_the_prompt():
    table = Table(
        "pyramid", "add Orc init=20 weapon=bow", "add Ana side=party init=1", "start", "option dice=party"
    )
    async with on_screen(table.fight) as gm:
        await gm.type("aa\n")
        assert "Ana · dodge" in gm.text
        assert "instead" not in gm.text


async def test_each_roll_says_what_it_is_up_against_but_never_a_roll_that_is_still_to_come():
    table = duel().do("option dice=table")
    async with on_screen(table.fight) as gm:
        await gm.type(":check Ana warrior vs=9\n")
        assert "against 9" in gm.line("▸ Ana")
    table = Table("pyramid", "add Orc init=20", "add Ana side=party init=1", "start", "option dice=table")
    async with on_screen(table.fight) as gm:
        await gm.type("aa\n")
        assert "against" not in gm.line("▸ Orc")


async def test_two_faces_run_together_are_not_guessed_but_offered():
    async with prompt(duel(), "roll 2d6", "table") as gm:
        await gm.type("65\n")
        assert "Type 6,5 for two faces, or =65 for a finished total." in gm.text
        await gm.press("backspace", "7")
        assert "2 to 12, not 67" in gm.text
    assert gm.answers == []

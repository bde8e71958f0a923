import pytest

from gmconsole.tui.screens.form.screen import FormScreen
from tests.support.screen import SIZES, on_screen
from tests.support.table import Table


def declaring(*more):
    return Table("d100", "add Luc side=party weapon=rifle,sword", "add thug x2 weapon=club", *more, "start")


def form_of(table, size=(80, 24)):
    return on_screen(lambda: FormScreen(table.fight, table.fight.display().form()), size)


async def test_it_opens_with_the_intentions_that_stand_and_enter_accepts_them():
    table = declaring().do('declare Luc attack t2 else=dodge "[b]low[/]"')
    async with form_of(table) as gm:
        assert all(word in gm.line("Luc") for word in ("attack", "thug 2", "rifle", "dodge", "[b]low[/]"))
        await gm.type("\n")
    assert gm.answers == [["next"]]


async def test_everybody_declares_in_one_burst_and_one_step():
    table = declaring()
    async with form_of(table) as gm:
        await gm.type('\tthug 2\ts\tp\tr\tsay "boo"\t')
        await gm.press("down", "d", "down", "right", "space", "enter")
    before = table.state["step"]
    table.do(*gm.answers)
    assert table.state["step"] == before + 1
    assert table["Luc"]["weapon"] == ["sword"]
    assert 'Luc declares an attack on thug 2 · else parry · “say "boo"”' in table.log
    assert "thug 1 declares: dodge" in table.log
    assert "thug 2 declares an attack on Luc" in table.log
    assert table.state["turn"]


async def test_a_dodge_asks_for_no_target():
    table = declaring().do("declare Luc attack t2 else=dodge")
    async with form_of(table) as gm:
        await gm.type("в")  # The key of d, on a Russian layout.
        assert "thug 2" not in gm.line("Luc")
        await gm.type("\ts\n")
    assert gm.answers == [["declare l dodge with=sword", "next"]]


async def test_a_refusal_shows_at_once_and_keeps_the_form_open():
    async with form_of(declaring()) as gm:
        await gm.type("\t\t\t\tr\n")
        assert "cannot both drop and wield" in gm.text
        assert gm.answers == []
        await gm.press("backspace")
        assert "cannot both" not in gm.text
        await gm.press("escape")
    assert gm.answers == [None]


async def test_a_crowd_scrolls_and_the_mouse_picks():
    async with form_of(declaring("add rat x40")) as gm:
        assert "rat 40" not in gm.text
        await gm.press("end", "o")
        assert "other" in gm.line("rat 40")
        await gm.click("other")
        await gm.click("rat 39")
        await gm.type("d\n")
    assert gm.answers == [["declare r39 dodge with=unarmed", "next"]]


async def test_a_round_on_the_console_from_the_form_through_real_dice_to_the_kill():
    table = declaring("option dice=party", "set t2 hp=3")
    async with on_screen(table.fight) as gm:
        await gm.type("f\tt2\n")
        assert "Luc · initiative" in gm.text
        await gm.type("6\na\n35\n")
        assert "Luc · damage" in gm.text
        await gm.press("escape")
        assert table["thug 2"]["hp"] == 3
        await gm.type("\n35\n2 1\n")
    assert table["thug 2"]["status"] == "dead"


async def test_a_handle_needs_no_shift_on_a_french_keyboard():
    async with form_of(declaring()) as gm:
        await gm.type("\tté\n")
    assert gm.answers[0][0].startswith("declare l attack t2")


async def test_empty_columns_leave_their_room_to_the_names():
    async with form_of(declaring("add Captain of the guard weapon=halberd,pistol")) as gm:
        assert "halberd" in gm.line("Captain of the guard")


async def test_a_mob_declares_in_one_row():
    async with form_of(declaring("add rat x15 mob")) as gm:
        assert "r1 rat (mob)" in gm.text and "rat 2" not in gm.text


async def test_the_arrows_leave_free_text_only_at_its_ends():
    async with form_of(declaring()) as gm:
        await gm.press("d", "left", *"ac", "left", "b", "right", "right", "o", "enter")
    assert gm.answers[0][0].startswith("declare l other")
    assert gm.answers[0][0].endswith('"abc"')


@pytest.mark.parametrize("size", SIZES)
async def test_snapshot(size):
    async with form_of(declaring(), size) as gm:
        await gm.type("\tthug 2")
        gm.snapshot("form")

"""The odds screen and the simulator's screen."""

import multiprocessing

import pytest

from gmconsole.engine.entries import entry_of
from gmconsole.storage.library.saving import save_to_library
from gmconsole.tui.screens import simulate
from gmconsole.tui.screens.odds import OddsScreen
from gmconsole.tui.screens.simulate import SimulateScreen
from tests.support.screen import SIZES, on_screen
from tests.support.table import Table


def ford():
    return Table(
        "pyramid",
        "add Anna side=party strength=3 agility=3 sword=1 weapon=sword,knife",
        "add Boris strength=3 agility=3 armour=1",
        'add "[b]Big Ivan" strength=5 agility=2',
    )


async def until(gm, holds):
    await gm.until(holds)
    assert holds(), gm.text


async def counted(gm):
    await until(gm, lambda: "→ [b]Big Ivan" in gm.text and "counting" not in gm.text)


async def test_the_console_shows_live_odds_and_one_key_compares_and_attacks():
    table = ford().do("init Anna 99", "start")
    async with on_screen(table.fight) as gm:
        await gm.type("aBoris dodge")
        await until(gm, lambda: "hits 74% · drops 52%" in gm.text)
        await gm.press("f3")
        await counted(gm)
        await gm.press("end", "enter")
    assert table.fight.history.to_undo.command == 'attack "[b]Big Ivan" dodge'


async def test_the_choices_are_compared_and_enter_takes_one():
    table = ford()
    async with on_screen(lambda: OddsScreen(table.fight, "odds a b by=Anna dodge hit==14")) as gm:
        await counted(gm)
        assert "Anna → Boris" in gm.text
        assert "dying" in gm.line("15-30")
        assert "100%" in gm.line("undefended")
        await gm.click("block")
        assert "attack Boris by=Anna hit==14 block" in gm.text
        await gm.press("end", "enter")
    assert gm.answers == ['attack "[b]Big Ivan" by=Anna hit==14 dodge']
    table.do(*gm.answers)


async def test_a_weapon_that_must_be_drawn_shows_its_odds_but_is_not_taken():
    async with on_screen(lambda: OddsScreen(ford().fight, "attack Boris by=Anna")) as gm:
        await counted(gm)
        await gm.press("down", "enter")
        assert "%" in gm.line("✗ knife")
        assert "draw takes the action" in gm.lines[-1]
        assert gm.answers == []


async def test_space_keeps_a_choice_so_that_two_can_be_combined():
    async with on_screen(lambda: OddsScreen(ford().fight, "attack Boris by=Anna"), (160, 45)) as gm:
        await counted(gm)
        await gm.click("undefended")
        await gm.press("space")
        await until(gm, lambda: "without undefended" in gm.text)
        await counted(gm)
        await gm.press("end", "enter")
    assert gm.answers == ['attack "[b]Big Ivan" by=Anna undefended']


async def test_spells_are_compared():
    fight = Table("wrm", "add Wiz mage=6 side=party", "add wolf").fight
    async with on_screen(lambda: OddsScreen(fight, "cast frostburn wolf by=Wiz")) as gm:
        await until(gm, lambda: "as typed" in gm.text and "counting" not in gm.text)
        assert "firebolt" in gm.text.lower()
        assert "healing" not in gm.text.lower()


async def test_a_check_is_drawn_and_a_refusal_is_said():
    fight = ford().fight
    async with on_screen(lambda: OddsScreen(fight, "check Anna agility vs=10"), (60, 18)) as gm:
        await until(gm, lambda: "succeeds 62%" in gm.text)
        assert "┴" in gm.text
        gm.app.call_later(lambda: gm.app.push_screen(OddsScreen(fight, "roll 1000d6")))
        await until(gm, lambda: "too large" in gm.text)


async def test_the_simulator_reports_and_a_finer_one_can_be_cancelled(monkeypatch):
    monkeypatch.setattr(simulate, "USUAL_RUNS", 400)
    async with on_screen(lambda: SimulateScreen(ford().fight)) as gm:
        await until(gm, lambda: "[b]Big Ivan" in gm.text)
        assert "%" in gm.line("[b]Big Ivan")
        assert "Length in rounds" in gm.text
        await gm.press("+")
        await until(gm, lambda: "of 2000" in gm.text)
        await gm.press("escape")
        await until(gm, lambda: "400 runs" in gm.text)
        await until(gm, lambda: not multiprocessing.active_children())
        await gm.press("escape")
        assert gm.answers == [None]


async def test_the_simulator_finds_scheduled_reinforcements_in_the_library(monkeypatch):
    monkeypatch.setattr(simulate, "USUAL_RUNS", 10)
    giant = Table("any", "add Giant hp=900 attack=50 damage=99").fight
    save_to_library(giant.game, [entry_of(giant.game, giant.state, "g", as_it_stands=False)])
    table = Table("any", "add Ana side=party hp=90 attack=50", "add rat hp=30 damage=1", "at 2 add Giant")
    async with on_screen(lambda: SimulateScreen(table.fight)) as gm:
        await gm.wait_for("10 runs")
        assert "100%" in gm.line("foes")


async def test_the_simulator_refuses_one_side():
    async with on_screen(lambda: SimulateScreen(Table("pyramid", "add Orc").fight)) as gm:
        await until(gm, lambda: "Only one side" in gm.text)


@pytest.mark.parametrize("size", SIZES)
async def test_snapshot_of_the_odds(size):
    async with on_screen(lambda: OddsScreen(ford().fight, "attack Boris by=Anna"), size) as gm:
        await counted(gm)
        gm.snapshot("odds")


@pytest.mark.parametrize("size", SIZES)
async def test_snapshot_of_the_simulator(size, monkeypatch):
    monkeypatch.setattr(simulate, "USUAL_RUNS", 50)
    async with on_screen(lambda: SimulateScreen(ford().fight), size) as gm:
        await gm.wait_for("50 runs")
        gm.snapshot("simulate")

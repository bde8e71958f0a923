"""What the console shows."""

import pytest
from rich.cells import cell_len

from gmconsole import Fight
from gmconsole.rules.registry import game_ids
from gmconsole.tui.panes.pyramid import draw_pyramid
from gmconsole.tui.parts.rows import text_of, width_of
from tests.support.random_fight import random_fight
from tests.support.screen import on_screen
from tests.support.table import Table


async def test_the_empty_screen_says_what_to_type_and_it_works():
    fight = Fight.new("pyramid", seed=1)
    async with on_screen(fight) as gm:
        advice = [gm.line(it).split("│")[1].strip().split("  ")[0] for it in ("add Ana", " x3", "  start")]
        await gm.type("\n" + "\n".join(advice) + "\n")
        assert fight.state.queue.phase == "running"
        assert len(fight.state.combatants) == 4


@pytest.mark.parametrize("rules", game_ids())
async def test_every_frame_is_whole_at_every_size(rules):
    async with on_screen(random_fight(rules, 3, 40)) as gm:
        for width, height in ((60, 18), (80, 24), (120, 40), (200, 60)):
            await gm.resize(width, height)
            assert [cell_len(line) for line in gm.lines] == [width] * height
            assert all(line[-1] in "╮│╯┓┃┛" for line in gm.lines[1:-3]), gm.text


async def test_a_window_too_small_says_so_and_recovers():
    async with on_screen(Table("ryf", "add Ana").fight, (40, 10)) as gm:
        assert "40×10" in gm.text
        await gm.type("u")
        await gm.resize(80, 24)
        assert "Wounds · Ana" in gm.text


async def test_names_are_never_markup_and_are_measured_in_cells():
    table = Table(
        "ryf", "add [/] init=17", "add [b]x init=16", "add 竜王 init=15", "title [red]Ford", "start"
    )
    async with on_screen(table.fight) as gm:
        assert "[red]Ford" in gm.lines[0]
        assert "Wounds · [/]" in gm.text
        rows = {total: gm.line(f" {name} ") for total, name in (("16", "[b]x"), ("15", "竜王"))}
        assert len({cell_len(row[: row.index(total)]) for total, row in rows.items()}) == 1


async def test_the_wounds_show_the_one_who_was_hit_and_the_latest_wound():
    table = Table("pyramid", "add Ana init=20", "add Orc init=1 wounds=1,0,0", "start")
    async with on_screen(table.fight) as gm:
        await gm.type("ao hit==50 def==1 dmg==3\n")
        assert "Wounds · Orc" in gm.text
        assert "● ◉ ○" in " ".join(gm.line("◂").split())
        await gm.type("jk")
        assert "Wounds · Ana" in gm.text


@pytest.mark.parametrize("rules", game_ids())
def test_the_pyramid_narrows_and_grows_with_the_room(rules):
    who = Table(rules, "add Ana").fight.state.combatants["a"]
    heights = []
    for width, height in ((30, 7), (46, 13), (92, 22)):
        rows = draw_pyramid(who, width, height)
        assert [width_of(row) for row in rows] == [width] * height
        drawn = [[x for x, it in enumerate(text_of(row)) if it in "○░╭╮╰╯│"] for row in rows]
        spans = [xs[-1] - xs[0] for xs in drawn if xs]
        assert spans[0] < spans[-1]
        heights.append(len(spans))
    assert heights[0] < heights[1] < heights[2]


async def test_states_are_words_as_well_as_colours():
    table = Table("ryf", "add Ana init=30", "add orc x4", "hide o1", "out o2", "kill o3", "start", "delay")
    table.do("effect o4 prone 2")
    async with on_screen(table.fight) as gm:
        for name, word in (("a  Ana", "delays"), ("o1 ", "hidden"), ("o2 ", "out"), ("o3 ", "dead")):
            assert word in gm.line(name)[:46]
        assert "#3" in gm.line("o4 ")
        assert "prone 2" in gm.line("o4 ")


async def test_the_log_scrolls_filters_and_marks_what_was_undone():
    table = Table(
        "ryf", "add Ana", "add Orc", *(f"note number {n}." for n in range(30)), "damage o 2", "undo"
    )
    async with on_screen(table.fight) as gm:
        assert "✗ Orc takes 2" in gm.text
        await gm.press(*["pageup"] * 9)
        assert "number 0." in gm.text
        assert "number 29." not in gm.text
        await gm.type("\x1bjv")
        assert "Orc takes 2" in gm.text
        assert "number" not in gm.text


async def test_only_what_is_in_sight_is_worked_out_and_only_changed_rows_are_painted(monkeypatch):
    table = Table("ryf", "add goblin x200", *["roll d6"] * 300)
    async with on_screen(table.fight) as gm:
        asked, painted, log = [], [], table.fight.log
        monkeypatch.setattr(table.fight, "log", lambda step: asked.append(step) or log(step))
        queue = gm.app.top.board.queue
        await gm.type("rd6\n")
        monkeypatch.setattr(queue, "refresh", lambda *rows: painted.extend(rows))
        await gm.type("j")
        assert 0 < len(asked) < 20
        assert [row.height for row in painted] == [1, 1]


async def test_the_map_runs_the_command_under_its_cursor():
    table = Table("olympia", "add Ana side=party at=0,0 init=0h00", "add Orc at=4,0", "start")
    async with on_screen(table.fight) as gm:
        mover = table.fight.state.queue.turn
        x, y = table.fight.state.combatants[mover].stats["at"]
        await gm.press("m", "down", "enter")
        assert tuple(table.fight.state.combatants[mover].stats["at"]) == (x, y + 1)

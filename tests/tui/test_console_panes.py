"""What the console shows."""

import re

import pytest
from rich.cells import cell_len

from gmconsole import Fight
from gmconsole.i18n import translate
from gmconsole.i18n.language import LANGUAGES, set_language
from gmconsole.rules.registry import game_ids
from gmconsole.tui.rows import text_of, width_of
from gmconsole.tui.widgets.panes.pyramid import draw_pyramid
from tests.support.random_fight import random_fight
from tests.support.screen import SIZES, on_screen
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


@pytest.mark.parametrize(("rules", "when"), [("pyramid", "9"), ("olympia", "9h")])
async def test_the_panes_survive_having_no_room(rules, when):
    async with on_screen(Table(rules, "add Ana", "add rat x3 mob", "start", f"at {when} end").fight) as gm:
        for size in ((20, 9), (9, 6), (3, 2), (80, 24)):
            await gm.resize(*size)
        assert "rat 3/3" in gm.text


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


def test_the_pyramid_narrows_and_grows_with_the_room():
    who = Table("pyramid", "add Ana").fight.state.combatants["a"]
    heights = []
    for width, height in ((30, 7), (46, 13), (92, 22)):
        rows = draw_pyramid(who, width, height)
        assert [width_of(row) for row in rows] == [width] * height
        drawn = [[x for x, it in enumerate(text_of(row)) if it in "○░╭╮╰╯│"] for row in rows]
        spans = [xs[-1] - xs[0] for xs in drawn if xs]
        assert spans[0] < spans[-1]
        heights.append(len(spans))
    assert heights[0] < heights[1] < heights[2]


@pytest.mark.parametrize(
    ("code", "whole", "short"), [("en", "serious wound", "serious"), ("ru", "тяжёлое ранение", "тяжёлое")]
)
def test_a_narrow_pyramid_drops_the_word_that_its_levels_share(code, whole, short):
    who = Table("pyramid", "add Ana strength=5").fight.state.combatants["a"]
    set_language(code)
    narrow, wide = ("\n".join(map(text_of, draw_pyramid(who, width, 7))) for width in (28, 40))
    assert whole in wide
    assert short in narrow and whole not in narrow and "…" not in narrow


async def test_the_sheet_calls_a_stock_ability_what_the_log_calls_it():
    fight = Table("pyramid", "add Grom from=hill-ogre").fight
    set_language("ru")
    async with on_screen(fight) as gm:
        assert "Размах" in gm.text and "Sweep" not in gm.text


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
        queue = gm.app.screen.board.queue
        await gm.type("rd6\n")
        monkeypatch.setattr(queue, "refresh", lambda *rows, **_how: painted.extend(rows or [queue.region]))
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


def left_of(gm, width=48):
    return "\n".join(line[:width] for line in gm.lines)


def right_of(gm):
    return "\n".join(line[48:] for line in gm.lines)


def lair(rules="ryf"):
    """A boss, a mob, a hazard, an alias and reinforcements."""
    return Table(
        rules,
        "title The drake's lair",
        "add Ana side=party init=20",
        "add Luc side=party init=14",
        "add Drake init=17",
        "add kobold x15 mob init=9",
        "add Vex init=3",
        'alias Vex "Hooded figure"',
        "hazard Rockfall init=last",
        "count Drake coins 40",
        "count Drake fury 3 refill=turn",
        "ability Drake breath damage=2d6 recharge=5",
        "ability Drake roar uses=2 effect=afraid rounds=2 action=none",
        'note of=Drake "Flees at half"',
        "at 3 add wolf x2",
        "start",
        "kill k1-k3",
        "effect k4-k5 prone",
        "next",
        "use breath Ana dmg==5",
    )


@pytest.mark.parametrize("size", SIZES)
@pytest.mark.parametrize("rules", ["ryf", "pyramid"])
async def test_the_look_of_the_board(rules, size):
    async with on_screen(lair(rules).fight, size) as gm:
        gm.snapshot(f"board-{rules}")


def dragons_den():
    wizard = ("ability Mira fireball spell=fireball", "count Mira slots_3 2 refill=rest")
    party = ("add Mira side=party hp=32 int=18 init=15", *wizard, "add Sefa side=party hp=27 init=9")
    return Table("5e", *party, 'add "adult red dragon" init=20', "start", "damage Sefa 27")


@pytest.mark.parametrize("size", SIZES)
async def test_the_look_of_a_stat_block(size):
    async with on_screen(dragons_den().fight, size) as gm:
        gm.snapshot("board-5e")


async def test_a_stat_block_has_its_printed_order_and_in_a_small_pane_its_actions_before_its_senses():
    async with on_screen(dragons_den().fight) as gm:
        assert "Fire Breath" in right_of(gm) and "Senses" not in gm.text
        assert "saves 0✓ 0✗" in left_of(gm)
        await gm.resize(160, 45)
        parts = (
            "Huge dragon",
            "AC 19  HP 256/256",
            "STR",
            "Saves",
            "Senses",
            "Traits",
            "Actions",
            "Spells ─",
        )
        places = [gm.text.index(it) for it in (*parts, "Legendary actions")]
        assert places == sorted(places)
        assert "1d10+8 slashing + 2d4 fire" in gm.text and "Fiery Rays once a round" in gm.text


async def test_a_long_effect_takes_two_rows_of_a_small_sheet_until_that_has_the_focus():
    async with on_screen(dragons_den().do("effect adult paralyzed 2").fight) as gm:
        assert "paralyzed 2 rounds · No" in right_of(gm) and "Huge dragon" in gm.lines[7]
        await gm.type("\t\t")
        assert "critical" in right_of(gm)


async def test_a_pools_maximum_has_no_line_of_its_own():
    async with on_screen(Table("any", "add Ana", "damage Ana 3").fight) as gm:
        assert re.search(r"Health +7/10", gm.text) and "Full health" not in gm.text


async def test_the_queue_shows_a_mob_a_hazard_an_alias_and_what_is_coming():
    async with on_screen(lair().fight) as gm:
        queue = left_of(gm)
        for shown in ("kobold 12/15", "prone ×2", "as “Hooded figure”", "hazard", "1 round 3 add wolf x2"):
            assert shown in queue
        assert "/" not in gm.line("Rockfall")[:48]


async def test_a_mob_opens_when_selected_and_not_when_its_turn_comes():
    table = lair()
    async with on_screen(table.fight) as gm:
        await gm.type("jj")
        assert "kobold 5" in left_of(gm) and "kobold 4 · foes" in right_of(gm)
        await gm.type("j")
        assert "kobold 5 · foes" in right_of(gm)
        await gm.press("left", "down")
        assert "Vex · foes" in right_of(gm) and "▸ kobold 12/15" in left_of(gm)
        await gm.type("\x1bnn")
        assert "▶ ▸ kobold 12/15" in left_of(gm) and "Ana" in gm.lines[2]
        assert any("attack party sends them all" in line for line in gm.lines)
        await gm.press("right")
        assert "▶ k4" in left_of(gm)


async def test_a_mobs_attacks_are_their_sum_until_opened():
    table = lair().do("next", "next", "attack party by=k*")
    async with on_screen(table.fight) as gm:
        assert "12 attacks" in gm.text and "each roll" in gm.text and "kobold 4 attacks" not in gm.text
        await gm.press("tab", "right")
        assert "kobold 4 attacks" in gm.text
        await gm.press("space")
        assert "12 attacks" in gm.text and "kobold 4 attacks" not in gm.text


async def test_of_500_in_mobs_only_the_rows_in_sight_are_worked_out(monkeypatch):
    table = Table("ryf", "add Ana side=party init=99", *["add rat x100 mob"] * 4, "add bat x99 mob", "start")
    asked, note = [], table.fight.game.queue_note
    monkeypatch.setattr(table.fight.game, "queue_note", lambda who: asked.append(who) or note(who))
    async with on_screen(table.fight) as gm:
        assert "bat 99/99" in gm.text
        asked.clear()
        await gm.type("j")
        assert 0 < len(asked) < 40


@pytest.mark.parametrize("language", LANGUAGES)
async def test_state_and_effects_are_never_cut_for_the_sake_of_a_name(language):
    name = "Bartholomew-of-the-Western-Marches"
    table = Table("wrm", f"add {name} x2", "damage b1 12", "out b2", "hide b2", "effect b1,b2 prone 3")
    set_language(language)
    with table.fight.game.terms():
        words = [
            translate(it) for it in (table.fight.state.combatants["b1"].health, "out", "hidden", "prone")
        ]
    async with on_screen(table.fight) as gm:
        queue = left_of(gm).partition("┗")[0]
        assert [word for word in words if word not in queue] == []
        assert "… 1" in queue and "… 2" in queue


async def test_the_sheet_shows_abilities_counters_and_notes_and_explains_when_focused():
    async with on_screen(lair().fight, (140, 40)) as gm:
        for shown in ("○ Breath spent, back on 5+", "● Roar 2/2 afraid (2)", "Flees at half"):
            assert shown in gm.text
        assert re.search(r"Coins +40 +Fury +3/3", gm.text)


async def test_the_sheet_has_words_for_wounds_and_the_time_of_the_next_turn():
    async with on_screen(Table("pyramid", "add Ana wounds=2,1,0").fight, (140, 40)) as gm:
        assert "light wound, scratch ×2" in gm.text and "2,1,0" not in gm.text
    async with on_screen(Table("olympia", "add Ana", "start").fight) as gm:
        assert re.search(r"Next turn +day \d, \d\d:\d\d", gm.text)


@pytest.mark.parametrize(("rules", "rows"), [("pyramid", range(7, 11)), ("ryf", [1])])
async def test_the_wounds_are_large_only_for_a_pyramid_and_the_borders_line_up(rules, rows):
    async with on_screen(Table(rules, "add Ana").fight) as gm:
        assert next(y for y, line in enumerate(gm.lines) if line[-1] == "╯") - 2 in rows
        assert {line[48] for line in gm.lines[1:-3]} <= set("╭│╰")


async def test_zoom_follows_the_focus_and_escape_ends_it():
    async with on_screen(lair().fight) as gm:
        await gm.type("z")
        assert "Initiative" in gm.lines[1] and "Dice log" not in gm.text and gm.lines[1].endswith("━┓")
        await gm.type("\t\t")
        assert gm.lines[1].startswith("┏━ Drake · foes") and "Rockfall" not in gm.text
        await gm.type("\x1b")
        assert "Dice log" in gm.text and "Wounds" in gm.text

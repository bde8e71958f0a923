"""The keys of the console, pressed in bursts."""

import re

import pytest

from gmconsole.storage.settings import load_settings
from tests.support.screen import on_screen
from tests.support.table import Table


@pytest.fixture
def table():
    return Table("ryf", "add Ana side=party init=30", "add goblin x2", "start g1==20 g2==10")


def commands(table):
    return [step.command for step in table.fight.history.steps[3:]]


@pytest.mark.parametrize(
    ("keys", "most", "done"),
    [
        ("n", 1, "next"),
        ("u", 1, "undo"),
        ("ag2\n", 4, "attack g2"),
        ("dg2 7\n", 6, "damage g2 7"),
        ("+gob\tx4\n", 9, "add goblin x4"),
        ("eg2 pr\t2\n", 11, "effect g2 prone 2"),
    ],
)
async def test_common_jobs_cost_few_keys(table, keys, most, done):
    async with on_screen(table.fight) as gm:
        await gm.type(keys)
        assert commands(table) == [done]
        assert len(keys) <= most
        assert "to type a command" in gm.text


async def test_an_attack_proposes_the_last_target_or_the_only_one_left(table):
    async with on_screen(table.fight) as gm:
        await gm.type("a\n")
        assert commands(table) == []
        await gm.type("g2 hit==1\na\thit==1\na g1 hit==1\n:kill g1\n\x1ba\tforce\n")
    assert [it.split()[:2] for it in commands(table)] == [
        *(["attack", "g2"], ["attack", "g2"], ["attack", "g1"], ["kill", "g1"], ["attack", "g2"])
    ]


async def test_the_flanking_rule_is_read_in_six_keys_with_the_return(table):
    async with on_screen(table.fight) as gm:
        await gm.type("lflan")
        assert "attack orc flank" in gm.text
        await gm.type("\x1bn")
        assert commands(table) == ["next"]


async def test_a_bar_opened_by_enter_stays_until_escape_and_takes_letters(table):
    async with on_screen(table.fight) as gm:
        await gm.type("\nn\nd g1 5\nu\n\x1by")
        assert commands(table) == ["n", "d g1 5", "u", "redo"]


async def test_a_moved_selection_is_typed_for_the_gm_until_the_turn_passes(table):
    async with on_screen(table.fight) as gm:
        await gm.type("jjd3\nka\nnhg2 1\n")
        assert commands(table) == ["damage g2 3", "attack g1", "next", "heal g2 1"]


async def test_russian_layout_caps_lock_and_keypad_plus(table):
    async with on_screen(table.fight) as gm:
        await gm.press("т", "N", "Г", "ctrl+н", "add", *"Пётр", "enter", "в", *"п2 1", "enter")
        assert commands(table) == ["next", "next", "undo", "redo", "add Пётр", "damage п2 1"]


async def test_a_refused_line_stays_to_be_corrected(table):
    async with on_screen(table.fight) as gm:
        await gm.type("dg9 7\n")
        assert "> damage g9 7" in gm.text
        assert "g9" in gm.line("✗")
        await gm.press("left", "left", "backspace", "1", "enter")
        assert commands(table) == ["damage g1 7"]


async def test_the_live_line_says_what_enter_will_do_and_the_odds(table):
    async with on_screen(table.fight, (120, 40)) as gm:
        await gm.type("ag2")
        assert "Ana attacks goblin 2" in gm.text
        await gm.wait_for("drops")
        assert commands(table) == []


async def test_tab_cycles_and_never_offers_one_who_has_left(table):
    async with on_screen(table.fight) as gm:
        await gm.type("dg\t\t")
        assert "> damage g2" in gm.text
        await gm.type("\x1b:remove g1\n\x1bdg")
        assert "g2 goblin 2" in gm.line("> damage")
        assert "g1" not in gm.line("> damage")


async def test_history_recalls_lines_that_begin_alike(table):
    async with on_screen(table.fight) as gm:
        await gm.type("dg2 1\nr2d6\nd")
        await gm.press("up", "enter")
        assert commands(table) == ["damage g2 1", "roll 2d6", "damage g2 1"]


async def test_lookup_in_mid_command_returns_to_the_line(table):
    async with on_screen(table.fight) as gm:
        await gm.press(*"dg2", "f2", *"flank", "escape", *" 4", "enter")
        assert commands(table) == ["damage g2 4"]


async def test_a_paste_is_text_and_never_shortcuts(table):
    async with on_screen(table.fight) as gm:
        await gm.paste("note undo\tnothing\x1b\n")
        await gm.press("enter")
        assert commands(table) == ["note undo nothing"]


async def test_pasted_lines_are_played_up_to_a_refusal(table):
    async with on_screen(table.fight) as gm:
        await gm.paste("# a script\r\nnext\r\n\r\ndamage g1 2\ndamage nobody 1\nnext")
        assert commands(table) == ["next", "damage g1 2"]
        assert "> damage nobody 1" in gm.text


async def test_a_marked_step_leads_to_its_rules_and_to_its_amendment(table):
    table.do("attack g1 hit==40 dmg==3", "next")
    async with on_screen(table.fight, (120, 40)) as gm:
        await gm.type("\tkw")
        assert type(gm.app.screen).__name__ == "LookupScreen"
        await gm.type("\x1bc")
        assert "> amend 4 attack g1 hit==40 dmg==3" in gm.text
        await gm.press("ctrl+w", "ctrl+w", "ctrl+w", *"g2", "enter")
        assert "Ana attacks goblin 2" in gm.line("│  4 ")
        assert "attacks goblin 1" not in gm.text


async def test_real_dice_are_asked_for_and_escape_returns_to_the_typed_line(table):
    async with on_screen(table.fight) as gm:
        await gm.type(":option dice=party\n\x1bag2\n\x1b")
        assert commands(table) == ["option dice=party"]
        assert "> attack g2" in gm.text
        await gm.type("\n=40\n=5\n")
        assert table["goblin 2"]["hp"] == table["goblin 2"]["max_hp"] - 5


async def test_the_console_can_roll_the_rest_of_a_mobs_blows():
    table = Table("pyramid", "add Ana side=party", "add rat x9 mob", "start a=2 r1=12", "option dice=party")
    async with on_screen(table.fight) as gm:
        await gm.type(":attack party\n=30\n")
        assert "all the rest" in gm.text
        await gm.press("ctrl+r")
        assert "9 attacks" in gm.text


async def test_whose_dice_is_kept_by_each_fight_and_remembered_for_new_ones(table, home):
    home.mkdir()
    (home / "settings.toml").write_text('dice = "party"', encoding="utf-8")
    async with on_screen(table.fight) as gm:
        await gm.type(":option dice=console\n")
    assert load_settings().options == {"ryf": {"dice": "console"}}
    async with on_screen(Table("ryf", "add Ana side=party").fight) as gm:
        await gm.type("n")
        assert type(gm.app.screen).__name__ == "DicePrompt"


async def test_a_form_opens_when_it_is_due_and_again_by_its_key():
    table = Table("d100", "add Ana side=party", "add Orc")
    async with on_screen(table.fight) as gm:
        await gm.type("n")
        assert type(gm.app.screen).__name__ == "FormScreen"
        await gm.type("\x1b")
        assert "f opens the form" in gm.text
        await gm.type("f")
        assert type(gm.app.screen).__name__ == "FormScreen"


async def test_the_end_brings_the_summary(table):
    async with on_screen(table.fight) as gm:
        await gm.type(":end\n")
        assert type(gm.app.screen).__name__ == "SummaryScreen"


async def test_the_mouse_selects_and_presses_hints(table):
    async with on_screen(table.fight) as gm:
        await gm.click("goblin 2")
        assert "Wounds · goblin 2" in gm.text
        await gm.click("n next")
        assert commands(table) == ["next"]


async def test_keys_are_rebound_and_bad_bindings_are_named(table, home):
    home.mkdir()
    (home / "settings.toml").write_text(
        '[keys]\nnext = "space"\nundo = "ctrl+m"\nnxt = "x"\n', encoding="utf-8"
    )
    async with on_screen(table.fight, (200, 40)) as gm:
        assert "ctrl+m" in gm.line("line 3")
        assert "“next”" in gm.line("line 4")
        await gm.type("n u")
        assert commands(table) == ["next", "undo"]
        assert "Space next" in gm.text


async def test_the_palette_has_the_games_verbs_and_help_knows_the_pane(table):
    async with on_screen(table.fight) as gm:
        await gm.press("ctrl+p", *"delay", "enter", "tab", "?")
        assert commands(table) == ["delay"]
        assert "The arrows mark a step" in gm.text


async def test_a_prompt_tells_what_has_happened_and_its_dice_can_be_amended():
    table = Table("wrm", "add Ana side=party skills=daggers weapon=dagger", "add Bear", "start first=party")
    table.do("option dice=party")
    async with on_screen(table.fight) as gm:
        await gm.type("ab\n6\n")
        assert "Ana · hit" in gm.text
        await gm.type("3\n")
        assert "Ana · damage" in gm.text
        assert "[typed 6! 3]" in gm.text
        await gm.type("6\n\n")
        assert "[typed 6! rolled" in gm.text
        await gm.type("c")
        assert "amend 5 attack b hit=6,3 dmg=6" in gm.text


async def test_a_form_comes_back_as_it_was_filled_in_when_its_dice_are_dropped():
    table = Table("d100", "add Ana side=party", "add Orc", "option dice=party", "start")
    async with on_screen(table.fight) as gm:
        await gm.type("fz")
        assert "No choice here begins with “z”" in gm.text
        await gm.type("d\n\x1b\n4\n")
    assert table.fight.history.steps[-1].command == "declare a dodge with=unarmed\nnext"


async def test_the_live_line_keeps_its_numbers_in_a_narrow_window():
    table = Table(
        "ryf", "add Anastasia side=party weapon=long-sword init=30", "add goblin x2 init=9", "start"
    )
    async with on_screen(table.fight) as gm:
        await gm.type("ag1")
        await gm.wait_for("drops")
        live_line = " ".join(gm.lines[gm.lines.index(gm.line("> attack")) + 1 : -1])
        assert re.search(r"Anastasia attacks goblin 1.* against \d+.* hits .*% · drops", live_line)


async def test_the_live_line_lists_everyone_and_does_not_shrink_while_the_line_is_typed():
    names = [f"{it}wyn the Unready" for it in ("Al", "Bron", "Cer", "Del", "El")]
    table = Table("ryf", *(f'add "{name}" side=party' for name in names))
    async with on_screen(table.fight) as gm:
        await gm.type("dparty 1")
        bar = gm.lines.index(gm.line("> damage"))
        assert all(name in " ".join(" ".join(gm.lines[bar:]).split()) for name in names)
        await gm.press("ctrl+w", "ctrl+w", *"a 1")
        assert "> damage a 1" in gm.lines[bar]
        await gm.type("\n")
        assert "to type a command" in gm.lines[-3]


async def test_the_bar_says_when_one_side_is_left(table):
    async with on_screen(table.fight) as gm:
        await gm.type(":kill g1\n\x1b")
        assert "end stops the fight" not in gm.text
        await gm.type(":kill g2\n")
        assert "end stops the fight" in gm.text
        await gm.press("escape")
        assert "end stops the fight" in gm.text


async def test_a_bare_verb_says_what_it_needs_and_an_empty_bar_how_to_leave_it(table):
    async with on_screen(table.fight, (120, 40)) as gm:
        await gm.type("d")
        assert "damage WHO AMOUNT · " in gm.lines[-2]
        await gm.press("ctrl+u")
        assert "Esc closes the bar" in gm.lines[-2]

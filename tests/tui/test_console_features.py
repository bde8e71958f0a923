"""What the console adds to the keys of a plain fight: abilities, reminders, the zoom, and a changed game file."""

import threading

import pytest
import tomli_w

from gmconsole import Fight
from gmconsole.storage import game_files
from gmconsole.storage.saves.finding import last_opened_fight
from gmconsole.tui.screens.console import screen as console_screen
from tests.support.screen import SIZES, on_screen
from tests.support.stat_blocks import FROM_A_PDF
from tests.support.table import Table


@pytest.fixture
def lair():
    return Table(
        "wrm",
        "add Drake warrior=6 hp=30 max_hp=30",
        *(f"add {name} side=party" for name in ("Ana", "Bo", "Cy")),
        "ability Drake Venom on=hit damage=1d4",
        "ability Drake Breath recharge=5 damage=3d6 save=rogue:9 half",
        'ability Drake "Lick wounds" uses=2 heal=1d6',
        "start first=foes",
    )


def last_command(table):
    return table.fight.history.steps[-1].command


@pytest.mark.parametrize("keys", ["x1\n", "xbr\n\n", "x\npa\t\n"])
async def test_a_breath_on_the_party_takes_at_most_eight_keys(lair, keys):
    async with on_screen(lair.fight) as gm:
        await gm.type(keys)
        assert last_command(lair) == "use Breath party"
        assert len(keys) <= 8
        await gm.type("x")
        assert "spent" in gm.line("1 Breath")
        assert "2/2" in gm.line("2 Lick wounds")


@pytest.mark.parametrize(
    ("keys", "done"),
    [
        ("x1b\n", "use Breath b"),
        ("x1\tforce\n", "use Breath party force"),
        ("x2\n", 'invoke "Lick wounds"'),
        ("x3\n", "use Spit a"),
    ],
)
async def test_an_attack_proposes_its_targets_which_typing_replaces(lair, keys, done):
    async with on_screen(lair.do("ability Drake Spit damage=1d4").fight) as gm:
        await gm.type(keys)
    assert last_command(lair) == done


async def test_fifth_edition_takes_few_keys():
    table = Table("5e", "add Ana side=party hp=90 ac=1 init=1")
    async with on_screen(table.fight) as gm:
        await gm.type("+gob\tx4\nn")
        assert len(table.state["order"]) == 5
        await gm.type("aa\n")
        assert "attacks Ana · Scimitar" in gm.text
        await gm.type("dg1 9 fi\n")
        assert "goblin 1 takes 9 damage (fire)" in gm.text


async def test_a_pasted_stat_block_is_previewed_saved_and_offered_to_the_fight():
    table = Table("5e")
    async with on_screen(table.fight) as gm:
        await gm.paste(FROM_A_PDF)
        await gm.wait_for("Maw")
        await gm.type("\nx2\n")
    first, second = table.state["combatants"]
    assert "Maw" in [it["name"] for it in first["abilities"]]
    assert second["name"].endswith("Lurker 2")


async def test_the_party_is_carried_on_only_after_the_end(tmp_path):
    table = Table("ryf", "add Ana side=party", "start", path=tmp_path / "ford.toml")
    async with on_screen(table.fight) as gm:
        await gm.type("g")
        assert gm.app.fight is table.fight
        assert "After end, g carries the party" in gm.text
        await gm.type(":end\n\x1b")
        assert "count party gold +25" in gm.lines[-2]
        await gm.type("\x1b")
        assert "g carries the party into the next fight." in gm.lines[-3]
        await gm.type("g")
        assert gm.app.fight is not table.fight
        assert gm.app.fight.snapshot()["order"] == ["Ana"]


async def test_the_palette_shares_with_the_players(lair):
    async with on_screen(lair.fight) as gm:
        await gm.press("ctrl+p", *"share")
        assert "Share with the players" in gm.lines[3]
        await gm.press("enter")
        assert type(gm.app.screen).__name__ == "ShareScreen"


async def test_the_palette_finds_an_option_by_what_it_does(lair):
    async with on_screen(lair.fight) as gm:
        await gm.press("ctrl+p", *"real dice", "enter")
    assert lair.fight.state.options["dice"] == "party"


async def test_the_footer_reveals_each_key_as_it_becomes_useful():
    async with on_screen(Table("ryf").fight) as gm:
        for keys, hint in (("+Ana\n", "n start"), ("n", "a attack"), ("u", "y redo")):
            assert hint not in gm.lines[-1]
            await gm.type(keys)
            assert hint in gm.lines[-1]


async def test_all_the_saves_against_an_ability_are_one_form(lair):
    lair.do("option dice=party")
    async with on_screen(lair.fight) as gm:
        await gm.type("x1party\nc=20a=1\n=20\n")
    lost = {name: lair[name]["max_hp"] - lair[name]["hp"] for name in ("Ana", "Bo", "Cy")}
    assert lost["Ana"] > lost["Bo"] == lost["Cy"] > 0


async def test_the_odds_of_an_ability_follow_its_target_who_is_then_typed(lair):
    async with on_screen(lair.fight) as gm:
        await gm.type("x")
        assert "Breath" in await gm.wait_for("drops")
        await gm.press("right")
        assert "odds against Bo" in gm.text
        await gm.type("\n\n")
    assert last_command(lair) == "use Breath b"


async def test_a_name_of_two_words_is_used_and_a_rider_is_not(lair):
    async with on_screen(lair.fight) as gm:
        await gm.press("x", "end", "enter")
        assert "Venom applies by itself" in gm.text
        await gm.type("2\n")
    assert [it["ready"] for it in lair.fight.snapshot()["combatants"][0]["abilities"]] == [True] * 3
    assert lair.fight.state.combatants["d"].abilities[2].uses_left == 1


async def test_one_without_abilities_is_told_where_to_add_them():
    async with on_screen(Table("ryf", "add Ana", "start").fight) as gm:
        assert "x abilities" not in gm.text
        await gm.type("x")
        assert "Ana has no abilities: s opens the sheet" in gm.text


async def test_a_reminder_stays_until_it_is_dismissed_and_takes_no_keys():
    table = Table("ryf", "add Ana", "start", "at 2 remind The [b]roof falls")
    async with on_screen(table.fight) as gm:
        await gm.type("n")
        assert "i dismiss" in gm.line("! The [b]roof falls")
        await gm.type("u")
        assert "dismiss" not in gm.text
        await gm.type("yn\x1bda 1\n")
        assert last_command(table) == "damage a 1"
        assert "! The [b]roof falls" in gm.text
        await gm.type("in")
        assert "dismiss" not in gm.text


async def test_z_zooms_the_focused_pane_and_escape_brings_the_others_back(lair):
    async with on_screen(lair.fight) as gm:
        await gm.type("\tz")
        assert "Dice log" in gm.lines[1]
        assert "Initiative" not in gm.text
        await gm.type("\x1b")
        assert "Initiative" in gm.lines[1]


async def test_the_live_line_of_an_amendment_comes_from_the_background(lair, monkeypatch):
    lair.do("damage Ana 2")
    threads, preview = set(), lair.fight.preview
    async with on_screen(lair.fight) as gm:
        monkeypatch.setattr(
            lair.fight,
            "preview",
            lambda *line, **more: threads.add(threading.current_thread()) or preview(*line, **more),
        )
        await gm.press("c", "backspace", "3")
        await gm.until(lambda: "Ana" in gm.lines[-2])
        assert "Ana" in gm.lines[-2]
    assert threads
    assert threading.main_thread() not in threads


async def test_a_changed_game_file_is_noticed_and_reloaded_with_one_key(monkeypatch, tmp_path):
    monkeypatch.setattr(console_screen, "_GAME_FILE_POLL", 0.02)
    file = game_files.write_starter("mine", game_files.starters()[0].id)
    fight = Fight.new("mine", path=tmp_path / "mine.toml")
    fight.execute("add Ana")
    async with on_screen(fight) as gm:
        file.write_text(
            file.read_text(encoding="utf-8") + "\n[creatures.imp]\nname = 'Imp'\n", encoding="utf-8"
        )
        await gm.wait_for("ctrl+r reloads it")
        await gm.press("enter")
        assert "ctrl+r reloads it" in gm.lines[-2]
        await gm.press("ctrl+r")
        assert fight.history.steps[-1].command == "reload"
        assert "has changed" not in gm.text
        assert last_opened_fight() == fight.path


async def test_the_gms_keys_win_over_new_defaults_and_reach_every_screen(lair, home):
    home.mkdir()
    keys = '[keys]\nnext = "x"\nundo = "right"\n"bar.submit" = "f5"\nhelp = "f9"\n"help.page" = "b"\nback = "f8"\n'
    (home / "settings.toml").write_text(keys, encoding="utf-8")
    lair.do("add rat x3 mob")
    async with on_screen(lair.fight) as gm:
        await gm.press("x", "end", "right", ":", *"note x", "enter", "f5", "f9")
        assert [step.command for step in lair.fight.history.steps[-3:]] == ["next", "undo", "note x"]
        assert "b page" in gm.lines[-1]
        await gm.press("f8", "escape")
        assert "to type a command" in gm.text


async def test_the_action_names_of_the_first_release_can_all_be_rebound(lair, home):
    actions = (
        *(
            "next",
            "attack",
            "damage",
            "heal",
            "effect",
            "add",
            "roll",
            "turn",
            "undo",
            "redo",
            "bar",
            "lookup",
        ),
        *(
            "why",
            "amend",
            "odds",
            "sheet",
            "create",
            "form",
            "map",
            "up",
            "down",
            "next_pane",
            "previous_pane",
        ),
        *("log_up", "log_down", "filter", "replay", "summary", "simulate", "import", "fights", "palette"),
        *("help", "quit"),
    )
    keys = dict(zip(actions, "zyxwvutsrqponmlkjihgfedcba12345678", strict=True))
    home.mkdir()
    (home / "settings.toml").write_text(tomli_w.dumps({"keys": keys}), encoding="utf-8")
    async with on_screen(lair.fight) as gm:
        assert "settings.toml" not in gm.text
        assert {action: gm.app.key_for(action) for action in actions} == keys
        await gm.type(keys["down"] + keys["damage"] + "1\n" + keys["undo"] + keys["summary"])
        assert [step.command for step in lair.fight.history.steps[-2:]] == ["damage a 1", "undo"]
        assert type(gm.app.screen).__name__ == "SummaryScreen"


def test_every_binding_has_an_id():
    from gmconsole.tui.keymap import every_class

    bindings = [(owner, it) for owner in every_class() for it in vars(owner).get("BINDINGS", ())]
    assert [(owner, it) for owner, it in bindings if not getattr(it, "id", None)] == []


async def test_a_language_chosen_in_the_palette_shows_at_once(lair):
    async with on_screen(lair.fight) as gm:
        await gm.press("ctrl+p", *"espa", "enter")
        assert "Iniciativa" in gm.lines[1]
        assert "to type a command" not in gm.text
        assert "attack" not in gm.lines[-1]


@pytest.mark.parametrize("size", SIZES)
async def test_snapshots(lair, size):
    fight = Fight.new("wrm", "The drake's lair", seed=1)
    for line in (
        *(step.command for step in lair.fight.history.steps),
        "option dice=party",
        "remind The roof creaks",
    ):
        assert fight.execute(line).ok
    async with on_screen(fight, size) as gm:
        await gm.type("aa")
        await gm.wait_for("drops")
        gm.snapshot("console")
        await gm.type("\x1bix")
        await gm.wait_for("drops")
        await gm.work_done()
        gm.snapshot("abilities")
        await gm.type("1party")
        await gm.wait_for("on average hits")
        await gm.type("\n4\n")
        await gm.work_done()
        gm.snapshot("dice-prompt")
        await gm.type("\x1b\x1b?")
        gm.snapshot("help")
        await gm.press("escape", "ctrl+p", *"the")
        gm.snapshot("palette")

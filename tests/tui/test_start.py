import os
import shutil
from pathlib import Path

import pytest

from gmconsole import Fight, Refusal
from gmconsole.rules import registry
from gmconsole.storage.paths import bundled, games_folder, saves_folder, settings_file
from gmconsole.storage.saves import listing
from gmconsole.storage.settings import load_settings
from gmconsole.tui.screens.opening import fight_or_offer
from gmconsole.tui.screens.start import banner, fight_lists
from gmconsole.tui.screens.start.screen import StartScreen
from tests.support.own_files import put
from tests.support.screen import SIZES, on_screen
from tests.support.table import Table


def save(title, *commands, age=0, folder=None):
    path = (folder or saves_folder()) / f"{age}.toml"
    Table("pyramid", f"title {title}", *commands, path=path).fight.close()
    played = path.stat().st_mtime - age * 3600
    os.utime(path, (played, played))
    return path


@pytest.fixture
def ford():
    save("Crypt", "add ghoul", age=72)
    return save("[b]Ford[/]", "add Пётр side=party", "add orc x2", "start", "kill o2")


async def loaded(gm):
    await gm.until(lambda: all(it.is_finished for it in gm.app.workers if it.node is not gm.app))
    await gm.settle()


@pytest.fixture(autouse=True)
def no_pauses(monkeypatch):
    monkeypatch.setattr(fight_lists, "_QUIET", 0)


@pytest.mark.parametrize("size", [(80, 24), (160, 45)])
async def test_it_lists_the_fights_and_enter_resumes_the_last(ford, size):
    async with on_screen(StartScreen, size) as gm:
        await loaded(gm)
        assert "Resume [b]Ford[/]" in gm.line("Enter")
        assert gm.line("just now").split()[1:5] == ["[b]Ford[/]", "pyramid", "round", "1"]
        assert "not started" in gm.line("3 days ago")
        assert "Пётр" in gm.text and "orc 2†" in gm.text
        await gm.press("enter")
        assert gm.app.fight.path == ford


async def test_a_new_fight_takes_a_title_and_a_game():
    async with on_screen(StartScreen) as gm:
        await gm.type("nÉpée: a/b")
        await gm.press("down", "enter")
        fight = gm.app.fight
        assert (fight.state.title, fight.state.rules) == ("Épée: a/b", "5e")
        assert fight.path.parent == saves_folder() and fight.path.name.endswith("-épée-a-b.toml")


async def test_a_sample_opens_as_a_copy():
    samples = {path: path.read_bytes() for path in sorted(bundled("saves").glob("*.toml"))}
    async with on_screen(StartScreen) as gm:
        await loaded(gm)
        assert "Play a copy of" in gm.text
        await gm.press("enter")
        assert gm.app.fight.path.parent == saves_folder()
        assert gm.app.fight.state == Fight.open(next(iter(samples)), read_only=True).state
        assert gm.app.fight.execute("note mine").ok
    assert samples == {path: path.read_bytes() for path in samples}


async def test_search_rename_copy_delete_and_bring_back(ford):
    async with on_screen(StartScreen) as gm:
        await loaded(gm)
        await gm.type("/петр")
        assert "Ford" in gm.text and "Crypt" not in gm.text
        await gm.type("\x1bjr II\n")
        await loaded(gm)
        assert "Crypt II" in gm.line("3 days ago")
        await gm.type("c")
        original, copy = (
            Fight.open(path, read_only=True)
            for path in (ford.with_stem("72"), *saves_folder().glob("*crypt-ii*"))
        )
        assert copy.state == original.state and copy.header.seed != original.header.seed
        await gm.type("dd")
        assert [path.name for path in saves_folder().glob("*.toml")] == ["72.toml"]
        await gm.type("u")
        assert ford.exists() and not copy.path.exists()
        await gm.type("\t\t\t\n")
        assert copy.path.exists()


async def test_a_fight_in_another_window_offers_its_replay_and_cannot_be_deleted(ford):
    with Fight.open(ford):
        async with on_screen(StartScreen) as gm:
            await gm.type("d")
            assert ford.exists() and "another window" in gm.text
            await gm.press("enter")
            assert "Enter opens the replay" in gm.text
            await gm.press("enter")
            assert (type(gm.app.screen).__name__, gm.app.fight) == ("ReplayScreen", None)
            await gm.press("escape")
            assert isinstance(gm.app.screen, StartScreen)


async def test_a_damaged_fight_offers_the_steps_before_the_damage(ford):
    ford.write_bytes(damaged := ford.read_bytes().replace(b'"phase-begun"', b"?"))
    async with on_screen(StartScreen) as gm:
        await loaded(gm)
        assert "damaged" in gm.line("just now")
        await gm.press("enter")
        assert "the 3 steps before the damage" in gm.text
        await gm.press("enter")
        assert gm.app.fight.state.step == 3
    assert ford.read_bytes() == damaged


async def test_a_stray_file_and_a_broken_game_are_named(ford, monkeypatch):
    (saves_folder() / "stray.toml").write_text("dragons", encoding="utf-8")
    os.utime(ford, (1, 1))
    put(games_folder() / "wonky.toml", "title = [")
    async with on_screen(StartScreen) as gm:
        await loaded(gm)
        assert "wonky.toml" in "".join(gm.text.split()) and "unreadable" in gm.line("just now")
        await gm.press("enter")
        assert "not a saved" in " ".join(gm.text.split())


async def test_a_second_start_reads_only_the_saves_that_have_changed(ford, monkeypatch):
    for number in range(30):
        shutil.copy2(ford, ford.with_stem(f"copy-{number}"))
    async with on_screen(StartScreen) as gm:
        await loaded(gm)
    with Fight.open(ford) as fight:
        fight.execute("title Bridge")
    read = []
    monkeypatch.setattr(fight_lists, "read_card", lambda path: read.append(path) or listing.read_card(path))
    async with on_screen(StartScreen) as gm:
        await loaded(gm)
        assert read == [ford]
        assert "Resume Bridge" in gm.text and "Ford" in gm.text


async def test_a_fight_played_from_elsewhere_is_listed_and_a_spoilt_cache_is_ignored(tmp_path, home):
    (home / "cache").mkdir(parents=True)
    (home / "cache" / "elsewhere.json").write_text("[{", encoding="utf-8")
    path = save("Tower", folder=tmp_path)
    async with on_screen(fight_or_offer(path)) as gm:
        await gm.until(listing.saved_fights)
    assert [fight.path for fight in listing.saved_fights()] == [path.resolve()]
    with pytest.raises(Refusal, match="There is no file"):
        fight_or_offer(tmp_path / "gone.toml")


async def test_the_games_last_played_come_first_and_then_the_plain_tracker(ford):
    put(settings_file(), 'format = 1\ngames = ["wrm"]')
    async with on_screen(StartScreen) as gm:
        await loaded(gm)
        await gm.type("n")
        listed = [line.split()[1] for line in gm.lines[3:7]]
    assert listed == ["wrm", "pyramid", "any", next(it for it in registry.game_ids() if it != "any")]


async def test_suggested_options_are_set_and_the_gms_choice_is_remembered(ford):
    async with on_screen(StartScreen) as gm:
        await loaded(gm)
        await gm.type("n")
        assert "● points (suggested)" in gm.text.replace("\xa0", " ")
        await gm.press("tab", "right", "enter")
        assert gm.app.fight.state.options == {"blocking": "like"}
    assert load_settings().options["pyramid"]["weapons"] == "dice"
    async with on_screen(StartScreen) as gm:
        await gm.type("n\n")
        assert gm.app.fight.state.options == {"blocking": "like"}


async def test_a_game_is_written_from_a_starter_and_played_at_once():
    async with on_screen(StartScreen) as gm:
        await gm.press("n", "up", "enter", *"ryf", "enter")
        assert not games_folder().exists() and "ryf" in gm.lines[-1] + gm.lines[-2]
        await gm.press("ctrl+u", *"Sea", "space", *"Dogs", "down", "enter")
        assert "Written to" in gm.text
        await gm.press("enter")
        assert (gm.app.fight.state.rules, gm.app.fight.game.title) == ("sea-dogs", "Sea Dogs")
    assert (games_folder() / "sea-dogs.toml").exists()


@pytest.mark.parametrize("game", registry.game_ids())
async def test_a_first_attack_in_any_game_takes_under_thirty_keys(game):
    pressed = []

    async def press(*keys):
        pressed.extend(keys)
        await gm.press(*keys)

    games = sorted(registry.game_ids(), key=lambda it: it != "any")
    async with on_screen(StartScreen) as gm:
        await press("n", *["down"] * games.index(game), "enter", *"+Al", "enter", *"+Bo", "enter", "n")
        fight = gm.app.fight
        if fight.display().form():
            await press("enter")
        while not fight.state.queue.turn and len(pressed) < 30:
            await press("n")
        await press("a", "b" if fight.state.queue.turn == "a" else "a", "enter")
        assert (fight.state.rules, fight.history.to_undo.command.split()[0]) == (game, "attack"), gm.text
    assert len(pressed) < 30


@pytest.mark.parametrize("size", SIZES)
async def test_snapshots(ford, size, monkeypatch):
    monkeypatch.setattr(banner, "__version__", "1.0.0")
    monkeypatch.chdir(saves_folder())
    monkeypatch.setattr(fight_lists, "saved_fights", lambda: listing.listed_in(Path()))
    async with on_screen(StartScreen, size) as gm:
        await loaded(gm)
        gm.snapshot("start")
        await gm.type("nThe ford\t")
        gm.snapshot("new-fight")
        await gm.press("tab", "up", "enter")
        gm.snapshot("new-game")
        await gm.press("escape", "escape", "g")
        gm.snapshot("new-campaign")
        await gm.press("escape", "r")
        gm.snapshot("rename")
        with Fight.open(ford):
            await gm.press("escape", "enter")
            gm.snapshot("offer")

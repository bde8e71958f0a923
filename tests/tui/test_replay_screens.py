import asyncio

import pytest

from gmconsole import Fight
from gmconsole.storage.saves.finding import note_open
from gmconsole.tui.screens.replay.screen import ReplayScreen
from gmconsole.tui.screens.share import ShareScreen, open_share_screen
from gmconsole.tui.screens.watch.screen import WatchScreen
from gmconsole.web.feed import FightFeed
from tests.support.screen import SIZES, on_screen
from tests.support.table import Table
from tests.web.support import fetch


def ford(tmp_path):
    table = Table(
        "ryf", "add Пётр side=party init=20", "add Orc init=5", "start", path=tmp_path / "ford.toml"
    )
    return table.do(
        "damage Orc 3", "next", "damage Orc 9", "undo", "damage Пётр 4", "next", "kill Orc", "end"
    )


async def test_seeking_searching_and_filtering(tmp_path):
    fight = ford(tmp_path).fight
    async with on_screen(lambda: ReplayScreen(fight)) as gm:
        assert "†" in gm.text
        moves = [(["home", "w"], 4), (["]"], 5), (["right"], 8), (["pagedown"], 9), (["pageup"], 3)]
        moves += [([*"/петр takes", "enter"], 8), ([*"g6", "enter"], 5), (["u", "right"], 6)]
        moves += [([*"ug3", "enter", "o", "right"], 8), (["end", "b"], 8)]
        for keys, step in moves:
            await gm.press(*keys)
            assert f"step {step} of 11" in gm.text, keys
        await gm.type("g99\n")
        assert "There is no step 99" in gm.text
        await gm.press("escape")
        assert gm.answers == [None]


async def test_an_undone_step_names_the_gms_own_key_for_showing_it(tmp_path, home):
    fight = ford(tmp_path).fight
    home.mkdir(exist_ok=True)
    (home / "settings.toml").write_text('[keys]\n"replay.undone" = "x"\n')
    async with on_screen(lambda: ReplayScreen(fight)) as gm:
        await gm.type("g6\n")
        assert "press x to see" in gm.text


async def test_the_keys_work_on_a_russian_layout_and_with_caps_lock(tmp_path):
    fight = ford(tmp_path).fight
    async with on_screen(lambda: ReplayScreen(fight)) as gm:
        for keys, step in [(["home", "Ц"], 4), ("ъ", 5), ([*".пётр takes", "enter"], 8)]:
            await gm.press(*keys)
            assert f"step {step} of 11" in gm.text, keys
        await gm.press(",")
        assert "On the timeline" in gm.text


async def test_it_plays_to_the_end_and_stops(tmp_path):
    fight = ford(tmp_path).fight
    async with on_screen(lambda: ReplayScreen(fight)) as gm:
        await gm.press("left", "left", *"+++", "space")
        while "step 11 of 11" not in gm.text:
            await gm.pilot.pause(0.05)
        assert "paused ×10" in gm.text


async def test_a_fork_plays_on_and_leaves_the_original(tmp_path):
    fight = ford(tmp_path).fight
    before = fight.path.read_bytes()
    async with on_screen(lambda: ReplayScreen(fight)) as gm:
        await gm.type("g8\nf")
        fork = gm.app.fight
        assert fork.snapshot()["combatants"] == fight.snapshot(8)["combatants"]
        assert fork.execute("next").ok and fork.path != fight.path
    assert fight.path.read_bytes() == before


async def test_a_replay_needs_no_game_but_a_fork_does(tmp_path):
    ford(tmp_path).fight.close()
    path = tmp_path / "ford.toml"
    path.write_bytes(path.read_bytes().replace(b'rules = "ryf"', b'rules = "gone"'))
    async with on_screen(lambda: ReplayScreen(Fight.open(path, read_only=True), alone=True)) as gm:
        await gm.press("end", "f")
        assert "Orc is dead" in gm.text and gm.app.fight is None


async def test_each_arrow_turns_a_whole_page_of_the_partys_sheets(tmp_path):
    Table("ryf", "add Hero x5 side=party", path=(path := tmp_path / "five.toml")).fight.close()
    async with on_screen(lambda: WatchScreen(FightFeed.following(path))) as gm:
        for key, first in [("right", 3), ("right", 4), ("right", 1), ("left", 4), ("left", 3), ("left", 1)]:
            await gm.press(key)
            assert f"sheets {first}–{first + 1}/5" in gm.text and f"─ Hero {first} ─" in gm.text
        await gm.resize(200, 60)
        assert "sheets" not in gm.text


async def test_the_players_screen_shows_death_saves_and_a_stat_block(tmp_path):
    Table(
        "5e", "add Ana side=party ac=16 hp=9", "damage Ana 9", path=(path := tmp_path / "5e.toml")
    ).fight.close()
    async with on_screen(lambda: WatchScreen(FightFeed.following(path))) as gm:
        assert "○ ○ ○  failures" in gm.text and "AC\u00a016" in gm.text


async def test_the_players_order_widens_for_long_words(tmp_path):
    commands = ("add Brother-Luc side=party", "damage b 12", "effect b prone")
    Table("pyramid", *commands, path=(path := tmp_path / "long.toml")).fight.close()
    async with on_screen(lambda: WatchScreen(FightFeed.following(path))) as gm:
        assert "Brother-Luc  light wound -2 · prone" in gm.text


async def test_the_players_follow_undo_and_survive_a_half_written_step(tmp_path):
    table = Table("ryf", "add Ana side=party", "add Wraith hidden", path=(path := tmp_path / "live.toml"))
    async with on_screen(lambda: WatchScreen(FightFeed.following(path))) as gm:

        async def look():
            gm.app.screen.poll_save()
            await gm.settle()
            return gm.text

        assert "Wraith" not in await look()
        table.do("reveal Wraith")
        assert "Wraith appears" in await look()
        table.do("undo").fight.close()
        assert "Wraith" not in (before := await look())
        path.write_bytes(torn := path.read_bytes() + b'\n[step.5]\ncommand = "reveal Wra')
        assert await look() == before and path.read_bytes() == torn
        path.unlink()
        assert "as last seen" in await look()


async def test_watch_follows_the_console_from_fight_to_fight(tmp_path):
    async with on_screen(lambda: WatchScreen(FightFeed.following(None))) as gm:
        assert "Waiting for the game master" in gm.text
        for rules, name in (("olympia", "Ana"), ("ryf", "Luc")):
            Table(rules, f"add {name} side=party", "add rat x9 mob", path=tmp_path / name).fight.close()
            note_open(tmp_path / name)
            await gm.wait_for(f"─ {name} ─")
            assert "rat 9/9" in gm.text and ("Map" in gm.text) == (rules == "olympia")


@pytest.mark.parametrize("size", SIZES)
async def test_the_look_of_the_replay(tmp_path, size):
    fight = ford(tmp_path).fight
    async with on_screen(lambda: ReplayScreen(fight), size) as gm:
        await gm.type("g8\n")
        gm.snapshot("replay")


@pytest.mark.parametrize("size", SIZES)
@pytest.mark.parametrize("rules", ["pyramid", "olympia"])
async def test_the_look_of_the_players_screen(tmp_path, rules, size):
    party = [f"add {name} side=party" for name in ("Ana", "Luc", "Пётр")]
    commands = ("title The ford", *party, "add rat x6 mob", "add Orc", "start", "damage Luc 11", "kill r1")
    Table(rules, *commands, "effect Orc prone", path=(path := tmp_path / "ford.toml")).fight.close()
    async with on_screen(lambda: WatchScreen(FightFeed.following(path)), size) as gm:
        assert "What happened" in gm.text and all(line[-1] in "╮│╯" for line in gm.lines[4:-1])
        gm.snapshot(f"watch-{rules}")


async def test_sharing_serves_the_consoles_fight_and_the_next_until_it_is_stopped(tmp_path):
    async def shows(text):
        for _ in range(400):
            if text in fetch(address, "state.json")[1]:
                return True
            await asyncio.sleep(0.05)
        return False

    async with on_screen(ford(tmp_path).fight) as gm:
        open_share_screen(gm.app)
        await gm.wait_for("On this computer only")
        await gm.press("enter")
        address = (await gm.wait_for("http://127.0.0.1:")).strip()
        assert await shows("Orc is dead")
        await gm.press("escape")
        gm.app.play(Table("d100", "title The quay", path=tmp_path / "quay.toml").fight)
        assert await shows("The quay")
        open_share_screen(gm.app)
        await gm.wait_for(address)
        await gm.press("s")
        assert "http://" not in gm.text
        with pytest.raises(ConnectionError):
            await shows("nothing that it ever says")


async def test_enter_after_the_help_does_not_share_a_second_time(tmp_path):
    async with on_screen(ford(tmp_path).fight) as gm:
        open_share_screen(gm.app)
        await gm.wait_for("On this computer only")
        await gm.press("enter")
        first = gm.app.screen.sharing
        await gm.press("f1", "escape", "enter")
        second = gm.app.screen.sharing
        first.stop()
        assert second is first


@pytest.mark.parametrize("size", SIZES)
async def test_the_look_of_sharing_on_the_local_network(tmp_path, monkeypatch, size):
    class Pretended:
        addresses = ("http://192.168.1.20:8720/abcdefghjkmnpqrs/", "http://10.8.0.2:8720/abcdefghjkmnpqrs/")

        def __init__(self, lan):
            assert lan

        def pages(self):
            yield 3

        def stop(self): ...

    monkeypatch.setattr("gmconsole.tui.screens.share.Sharing", Pretended)
    async with on_screen(ShareScreen, size) as gm:
        gm.snapshot("share-choice")
        await gm.press("down", "enter")
        await gm.wait_for("3 pages are open")
        gm.snapshot("share")
        await gm.press("right")
        assert "http://10.8.0.2" in gm.text

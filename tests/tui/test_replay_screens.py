from gmconsole import Fight
from gmconsole.tui.screens.replay.screen import ReplayScreen
from gmconsole.tui.screens.watch.screen import WatchScreen
from gmconsole.web.feed import FightFeed
from tests.support.screen import on_screen
from tests.support.table import Table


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


async def test_the_players_order_widens_for_long_words(tmp_path):
    commands = ("add Brother-Luc side=party", "damage b 12", "effect b prone")
    Table("pyramid", *commands, path=(path := tmp_path / "long.toml")).fight.close()
    async with on_screen(lambda: WatchScreen(FightFeed.following(path))) as gm:
        assert "Brother-Luc  light wound -2 · prone" in gm.text


async def test_the_players_follow_undo_and_survive_a_half_written_step(tmp_path):
    table = Table("ryf", "add Ana side=party", "add Wraith hidden", path=(path := tmp_path / "live.toml"))
    async with on_screen(lambda: WatchScreen(FightFeed.following(path))) as gm:

        async def look():
            gm.app.screen.look_again()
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

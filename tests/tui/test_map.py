"""The map, by keys and by mouse."""

from gmconsole.storage.settings import remember
from gmconsole.tui.screens.watch.screen import WatchScreen
from gmconsole.web.feed import FightFeed
from tests.support.screen import on_screen
from tests.support.table import Table


def skirmish(*more):
    return Table(
        "olympia",
        "add Ana from=elf side=party at=0,0 weapon=bow ammo=9 mvt=1 p=3",
        "add imp at=3,0",
        "add ogre at=4,1 hp=1 bag=key,rope",
        *more,
        "start",
    )


async def test_signs_tell_the_selected_the_reach_the_steps_and_the_sight():
    async with on_screen(skirmish("add spy at=2,2 hidden").fight, (160, 45)) as gm:
        assert "   ·  ·  ◦ ▸A  ◦  · ×i    " in gm.text
        assert "   ·  ·  ◦  ◦  ◦  ·  ·  o    " in gm.text
        for shown in ("?s", "sight 3 · reach 2–3 · 1 step", "×\u00a0in\u00a0reach"):
            assert shown in gm.text


async def test_the_cursor_moves_and_attacks_and_a_refusal_spends_nothing():
    table = skirmish()
    async with on_screen(table.fight) as gm:
        await gm.type("mll")
        assert "Too far: 2 steps" in gm.text
        await gm.type("\n")
        assert (table["Ana"]["at"], table["Ana"]["steps"]) == ([0, 0], 1)
        await gm.press("left", "enter")
        assert table["Ana"]["at"] == [1, 0]
        await gm.type("a")
        assert "[i ]" in gm.text
        assert "3,0 · imp · 2 cells" in gm.text
        await gm.type("a\n")
        assert table["Ana"]["ammo"] == 8
        assert table["ogre"]["status"] == "dead"
        assert "[A ]" in gm.text


async def test_space_and_the_mouse_choose_who_is_moved():
    table = skirmish()
    async with on_screen(table.fight) as gm:
        await gm.type("nmaa ")
        await gm.press("down", "enter")
        assert (table["Ana"]["at"], table["imp"]["at"]) == ([0, 1], [3, 0])
        await gm.click("o     ")
        assert "4,1 · ogre" in gm.text


async def test_what_lies_on_the_ground_is_named_under_the_cursor():
    table = skirmish("kill ogre")
    (x, y), (thing,) = next(iter(table.fight.display().map().ground.items()))
    async with on_screen(table.fight) as gm:
        assert "•" in gm.text
        await gm.type("m" + "l" * x + "j" * y)
        assert f"{x},{y} · {thing}" in gm.text


async def test_it_scrolls_and_counts_those_beyond_its_edges():
    table = skirmish("add zealot at=-40,100")
    async with on_screen(table.fight) as gm:
        assert "←1" in gm.line("Map")
        await gm.type("maaa")
        assert "[z ]" in gm.text
        assert "→3" in gm.line("Map")
        await gm.press("home")
        assert "[A ]" in gm.text


async def test_in_ascii():
    remember(ascii=True)
    async with on_screen(skirmish().fight) as gm:
        assert ">A  o  . xi" in gm.text
        assert gm.text.isascii()


async def test_the_players_order_says_who_is_who_on_their_map(tmp_path):
    path = tmp_path / "ridge.toml"
    Table("olympia", "add Ana side=party", "add imp x2", "add spy hidden", "start", path=path)
    async with on_screen(lambda: WatchScreen(FightFeed.following(path))) as gm:
        assert "A  Ana" in gm.text
        assert "i2 imp 2" in gm.text
        assert "spy" not in gm.text

"""Random keys, clicks, pastes and resizes against every screen and every game: no crash, and a save that reopens."""

from random import Random

import pytest

from gmconsole import Fight
from gmconsole.campaign import Campaign
from gmconsole.rules.registry import game_ids
from gmconsole.storage.paths import saves_folder
from gmconsole.tui.keymap import declared_bindings, default_keys, every_class
from gmconsole.tui.screens import share, simulate
from gmconsole.tui.screens.base import BaseScreen
from gmconsole.tui.screens.console.screen import ConsoleScreen
from gmconsole.tui.screens.opening import fight_or_offer
from gmconsole.tui.screens.watch.screen import WatchScreen
from gmconsole.web.feed import FightFeed
from gmconsole.web.sharing import Sharing
from tests.support.random_fight import random_command, random_fight
from tests.support.screen import on_screen
from tests.support.stat_blocks import FROM_A_PDF
from tests.support.storm import seeds
from tests.support.table import Table

MOVING = [
    *("enter", "enter", "escape", "tab", "shift+tab", "space", "backspace"),
    *("up", "down", "left", "right", "home", "end", "pageup", "pagedown"),
]
OTHERS = [*'abcgxz0123456789=,*[]-"жé龍', "delete", "ctrl+s", "ctrl+u", "ctrl+w", "shift+left", "f4"]
PASTES = ["", "[b]x[/", "next\nundo\nnothing", "Name\tHP\nRat\t2", "龍" * 500, FROM_A_PDF]
SIZES = [(80, 24), (60, 18), (30, 8), (120, 40), (200, 60), (61, 50), (170, 19)]

# The keys that lead from the console to each screen. Words after @ are the names of keys.
ROUTES = {
    "ConsoleScreen": (),
    "AbilitiesScreen": ("x",),
    "DicePrompt": (":option dice=table\ndamage o1 3d6\n",),
    "FormScreen": ("f",),
    "HelpScreen": ("?",),
    "PaletteScreen": ("@ctrl+p",),
    "LookupScreen": ("l",),
    "OddsScreen": (":odds roll 2d6\n",),
    "SheetEditor": ("s",),
    "RecordForm": ("s", "@f3 enter"),
    "SaveToLibrary": ("s", "@ctrl+s"),
    "ImportScreen": (":import\n",),
    "ReplayScreen": ("p",),
    "SimulateScreen": (":simulate\n",),
    "SummaryScreen": (":end\n",),
    "ShareScreen": (":share\n",),
    "IntoWhichFight": (":end\ng",),
    "CampaignScreen": ("g",),
    "AddFight": ("ga",),
    "RecapScreen": ("gr",),
    "TextPrompt": ("gn",),
    "StartScreen": ("@ctrl+o",),
    "NewFight": ("@ctrl+o n",),
    "NewCampaign": ("@ctrl+o g",),
    "NewGame": ("@ctrl+o n up enter",),
}
# These two open from the command line, in place of the console.
FIRST_SCREENS = {
    "WatchScreen": lambda fight: WatchScreen(FightFeed.following(fight.path)),
    "CannotPlay": lambda fight: fight_or_offer(fight.path)(),
}


@pytest.fixture(autouse=True)
def contained(tmp_path, monkeypatch):
    """What the keys write stays in the test's folder, the players' page on loopback, and simulations short."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setattr(share, "Sharing", lambda _lan: Sharing(False))
    monkeypatch.setattr(simulate, "USUAL_RUNS", 5)
    forecast = Campaign.forecast
    monkeypatch.setattr(
        Campaign, "forecast", lambda self, fight, progress: forecast(self, fight, 5, progress)
    )


def keys_bound_on(screen):
    bindings = [it for node in screen.walk_children(with_self=True) for it in declared_bindings(type(node))]
    return sorted({key for it in bindings if "quit" not in it.action for key in default_keys(it)}) or MOVING


async def do_anything(gm, random):
    fight, luck = gm.app.fight, random.random()
    if luck < 0.06 or gm.app.screen.has_class("-too-small"):
        await gm.resize(*random.choice(SIZES))
    elif luck < 0.12:
        await gm.paste(random.choice(PASTES))
    elif luck < 0.22:
        await gm.click_at(*map(random.randrange, gm.app.size))
    elif luck < 0.45 and isinstance(gm.app.screen, ConsoleScreen):
        await gm.type(f"\x1b:{random_command(fight, random.choice(fight.game.all_verbs), random)}\n")
    else:
        kinds = [keys_bound_on(gm.app.screen), MOVING, OTHERS]
        await gm.press(*(random.choice(random.choice(kinds)) for _key in range(6)))
    assert gm.app.crash is None
    if gm.app.return_code is None and (focused := gm.app.screen.focused):
        assert all(it.display for it in focused.ancestors_with_self), (
            f"{focused} is hidden on {gm.app.screen}"
        )


def assert_it_reopens(fight):
    assert Fight.open(fight.path, read_only=True).state == fight.state


def fight_in_a_campaign(rules, folder):
    heroes = (
        "add Ana side=party",
        "add Orc x2",
        *(f"ability {it} Blast damage=2d6" for it in ("a", "o1", "o2")),
    )
    campaign = Campaign.new(folder / "road.toml", rules, "Road")
    for title, commands in (("ford", (*heroes, "start", "damage o1 1")), ("mill", ("add Rat",))):
        Table(rules, *commands, path=saves_folder() / f"{title}.toml").fight.close()
        campaign.add(saves_folder() / f"{title}.toml")
    return Fight.open(saves_folder() / "ford.toml")


def test_every_screen_is_stormed():
    screens = {it for it in every_class() if issubclass(it, BaseScreen) and not it.__subclasses__()}
    assert {it.__name__ for it in screens} - {*ROUTES, *FIRST_SCREENS} == set()


@pytest.mark.parametrize("seed", seeds(1))
@pytest.mark.parametrize("name", [*ROUTES, *FIRST_SCREENS])
async def test_a_screen_has_only_keys_that_can_be_rebound_and_survives_anything(name, seed, tmp_path):
    random = Random(f"{name}/{seed}")
    fight = fight_in_a_campaign("d100" if name == "FormScreen" else random.choice(game_ids()), tmp_path)
    async with on_screen((lambda: FIRST_SCREENS[name](fight)) if name in FIRST_SCREENS else fight) as gm:
        for keys in ROUTES.get(name, ()):
            await (gm.press(*keys[1:].split()) if keys.startswith("@") else gm.type(keys))
        screen = gm.app.screen
        assert type(screen).__name__ == name
        for _burst in range(5):
            if gm.app.screen is screen:
                assert [key for key, it in screen.active_bindings.items() if not it.binding.id] == []
            await do_anything(gm, random)
            if screen not in gm.app.screen_stack or gm.app.return_code is not None:
                break
        played = gm.app.fight or fight
    fight.close()
    assert_it_reopens(played)


@pytest.mark.parametrize("seed", seeds(1))
@pytest.mark.parametrize("rules", game_ids())
async def test_a_random_fight_survives_anything(rules, seed, tmp_path):
    random = Random(f"{rules}/{seed}")
    async with on_screen(random_fight(rules, seed, 25, tmp_path / "storm.toml")) as gm:
        for _burst in range(10):
            if gm.app.return_code is None:
                await do_anything(gm, random)
            if gm.app.return_code is None and random.random() < 0.2:
                await gm.press("escape", "escape", "escape")
        played = gm.app.fight
    assert_it_reopens(played)

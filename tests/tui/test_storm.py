"""Random keys against the screen, in every game: no crash, and a save that reopens."""

from random import Random

import pytest

from gmconsole import Fight
from gmconsole.rules.registry import game_ids
from gmconsole.tui.keymap import declared_bindings, default_keys, every_class
from gmconsole.tui.screens.console.screen import ConsoleScreen
from tests.support.random_fight import random_command, random_fight
from tests.support.screen import on_screen
from tests.support.storm import seeds

BOUND = sorted(
    {key for it in every_class() for binding in declared_bindings(it) for key in default_keys(binding)}
    - {"ctrl+q"}
)
MOVING = [
    "enter",
    "enter",
    "escape",
    "tab",
    "up",
    "down",
    "left",
    "right",
    "home",
    "end",
    "space",
    "backspace",
]
OTHERS = [
    *'abcgxz0123456789=,*[]-"жé龍',
    "delete",
    "pageup",
    "ctrl+s",
    "ctrl+u",
    "ctrl+w",
    "shift+left",
    "f4",
]
SIZES = [(80, 24), (60, 18), (30, 8), (120, 40), (200, 60), (61, 50), (170, 19)]


@pytest.mark.parametrize("seed", seeds(1))
@pytest.mark.parametrize("rules", game_ids())
async def test_random_keys_break_nothing(rules, seed, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    random, path = Random(f"{rules}/{seed}"), tmp_path / "storm.toml"
    visited = set()
    async with on_screen(random_fight(rules, seed, 25, path)) as gm:
        for _burst in range(45):
            fight, luck = gm.app.fight, random.random()
            if luck < 0.06 or gm.app.screen.has_class("-too-small"):
                await gm.resize(*random.choice(SIZES))
            elif luck < 0.3 and isinstance(gm.app.screen, ConsoleScreen):
                await gm.type(f"\x1b:{random_command(fight, random.choice(fight.game.all_verbs), random)}\n")
            elif luck < 0.45:
                await gm.press("escape", "escape", "escape", random.choice(BOUND))
            else:
                await gm.press(*(random.choice(random.choice([BOUND, MOVING, OTHERS])) for _key in range(6)))
            visited.add(type(gm.app.screen))
            assert gm.app.crash is None
        played = gm.app.fight
    assert len(visited) > 1
    assert Fight.open(played.path, read_only=True).state == played.state

"""Every game to test on: the bundled ones, each starter file, and the manual's plug-in, which has no new hook."""

from pathlib import Path

import pytest

from gmconsole.rules import registry
from gmconsole.storage.game_files import write_starter

BUNDLED = tuple(registry.game_ids())
STARTERS = tuple(f"my-{starter}" for starter in registry.starter_ids())
PLUG_IN = "brawl"
_PLUG_IN_FOLDER = Path(__file__).parents[2] / "docs" / "example-game"


@pytest.fixture
def installed(rules, home, tmp_path, monkeypatch):
    """Makes the game that the test calls `rules` playable."""
    if rules in STARTERS:
        write_starter(rules, rules.removeprefix("my-"))
    if rules == PLUG_IN:
        (info := tmp_path / "site" / "brawl-1.dist-info").mkdir(parents=True)
        (info / "METADATA").write_text("Name: brawl\nVersion: 1\n", encoding="utf-8")
        entry = "[gmconsole.rules]\nbrawl = gmconsole_brawl:TavernBrawl\n"
        (info / "entry_points.txt").write_text(entry, encoding="utf-8")
        monkeypatch.syspath_prepend(info.parent)
        monkeypatch.syspath_prepend(_PLUG_IN_FOLDER)
        registry._installed.cache_clear()
    yield
    if rules == PLUG_IN:
        registry._installed.cache_clear()

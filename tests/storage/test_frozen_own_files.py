"""The library, tables, settings, theme, campaign and game file of each release still mean what they meant.

Those of the first release are also used throughout the tests of the library, the house tables and the settings.
"""

import shutil
import tomllib

from gmconsole.campaign import Campaign
from gmconsole.storage import paths
from gmconsole.storage.settings import load_settings
from gmconsole.tui.theme_files import load_theme
from tests.support.own_files import STORAGE_TESTS, frozen, put, put_library, put_settings, put_tables
from tests.support.table import Table


def added(rules, *commands):
    """The last who joined, and its abilities by name."""
    table = Table(rules, *commands)
    assert (list(table.fight.notices), list(table.fight.entry_source.problems)) == ([], [])
    who = table.fight.snapshot()["combatants"][-1]
    return who, {ability["name"]: ability for ability in who["abilities"]}


def test_a_library_of_format_2():
    put_library(frozen("library", 2))
    who, abilities = added("ryf", "add Змей")
    assert (who["alias"], who["stats"]["hp"], who["counters"]) == ("A shadow", 60, {"fury": 2})
    assert (abilities["Fire breath"]["recharge"], abilities["Venom"]["on"]) == (5, "hit")
    who, abilities = added("ryf", "add The Company")
    assert (who["name"], who["side"], abilities["Balm"]["uses_left"]) == ("Íñigo", "party", 2)


def test_a_library_that_an_import_wrote():
    put_library(frozen("library-5e", 2), "5e")
    who, abilities = added("5e", "add Soot Lurker")
    assert (who["stats"]["ac"], who["stats"]["hp"], abilities["Maw"]["to_hit"]) == (15, 68, 6)
    assert abilities["Soot Breath"]["recharge"] == 5


def test_house_tables_with_abilities():
    put_tables(frozen("tables", 2))
    who, abilities = added("ryf", "add duellist")
    assert (who["counters"], abilities["Low blow"]["damage"]) == ({"gold": 12, "feints": 1}, "1d6")


def test_settings_with_remembered_options():
    put_settings(frozen("settings", 2))
    settings = load_settings()
    assert (list(settings.problems), list(settings.games)) == ([], ["pyramid", "any"])
    assert settings.options == {"pyramid": {"weapons": "points", "dice": "table"}}


def test_a_theme_of_the_first_release():
    put(paths.themes_folder() / "mine.toml", frozen("theme"))
    assert tomllib.loads(frozen("theme"))["colours"].items() <= load_theme("mine").items()


def test_a_game_file_of_format_1():
    put(paths.games_folder() / "frontier.toml", frozen("frontier", 2))
    attack = "attack Ana by=outlaw hit=6 dmg=4"
    who, _abilities = added("frontier", "add outlaw", "add Ana grit=2", attack)
    assert (who["stats"]["guard"], who["stats"]["max_hp"], who["stats"]["hp"]) == (10, 12, 6)


def test_a_campaign_of_format_1(tmp_path):
    for folder in ("format-1", "format-2", "own-files-2"):
        shutil.copytree(STORAGE_TESTS / folder, tmp_path / folder)
    campaign = Campaign.open(tmp_path / "own-files-2" / "campaign.toml")
    fights = [(fight.role, bool(fight.problem)) for fight in campaign.fights]
    assert fights == [("played", False), ("current", False), ("prepared", True)]
    assert (campaign.title, campaign.party()[0].name) == ("La Saga del Vado", "Ana")

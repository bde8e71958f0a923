from random import Random

import pytest

from gmconsole import Fight
from gmconsole.campaign import Campaign
from gmconsole.storage.campaigns import known_campaigns
from gmconsole.storage.paths import saves_folder
from gmconsole.tui.screens.campaign.screen import CampaignScreen
from gmconsole.tui.screens.opening import fight_or_screen
from gmconsole.tui.screens.start.screen import StartScreen
from tests.support.screen import SIZES, on_screen
from tests.support.storm import seeds
from tests.support.table import Table


@pytest.fixture(autouse=True)
def quick_forecasts(monkeypatch):
    forecast = Campaign.forecast
    monkeypatch.setattr(
        Campaign, "forecast", lambda self, fight, progress: forecast(self, fight, 20, progress)
    )


@pytest.fixture
def road(tmp_path):
    """The first of its three fights is over."""
    heroes = ("add Ana side=party hp=30 attack=5", 'add "[b]Bo" side=party hp=20', "count Ana arrows 12")
    played = ("add wolf", "start", "damage Ana 4", "effect Ana cursed", "kill wolf", "end")
    fights = {"Ford": (*heroes, *played), "Mill": ("add rat hp=2",), "Keep": ("add ogre hp=60 damage=2d8",)}
    campaign = Campaign.new(tmp_path / "road.toml", "any", "The [b]North Road")
    for title, commands in fights.items():
        Table("any", f"title {title}", *commands, path=tmp_path / f"{title}.toml").fight.close()
        campaign.add(tmp_path / f"{title}.toml")
    return campaign


def screen_of(campaign, size=(80, 24)):
    return on_screen(lambda: CampaignScreen(campaign.path), size)


def order_of(campaign):
    return [(it.title, it.role) for it in Campaign.open(campaign.path).fights]


def hp_of(fight, name):
    return next(who.stats["hp"] for who in fight.state.combatants.values() if who.name == name)


async def test_a_later_fight_that_is_over_says_so_in_place_of_a_forecast(road, tmp_path):
    Table("any", "title Barn", "add rat", "start", "end", path=tmp_path / "Barn.toml").fight.close()
    road.add(tmp_path / "Barn.toml")
    async with screen_of(road) as gm:
        await gm.wait_for("Barn")
        assert "over" in gm.line("Barn")


async def test_three_fights_are_prepared_and_played_by_keyboard_alone():
    async with on_screen(StartScreen) as gm:
        await gm.type("gRoad\n")
        await gm.type("nFord\nnMill\n\n+rat\n")
        await gm.press("g", "home", "enter")
        await gm.type("+Ana side=party\n+wolf\nndAna 2\n:end\nc")
        assert "Into which fight?" in gm.text
        await gm.type("\nndAna 3\n:end\nc\nKeep\n")
        assert (gm.app.fight.state.title, hp_of(gm.app.fight, "Ana")) == ("Keep", 5)
        await gm.press("ctrl+o", "tab")
        await gm.wait_for("fight 3 of 3")
    campaign = Campaign.open(*known_campaigns())
    assert order_of(campaign) == [("Ford", "played"), ("Mill", "played"), ("Keep", "current")]


async def test_it_shows_the_party_and_a_forecast_beside_each_prepared_fight(road):
    async with screen_of(road) as gm:
        assert all(word in gm.line("26/30") for word in ("Ana", "cursed", "arrows"))
        await gm.until(lambda: "counting" not in gm.text)
        assert "wins 100%" in gm.line("Mill")
        assert "drops" in gm.line("Keep")
        await gm.press("end")
        await gm.wait_for("ogre")


async def test_fights_are_added_copied_moved_and_removed(road):
    Table("any", "title Tower", path=saves_folder() / "tower.toml").fight.close()
    Table("ryf", "title Toll", path=(toll := saves_folder() / "toll.toml")).fight.close()
    async with screen_of(road) as gm:
        await gm.type("a")
        await gm.until(lambda: "Tower" in gm.text)
        assert "Toll" not in gm.text
        await gm.paste(str(toll))
        await gm.press("enter")
        assert "is a fight of ryf" in " ".join(gm.text.split())
        await gm.press(*"atow", "enter", "left", "left", "left", "down", "c", "up", "d")
    assert order_of(road) == [("Ford", "current"), *((it, "prepared") for it in ("Tower", "Mill", "Mill 2"))]
    assert road.path.with_name("Keep.toml").exists()


async def test_after_an_earlier_fight_is_amended_it_offers_to_carry_the_party_again(road):
    road.next()
    with Fight.open(road.fights[0].path) as ford:
        assert ford.execute("amend 7 damage Ana 9").ok
    async with on_screen(Fight.open(road.current.path)) as gm:
        await gm.type("g")
        await gm.wait_for("An earlier fight has changed")
        await gm.type("u")
        assert hp_of(gm.app.fight, "Ana") == 21
        assert "Ana" in gm.line("21/30") and isinstance(gm.app.screen, CampaignScreen)
        assert gm.app.fight.execute("note still mine to play").ok
    assert road.outdated() == []


async def test_a_removed_fight_can_be_added_again_and_the_current_one_needs_a_second_key(road):
    async with screen_of(road) as gm:
        await gm.press("d")
        assert "The party has been in Ford" in gm.text
        await gm.press("down", "d")
        assert order_of(road) == [("Ford", "current"), ("Keep", "prepared")]
        await gm.type("amill\n")
        await gm.press("home", "d")
    assert order_of(road) == [("Keep", "current"), ("Mill", "prepared")]


async def test_a_new_fight_takes_the_options_of_the_current_one(road):
    with Fight.open(road.current.path) as fight:
        fight.execute("option dice=party")
    async with screen_of(road) as gm:
        await gm.type("nCave\n")
    added = Fight.open(Campaign.open(road.path).fights[-1].path, read_only=True)
    assert (added.state.title, added.state.options["dice"]) == ("Cave", "party")


async def test_a_campaign_is_renamed_deleted_and_brought_back_on_the_start_screen(road):
    road.path.write_text(f"# Tuesdays\n{road.path.read_text()}")
    fights = order_of(road)
    async with on_screen(StartScreen) as gm:
        await gm.type("r II\n")
        await gm.wait_for("Open The [b]North Road II")
        await gm.type("d")
        assert not known_campaigns() and "u brings it back" in gm.text
        await gm.type("u")
        await gm.wait_for("Open The [b]North Road II")
    assert road.path.read_text().startswith("# Tuesdays") and order_of(road) == fights


async def test_a_campaigns_file_opens_on_its_screen(road):
    async with on_screen(fight_or_screen(road.path)) as gm:
        assert "The [b]North Road" in gm.lines[0]


async def test_a_missing_fight_is_named_and_the_rest_goes_on(road):
    road.fights[1].path.unlink()
    async with screen_of(road) as gm:
        await gm.press("down", "g")
        assert "There is no file" in " ".join(gm.lines[-3:])
        await gm.press("down", "g")
        assert (gm.app.fight.state.title, hp_of(gm.app.fight, "Ana")) == ("Keep", 26)


async def test_the_recap_opens_without_secrets_and_is_exported(road):
    with Fight.open(road.current.path) as ford:
        assert ford.execute("amend 5 add wolf hidden").ok
    async with screen_of(road) as gm:
        await gm.type("rx")
        assert "wolf" not in road.path.with_name("road-players-recap.txt").read_text(encoding="utf-8")
        await gm.type("v")
        assert "wolf" in gm.text.lower()


@pytest.mark.parametrize("seed", seeds(1))
async def test_random_keys_leave_a_campaign_that_opens(road, seed):
    random = Random(seed)
    keys = [
        *"ugnacrdpxv/é[",
        "tab",
        "left",
        "right",
        "pagedown",
        "end",
        *["enter", "escape", "up", "down"] * 3,
    ]
    async with on_screen(StartScreen) as gm:
        for _burst in range(12):
            if isinstance(gm.app.screen, StartScreen) and random.random() < 0.7:
                gm.app.call_later(lambda: gm.app.push_screen(CampaignScreen(road.path)))
                await gm.settle()
            await gm.press(*random.choices(keys, k=5))
            assert gm.app.crash is None
    assert [it.problem for it in Campaign.open(road.path).fights if it.problem and it.path.exists()] == []


@pytest.mark.parametrize("size", SIZES)
async def test_snapshots(road, size):
    async with screen_of(road, size) as gm:
        await gm.until(lambda: "counting" not in gm.text)
        await gm.press("end")
        await gm.wait_for("ogre")
        gm.snapshot("campaign")
        await gm.press("home")
        await gm.wait_for("wolf")
        await gm.press("r")
        gm.snapshot("campaign-recap")
        await gm.press("escape", "a")
        gm.snapshot("campaign-add")
        await gm.press("escape", "g")
        await gm.until(lambda: "counting" not in gm.text)
        gm.snapshot("campaign-onward")

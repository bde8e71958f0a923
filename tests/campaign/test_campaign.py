"""Campaigns, played through the command line as far as it reaches."""

import json
import shutil
import tomllib
from pathlib import Path

import pytest

from gmconsole import Fight, Refusal
from gmconsole.campaign import Campaign
from gmconsole.storage import campaigns
from tests.support.cli import gmconsole

FORD = (
    "add Ana side=party max_hp=20",
    "add Bo side=party max_hp=20",
    "add Orc max_hp=5",
    "start Ana==9 Bo==8 Orc==3",
    "damage Ana 6",
    "damage Orc 30",
    "end",
)


def refused(saying, *words):
    before = {path: path.read_bytes() for path in Path().glob("*.toml")}
    assert saying in gmconsole(*words, status=1).stderr
    assert {path: path.read_bytes() for path in Path().glob("*.toml")} == before


def play(name, *lines, rules="ryf"):
    path = Path(f"{name}.toml")
    with Fight.open(path) if path.exists() else Fight.new(rules, name.title(), path=path, seed=1) as fight:
        for line in lines:
            outcome = fight.execute(line)
            assert outcome.ok, outcome.error


def shown(file="saga.toml"):
    return json.loads(gmconsole("campaign", "show", file, "--json").stdout)


def party_hp(file="saga.toml"):
    return [(who["name"], who["stats"]["hp"]) for who in shown(file)["party"]]


def order():
    return [fight["title"] for fight in shown()["fights"]]


@pytest.fixture(autouse=True)
def saga(tmp_path, monkeypatch):
    (tmp_path / "saga").mkdir()
    monkeypatch.chdir(tmp_path / "saga")
    play("ford", *FORD)
    play("mine", "add goblin x2")
    play("keep", "add ogre")
    gmconsole("campaign", "new", "saga.toml", "--rules", "ryf", "--title", "The Saga")
    gmconsole("campaign", "add", "saga.toml", "ford.toml", "mine.toml", "keep.toml")
    return Path("saga.toml")


def test_the_first_fight_is_current_and_holds_the_party(saga):
    data = shown()
    assert (data["title"], data["rules"], data["current"]) == ("The Saga", "ryf", "Ford")
    assert [(it["file"], it["title"], it["phase"]) for it in data["fights"]] == [
        ("ford.toml", "Ford", "over"),
        ("mine.toml", "Mine", "setup"),
        ("keep.toml", "Keep", "setup"),
    ]
    assert data["party"] == json.loads(gmconsole("show", "ford.toml", "--json").stdout)["combatants"][:2]
    assert next(iter(tomllib.loads(saga.read_text(encoding="utf-8")).items())) == ("format", 1)
    assert "> Ford" in " ".join(gmconsole("campaign", "show", saga).stdout.split())


def test_next_carries_wounds_and_twice_doubles_nobody(saga):
    for _time in range(2):
        assert "The party is now in “Mine”." in gmconsole("campaign", "next", saga, "mine.toml").stdout
        assert (shown()["current"], party_hp()) == ("Mine", [("Ana", 14), ("Bo", 20)])
    assert Fight.open("mine.toml", read_only=True).state.step == 2


def test_abilities_counters_and_effects_travel_but_no_summons_or_hazard(saga):
    play(
        "ford",
        "ability Ana potion heal=3 uses=2",
        "use potion by=Ana",
        "count Ana gold 7",
        "effect Bo cursed",
    )
    play("ford", "add Wisp side=party for=9", "hazard Rocks init=first")
    gmconsole("campaign", "next", saga)
    ana, bo = shown()["party"]
    assert (ana["counters"], [it["name"] for it in bo["effects"]]) == ({"gold": 7}, ["cursed"])
    state = Fight.open("mine.toml", read_only=True).state
    assert [it.uses_left for it in state.combatants[ana["handle"]].abilities] == [1]
    assert len(state.combatants) == 4


def test_a_fight_named_out_of_turn_comes_next_in_the_order(saga):
    gmconsole("campaign", "next", saga, "Keep")
    assert order() == ["Ford", "Keep", "Mine"]
    play("bridge", "add orc")
    gmconsole("campaign", "next", saga, "bridge.toml")
    assert order() == ["Ford", "Keep", "Bridge", "Mine"]


def test_next_is_refused_where_it_makes_no_sense(saga):
    refused("has had the party already", "campaign", "next", saga, "ford.toml")
    gmconsole("campaign", "next", saga)
    play("mine", "start")
    refused("“Mine” is still running", "campaign", "next", saga)
    play("mine", "end")
    with Fight.open("keep.toml"):
        refused("another window", "campaign", "next", saga)
    saga.chmod(0o444)
    refused("read-only", "campaign", "next", saga)
    saga.chmod(0o644)
    gmconsole("campaign", "next", saga)
    refused("No fight is prepared", "campaign", "next", saga)


def test_an_amended_fight_is_noticed_and_carried_through_all_later_ones(saga):
    gmconsole("campaign", "next", saga)
    play("mine", "start", "damage Ana 3", "end")
    gmconsole("campaign", "next", saga)
    assert (party_hp()[0], shown()["outdated"]) == (("Ana", 11), [])
    play("ford", "amend 5 damage Ana 1")
    assert "The fight before “Mine” has changed" in gmconsole("campaign", "show", saga).stderr
    gmconsole("campaign", "carry", saga)
    assert (party_hp(), shown()["outdated"]) == ([("Ana", 16), ("Bo", 20)], [])


def test_a_change_that_does_not_touch_the_party_outdates_nothing(saga):
    gmconsole("campaign", "next", saga)
    play("ford", "amend 6 damage Orc 31", "note well fought")
    assert shown()["outdated"] == []


def test_the_folder_can_be_moved_and_used_from_anywhere(saga, tmp_path, monkeypatch):
    gmconsole("campaign", "next", saga)
    monkeypatch.chdir(tmp_path)
    shutil.move("saga", "moved")
    play("mine", "add Impostor side=party")
    play("moved/ford", "amend 5 damage Ana 2")
    assert shown("moved/saga.toml")["outdated"] == ["mine.toml"]
    gmconsole("campaign", "carry", "moved/saga.toml")
    gmconsole("campaign", "next", "moved/saga.toml")
    assert party_hp("moved/saga.toml") == [("Ana", 18), ("Bo", 20)]


@pytest.mark.parametrize("harm", [Path.unlink, lambda path: path.write_bytes(b"format = 2\nseed = !")])
def test_a_missing_or_damaged_fight_is_named_and_the_rest_works(saga, harm):
    harm(Path("mine.toml"))
    assert "mine.toml" in gmconsole("campaign", "show", saga).stderr
    assert [it["phase"] for it in shown()["fights"]] == ["over", None, "setup"]
    refused("mine.toml", "campaign", "next", saga)
    assert "Ford" in gmconsole("export", saga, "--format", "recap").stdout
    gmconsole("campaign", "next", saga, "keep.toml")
    gmconsole("campaign", "remove", saga, "mine.toml")
    assert order() == ["Ford", "Keep"]


def test_what_cannot_be_added_is_refused_and_nothing_is_added(saga):
    play("duel", rules="wrm")
    play("bridge")
    refused("is a fight of wrm", "campaign", "add", saga, "bridge.toml", "duel.toml")
    refused("in the campaign already", "campaign", "add", saga, "./mine.toml")
    refused("There is no file", "campaign", "add", saga, "gone.toml")
    refused("is a campaign", "campaign", "add", saga, saga)
    refused("is not a campaign", "campaign", "add", "ford.toml", "mine.toml")
    refused("exists already", "campaign", "new", saga, "--rules", "ryf")
    refused("ryf", "campaign", "new", "other.toml", "--rules", "ryff")


def test_a_slip_in_the_name_of_the_game_is_not_blamed_on_the_fights(saga):
    saga.write_text(saga.read_text(encoding="utf-8").replace('"ryf"', '"ryff"'), encoding="utf-8")
    refused("names the unknown game “ryff”", "campaign", "next", saga)


def test_a_campaign_and_its_fights_answer_to_their_titles_from_any_folder(saga, tmp_path, monkeypatch):
    play("keep", "title The Old Keep")
    monkeypatch.chdir(tmp_path)
    gmconsole("campaign", "next", "the saga", "the-old-keep")
    assert shown("The-Saga")["current"] == "The Old Keep"
    assert json.loads(gmconsole("show", "the old keep", "--json").stdout)["order"] == ["ogre", "Ana", "Bo"]
    assert gmconsole("export", "The Saga", "--format", "recap").stdout.startswith("The Saga\n\nFord")
    refused("did you mean “The Saga”?", "campaign", "show", "The Sage")


WRITTEN = """\
# Our Tuesday game
format = 1
title = "The Saga"  # for now
rules = "ryf"
current = "ford.toml"  # where we are
fights = [
    "ford.toml",
    # Act 2, with a "#" in it
    "mine.toml",  # dark
    'keep.toml',  # the boss
    # more to come
]  # all of them
# the end
"""


def test_comments_stay_and_move_with_their_fights(saga):
    saga.write_text(WRITTEN, encoding="utf-8")
    gmconsole("campaign", "next", saga, "keep.toml")
    expected = WRITTEN.replace("    'keep.toml',  # the boss\n", "").replace(
        'current = "ford', 'current = "keep'
    )
    expected = expected.replace('    "ford.toml",\n', '    "ford.toml",\n    "keep.toml",  # the boss\n')
    assert saga.read_text(encoding="utf-8") == expected


@pytest.mark.parametrize(
    ("old", "new", "saying"),
    [
        ("format = 1", "format = 2", "line 2, format: Format 2 is from a newer"),
        ("title =", "titel =", "line 3, titel: Unknown key “titel”: did you mean “title”?"),
        ('rules = "ryf"', "", "names no game"),
        ('current = "ford.toml"', 'current = "frod.toml"', "did you mean “ford.toml”?"),
        ("'keep.toml'", '"mine.toml"', "given twice"),
        ("'keep.toml'", "3", "line 6, fights: Write the files in quotes"),
    ],
)
def test_a_slip_in_the_file_is_named_with_its_line(saga, old, new, saying):
    saga.write_text(WRITTEN.replace(old, new), encoding="utf-8")
    refused(saying, "campaign", "next", saga)


def test_it_holds_a_thousand_fights_and_no_more(saga):
    files = ["ford.toml", *(f"{number}.toml" for number in range(998))]
    saga.write_text(f'format = 1\nrules = "ryf"\nfights = {json.dumps(files)}\n', encoding="utf-8")
    gmconsole("campaign", "add", saga, "mine.toml")
    refused("1000 fights at most", "campaign", "add", saga, "keep.toml")
    refused("1000 fights at most", "campaign", "next", saga, "keep.toml")


def test_only_prepared_fights_move_and_never_before_the_current_one(saga):
    campaign = Campaign.open(saga)
    ford, _mine, keep = campaign.fights
    campaign.move(keep, -5)
    assert order() == ["Ford", "Keep", "Mine"]
    campaign.move(keep, 5)
    assert order() == ["Ford", "Mine", "Keep"]
    with pytest.raises(Refusal, match="only prepared fights move"):
        campaign.move(ford, 1)


def test_a_copy_of_a_played_fight_is_its_set_up_without_the_party(saga):
    campaign = Campaign.open(saga)
    campaign.next()
    play("mine", "start", "damage g1 2", "end")
    copy = campaign.copy(campaign.current)
    assert (copy.title, copy.role, copy.phase, copy.file) == ("Mine 2", "prepared", "setup", "mine-2.toml")
    fight = Fight.open(copy.path, read_only=True)
    assert [(who.name, who.vigour) for who in fight.state.combatants.values()] == [
        ("goblin 1", 100),
        ("goblin 2", 100),
    ]
    assert fight.header.seed != 1


def test_a_campaign_is_found_again_by_itself_and_by_its_fights(saga):
    other = Campaign.new(campaigns.new_campaign_path("Side quest", "ryf"), "ryf", "Side quest")
    first = other.add_new("First")
    assert (first.role, first.path.parent) == ("current", other.path.parent.resolve())
    assert campaigns.known_campaigns() == [other.path.resolve(), saga.resolve()]
    assert (Campaign.holding("mine.toml").title, Campaign.holding("none.toml")) == ("The Saga", None)


def test_the_forecast_follows_the_party_and_changes_no_file(saga):
    campaign, before = Campaign.open(saga), Path("mine.toml").read_bytes()
    play("ford", "set party melee=12 max_hp=90 hp=90")
    strong = campaign.forecast(campaign.fights[1], runs=20)
    play("ford", "set party melee=0 hp=1")
    weak = campaign.forecast(campaign.fights[1], runs=20)
    assert (strong.text(), set(weak.drops)) == ("wins 100%", {"Ana", "Bo"})
    assert weak.wins < 0.5 and "drops" in weak.text()
    assert Path("mine.toml").read_bytes() == before


def test_its_recap_joins_those_of_the_fights_that_have_begun(saga):
    gmconsole("campaign", "next", saga)
    play("mine", "add Lurker hidden", "start", "end")
    for flags in ([], ["--players"]):
        parts = [
            gmconsole("export", name, "--format", "recap", *flags).stdout
            for name in ("ford.toml", "mine.toml")
        ]
        whole = gmconsole("export", saga, "--format", "recap", *flags).stdout
        assert whole == "\n".join(["The Saga\n", *parts])
        assert ("Lurker" in whole) == (not flags)

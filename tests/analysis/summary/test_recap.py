"""The recap, and what the summary says of abilities and loot."""

from itertools import product

import pytest

from gmconsole.analysis.summary.export import export
from gmconsole.analysis.summary.recap import campaign_recap
from gmconsole.i18n.language import set_language
from gmconsole.storage.game_files import game_ids
from tests.support.random_fight import random_fight
from tests.support.storm import seeds
from tests.support.table import Table


def told(table, form="recap", players=False):
    return export(table.fight.game, table.fight.history, form, players=players)


def to_the_next_round(table):
    number = table.fight.state.queue.round
    while table.fight.state.queue.round == number:
        table.do("next")


@pytest.fixture
def ford():
    table = Table("wrm", "title The Ford", "add Ana side=party max_hp=20", "add Bo side=party max_hp=5")
    table.do("add imp x2 max_hp=3", "add Drake max_hp=9 out", "add Spy hidden out", "count Ana gold 5")
    table.do("ability Drake Breath damage=2d6", "ability Ana Bolt damage=1d6 uses=9", "count Drake gold 40")
    table.do("count Drake fury 2 refill=turn", "count i1 gold 2", "count i2 key 1", "start first=party")
    table.do("use Bolt i* by=Ana dmg==3 force", "next", "next", "back Drake")
    table.do("use Breath Bo by=Drake dmg==12 force", "use Bolt Drake by=Ana dmg==11 force", "end")
    return table.do("give Drake Ana 30 gold")


def test_the_recap_tells_who_fought_the_turning_points_who_fell_and_the_loot(ford):
    title, story = told(ford).strip().split("\n\n")
    assert title == "The Ford"
    assert story.split(". ") == [
        "Ana and Bo face two imps",
        "In round 1, Ana brings down both imps",
        "In round 2, Drake joins the fight",
        "Moments later, Drake brings down Bo with Breath, for 12 damage",
        "After that, Ana brings down Drake",
        "After 2 rounds, the party wins",
        "Bo is still down",
        "The party comes away with 30 gold",
        "The fallen still carry 12 gold and 1 key.",
    ]


def test_the_summary_lists_abilities_and_what_the_fallen_carry(ford):
    lines = [line.strip() for line in told(ford, "text").splitlines()]
    assert {"Ana: Bolt ×2 (17 damage)", "Drake: Breath ×1 (12 damage)"} <= set(lines)
    assert {"Drake: 10 gold", "imp 2: 1 key", "In all: 12 gold, 1 key"} <= set(lines)


@pytest.mark.parametrize("form", ["recap", "text", "markdown"])
def test_the_players_hear_of_their_own_winnings_and_of_no_secret(ford, form):
    text = told(ford, form, players=True)
    assert "30 gold" in text and "Drake" in text
    assert [
        secret for secret in ("Spy", "key", "fury", "Breath", "10 gold", "12 gold") if secret in text
    ] == []


def test_the_players_recap_knows_both_sides_and_the_outcome(ford):
    text = told(ford, players=True)
    assert "Ana and Bo face two imps" in text and "the party wins" in text


@pytest.mark.parametrize(
    ("commands", "ending"),
    [
        ((), "The fight has not begun."),
        (("start",), "The fight is not over yet."),
        (("start", "end"), "After 1 round, the fight ends."),
        (("start", "out Orc", "end"), "Orc leaves the fight. After 1 round, the party wins."),
        (("start", "damage Ana 99", "end", "undo", "undo", "end"), "Orc. After 1 round, the fight ends."),
        (("start", "damage Ana 99", "end"), "Ana falls. After 1 round, the party is beaten. Ana lies dead."),
    ],
)
def test_the_ending_follows_who_still_stands(commands, ending):
    assert told(Table("ryf", "add Ana side=party", "add Orc", *commands)).strip().endswith(ending)


def test_a_crowd_is_cut_short_and_a_hazard_is_no_foe():
    table = Table(
        "ryf", "add Ana side=party", "hazard Rocks init=first", *(f"add {name}" for name in "BCDEFGHIJ")
    )
    assert "Ana faces B, C, D, E, F, G, H and 2 others." in told(table)
    assert "Rocks" not in told(table, "text").partition("Before the fight")[0]


def test_creatures_are_called_as_a_person_would_call_them():
    table = Table(
        "wrm", "add Ana side=party", "add wolf x3", "add owlbear", "add elf out", "start first=party"
    )
    table.do("back elf")
    for wolf in ("w1", "w2", "w3"):
        to_the_next_round(table.do(f"kill {wolf}"))
    assert told(table).strip().split("\n\n")[1].split(". ")[:-1] == [
        "Ana faces three wolves and an owlbear",
        "In round 1, an elf joins the fight",
        "Moments later, one of the wolves falls",
        "In round 2, another wolf falls",
        "In round 3, the last wolf falls",
    ]


def test_a_name_that_has_no_english_plural_is_counted():
    table = Table("ryf", "add Ana side=party", "add Бандит x3", 'add "The Hand" x2')
    assert "Ana faces Бандит (3 of them) and The Hand (2 of them)." in told(table)


@pytest.mark.parametrize(
    ("name", "several"),
    [
        ("loup gris", "trois loups gris"),
        ("Corbeau géant", "trois Corbeaux géants"),
        ("cheval de guerre", "trois chevaux de guerre"),
        ("chacal", "trois chacals"),
        ("mort-vivant", "trois morts-vivants"),
        ("homme d'armes", "trois hommes d'armes"),
        ("Winter Wolf", "3 × Winter Wolf"),
        ("La main", "3 × La main"),
    ],
)
def test_french_tells_copies_in_the_plural(name, several):
    table = Table("ryf", "add Ana side=party", f'add "{name}" x3')
    set_language("fr")
    assert f"Ana affronte {several}." in told(table)


def test_a_games_own_abilities_are_told_in_the_readers_language():
    table = Table("olympia", "add Ana side=party at=0,0 m=40", "add imp at=1,0 max_hp=90", "start")
    table.do("cast stone-spike imp by=Ana hit==30 def==1", "cast stone-spike imp by=Ana hit==30 def==1")
    set_language("fr")
    assert "(pic de pierre)" in campaign_recap("Saga", [(table.fight.game, table.fight.history)])
    with table.fight.game.terms():
        assert "pic de pierre ×2" in told(table, "text")


def test_foes_whose_fall_is_no_turning_point_are_still_named():
    table = Table("ryf", "add Ana side=party", *(f"add {name}" for name in "BCDEFG"), "start")
    for name in "BCDEFG":
        to_the_next_round(table.do(f"kill {name}"))
    assert "In all, the other side loses B, C, D, E, F and G." in told(table)


@pytest.mark.parametrize("rules", game_ids())
def test_any_fight_can_be_told_in_every_form(rules):
    for seed in seeds(1):
        fight = random_fight(rules, seed, 100)
        for form, players in product(("recap", "text", "markdown"), (False, True)):
            assert export(fight.game, fight.history, form, players=players).strip()


def test_a_games_own_lines_reach_the_gm_only(ford, monkeypatch):
    monkeypatch.setattr(type(ford.fight.game), "spoils", lambda game, scene: [f"{len(scene.everyone)} XP"])
    assert all("6 XP" in told(ford, form) for form in ("recap", "text"))
    assert "XP" not in told(ford, players=True)


@pytest.mark.parametrize(
    ("last", "listed"), [("Inés", "Bo e Inés"), ("Hilda", "Bo e Hilda"), ("Hiena", "Bo y Hiena")]
)
def test_spanish_says_e_before_the_sound_of_y(last, listed):
    set_language("es")
    assert listed in told(Table("wrm", "add Bo side=party", f"add {last} side=party", "add Cy", "start"))


@pytest.mark.parametrize(
    ("name", "several"),
    [
        ("lobo gris", "tres lobos grises"),
        ("goblin", "tres goblins"),
        ("dragón joven", "tres dragones jóvenes"),
        ("Trol feroz", "tres Troles feroces"),
        ("guardia de la villa", "tres guardias de la villa"),
        ("matagigantes", "tres matagigantes"),
        ("kobold", "tres kobolds"),
        ("Winter Wolf", "Winter Wolf (×3)"),
        ("La mano", "La mano (×3)"),
    ],
)
def test_spanish_tells_copies_in_the_plural(name, several):
    table = Table("wrm", "add Ana side=party", f'add "{name}" x3', "start")
    set_language("es")
    assert f"Ana se enfrenta a {several}." in told(table)

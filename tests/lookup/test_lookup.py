import pytest
from click.testing import CliRunner

from gmconsole.cli import main
from gmconsole.fight import Fight
from gmconsole.i18n.language import LANGUAGES, set_language
from gmconsole.lookup import Index, fight_topics, library_topics, search
from gmconsole.lookup.uses import continued
from gmconsole.model.step import Entry
from gmconsole.rules import registry
from tests.support.own_files import frozen, put_library, put_tables
from tests.support.table import Table


def index_of(fight):
    library = fight.entry_source.library
    own = library_topics(fight.game, library.combatants, library.parties)
    return Index([*fight_topics(fight.game, fight.state), *own])


def first(fight, query):
    found = search(query, index_of(fight))
    assert not found.nearest
    return found.topics[0]


def lookup(*words):
    result = CliRunner().invoke(main, ["lookup", *words])
    assert result.exit_code == 0
    return result.stdout


@pytest.mark.parametrize(
    ("rules", "english", "original"),
    [
        ("ryf", "flank", "rodear"),
        ("ryf", "wounded", "malherido"),
        ("d100", "fumble", "maladresse"),
        ("pyramid", "ambush", "засада"),
    ],
)
def test_a_rule_is_found_by_both_its_names(rules, english, original):
    fight = Fight.new(rules)
    rule = first(fight, original)
    assert rule.sort == "rule"
    assert rule.rule in [topic.rule for topic in search(english, index_of(fight)).topics[:3]]
    assert rule.title in lookup(original)


@pytest.mark.parametrize("rules", registry.game_ids())
def test_every_topic_is_found_by_each_of_its_names(rules):
    index = index_of(Fight.new(rules))
    for topic in index.topics:
        for name in (topic.title, *topic.names):
            assert topic in search(name, index).topics[:10], name


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("rules", registry.game_ids())
def test_every_page_says_something_and_has_its_numbers_filled_in(rules, language):
    fight = Table(rules, "add Ana", "effect Ana prone 2").fight
    set_language(language)
    topics = index_of(fight).topics
    for topic in topics:
        page = topic.page()
        assert page.text or page.facts or page.origin, topic.title
        assert "{" not in page.text or rules == registry.PLAIN  # A game file's formulas are in braces.
        assert topic.sort != "rule" or (page.source and (page.example or rules == registry.PLAIN))
    numbers = [topic.rule for topic in topics if topic.rule]
    assert numbers == list(range(1, len(numbers) + 1))
    assert {verb.rule for verb in fight.game.all_verbs} <= {0, *numbers}


@pytest.mark.parametrize(
    "query",
    ["HALBERD", "halb", "hlaberd", "halbrd", "hallberd", "galberd", "halbetd", "hlabe", "lberd", "рфдиукв"],
)
def test_case_a_start_one_slip_or_the_wrong_layout_still_find_it(query):
    assert first(Fight.new("ryf"), query).word == "halberd"


@pytest.mark.parametrize(
    ("query", "title"),
    [("inigo", "Íñigo"), ("i\u0301n\u0303igo", "Íñigo"), ("петр", "Пётр"), ("company", "The Company")],
)
def test_the_library_is_found_whatever_the_accents(query, title):
    put_library(frozen("library"))
    table = Table("ryf")
    topic = first(table.fight, query)
    assert (topic.title, topic.page().source) == (title, "your own")
    assert table.do(topic.command).state["combatants"]


def test_flan_is_enough_for_the_flanking_rule():
    topic = first(Fight.new("ryf"), "flan")
    assert topic.sort == "rule"
    assert "flank" in topic.page().example


def test_a_rules_text_follows_the_house_tables():
    put_tables("[numbers]\nflank = 77")
    assert "77" in first(Fight.new("ryf"), "flan").page().text


def test_rows_show_where_they_come_from():
    put_tables(frozen("tables"))
    fight = Table("ryf", "weapon Frostbite from=spear").fight
    sources = [first(fight, name).page().origin for name in ("toledo", "long sword", "frostbite")]
    assert sources == ["own", "text", "fight"]


def test_a_combatant_is_found_by_name_or_handle_with_its_sheet_as_it_stands():
    fight = Table("ryf", "add Zoé x2", "damage z2 5").fight
    assert first(fight, "zoe 2").word == first(fight, "z2").word == "z2"
    assert ("hp", "19/24") in first(fight, "z2").page().facts


@pytest.mark.parametrize(
    ("rules", "query", "command"),
    [
        ("ryf", "ogre", "add ogre"),
        ("ryf", "espada larga", "attack with=long-sword "),
        ("ryf", "kevlar", "set armour=kevlar "),
        ("ryf", "amend", "amend "),
        ("pyramid", "option modifiers", "option modifiers="),
    ],
)
def test_a_topic_knows_the_command_that_uses_it(rules, query, command):
    assert first(Fight.new(rules), query).command == command


@pytest.mark.parametrize(
    ("typed", "query", "line"),
    [
        ("a z", "spear", "a z with=spear "),
        ("attack z with=", "spear", "attack z with=spear "),
        ("add orc ", "kevlar", "add orc armour=kevlar "),
        ("damage ", "zoe", "damage z "),
        ("damage ", "spear", ""),
        ("nonsense", "spear", ""),
    ],
)
def test_a_topic_goes_into_a_half_typed_command(typed, query, line):
    fight = Table("ryf", "add Zoé").fight
    assert continued(fight.game, typed, first(fight, query)) == line


def test_a_search_that_finds_nothing_offers_the_nearest():
    text = lookup("alberto", "--rules", "ryf")
    assert text.startswith("Nothing matches “alberto”")
    assert "halberd" in text


@pytest.mark.parametrize("query", ["", "[/]", "(.*", "\\", "x" * 2000, "a " * 500, "😀", "ß"])
def test_any_query_is_answered(query):
    assert search(query, index_of(Fight.new("ryf"))).topics


def test_the_command_line_searches_one_game_or_all():
    assert lookup("espada", "larga", "--rules", "ryf").startswith("long sword · Weapons\n  damage     2d6\n")
    assert "gladius · Weapons · olympia" in lookup("gladius")
    assert lookup("amend").count("amend · command") == 1


def test_rows_and_conditions_read_in_the_gms_language():
    set_language("es")
    fight = Table("ryf").fight
    index = Index(fight_topics(fight.game, fight.state))
    assert ("daño (damage)", "1d6+2") in search("espada corta", index).topics[0].page().facts
    assert search("orco", index).topics[0].command == "add orco"
    assert search("aturdido", index).topics[0].title == "effect"


def test_a_page_is_in_the_terms_of_its_own_game():
    set_language("es")
    assert "habilidad (skill)" in dict(first(Fight.new("wrm"), "espada").page().facts)


def test_the_word_library_lists_the_library_first():
    fight = Table("ryf").fight
    own = Index(library_topics(fight.game, [Entry("Ana")], {}))
    assert search("libr", Index(fight_topics(fight.game, fight.state)), own).topics[0].title == "Ana"

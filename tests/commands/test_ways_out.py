"""What a hurried GM is offered in place of a line that cannot mean what was typed."""

import pytest

from gmconsole.commands.amending.drafts import redrafted
from gmconsole.i18n.language import set_language
from tests.support.table import Table


@pytest.fixture
def table():
    return Table("pyramid", "add Ann side=party", "add rat x3 mob", "start a=12 r1=3")


def test_an_amendment_that_gives_only_a_key_is_written_out_in_full(table):
    table.do("атака r1 попадание=12 урон=9")
    meant = "amend 4 атака r1 попадание=12 dmg=3"
    table.refuses("amend 4 dmg=3", f"did you mean “{meant}”?")
    assert [it.line for it in table.fight.complete("amend 4 dmg=3")] == [meant]
    table.refuses("amend 9 dmg=3", "There is no step 9")


def test_dice_typed_under_a_translated_name_are_not_repeated_in_a_draft(table):
    assert table.fight.execute("атака r1 попадание=12", {"def": "2", "dmg": "9"}).ok
    assert redrafted(table.fight.game, table.fight.history.steps[-1]) == "атака r1 попадание=12 def=2 dmg=9"


def test_a_mob_in_place_of_one_target_is_answered_with_a_member_who_is_up(table):
    table.do("damage r1 20")
    table.refuses("attack rat", "name just one, such as r2.")


def test_the_last_word_of_a_creatures_name_does_not_get_the_default_sheet_in_silence(table):
    assert "did you mean “hill ogre”?" in table.do("add ogre").log
    set_language("ru")
    assert "Может быть, «горный огр»?" in table.do("добавить огр").log
    assert "Может быть" not in table.do("add Волк side=party").log


def test_the_live_line_names_typed_dice_in_the_gms_language(table):
    set_language("ru")
    assert table.fight.preview("атака r1 hit=12").text.endswith("попадание: на кубиках 12")


@pytest.mark.parametrize(
    ("typed", "name"), [("2 loups gris", "loup gris 2"), ("2 rats géants", "rat géant 2")]
)
def test_a_french_plural_brings_the_creature(typed, name):
    table = Table("d100", f"ajouter {typed}")
    last = list(table.fight.state.combatants.values())[-1]
    assert last.name == name
    assert "default sheet" not in Table("d100").fight.preview(f"ajouter {typed}").text


@pytest.mark.parametrize("noun", ["loup", "loups"])
def test_a_french_noun_alone_is_offered_the_creature_that_it_begins(noun):
    assert "did you mean “grey wolf”" in Table("d100").fight.preview(f"ajouter {noun} x2").text


def test_olympias_abbreviations_can_be_typed_in_full():
    table = Table("olympia", "ajouter Cyclope force=16 vitesse=6 volonté=3 position=3,0")
    sheet = table.fight.state.combatants["c"].stats
    assert [sheet[key] for key in ("f", "spd", "fm", "at")] == [16, 6, 3, (3, 0)]


@pytest.mark.parametrize("line", ["добавить 2 серых волка", "добавить 5 серых волков"])
def test_a_counted_russian_name_is_the_creature(table, line):
    assert "default sheet" not in table.do(line).log
    assert table["серый волк 2"]["agility"] == table.do("add grey-wolf")["grey-wolf"]["agility"]


def test_the_first_words_of_a_creature_suggest_it():
    assert "did you mean “Adult Red Dragon”?" in Table("5e").do("add adult red").log

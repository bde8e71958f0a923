"""Commands are the same in every language, and what the screen calls a thing leads to the word to type."""

import pytest

from gmconsole.i18n.language import LANGUAGES, set_language, translate
from tests.support.table import Table


@pytest.mark.parametrize("language", ["en", "es"])
def test_a_side_answers_to_its_name_on_screen(language):
    set_language(language)
    table = Table("wrm", "add Ana side=Grupo", "add Bo side=party", "add Cy", "add Di side=guardias")
    assert [who["side"] for who in table.state["combatants"]] == ["party", "party", "foes", "guardias"]
    table.do("start grupo=1 enemigos=6 guardias=2", "kill grupo")
    assert table.state["turn"] == "Cy"
    assert [table[name]["status"] for name in ("Ana", "Bo", "Cy")] == ["dead", "dead", "ok"]


def test_a_name_beats_a_sides_name_on_screen():
    table = Table("ryf", "add Ana side=party", "add Grupo Salvaje", "kill grupo")
    assert (table["Ana"]["status"], table["Grupo Salvaje"]["status"]) == ("ok", "dead")


@pytest.mark.parametrize("language", LANGUAGES)
def test_each_language_calls_the_two_sides_by_a_name_that_they_answer_to(language):
    set_language(language)
    table = Table("ryf", *(f"add {side} side={translate(side)}" for side in ("party", "foes")))
    assert [who["side"] for who in table.state["combatants"]] == ["party", "foes"]


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_command_means_the_same_in_every_language(language):
    set_language(language)
    table = Table("ryf", "add troll", "add Trol", "add тролль")
    assert [who["stats"]["max_hp"] for who in table.state["combatants"]] == [50, 24, 24]
    assert not Table("wrm").fight.execute("add Ana weapon=espada").ok


def test_a_name_on_screen_is_answered_with_the_word_to_type():
    set_language("es")
    table = Table("wrm")
    table.refuses("add Ana weapon=espda", "«sword»")
    table.refuses("add Ana weapon=swrod", "«sword»")
    table.refuses("add Jefe from=esqueleto", "«skeleton»")
    set_language("ru")
    table.refuses("add Ana воин=3", "«warrior»")


def test_the_live_line_says_when_a_name_is_no_creatures():
    fight = Table("ryf").fight
    assert "default sheet" in fight.preview("add gobin").text
    assert "default sheet" not in fight.preview("add goblin").text


@pytest.mark.parametrize(
    ("typed", "line"),
    [
        ("add esq", "add esqueleto from=skeleton "),
        ("add Ana side=gr", "add Ana side=party "),
        ("add Jefe from=esq", "add Jefe from=skeleton "),
        ("add Ana weapon=dagger,hac", "add Ana weapon=dagger,axe "),
        ("add Ana warrior=3 armadu", "add Ana warrior=3 armour="),
    ],
)
def test_names_on_screen_complete_to_ids(typed, line):
    set_language("es")
    table = Table("wrm")
    assert table.fight.complete(typed)[0].line == line
    table.do(line + "chain" * line.endswith("="))


def test_a_correction_names_kit_in_the_gms_language():
    set_language("es")
    table = Table("wrm", "add Ana", "set Ana weapon=sword armour=chain")
    assert "sin armas → espada" in table.log
    assert "- → malla" in table.log


def test_the_live_line_leads_from_a_translated_name_to_the_creature():
    set_language("es")
    assert "from=skeleton" in Table("wrm").fight.preview("add Esqueleto x2").text

"""What the screen calls a side, a weapon or a creature can be typed back."""

import pytest

from gmconsole.words.language import speak
from tests.support.table import Table


@pytest.mark.parametrize("language", ["en", "es"])
def test_a_side_answers_to_its_name_on_screen(language):
    speak(language)
    table = Table("wrm", "add Ana side=Grupo", "add Bo side=party", "add Cy", "add Di side=guardias")
    assert [who["side"] for who in table.state["combatants"]] == ["party", "party", "foes", "guardias"]
    table.do("start grupo=1 enemigos=6 guardias=2", "kill grupo")
    assert table.state["turn"] == "Cy"
    assert [table[name]["status"] for name in ("Ana", "Bo", "Cy")] == ["dead", "dead", "ok"]


def test_a_name_beats_a_sides_name_on_screen():
    table = Table("ryf", "add Ana side=party", "add Grupo Salvaje", "kill grupo")
    assert (table["Ana"]["status"], table["Grupo Salvaje"]["status"]) == ("ok", "dead")


def test_kit_answers_to_its_name_in_any_language():
    table = Table("wrm", 'add Ana weapon=espada,daga armour="placas ligeras"')
    assert (table["Ana"]["weapon"], table["Ana"]["armour"]) == (["sword", "dagger"], "light-plate")


def test_a_key_answers_to_its_label_on_the_sheet():
    table = Table("pyramid", "add Пётр сторона=отряд топор=2", "set Пётр Боевые_искусства=1")
    assert [table["Пётр"][key] for key in ("side", "axe", "martial")] == ["party", 2, 1]
    table.refuses("set Пётр axe=1 топор=2", "twice")


def test_a_weapon_of_the_gms_own_may_take_such_a_name():
    table = Table("wrm", "weapon Espada from=axe", "add Ana weapon=espada,sword")
    assert table["Ana"]["weapon"] == ["espada", "sword"]


def test_a_creature_answers_to_its_name_in_the_gms_language_only():
    table = Table("ryf", "add troll", "add Trol")
    speak("es")
    table.do("add trol", "add Jefe from=trol")
    assert [who["stats"]["max_hp"] for who in table.state["combatants"]] == [50, 24, 50, 50]


def test_a_slip_is_offered_the_nearest_name_or_id():
    speak("es")
    table = Table("wrm")
    table.refuses("add Ana weapon=espda", "«espada»")
    table.refuses("add Ana weapon=swrod", "«sword»")


def test_the_live_line_says_when_a_name_is_no_creatures():
    fight = Table("ryf").fight
    assert "default sheet" in fight.preview("add gobin").text
    assert "default sheet" not in fight.preview("add goblin").text


@pytest.mark.parametrize(
    ("typed", "line"),
    [
        ("add esq", "add esqueleto "),
        ("add Ana side=gr", "add Ana side=grupo "),
        ('add Ana weapon="arco largo",hac', 'add Ana weapon="arco largo",hacha '),
        ("add Ana weapon=daga,estre", 'add Ana weapon=daga,"estrella arrojadiza" '),
    ],
)
def test_names_on_screen_complete(typed, line):
    speak("es")
    table = Table("wrm")
    assert table.fight.complete(typed)[0].line == line
    table.do(line)


def test_a_correction_names_kit_in_the_gms_language():
    speak("es")
    table = Table("wrm", "add Ana", "set Ana weapon=sword armour=chain")
    assert "manos desnudas → espada" in table.log
    assert "- → malla" in table.log

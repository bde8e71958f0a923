"""Lines as a Spanish GM says them."""

import pytest

from gmconsole.i18n.language import set_language
from tests.support.table import Table


@pytest.fixture
def table():
    set_language("es")
    return Table(
        "ryf", "add Nuño side=party init=30", "add goblin x5 init=1", "add Grom from=troll init=2", "start"
    )


@pytest.mark.parametrize("line", ["atacar a Grom impacto=9", "daño a Grom 5", "daño al Grom 5"])
def test_the_personal_a_leads_in_to_a_name(table, line):
    assert "Grom sufre" in table.do(line).log


@pytest.mark.parametrize("name", ["Ana", "Aldo"])
def test_an_a_that_may_be_somebody_is_never_dropped(table, name):
    table.do(f"add {name} side=party init=3")
    table.refuses("atacar a g1", saying="«atacar g1»")
    assert table.do("daño a 3")[name]["hp"] == 21


@pytest.mark.parametrize(
    ("line", "meant"),
    [
        ("Nuño ataca a Grom", "atacar a Grom por=n"),
        ("5 de daño a g3", "daño a g3 5"),
        ("daño 5 a g3", "daño g3 5"),
        ("efecto g4 aturdido 2 asaltos", "efecto g4 aturdido 2"),
        ("en el asalto 3 añadir 2 lobos", "programar 3 añadir 2 lobos"),
        ("programar asalto 3 añadir lobo", "programar 3 añadir lobo"),
        ("в 3 раунде добавить волк", "programar 3 добавить волк"),
        ("dados mesa", "opción dados=mesa"),
        ("peligro Incendio último", "peligro Incendio iniciativa=último"),
    ],
)
def test_speech_is_refused_with_a_line_that_works(table, line, meant):
    table.refuses(line, saying=meant)
    table.do(meant)


@pytest.mark.parametrize(
    ("line", "meant"),
    [
        ("añadir peligro Incendio", "peligro Incendio"),
        ("añadir trol como Jefe", "Jefe desde=trol"),
        ("añadir Jefe como trol", "Jefe desde=trol"),
        ("añadir horda de 15 goblins", "15 goblins horda"),
        ("añadir tres lobos", "lobo x3"),
        ("añadir Begoña grupo", "bando=grupo"),
        ("añadir Begoña agilidad 8", "agilidad=8"),
        ("añadir Begoña hp22", "hp=22"),
    ],
)
def test_speech_does_not_become_a_name(table, line, meant):
    table.refuses(line, saying=f"se parece a «{meant}»")


@pytest.mark.parametrize(("plural", "one"), [("lobos", "lobo"), ("troles", "trol"), ("orcs", "orc")])
def test_a_counted_plural_brings_the_creature(table, plural, one):
    table.do(f"añadir 2 {plural}", f"add Model from={one}")
    assert table[f"{one} 2"]["hp"] == table["Model"]["hp"] != table["Nuño"]["hp"]


def test_the_log_gives_keys_in_spanish_and_leaves_the_gms_words(table):
    assert table.do("option dice=party").log == "A partir de ahora, dados=grupo"
    table.do("ability Grom Barrido damage=2d6 save=agility:15 half effect=rest")
    assert "daño=2d6 salvación=agilidad:15 efecto=rest mitad" in table.log


def test_wrm_answers_to_the_usual_spanish_words():
    table = Table(
        "wrm", "añadir Íñigo ladrón=5 armadura=cota de malla", "añadir 2 ratas gigantes", "añadir dragón"
    )
    assert (table["Íñigo"]["rogue"], table["Íñigo"]["armour"]) == (5, "chain")
    assert (table["rata gigante 2"]["hp"], table["dragón"]["hp"]) == (12, 35)
    assert "dragón" in table.do("empezar primero=enemigos", "disparar al dragón").log


def test_a_blast_on_a_crowd_gives_its_damage(table):
    table.do("ability Nuño Rayo damage=3", "use Rayo goblin*,Grom")
    assert "enemigos: 18 de daño en total" in table.log


def test_the_creature_that_was_meant_is_named_in_spanish(table):
    assert "¿querías decir «lobo»?" in table.do("añadir lobos x2").log

"""Commands are the same in every language, and what the screen calls a thing can be typed."""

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


@pytest.mark.parametrize(
    "word", ["players", "Heroes", "PCs", "jugadores", "héroes", "pj", "joueurs", "игроки"]
)
def test_what_a_gm_calls_the_party_is_the_party(word):
    table = Table(
        "wrm", f"add Ana side={word}", "add Bo", "add Cy", f"set Bo side={word}", f"start first={word}"
    )
    assert [table[name]["side"] for name in ("Ana", "Bo", "Cy")] == ["party", "party", "foes"]
    table.do(f"kill {word}")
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
    table = Table("ryf", "add troll", "add Trol", "add тролль", "daño troll 3", "урон troll 2", "annuler")
    assert [who["stats"]["hp"] for who in table.state["combatants"]] == [47, 50, 50]
    assert table.do("start", "suivant", "deshacer").log.count("suivant") == 1


@pytest.mark.parametrize(
    ("rules", "keys", "key", "value"),
    [
        ("pyramid", "weapon=нож", "weapon", ["knife"]),
        ("wrm", "weapon=espada", "weapon", ["sword"]),
        ("wrm", "weapon=hache", "weapon", ["axe"]),
        ("wrm", "weapons=bow", "weapon", ["bow"]),
        ("wrm", "armadura=malla", "armour", "chain"),
        ("wrm", "skills=espadas", "skills", ["swords"]),
        ("wrm", "воин=5", "warrior", 5),
        ("wrm", "pv=5", "hp", 5),
        ("wrm", "health=5", "hp", 5),
        ("olympia", "pv=77", "max_hp", 77),
        ("olympia", "vie=7", "hp", 7),
    ],
)
def test_keys_and_values_in_any_language(rules, keys, key, value):
    assert Table(rules, f"add Ana {keys}")["Ana"][key] == value


def test_a_difficulty_by_its_spanish_name():
    assert "11" in Table("wrm", "add Ana").fight.preview("check Ana guerrero vs=difícil").text


@pytest.mark.parametrize(
    ("span", "minutes"),
    [
        ("4h45min", 285),
        ("4 h 45 min", 285),
        ("4:45", 285),
        ("4ч45мин", 285),
        ("45 minutos", 45),
        ("1 jour 2h", 1560),
    ],
)
def test_spans_of_time(span, minutes):
    table = Table("olympia", "add Ana init=0", "start", f"wait {span}")
    assert table.state["clock"] == minutes


def test_a_refusal_lists_the_choices_in_the_gms_language():
    table = Table("d100", "add Ana")
    set_language("fr")
    assert "épée" in table.refuses("set Ana weapon=zz") and table.do("set Ana weapon=épée")
    assert "attaque, ajouter" in table.refuses("zzz")


def test_a_slip_is_answered_with_a_word_to_type():
    set_language("es")
    table = Table("wrm")
    table.refuses("add Ana weapon=espda", "«espada»")
    table.refuses("add Ana weapon=swrod", "«sword»")
    table.refuses("deshacr", "«deshacer»")


@pytest.mark.parametrize(("command", "misleading"), [("desayuno", "disarm"), ("add Ana wealth=3", "stealth")])
def test_a_word_that_is_not_close_is_not_offered(command, misleading):
    assert f"mean “{misleading}”" not in Table("ryf").refuses(command)


def test_the_live_line_says_when_a_name_is_no_creatures():
    fight = Table("ryf").fight
    assert "default sheet" in fight.preview("add gobin").text
    assert "default sheet" not in fight.preview("add goblin").text


@pytest.mark.parametrize(
    ("typed", "line"),
    [
        ("add esq", "add esqueleto "),
        ("add Ana side=gr", "add Ana side=party "),
        ("add Jefe from=esq", "add Jefe from=esqueleto "),
        ("add Ana weapon=dagger,hac", "add Ana weapon=dagger,axe "),
        ("add Ana warrior=3 armadu", "add Ana warrior=3 armadura="),
    ],
)
def test_names_on_screen_complete_to_a_line_that_works(typed, line):
    set_language("es")
    table = Table("wrm")
    assert table.fight.complete(typed)[0].line == line
    table.do(line + "chain" * line.endswith("="))


def test_a_line_of_usage_is_all_in_the_language_in_use():
    set_language("fr")
    game = Table("d100").fight.game
    with game.terms():
        assert game.verbs_by_name["check"].usage().startswith("test QUI bagarre|corps-à-corps|tir|")
        assert "[camp=CAMP] [init=N] [clé=valeur…]" in game.verbs_by_name["add"].usage()


def test_a_mob_does_not_crowd_the_others_out_of_a_refusal():
    fight = Table("d100", "add giant-rat x15 mob", "add Ogre").fight
    assert "choose from Ogre, giant-rat 1," in fight.preview("damage zzzz 1").text


def test_a_verb_completes_in_the_language_in_use():
    set_language("ru")
    assert Table("ryf").fight.complete("уро")[0].line == "урон "

import pytest

from gmconsole.engine.entries import entry_of
from gmconsole.fight import Fight
from gmconsole.i18n import Refusal
from gmconsole.model.step import Entry
from gmconsole.rules import registry
from gmconsole.storage import paths
from gmconsole.storage.library.library import Library
from gmconsole.storage.library.saving import save_to_library
from tests.support.own_files import frozen, put_library
from tests.support.table import Table

RYF = registry.load("ryf")


def test_an_entry_of_the_first_format_joins_with_all_that_it_has():
    put_library(frozen("library"))
    table = Table("ryf", "add inigo")
    assert (table["inigo"]["max_hp"], table["inigo"]["side"]) == (28, "party")
    assert table["inigo"]["weapon"] == ["tizona", "dagger"]
    assert table.fight.state.combatants["i"].notes == ("owes the guild",)
    assert table.fight.entry_source.problems == []


def test_a_party_joins_with_one_command_on_the_players_side():
    put_library(frozen("library"))
    table = Table("ryf", "add the company")
    assert table.state["order"] == ["Íñigo", "Babieca", "Пётр"]
    assert {who["side"] for who in table.state["combatants"]} == {"party"}
    assert (table["Íñigo"]["mount"], table["Пётр"]["physique"], table.state["step"]) == ("Babieca", 5, 1)


def test_add_completes_from_the_library_as_it_stands_now():
    fight = Fight.new("ryf")
    assert not fight.complete("add Bab")
    put_library(frozen("library"))
    assert [it.line for it in fight.complete("add Bab")] == ["add Babieca "]


def test_a_fight_never_changes_an_entry_nor_an_entry_a_fight(tmp_path):
    path = put_library(frozen("library"))
    table = Table("ryf", "add Babieca x2", "damage b1 9", "add Babieca", path=tmp_path / "fight.toml")
    assert [who["stats"]["hp"] for who in table.state["combatants"]] == [21, 30, 30]
    assert path.read_text(encoding="utf-8") == frozen("library")
    put_library(frozen("library").replace("30", "99"))
    table.fight.close()
    assert Fight.open(tmp_path / "fight.toml", read_only=True).snapshot() == table.state


@pytest.mark.parametrize(
    ("line", "saying"),
    [
        ('max_hp = "lots"', "Babieca.max_hp: “lots” is not a whole number"),
        ("max_hp = 2.5", "not a whole number"),
        ("max_pv = 3", "did you mean “max_hp”"),
        ('weapon = ["spaer"]', "did you mean “spear”"),
        ("max_hp = { a = 1 }", "one number"),
        ("max_hp = lots", "Cannot read “max_hp = lots”"),
        ("físico = 3", "in quotes"),
        ('name = "again"', "repeats"),
    ],
)
def test_a_broken_entry_is_named_with_its_line_and_the_others_work(line, saying):
    path = put_library(frozen("library").replace("max_hp = 30", line))
    table = Table("ryf", "add Пётр", "add Íñigo")
    assert table["Пётр"]["physique"] == 5
    (problem,) = table.fight.entry_source.problems
    assert f"{path}, line 16" in problem
    assert saying in problem
    table.refuses("add Babieca", problem)
    table.refuses("add The Company", problem)


@pytest.mark.parametrize(
    ("text", "saying"),
    [
        ("[[combatant]]\nagility = 3", "line 1, combatant: It has no name"),
        ('[[combatant]]\nname = "A"\n[[combatant]]\nname = "a"', "line 4, a.name: Line 1 has this name"),
        ('[combatant]\nname = "A"', "Write [[combatant]]"),
        ('[[combatants]]\nname = "A"', "did you mean “combatant”"),
        ('format = 3\n[[combatant]]\nname = "A"', "newer"),
        ('[[combatant]]\nname = "A', "line 2"),
    ],
)
def test_nothing_is_saved_into_a_broken_file(text, saying):
    path = put_library(text)
    assert saying in Library(RYF).problems[0]
    with pytest.raises(Refusal, match="Nothing is saved"):
        save_to_library(RYF, [Entry("New")])
    assert path.read_text(encoding="utf-8") == text


def test_a_party_names_a_member_who_is_missing():
    put_library(frozen("library").replace('"Babieca", "Пётр"]', '"Babeica"]'))
    Table("ryf").refuses("add The Company", "line 25, The Company.members: Unknown library entry “Babeica”")


def test_saving_changes_only_what_differs():
    path = put_library(frozen("library"))
    (inigo,) = Library(RYF).find("Íñigo")
    sheet = {**inigo.sheet, "agility": 9}
    save_to_library(
        RYF, [Entry("Íñigo", sheet=sheet, weapons=inigo.weapons), Entry("Orc", sheet={"mind": 2})]
    )
    expected = frozen("library").replace("agility = 8", "agility = 9")
    assert path.read_text(encoding="utf-8") == expected + '\n[[combatant]]\nname = "Orc"\nmind = 2\n'


def test_a_comment_stays_above_the_entry_that_it_is_about():
    text = '[[combatant]]\nname = "A"  # first\n{}\n# About B\n[[combatant]]\nname = "B"\n'
    path = put_library(text.format(""))
    save_to_library(RYF, [Entry("A", sheet={"mind": 2})])
    assert path.read_text(encoding="utf-8") == text.format("mind = 2\n")


def test_a_slip_in_a_heading_does_not_cost_the_entry_above():
    put_library(frozen("library").replace('[[combatant]]\nname = "Пётр"', '[combatant]\nname = "Пётр"'))
    library = Library(RYF)
    assert [entry.name for entry in library.combatants] == ["Íñigo", "Babieca"]
    assert "line 18" in library.problems[0]


def test_saving_keeps_an_entry_whose_values_are_wrong():
    text = frozen("library").replace("max_hp = 30", 'max_hp = "lots"')
    path = put_library(text)
    save_to_library(RYF, [Entry("Orc")])
    assert path.read_text(encoding="utf-8").startswith(text)


def test_a_party_cannot_take_a_combatants_name():
    with pytest.raises(Refusal, match="cannot both be"):
        save_to_library(RYF, [Entry("Ana")], party="ana")


@pytest.mark.parametrize("rules", registry.game_ids())
def test_a_saved_sheet_comes_back_the_same_but_unhurt(rules):
    name = 'Zoé "[b]" d\'Arc \\ #1'
    table = Table(rules, "add someone side=party", 'rename s "Zoé ""[b]"" d\'Arc \\ #1"')
    fresh = table[name]
    table.do("damage s 2")
    entry = entry_of(table.fight.game, table.fight.state, "s", as_it_stands=False)
    save_to_library(table.fight.game, [entry], party="Us")
    assert Table(rules, "add Us")[name]["stats"] == fresh["stats"]


def test_a_weapon_made_in_a_fight_goes_into_the_library_with_its_owner():
    table = Table("ryf", "weapon Frost Bite from=crossbow damage=4d6", "add Ana weapon=frost-bite")
    save_to_library(RYF, [entry_of(RYF, table.fight.state, "a", as_it_stands=False)])
    row = Table("ryf", "add Ana").fight.state.rows["weapons"]["frost-bite"]
    assert row == table.fight.state.rows["weapons"]["frost-bite"]


@pytest.mark.parametrize("named", ["ford", "ford.toml", "{folder}/ford.toml", '"{folder}/ford.toml"'])
def test_the_party_of_another_fight_comes_wounds_and_all(named):
    folder = paths.saves_folder()
    earlier = Table("ryf", "add Ana side=party", "add orc", "damage Ana 7", path=folder / "ford.toml")
    table = Table("ryf", "party " + named.format(folder=folder))
    assert table.state["order"] == ["Ana"]
    assert table["Ana"]["hp"] == table["Ana"]["max_hp"] - 7
    earlier.fight.close()


def test_a_party_comes_only_from_a_fight_of_the_same_game():
    Table("pyramid", "add Ana side=party", path=paths.saves_folder() / "ford.toml").fight.close()
    Table("ryf").refuses("party ford", "is a fight of pyramid")
    Table("ryf").refuses("party nowhere", "There is no file nowhere")

"""Abilities, counters and aliases in the library and in house tables."""

import os
import tomllib

import pytest
from attrs import evolve

from gmconsole import Fight
from gmconsole.engine.entries import entry_of
from gmconsole.model.state import Ability, Counter
from gmconsole.model.step import Entry
from gmconsole.rules import registry
from gmconsole.storage.library.library import Library, library_file
from gmconsole.storage.library.saving import save_to_library
from tests.support.own_files import frozen, put_library, put_tables
from tests.support.table import Table

WRM = registry.load("wrm")
BREATH = Ability("Fire breath", {"damage": "2d6[fire]", "save": "rogue:9", "half": 1, "recharge": 5})
DRAKE = """\
format = 2

[[combatant]]
name = "Drake"  # the boss
alias = "A shadow"

# Its hoard
[combatant.counters]
gold = 40
fury = { value = 2, refill = "turn" }

[combatant.abilities."Fire breath"]
damage = "2d6[fire]"  # was 3d6
save = "rogue:9"
half = true
recharge = 5

# About the next one
[[combatant]]
name = "Imp"
"""


def joined(rules, name):
    return next(iter(Table(rules, f"add {name}").fight.state.combatants.values()))


def text():
    return library_file("wrm").read_text(encoding="utf-8")


def test_an_entry_joins_with_its_abilities_counters_and_alias():
    put_library(DRAKE, "wrm")
    drake = joined("wrm", "drake")
    assert (drake.alias, drake.abilities) == ("A shadow", (BREATH,))
    assert drake.counters == (Counter("gold", 40), Counter("fury", 2, "turn", 2))


def test_they_come_back_from_a_fight_whole_and_unspent():
    table = Table(
        "wrm",
        "add Ana",
        'ability Ana "Élan #1" heal=1d4 uses=2 text="say ""hi"""',
        "count Ana luck 3 refill=rest",
    )
    fresh = table.fight.state.combatants["a"]
    table.do('use "Élan #1" by=Ana', "count Ana luck -1")
    save_to_library(WRM, [entry_of(WRM, table.fight.state, "a", as_it_stands=False)])
    again = joined("wrm", "Ana")
    assert (again.abilities, again.counters) == (fresh.abilities, fresh.counters)


@pytest.mark.parametrize("top", ["format = 1  # mine\n", "# mine\n"])
def test_the_format_rises_only_with_something_new(top):
    put_library(top + '[[combatant]]\nname = "Imp"\n', "wrm")
    save_to_library(WRM, [Entry("Orc", notes=("big",))])
    assert text().startswith(top)
    save_to_library(WRM, [Entry("Orc", abilities=(BREATH,))])
    assert tomllib.loads(text())["format"] == 2 and "# mine" in text()
    assert (
        '[combatant.abilities."Fire breath"]\ndamage = "2d6[fire]"\nsave = "rogue:9"\nhalf = true\n' in text()
    )


def test_an_update_touches_only_what_differs():
    put_library(DRAKE, "wrm")
    (drake,) = Library(WRM).find("Drake")
    hotter = evolve(BREATH, keys={**BREATH.keys, "recharge": 6})
    save_to_library(WRM, [evolve(drake, abilities=(hotter,))])
    assert text() == DRAKE.replace("recharge = 5", "recharge = 6")


@pytest.mark.parametrize("written", [DRAKE, None])
def test_any_change_of_an_entry_reads_back(written):
    put_library(written or "", "wrm")
    bite, keys = Ability("Bite", {"damage": "1d6"}), {"warrior": 7}
    for entry in (
        Entry("Drake", sheet=keys, abilities=(BREATH, bite), counters=(Counter("gems", 2),)),
        Entry("Drake", abilities=(bite,), notes=("old",)),
        Entry("Drake", sheet=keys),
        Entry("Drake", alias="?", abilities=(bite, BREATH), counters=(Counter("fury", 1, "rest", 1),)),
    ):
        save_to_library(WRM, [entry], whole=True)
        library = Library(WRM)
        assert (library.find("Drake"), library.problems) == ([entry], [])
    assert not written or '# About the next one\n[[combatant]]\nname = "Imp"' in text()


def test_a_roster_row_takes_away_nothing_that_it_has_no_column_for():
    put_library(DRAKE, "wrm")
    (before,) = Library(WRM).find("Drake")
    save_to_library(WRM, [Entry("drake", sheet={"warrior": 9})])
    assert Library(WRM).find("Drake") == [evolve(before, name="drake", sheet={"warrior": 9})]


def test_three_hundred_creatures_are_one_write_and_never_doubled(monkeypatch):
    writes, replace = [], os.replace
    monkeypatch.setattr(os, "replace", lambda *paths: (writes.append(paths), replace(*paths)))
    for warrior in (1, 2):
        entries = [Entry(f"beast {n}", sheet={"warrior": warrior}, abilities=(BREATH,)) for n in range(300)]
        save_to_library(WRM, [*entries, entries[0]])
    assert (len(writes), Library(WRM).combatants) == (2, entries)


@pytest.mark.parametrize(
    ("old", "new", "line", "saying"),
    [
        ("recharge = 5", "rechage = 5", 12, "did you mean “recharge”"),
        ('"2d6[fire]"', '"2d"', 12, "Fire breath"),
        ("half = true", "half = { a = 1 }", 15, "one number"),
        ("gold = 40", "gold = -1", 9, "counters.gold"),
        ("gold = 40", "hp = 4", 9, "a number of the sheet"),
        ("gold = 40", "gold = 4\nGold = 5", 10, "given twice"),
        ('refill = "turn"', 'refil = "turn"', 10, "did you mean “refill”"),
        ('[combatant.abilities."Fire breath"]', "[combatant.abilities]", 13, "a heading that ends in"),
        ("gold = 40", "\n".join(f"c{n} = 1" for n in range(100)), 8, "100"),
    ],
)
def test_a_slip_is_named_with_its_line_and_costs_only_that_entry(old, new, line, saying):
    put_library(DRAKE.replace(old, new), "wrm")
    library = Library(WRM)
    (problem,) = library.problems
    assert f"line {line}, Drake." in problem and saying in problem
    assert [entry.name for entry in library.combatants] == ["Imp"]


@pytest.mark.parametrize("quotes", ['"""', "'''"])
def test_a_line_of_a_long_note_is_no_heading(quotes):
    note = f"notes = {quotes}\nowes the guild\n[secret] a spy\n[[combatant]]\n{quotes}"
    put_library("# it's '''quoted\n" + frozen("library").replace('notes = ["owes the guild"]', note))
    ryf = registry.load("ryf")
    save_to_library(ryf, [Entry("Íñigo", sheet={"mind": 3})])
    assert (Library(ryf).problems, len(Library(ryf).combatants)) == ([], 3)
    assert Library(ryf).find("Íñigo")[0].notes == ("owes the guild [secret] a spy [[combatant]]",)


def test_names_that_differ_by_a_mark_are_two_entries():
    save_to_library(WRM, [Entry("Май", sheet={"mage": 1}), Entry("Маи", sheet={"mage": 2}), Entry("Zoé")])
    assert [joined("wrm", name).sheet["mage"] for name in ("май", "маи")] == [1, 2]
    assert Library(WRM).find("zoe")[0].name == "Zoé"


HOUSE = """\
[creatures.wyrm]
warrior = 8
counters = { gold = 40 }
[creatures.wyrm.abilities."Fire breath"]
damage = "2d6[fire]"
save = "rogue:9"
half = true
recharge = 5
"""


def test_a_house_creature_has_abilities_and_counters():
    put_tables(HOUSE, "wrm")
    wyrm = joined("wrm", "wyrm")
    assert (wyrm.abilities, wyrm.counters) == ((BREATH,), (Counter("gold", 40),))
    put_tables(HOUSE.replace("recharge", "rechage"), "wrm")
    assert "line 4, creatures.wyrm.abilities.Fire breath" in Fight.new("wrm").notices[0]


def test_a_house_row_over_a_creature_keeps_changes_or_removes_its_abilities(monkeypatch):
    put_tables(HOUSE + '[creatures.wyrm.abilities.Bite]\ndamage = "1d6"\n', "wrm")
    game = Fight.new("wrm").game
    monkeypatch.setattr(registry, "load", lambda rules: game)
    put_tables(
        '[creatures.wyrm.abilities]\nbite = false\n"fire breath" = { recharge = 6, half = false }', "wrm"
    )
    wyrm = joined("wrm", "wyrm")
    assert wyrm.abilities == (
        Ability("Fire breath", {"damage": "2d6[fire]", "save": "rogue:9", "recharge": 6}),
    )
    assert (wyrm.counters, wyrm.sheet["warrior"]) == ((Counter("gold", 40),), 8)

"""What `add`, `party` and `alias` make of what the GM types."""

import pytest

from tests.support.table import Table


@pytest.mark.parametrize(
    ("rules", "command", "name", "max_hp"),
    [
        ("ryf", "add ogro", "ogro", 60),
        ("ryf", "add orco", "orco", 20),
        ("ryf", "add огр", "огр", 60),
        ("wrm", "add caballero", "caballero", 16),
        ("wrm", "add Jefe from=caballero side=party", "Jefe", 16),
        ("ryf", "add Lobo side=party", "Lobo", 24),
        ("ryf", "add wolf side=party", "wolf", 20),
    ],
)
def test_a_creature_answers_to_its_name_in_any_language_but_a_hero_is_none(rules, command, name, max_hp):
    assert Table(rules, command)[name]["max_hp"] == max_hp


@pytest.mark.parametrize(
    "command", ["add 3 wolf", "add wolf x1d4 count=3", "add 1d4 wolf count=3", "add wolf x1d4+1 count=2"]
)
def test_a_count_may_stand_first_or_be_rolled(command):
    table = Table("ryf", command)
    assert (table.state["order"], table["wolf 3"]["max_hp"]) == (["wolf 1", "wolf 2", "wolf 3"], 20)


def test_a_number_stays_part_of_a_name_in_quotes_or_before_an_unknown_word():
    assert Table("ryf", 'add "3 wolf"').state["order"] == ["3 wolf"]
    table = Table("ryf", "add 7 Samurai")
    assert (table.state["order"], "add Samurai x7" in table.log) == (["7 Samurai"], True)


@pytest.mark.parametrize(
    ("command", "near"), [("add wolves x3", "wolf"), ("add 3 wolves", "wolf"), ("add gobiln x3", "goblin")]
)
def test_a_near_name_gets_the_default_sheet_and_says_so(command, near):
    table = Table("ryf")
    assert f"did you mean “{near}”" in table.fight.preview(command).text
    assert f"did you mean “{near}”" in table.do(command).log
    assert [it["stats"]["max_hp"] for it in table.state["combatants"]] == [24] * 3


@pytest.mark.parametrize(
    ("rules", "keys", "pool", "expected"),
    [
        ("ryf", "hp=59", "hp", (59, 59)),
        ("ryf", "hp=10", "hp", (10, 24)),
        ("ryf", "hp=59 max_hp=30", "hp", (30, 30)),
        ("ryf", "from=ogre hp=70", "hp", (70, 70)),
        ("ryf", "mana=40", "mana", (40, 40)),
        ("wrm", "hp=59", "hp", (59, 59)),
        ("d100", "hp=59", "hp", (59, 59)),
        ("olympia", "hp=59", "hp", (59, 59)),
        ("any", "hp=4", "hp", (4, 4)),
    ],
)
def test_a_pool_above_its_maximum_raises_it(rules, keys, pool, expected):
    giant = Table(rules, f"add Giant {keys}")["Giant"]
    assert (giant[pool], giant[f"max_{pool}"]) == expected


def test_what_follows_from_the_maximum_follows_the_raised_one():
    assert Table("ryf", "add Giant hp=59", "damage Giant 40")["Giant"]["status"] == "ok"


def test_dice_in_a_number_are_rolled_for_each_copy():
    table = Table("ryf", "add rat x2 max_hp=2d6 roll=1,2 roll2=6,5", "add gnat max_hp=1d4-3 roll=1")
    assert [table[name]["hp"] for name in ("rat 1", "rat 2", "gnat")] == [3, 11, 1]


def test_a_creature_brings_its_abilities_and_counters():
    medic = Table("d100", "add field-medic x2")["field-medic 2"]
    assert ([it["name"] for it in medic["abilities"]], medic["counters"]) == (["first-aid"], {"bandages": 4})


def test_party_brings_a_member_who_is_here_up_to_date_and_leaves_a_summons_behind(tmp_path):
    first = (
        "add Ana side=party",
        "add Bo side=party",
        "damage Ana 5",
        "count Ana arrows 7",
        "note of=Ana limps",
    )
    with Table("ryf", *first, "effect Ana cursed", "add wolf for=3 of=Ana", path=tmp_path / "a.toml").fight:
        table = Table("ryf", "add Ana side=party init=9", "effect Ana blessed", "start")
    table.do(f"party {tmp_path / 'a.toml'}", f"party {tmp_path / 'a.toml'}")
    ana = table["Ana"]
    assert sorted(table.state["order"]) == ["Ana", "Bo"]
    assert (ana["hp"], table.fight.state.combatants["a"].initiative, ana["counters"]) == (
        19,
        9,
        {"arrows": 7},
    )
    assert (ana["effects"], table.fight.state.combatants["a"].notes) == ({"cursed": None}, ("limps",))


def test_party_keeps_a_members_cell(tmp_path):
    with Table("olympia", "add Lia side=party at=9,9 hp=5", path=tmp_path / "a.toml").fight:
        table = Table("olympia", "add Lia side=party at=2,3")
    assert (table.do(f"party {tmp_path / 'a.toml'}")["Lia"]["at"], table["Lia"]["hp"]) == ([2, 3], 5)


def test_an_alias_lasts_until_reveal():
    table = Table("ryf", "add lich", "alias lich Hooded figure")
    assert table["lich"]["alias"] == "Hooded figure"
    assert "Hooded figure turns out to be lich" in table.do("reveal lich").log
    assert not table["lich"]["alias"]
    table.refuses("reveal lich", "not hidden")
    table.refuses("alias lich Lich", "true name")


def test_someone_hidden_can_enter_under_an_alias():
    table = Table("ryf", "add lich hidden out", 'alias lich "Hooded figure"', "enter lich masked")
    assert [table["lich"][key] for key in ("hidden", "out", "alias")] == [False, False, "Hooded figure"]


def test_a_number_after_a_creature_is_offered_as_a_count():
    assert "did you mean “goblin x3”?" in Table("ryf", "add goblin 3").log

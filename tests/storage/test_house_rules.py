import re

import pytest
from click.testing import CliRunner

from gmconsole.cli import main
from gmconsole.fight import Fight
from gmconsole.rules import registry
from gmconsole.storage.house_rules import tables_file
from tests.support.own_files import frozen, put_tables
from tests.support.table import Table


def test_the_first_format_extends_and_overrides_the_tables():
    put_tables(frozen("tables"))
    table = Table("ryf", "add duellist", "add Ana physique=6 weapon=estoque")
    assert table.fight.notices == ()
    assert (table["duellist"]["max_hp"], table["duellist"]["weapon"]) == (22, ["rapier"])
    assert (table["Ana"]["max_hp"], table["Ana"]["weapon"]) == (30, ["rapier"])


def test_a_partial_row_keeps_its_other_keys_and_becomes_the_gms_own():
    put_tables('[weapons.Ballesta]\nDamage = "3D6"')
    row, usual = (game.book["weapons"]["crossbow"] for game in (Fight.new("ryf").game, registry.load("ryf")))
    assert row.columns == {**usual.columns, "damage": "3d6"}
    assert (row.origin, usual.word("damage")) == ("own", "2d6")


def test_the_pyramids_thresholds_can_be_moved():
    put_tables("[pyramids.three-levels]\nthresholds = [2, 5, 15]", "pyramid")
    assert Table("pyramid", "add Ana", "damage Ana 6")["Ana"]["wounds"] == [0, 1, 0]


def test_a_fight_replays_the_same_without_the_file(tmp_path):
    tables, save = put_tables(frozen("tables")), tmp_path / "fight.toml"
    table = Table("ryf", "add duellist", "add Ana", "attack Ana by=d hit==30", path=save)
    log = [line.text for line in table.fight.log(table.fight.history.steps[-1])]
    table.fight.close()
    tables.unlink()
    with Fight.open(save) as fight:
        assert fight.snapshot() == table.state
        assert [line.text for line in fight.log(fight.history.steps[-1])] == log
        assert fight.execute("attack Ana by=d force").ok


@pytest.mark.parametrize(
    ("text", "saying"),
    [
        ('[weapons.spear]\ndamage = "2d"', "line 4, weapons.spear.damage: "),
        ('[weapons.spear]\ndamge = "2d6"', "line 4, weapons.spear.damge: Unknown key"),
        ("[weapons.pike]\nlight = true", "line 3, weapons.pike: This row lacks damage"),
        ('[wepons.pike]\ndamage = "2d6"', "line 3, wepons: Unknown table"),
        ('[weapons]\npike = "2d6"', "line 4, weapons.pike: A row needs a heading"),
        ('[creatures.rat]\nweapon = ["teeth"]', "line 4, creatures.rat.weapon: Unknown weapon"),
        ("[numbers]\nflnk = 3", "line 4, numbers.flnk: Unknown row “flnk”: did you mean “flank”"),
        ("[numbers.flank]\nvalue = 1.5", "line 4, numbers.flank.value: "),
        ('[weapons."a,b"]\ndamage = 1', "without commas"),
        ("[armour.Leather]\nabsorption = 1", "given twice"),
    ],
)
def test_a_broken_row_names_its_file_line_and_key_and_the_others_work(text, saying):
    path = put_tables(f"[armour.leather]\nabsorption = 9\n{text}")
    table = Table("ryf", "add Ana armour=leather")
    (problem,) = table.fight.notices
    assert problem.startswith(str(path))
    assert saying in problem
    assert table["Ana"]["absorption"] == 9


@pytest.mark.parametrize(
    ("rules", "text", "saying"),
    [
        ("ryf", "[weapons.spear\n", "line 1"),
        ("ryf", "format = 2\n[armour.leather]\nabsorption = 9", "newer"),
        ("pyramid", "[creatures.rat]\nwounds = [9, 9]", "creatures.rat"),
        ("pyramid", "[pyramids.three-levels]\ncircles = [3, 2]", "pyramids.three-levels"),
        ("pyramid", "[numbers]\ndie = 0", "line 2, numbers.die"),
    ],
)
def test_what_the_game_could_not_play_with_is_left_out(rules, text, saying):
    put_tables(text, rules)
    fight = Fight.new(rules)
    assert saying in fight.notices[0]
    assert fight.game is registry.load(rules)


@pytest.mark.parametrize("rules", registry.game_ids())
def test_the_starter_changes_nothing_and_each_of_its_examples_is_sound(rules):
    result = CliRunner().invoke(main, ["tables", rules])
    assert result.stdout.strip() == str(tables_file(rules))
    assert Fight.new(rules).game is registry.load(rules)

    put_tables(re.sub("(?m)^# ", "", tables_file(rules).read_text(encoding="utf-8")), rules)
    fight = Fight.new(rules)
    assert fight.notices == ()
    for name, rows in registry.load(rules).book.items():
        assert any(row.origin == "own" for row in fight.game.book[name].values())
        assert all(fight.game.book[name][row.id].columns == row.columns for row in rows.values())


def test_the_starter_never_overwrites():
    path = put_tables("# mine")
    result = CliRunner().invoke(main, ["tables", "ryf"])
    assert (result.exit_code, path.read_text(encoding="utf-8")) == (1, "# mine")
    assert "exists already" in result.stderr

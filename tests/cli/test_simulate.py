import json

import pytest
from click.testing import CliRunner

from gmconsole.cli import main
from tests.support.table import Table


@pytest.fixture
def table(tmp_path):
    """Its save stays open, as in a console beside the command."""
    table = Table("pyramid", "add Ana side=party", "add [b]Orc", path=tmp_path / "duel.toml")
    with table.fight:
        yield table


def simulate(table, *arguments, charset="utf-8"):
    return CliRunner(charset=charset).invoke(main, ["simulate", str(table.fight.path), *arguments])


def test_json_repeats_with_a_seed_and_the_save_is_left_alone(table):
    saved = table.fight.path.stat()
    first, again = (simulate(table, "--runs", "40", "--seed", "3", "--json").stdout for _ in range(2))
    found = json.loads(first)
    assert first == again
    assert found["runs"] == 40
    assert found["wins"]["party"] == found["combatants"][1]["drop"]
    assert [who["name"] for who in found["combatants"]] == ["Ana", "[b]Orc"]
    after = table.fight.path.stat()
    assert (after.st_size, after.st_mtime_ns) == (saved.st_size, saved.st_mtime_ns)


def test_the_text_has_intervals_a_chart_and_everyone(table):
    text = simulate(table, "--runs", "40").stdout
    for words in ("40 runs, seed 1", "95% interval", "Length in rounds", "█", "[b]Orc"):
        assert words in text


def test_a_terminal_without_blocks_gets_ascii(table):
    text = simulate(table, "--runs", "10", charset="cp1252").stdout
    assert text.isascii()
    assert "###" in text


@pytest.mark.parametrize("runs", ["0", "-5", "1000001"])
def test_runs_out_of_range_are_refused(table, runs):
    result = simulate(table, "--runs", runs)
    assert (result.exit_code, result.stdout) == (1, "")
    assert "1 to 1000000" in result.stderr


@pytest.mark.parametrize(
    ("command", "reason"),
    [("remove Ana", "one side"), ("kill Ana", "one side"), ("out Ana", "one side"), ("kill *", "Nobody")],
)
def test_a_fight_without_two_sides_is_refused(table, command, reason):
    result = simulate(table.do(command))
    assert result.exit_code == 1
    assert reason in result.stderr

"""The installed command in a real pseudo-terminal, which sends only what a terminal can."""

import sys

import pytest
from click.testing import CliRunner

from gmconsole import Fight
from gmconsole.cli import main
from tests.support.terminal import Terminal

QUIT, ESCAPE, F2 = "\x11", "\x1b", "\x1bOQ"
LEAVE_THE_FULL_SCREEN = b"\x1b[?1049l"


def commands(save):
    return [step.command for step in Fight.open(save, read_only=True).history.steps]


def test_a_whole_fight_is_played_dropped_and_resumed(tmp_path):
    save = tmp_path / "ford.toml"
    with Terminal("new", "pyramid", "At the ford", "--save", save) as terminal:
        terminal.wait_for("Press Enter, and type")
        terminal.send("+Пётр side=party init=20\r+Bandit init=1\rnab hit==30 def==1 dmg==11\rn")
        terminal.wait_for("Bandit acts")
    with Terminal("open", save, size=(160, 45)) as terminal:
        terminal.wait_for("At the ford")
        terminal.send("ab by=p force hit==30 def==1 dmg==99\r")
        terminal.wait_for("killed outright")
        terminal.resize(80, 24)
        terminal.wait_until(lambda: "? help" in terminal.screen.display[23], "the footer")
        terminal.send(":end\r" + QUIT)
        assert terminal.finish() == 0
    assert Fight.open(save, read_only=True).snapshot()["phase"] == "over"


def test_keys_in_one_burst_all_land_and_then_the_screen_is_silent(tmp_path):
    save = tmp_path / "burst.toml"
    with Terminal("new", "ryf", "--save", save) as terminal:
        terminal.wait_for("Initiative")
        terminal.send(f"+gob\tx4\rтdg2 7\rlflank{ESCAPE}dg1{F2}prone{ESCAPE} 2\r?{ESCAPE}:u\r{ESCAPE}N")
        terminal.send(f"?{ESCAPE}\rnote the end\r")
        terminal.wait_for("Note: the end")
        assert commands(save) == [
            *("add goblin x4", "start", "damage g2 7", "damage g1 2", "u", "next", "note the end")
        ]
        terminal.wait_until(lambda: not terminal.read(0.5), "silence")
        assert terminal.read(1) == b""


def test_a_crash_restores_the_terminal_and_names_the_save_and_the_report(tmp_path, home):
    broken = "from gmconsole import Fight, cli; Fight.execute = None; cli.main()"
    save = tmp_path / "crash.toml"
    with Terminal("new", "ryf", "--save", save, command=(sys.executable, "-c", broken)) as terminal:
        terminal.wait_for("Initiative")
        terminal.send("n")
        assert terminal.finish() == 1
    (report,) = (home / "crashes").iterdir()
    farewell = terminal.output.partition(LEAVE_THE_FULL_SCREEN)[2].decode()
    assert str(save) in farewell
    assert str(report) in farewell
    assert "Traceback" not in farewell
    assert "TypeError" in report.read_text(encoding="utf-8")


@pytest.mark.parametrize("arguments", [[], ["new", "ryf"]])
def test_without_a_terminal_nothing_starts(arguments, home):
    result = CliRunner().invoke(main, arguments)
    assert result.exit_code == 1
    assert "needs a terminal" in result.stderr
    assert not list(home.glob("saves/*"))


@pytest.mark.parametrize("command", ["open", "replay", "watch"])
def test_a_file_that_is_missing_or_no_save_is_named(command, tmp_path):
    (tmp_path / "notes.toml").write_text("shopping", encoding="utf-8")
    for name in ("missing.toml", "notes.toml"):
        result = CliRunner().invoke(main, [command, str(tmp_path / name)])
        assert result.exit_code == 1
        assert name in result.stderr
        assert result.stderr.count("\n") == 1

"""The installed command in a real pseudo-terminal, which sends only what a terminal can."""

import re
import sys

import pytest
from click.testing import CliRunner
from rich.color import parse_rgb_hex

from gmconsole import Fight
from gmconsole.cli import main
from gmconsole.model.events import Rolled
from gmconsole.tui.colour_depth import contrast
from gmconsole.tui.terminal_input import ESCAPE_WAIT
from tests.support.terminal import Terminal

QUIT, ESCAPE, F2 = "\x11", "\x1b", "\x1bOQ"
LEAVE_THE_FULL_SCREEN = b"\x1b[?1049l"


def commands(save):
    return [step.command for step in Fight.open(save, read_only=True).history.steps]


def wait_until_saved(terminal, save, command):
    """The screen would not do, since the live line shows a step before Enter takes it."""
    terminal.wait_until(lambda: command in commands(save), command)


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
        wait_until_saved(terminal, save, "note the end")
        assert commands(save) == [
            *("add goblin x4", "start", "damage g2 7", "damage g1 2", "u", "next", "note the end")
        ]
        terminal.wait_until(lambda: not terminal.read(0.5), "silence")
        assert terminal.read(1) == b""


@pytest.fixture(scope="module")
def shared_console(tmp_path_factory):
    folder = tmp_path_factory.mktemp("terminal")
    save = folder / "keys.toml"
    with Fight.new("ryf", path=save) as fight:
        for line in ("add Ana side=party init=30", "add goblin x2 init=1", "start"):
            fight.execute(line)
    with Terminal(
        "open", save, env={"GMCONSOLE_HOME": str(folder), "LANGUAGE": "en", "NO_COLOR": ""}
    ) as terminal:
        terminal.wait_for("Initiative")
        yield terminal, save


@pytest.fixture
def play(shared_console):
    """Send each chunk in a read of its own, and give the commands that were saved for them."""
    terminal, save = shared_console

    def play(*chunks):
        before = len(commands(save))
        for chunk in (*chunks, f"{ESCAPE}{ESCAPE}:note done {before}\r{ESCAPE}"):
            terminal.send_alone(chunk)
        wait_until_saved(terminal, save, f"note done {before}")
        return commands(save)[before:-1]

    return play


@pytest.mark.parametrize("chord", ["\x1b\x7f", "\x1b[127;3u"])
def test_alt_backspace_deletes_a_word(play, chord):
    assert play(":note one two", chord, "undo\r") == ["note one undo"]


@pytest.mark.parametrize(
    ("left", "right"), [("\x1bb", "\x1bf"), ("\x1b[1;3D", "\x1b[1;3C"), ("\x1b\x1b[D", "\x1b\x1b[C")]
)
def test_alt_with_an_arrow_moves_by_a_word(play, left, right):
    assert play(":note one two", left, left, right, "n\r") == ["note onen two"]


def test_other_alt_chords_do_nothing(play):
    assert play("\x1bn", "\x1b[110;3u", ":note a", "\x1bu", "\x1b.", "\x1b\r", "\x1bU", "b\r") == ["note ab"]


def test_a_bare_modifier_is_no_key(play, shared_console):
    shift, control_on_windows = "\x1b[57441;2u", "\x00"
    keys = (":option dice=table\r", "check g* agility\r", "g", shift, control_on_windows, "2", "=17\r\r")
    play(*keys, "option dice=console\r")
    check = Fight.open(shared_console[1], read_only=True).history.steps[-3]
    assert [event.who for event in check.events if isinstance(event, Rolled) and event.finished] == ["g2"]


def test_the_terminal_is_not_asked_to_report_all_keys(shared_console):
    terminal, _save = shared_console
    assert re.findall(rb"\x1b\[>(\d+)u", terminal.output) == [b"1"]


def test_accents_and_text_from_an_input_method_are_typed(play):
    assert play(":note ", "é", "竜王", "\x1b[0;;241:110u", "\r") == ["note é竜王ñn"]


def test_an_arrow_split_across_two_reads_is_an_arrow(play, shared_console):
    terminal, _save = shared_console
    for _attempt in range(50):  # A busy machine may take longer over the two writes than a terminal would.
        terminal.send_alone(":note ac")
        if terminal.send_alone(ESCAPE, then="[D") < ESCAPE_WAIT / 2:
            break
        play()
    assert play("b\r") == ["note abc"]


def test_a_paste_with_colour_codes_is_text(play):
    pasted = "\x1b[200~note \x1b[1;31mundo\x1b[0m next\x1b]0;title\x07\x1b[201~"
    assert play(pasted[:14], pasted[14:-3], pasted[-3:], "\r") == ["note undo next"]


def test_a_greek_layout_has_latin_twins(play):
    assert play("δγ1 1\rθ") == ["damage γ1 1", "undo"]


def test_a_click_in_the_bar_moves_the_cursor(play):
    column = len(" > note a") + 1
    assert play(":note ac", f"\x1b[<0;{column};22M\x1b[<0;{column};22m", "b\r") == ["note abc"]


def test_looking_at_another_window_leaves_the_line_open(play):
    assert play(":note a", "\x1b[O", "\x1b[I", "n\r") == ["note an"]


def test_an_empty_no_color_leaves_the_colours(shared_console):
    terminal, _save = shared_console
    assert terminal.screen.buffer[2][2].bg != "default"


def test_without_true_colour_the_selection_stands_out_and_text_keeps_its_contrast(tmp_path, home):
    home.mkdir()
    (home / "settings.toml").write_text('theme = "dim"', encoding="utf-8")
    with Terminal("new", "ryf", "--save", tmp_path / "dim.toml", env={"COLORTERM": ""}) as terminal:
        terminal.wait_for("Initiative")
        terminal.send("+Ana side=party\r+Orc\rn")
        terminal.wait_for("round 1")
        terminal.wait_until(lambda: not terminal.read(0.2), "silence")
    assert b"38;2;" not in terminal.output
    cells = [cell for row in terminal.screen.buffer.values() for cell in row.values() if cell.data.isalnum()]
    assert len({cell.bg for cell in cells}) == 3
    assert min(contrast(parse_rgb_hex(cell.fg), parse_rgb_hex(cell.bg)) for cell in cells) >= 4.5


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

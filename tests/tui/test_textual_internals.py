"""The private names of Textual that the console relies on. A failure here means that Textual has changed."""

import inspect
import re
import sys
from pathlib import Path

import pytest
from textual import events
from textual._xterm_parser import XTermParser
from textual.app import App

import gmconsole.tui
from gmconsole.tui.terminal_input import InputSplitter
from gmconsole.tui.textual_internals import KeepsCrash, adapt_terminal_input


def test_no_other_module_imports_a_private_name():
    private = re.compile(r"textual[\w.]*\._|from textual[\w.]* import .*\b_\w|(app|screen|super\(\))\._[a-z]")
    files = Path(gmconsole.tui.__file__).parent.rglob("*.py")
    assert [it.name for it in files if private.search(it.read_text(encoding="utf-8"))] == [
        "textual_internals.py"
    ]


def test_the_parser_gets_its_input_through_the_splitter():
    adapt_terminal_input()
    found = list(XTermParser().feed("a\x1bn\x1b[A\x1b[200~\x1b[1mx\x1b[201~"))
    assert [it.key for it in found[:-1]] == ["a", "escape", "n", "up"]
    assert found[-1].text == "\x1b[1mx"


@pytest.mark.skipif(sys.platform == "win32", reason="the driver for Windows asks for the right flags")
def test_the_driver_takes_its_keyboard_flags_from_the_names_that_are_changed():
    from textual.drivers.linux_driver import LinuxDriver

    flags = set(re.findall(r"KITTY_REPORT_\w+", inspect.getsource(LinuxDriver.start_application_mode)))
    assert flags == {"KITTY_REPORT_ALL_KEYS", "KITTY_REPORT_ASSOCIATED_TEXT"}


def test_a_crash_is_kept_and_not_printed(capsys):
    class Broken(KeepsCrash):
        def on_mount(self):
            raise KeyError("lost")

    assert hasattr(App, "_handle_exception")
    app = Broken()
    app.run(headless=True)
    assert isinstance(app.crash, KeyError)
    assert "lost" not in "".join(capsys.readouterr())


def split(*reads, more_is_coming):
    splitter = InputSplitter(lambda: more_is_coming)
    parts = (part for read in reads for part in splitter.split(read))
    return [it.key if isinstance(it, events.Key) else getattr(it, "text", it) for it in parts]


def test_a_trailing_escape_waits_for_the_rest_of_its_sequence_and_no_longer():
    assert split("a\x1b", "[A", more_is_coming=True) == ["a", "\x1b[A"]
    assert split("a\x1b", more_is_coming=False) == ["a", "escape"]
    assert split("\x1b", "n", more_is_coming=True) == ["escape", "n"]


def test_a_paste_is_whole_wherever_the_reads_cut_it():
    sent = "\x1b[200~one\x1b[0m\x1bn\x1b[201~"
    for cut in range(1, len(sent)):
        assert split(sent[:cut], sent[cut:], more_is_coming=True) == ["one\x1b[0m\x1bn"]

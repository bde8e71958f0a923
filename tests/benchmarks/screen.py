"""The screen in a real pseudo-terminal of 120×40, beside a bare Textual app."""

import fcntl
import os
import pty
import select
import struct
import subprocess
import sys
import termios
import time
from itertools import cycle, islice
from pathlib import Path
from statistics import median, quantiles

import tomli_w

from gmconsole import Fight
from gmconsole.rules.registry import game_ids
from gmconsole.storage import game_files
from gmconsole.storage.paths import library_folder
from gmconsole.storage.saves import read_save
from tests.benchmarks.fights import long_fight, saved, skirmish
from tests.benchmarks.row import Row

BARE = [sys.executable, str(Path(__file__).with_name("bare.py"))]
CONSOLE = [str(Path(sys.executable).with_name("gmconsole"))]
QUIET = 0.04
"""A frame is over when nothing has come for so many seconds."""
STARTS = 7
KEYS = 360
# Next, an attack typed and resolved, damage, moving the selection, undo and redo, and all of it undone.
PLAY = [*"nag2\rdh1 3\rjkuyuuu"]
STEPS_IN_PLAY = 8
TYPING = "abcde" + "\x7f" * 5
ESCAPE = "\x1b[27u"
"""As the kitty protocol sends it. A bare Escape is held back for 25 ms on purpose."""
UP, DOWN, RIGHT, LEFT = (f"\x1b[{letter}" for letter in "ABCD")
# The keys that open each screen from the console, and those that are timed on it.
OTHER_SCREENS = {
    "the replay": ("p", [LEFT] * 20 + [RIGHT] * 20),
    "the palette": ("\x10", [*"theme", *"\x7f" * 5, DOWN, UP]),
    "the help": ("?", [DOWN] * 10 + [UP] * 10),
    "the sheet editor": ("s", [DOWN, DOWN, "1", "\x7f", UP, UP]),
    "the odds": ("og1 force\r", [DOWN, UP]),
    "the dice prompt": (":option dice=table\rcheck g* agility\r", ["=", "7", "\x7f", "\x7f", DOWN]),
    "the start screen": ("\x0fs", [DOWN, UP]),
}


class Program:
    def __init__(self, command, first_words):
        self._fd, theirs = pty.openpty()
        fcntl.ioctl(theirs, termios.TIOCSWINSZ, struct.pack("HHHH", 40, 120, 0, 0))
        env = {**os.environ, "TERM": "xterm-256color", "COLORTERM": "truecolor", "LANG": "C.UTF-8"}
        began = time.perf_counter()
        self._process = subprocess.Popen(command, stdin=theirs, stdout=theirs, stderr=theirs, env=env)
        os.close(theirs)
        seen = b""
        while first_words.encode() not in seen:
            assert select.select([self._fd], [], [], 60)[0], f"no first frame: {seen[-500:]}"
            seen += os.read(self._fd, 1 << 16)
        self.start = self._frame_end(0.005) - began
        self.listen(0.4)

    def __enter__(self):
        return self

    def __exit__(self, *_error):
        self._process.kill()
        self._process.wait()
        os.close(self._fd)

    def _frame_end(self, quiet):
        last = time.perf_counter()
        while select.select([self._fd], [], [], quiet)[0]:
            os.read(self._fd, 1 << 16)
            last = time.perf_counter()
        return last

    def listen(self, seconds):
        """How many bytes it writes in that time."""
        count, until = 0, time.perf_counter() + seconds
        while select.select([self._fd], [], [], max(0, until - time.perf_counter()))[0]:
            count += len(os.read(self._fd, 1 << 16))
        return count

    def press(self, key):
        """Seconds from the key to the last byte of the repaint; None if there is none."""
        began = time.perf_counter()
        os.write(self._fd, key.encode())
        return self._frame_end(QUIET) - began if select.select([self._fd], [], [], 1)[0] else None

    def megabytes(self):
        return int(subprocess.check_output(["ps", "-o", "rss=", "-p", str(self._process.pid)])) / 1024

    def slow_key(self, keys, pause=0, keys_pressed=KEYS):
        """The 95th percentile, in milliseconds."""
        times = []
        for key in islice(cycle(keys), keys_pressed):
            times.append(self.press(key))
            self.listen(pause)
        return 1000 * quantiles([it for it in times if it], n=20)[-1]


def starting(folder):
    commands = {"bare": (BARE, "ready"), "the start screen": (CONSOLE, "new fight")}
    game_files.write_starter("own-file", game_files.starters()[0].id)
    fights = {rules: skirmish(rules) for rules in (*game_ids(), "own-file")} | {"ryf": long_fight(12, 40)}
    assert fights["5e"].execute("add adult-red-dragon").ok
    for rules, fight in fights.items():
        commands[rules] = ([*CONSOLE, "open", str(saved(fight, folder / f"start-{rules}.toml"))], "Dice log")
    runs = {name: [] for name in commands}
    for _run in range(STARTS):
        for name, command in commands.items():
            with Program(*command) as program:
                runs[name].append((1000 * program.start, program.megabytes()))
    starts, memory = (
        {name: median(it[part] for it in found) for name, found in runs.items()} for part in (0, 1)
    )
    slowest, largest = (max(fights, key=figures.get) for figures in (starts, memory))
    what = "start to the first full frame of {}, against bare"
    yield Row(what.format("the start screen"), starts["the start screen"], starts["bare"], "ms", 1.8)
    yield Row(
        what.format(f"a fight in the slowest game (`{slowest}`)"), starts[slowest], starts["bare"], "ms", 1.8
    )
    yield Row(
        f"memory in the largest game (`{largest}`), against bare", memory[largest], memory["bare"], "MB", 1.7
    )


def _play(program, path):
    """A refused command would leave the rest of the keys in the bar, where they cost next to nothing."""
    before = len(read_save(path).history.steps)
    slow = program.slow_key(PLAY)
    assert len(read_save(path).history.steps) - before == KEYS // len(PLAY) * STEPS_IN_PLAY
    return slow


def keys(folder):
    with Program(BARE, "ready") as program:
        bare = program.slow_key(TYPING)
    usual = saved(long_fight(12, 40), folder / "usual.toml")
    with Program([*CONSOLE, "open", str(usual)], "Dice log") as program:
        small = _play(program, usual)
        yield Row("key to repaint with 12 combatants, against bare", small, bare, "ms", 4)
        _type(program, "\x1bnag")
        with_odds = program.slow_key("3\x7f4\x7f5\x7f", pause=0.15)
        yield Row("the same while the odds are showing", with_odds, bare, "ms", 4)
        program.press("\x1b"), program.listen(1)
        yield Row("output while idle for 3 s", program.listen(3), 0, "bytes", 0)
    large = saved(long_fight(200, 10_000), folder / "large.toml")
    with Program([*CONSOLE, "open", str(large)], "Dice log") as program:
        yield Row(
            "key to repaint with 200 combatants and 10,000 steps, against 12",
            _play(program, large),
            small,
            "ms",
            1.5,
        )
        _type(program, ":amend 3 start g1==")
        amending = program.slow_key("12\x7f\x7f", pause=0.15, keys_pressed=KEYS // 3)
        yield Row(
            "key to repaint while typing `amend 3 …` at step 10,000, against bare", amending, bare, "ms", 5
        )
    mobs = saved(_mob_fight(), folder / "mobs.toml")
    with Program([*CONSOLE, "open", str(mobs)], "Dice log") as program:
        in_mobs = program.slow_key(
            [*"jkjka", *"h1 by=k*", *"\x7f" * 8, ESCAPE, *"nu"], pause=0.1, keys_pressed=KEYS // 3
        )
        yield Row("key to repaint with 500 in mobs, against bare", in_mobs, bare, "ms", 5)


def screens(folder):
    with Program(BARE, "ready") as program:
        bare = program.slow_key(TYPING)
    usual = saved(long_fight(12, 40), folder / "screens.toml")
    slow = {}
    for name, (opening, pressed) in OTHER_SCREENS.items():
        with Program([*CONSOLE, "open", str(usual)], "Dice log") as program:
            _type(program, opening), program.listen(1)
            slow[name] = program.slow_key(pressed, keys_pressed=KEYS // 6)
    slowest = max(slow, key=slow.get)
    yield Row(f"a key on the slowest other screen ({slowest}), against bare", slow[slowest], bare, "ms", 12)
    _fill_library(5000)
    with Program([*CONSOLE, "open", str(usual)], "Dice log") as program:
        program.press("l"), program.listen(2)
        searching = program.slow_key([*"flank", *"\x7f" * 5, *"sergant 4", *"\x7f" * 9])
        yield Row("a key in lookup with 5,000 library entries, against bare", searching, bare, "ms", 12)


def _type(program, text):
    for key in text:
        program.press(key)


def _mob_fight():
    fight = Fight.new("ryf", "Mobs", seed=1)
    mobs = [f"add {name} x99 mob" for name in ("kobold", "rat", "bat", "imp", "zombie")]
    for line in ("add hero x5 side=party", *mobs, "start", "turn k1"):
        outcome = fight.execute(line)
        assert outcome.ok, outcome.error
    return fight


def _fill_library(count):
    ranks = ("sergeant", "archer", "cultist", "scout", "priest")
    entries = [{"name": f"{ranks[number % 5]} {number}", "melee": number % 9} for number in range(count)]
    library_folder().mkdir(parents=True, exist_ok=True)
    (library_folder() / "ryf.toml").write_text(tomli_w.dumps({"combatant": entries}), encoding="utf-8")

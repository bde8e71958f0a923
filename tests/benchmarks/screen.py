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

from gmconsole.storage.paths import library_folder
from gmconsole.storage.saves import read_save
from tests.benchmarks.fights import long_fight, saved
from tests.benchmarks.row import Row

BARE = [sys.executable, str(Path(__file__).with_name("bare.py"))]
CONSOLE = [str(Path(sys.executable).with_name("gmconsole"))]
QUIET = 0.04
"""A frame is over when nothing has come for so many seconds."""
STARTS = 25
KEYS = 360
# Next, an attack typed and resolved, damage, moving the selection, undo and redo, and all of it undone.
PLAY = [*"nag2\rdh1 3\rjkuyuuu"]
STEPS_IN_PLAY = 8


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

    def slow_key(self, keys, pause=0):
        """The 95th percentile, in milliseconds."""
        times = []
        for key in islice(cycle(keys), KEYS):
            times.append(self.press(key))
            self.listen(pause)
        return 1000 * quantiles([it for it in times if it], n=20)[-1]


def starting(folder):
    path = saved(long_fight(12, 40), folder / "start.toml")
    commands = {
        "bare": (BARE, "ready"),
        "a fight": ([*CONSOLE, "open", str(path)], "Dice log"),
        "the start screen": (CONSOLE, "new fight"),
    }
    runs = {name: [] for name in commands}
    for _run in range(STARTS):
        for name, command in commands.items():
            with Program(*command) as program:
                runs[name].append((1000 * program.start, program.megabytes()))
    bare, *ours = ([median(column) for column in zip(*found, strict=True)] for found in runs.values())
    for name, (start, _cache) in zip(list(commands)[1:], ours, strict=True):
        yield Row(f"start to the first full frame of {name}, against bare", start, bare[0], "ms", 1.5)
    yield Row("memory with a fight open, against bare", ours[0][1], bare[1], "MB", 1.6)


def _play(program, path):
    """A refused command would leave the rest of the keys in the bar, where they cost next to nothing."""
    before = len(read_save(path).history.steps)
    slow = program.slow_key(PLAY)
    assert len(read_save(path).history.steps) - before == KEYS // len(PLAY) * STEPS_IN_PLAY
    return slow


def keys(folder):
    with Program(BARE, "ready") as program:
        bare = program.slow_key("abcde\x7f\x7f\x7f\x7f\x7f")
    usual = saved(long_fight(12, 40), folder / "usual.toml")
    with Program([*CONSOLE, "open", str(usual)], "Dice log") as program:
        small = _play(program, usual)
        yield Row("key to repaint with 12 combatants, against bare", small, bare, "ms", 5)
        program.press("\x1b"), program.press("n"), program.press("a"), program.press("g")
        with_odds = program.slow_key("3\x7f4\x7f5\x7f", pause=0.15)
        yield Row("the same while the odds are showing", with_odds, bare, "ms", 5)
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
    _fill_library(5000)
    with Program([*CONSOLE, "open", str(usual)], "Dice log") as program:
        program.press("l"), program.listen(2)
        searching = program.slow_key([*"flank", *"\x7f" * 5, *"sergant 4", *"\x7f" * 9])
        yield Row("a key in lookup with 5,000 library entries, against bare", searching, bare, "ms", 10)


def _fill_library(count):
    ranks = ("sergeant", "archer", "cultist", "scout", "priest")
    entries = [{"name": f"{ranks[number % 5]} {number}", "melee": number % 9} for number in range(count)]
    library_folder().mkdir(parents=True, exist_ok=True)
    (library_folder() / "ryf.toml").write_text(tomli_w.dumps({"combatant": entries}), encoding="utf-8")

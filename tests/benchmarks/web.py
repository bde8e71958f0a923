"""The console in a pseudo-terminal while it shares its fight with 20 pages, on loopback."""

import os
import re
import select
import time
from contextlib import contextmanager, suppress
from statistics import quantiles
from threading import Thread

from tests.benchmarks.fights import long_fight, saved
from tests.benchmarks.row import Row
from tests.benchmarks.screen import BARE, CONSOLE, PLAY, Program
from tests.web.support import Stream

PAGES = 20
STEPS = 40
ALLOWED_MS = 300


class Console(Program):
    def read_until(self, keys, pattern):
        """Press the keys, and give the first text on the screen that matches."""
        os.write(self._fd, keys.encode())
        seen = b""
        while not (found := re.search(pattern.encode(), seen)):
            assert select.select([self._fd], [], [], 30)[0], f"no {pattern}: {seen[-500:]}"
            seen += os.read(self._fd, 1 << 16)
        return found[0].decode()


class Page(Thread):
    """It notes when each view arrives."""

    def __init__(self, stream):
        super().__init__(daemon=True)
        self.arrivals = []
        self._stream = stream
        self.start()

    def run(self):
        with suppress(OSError, ValueError), self._stream:
            for line in self._stream.response:
                if line.startswith(b"data: {"):
                    self.arrivals.append(time.perf_counter())


@contextmanager
def shared(path):
    with Console([*CONSOLE, "open", str(path)], "Dice log") as console:
        console.read_until("\x10share with", "their phones")
        console.listen(1)
        console.read_until("\r", "On this computer only")
        address = console.read_until("\r", r"http://127\.0\.0\.1:\d+/\w+/")
        pages = [Page(Stream(address)) for _ in range(PAGES)]
        console.press("\x1b"), console.listen(3)
        yield console, pages


def _lag(console, pages):
    """Milliseconds from the console's repaint until the last of the pages has the step."""
    began = time.perf_counter()
    repainted = began + console.press("n")
    while not all(page.arrivals[-1] > began for page in pages):
        assert time.perf_counter() < began + 20, "a page did not get the step"
        console.listen(0.02)
    return 1000 * (max(page.arrivals[-1] for page in pages) - repainted)


def phones(folder):
    with Program(BARE, "ready") as program:
        bare = program.slow_key("abcde\x7f\x7f\x7f\x7f\x7f")
    with shared(saved(long_fight(12, 40), folder / "keys-shared.toml")) as (console, _pages):
        yield Row(
            f"key to repaint with {PAGES} pages open, against bare", console.slow_key(PLAY), bare, "ms", 4
        )
    for combatants, steps in ((12, 40), (200, 10_000)):
        with shared(saved(long_fight(combatants, steps), folder / f"shared-{steps}.toml")) as (
            console,
            pages,
        ):
            lag = quantiles([_lag(console, pages) for _ in range(STEPS)], n=20)[-1]
        what = f"a step reaches {PAGES} pages after the console, at step {steps:,}, against the time allowed"
        yield Row(what, lag, ALLOWED_MS, "ms", 1)

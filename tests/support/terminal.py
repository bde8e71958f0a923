"""The installed command in a real pseudo-terminal, read through pyte."""

import os
import select
import signal
import subprocess
import sys
import time
from pathlib import Path

import pyte
import pytest

pty = pytest.importorskip("pty", reason="needs a POSIX pseudo-terminal")
termios = pytest.importorskip("termios")

COMMAND = str(Path(sys.executable).with_name("gmconsole"))
PATIENCE = 20


class Terminal:
    """
    with Terminal("new", "ryf") as terminal:
        terminal.wait_for("Initiative")
        terminal.send("+orc\\r")
    """

    def __init__(self, *arguments, size=(80, 24), command=(COMMAND,), env=None):
        self.screen = pyte.Screen(*size)
        self.output = b""
        self._stream = pyte.ByteStream(self.screen)
        self._master, slave = pty.openpty()
        termios.tcsetwinsize(slave, size[::-1])
        inherited = {name: value for name, value in os.environ.items() if name not in ("COLUMNS", "LINES")}
        self.process = subprocess.Popen(
            [*command, *map(str, arguments)],
            stdin=slave,
            stdout=slave,
            stderr=slave,
            env={**inherited, "TERM": "xterm-256color", "COLORTERM": "truecolor", **(env or {})},
            start_new_session=True,
        )
        self._slave_name = os.ttyname(slave)
        os.close(slave)

    def __enter__(self):
        return self

    def __exit__(self, *_error):
        self.process.kill()
        self.process.wait()
        os.close(self._master)

    @property
    def text(self):
        return "\n".join(self.screen.display)

    def send(self, keys):
        """All in one write."""
        os.write(self._master, keys.encode())

    def send_alone(self, keys, then=""):
        """Write, and wait until the command has read it. `then` follows at once, in a read of its own.

        It gives the seconds from the one write to the other.
        """
        times = []
        for chunk in filter(None, (keys, then)):
            times.append(time.monotonic())
            self.send(chunk)
            times.append(time.monotonic())
            time.sleep(0.001)  # The kernel needs a moment to pass it on.
            while self._unread() and time.monotonic() < times[-1] + PATIENCE:
                time.sleep(0.0005)
        self.read(0.05)
        return times[-1] - times[0]

    def _unread(self):
        other_end = os.open(self._slave_name, os.O_RDONLY | os.O_NOCTTY)
        try:
            return bool(select.select([other_end], [], [], 0)[0])
        finally:
            os.close(other_end)

    def read(self, seconds):
        """The next output, or nothing if none comes in that time."""
        if not select.select([self._master], [], [], seconds)[0]:
            return b""
        try:
            data = os.read(self._master, 1 << 16)
        except OSError:  # Linux's way to say that the other end has closed.
            return b""
        self.output += data
        self._stream.feed(data)
        return data

    def wait_for(self, text):
        self.wait_until(lambda: text in self.text, repr(text))

    def wait_until(self, holds, what="it"):
        deadline = time.monotonic() + PATIENCE
        while not holds():
            ended = self.process.poll() is not None
            if not self.read(0.05) and (ended or time.monotonic() > deadline):
                assert holds(), f"{what} never came:\n{self.text}"

    def resize(self, width, height):
        self.screen.resize(height, width)
        termios.tcsetwinsize(self._master, (height, width))
        self.process.send_signal(signal.SIGWINCH)

    def finish(self):
        """Wait for the command to end, and give its status."""
        self.wait_until(lambda: self.process.poll() is not None, "the end")
        while self.read(0):
            pass
        return self.process.returncode

"""The console's handle on a server in a process of its own, where no page can delay a key.

The two exchange lines of JSON: see `gmconsole.web.child`. The server ends when its input does, so it never
outlives the console.
"""

import json
import os
import sys
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from subprocess import DEVNULL, PIPE, Popen

from gmconsole.i18n import Refusal, _
from gmconsole.i18n.language import language


class Sharing:
    """A running server of the players' page, on the usual port or, if that is in use, on any other."""

    def __init__(self, lan: bool) -> None:
        self.addresses: list[str] = []
        self._path: Path | None = None
        command = (
            sys.executable,
            "-P",
            "-m",
            "gmconsole.web.child",
            "lan" if lan else "loopback",
            language(),
        )
        self._process = Popen(command, bufsize=0, stdin=PIPE, stdout=PIPE, stderr=DEVNULL)
        assert self._process.stdin and self._process.stdout  # Both are pipes, which the types cannot tell.
        self._input, self._output = self._process.stdin, self._process.stdout

    def pages(self) -> Iterator[int]:
        """How many pages are open, from when `addresses` is known until `stop`. It blocks, and may refuse."""
        with self._process:
            for line in self._output:
                news = json.loads(line)
                if "error" in news:
                    raise Refusal(news["error"])
                self.addresses = news.get("addresses", self.addresses)
                yield news["pages"]
            if not self._input.closed:
                raise Refusal(_("The players' page has stopped: share it again."))

    def follow(self, path: Path | None) -> None:
        """Show the players the fight in that save."""
        if path and path != self._path:
            self._path = path
            with suppress(OSError, ValueError):  # The server has ended, which `pages` reports.
                self._input.write(json.dumps(os.fspath(path.resolve())).encode() + b"\n")

    def stop(self) -> None:
        self._input.close()

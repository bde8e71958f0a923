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
    """Making one starts a server on the usual port, or on any other if that one is in use."""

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

    def pages(self) -> Iterator[int]:
        """How many pages are open, from when `addresses` is known until `stop`. It blocks, and may refuse."""
        assert self._process.stdin and self._process.stdout
        with self._process:
            for line in self._process.stdout:
                news = json.loads(line)
                if "error" in news:
                    raise Refusal(news["error"])
                self.addresses = news.get("addresses", self.addresses)
                yield news["pages"]
            if not self._process.stdin.closed:
                raise Refusal(_("The players' page has stopped: share it again."))

    def follow(self, path: Path | None) -> None:
        """Show the players the fight in that save."""
        assert self._process.stdin
        if path and path != self._path:
            self._path = path
            with suppress(OSError, ValueError):  # The server has ended, which `pages` reports.
                self._process.stdin.write(json.dumps(os.fspath(path.resolve())).encode() + b"\n")

    def stop(self) -> None:
        assert self._process.stdin
        self._process.stdin.close()

"""The console's handle on a server in a process of its own, where no page can delay a key.

The two exchange lines of JSON: see `gmconsole.web.child`. The server ends when its input does, so it never
outlives the console.
"""

import asyncio
import json
import os
import sys
from asyncio.subprocess import DEVNULL, PIPE, Process
from collections.abc import AsyncIterator
from pathlib import Path
from typing import Self

from gmconsole.i18n import Refusal, _
from gmconsole.i18n.language import language

_SECONDS_TO_STOP = 3


class Sharing:
    def __init__(self, process: Process) -> None:
        self.addresses: list[str] = []
        self._process = process
        self._path: Path | None = None

    @classmethod
    async def start(cls, lan: bool) -> Self:
        """Start a server on the usual port, or on any other if that one is in use."""
        command = (sys.executable, "-P", "-m", "gmconsole.web.child", "lan" if lan else "loopback", language())
        return cls(await asyncio.create_subprocess_exec(*command, stdin=PIPE, stdout=PIPE, stderr=DEVNULL))

    async def pages(self) -> AsyncIterator[int]:
        """How many pages are open, from when `addresses` is known. It raises `Refusal` when the server ends."""
        assert self._process.stdout
        async for line in self._process.stdout:
            news = json.loads(line)
            if "error" in news:
                raise Refusal(news["error"])
            self.addresses = news.get("addresses", self.addresses)
            yield news["pages"]
        raise Refusal(_("The players' page has stopped: share it again."))

    def follow(self, path: Path | None) -> None:
        """Show the players the fight in that save."""
        assert self._process.stdin
        if path and path != self._path and not self._process.stdin.is_closing():
            self._path = path
            self._process.stdin.write(json.dumps(os.fspath(path.resolve())).encode() + b"\n")

    async def stop(self) -> None:
        assert self._process.stdin
        self._process.stdin.close()
        try:
            await asyncio.wait_for(self._process.wait(), _SECONDS_TO_STOP)
        except TimeoutError:
            self._process.kill()

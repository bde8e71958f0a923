"""The chance to hit and to drop, for the live line. It is counted between keys, and never holds one up."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from typing import TYPE_CHECKING

from gmconsole.fight import Fight
from gmconsole.i18n import Refusal
from gmconsole.tui.background import Job

if TYPE_CHECKING:
    from gmconsole.tui.app import ConsoleApp

_LULL = 0.08
"""Seconds without a key before the counting begins."""


class LiveOdds:
    def __init__(self, app: "ConsoleApp") -> None:
        self._app = app
        self._asked: tuple[asyncio.TimerHandle, Job] | None = None

    def ask(self, fight: Fight, line: str, on_answer: Callable[[str], object]) -> None:
        """Take the place of the last question. A line that has no odds gets no answer."""
        self.cancel()
        game, state = fight.game, fight.state

        def count(job: Job) -> None:
            from gmconsole.analysis.odds import odds

            with suppress(Refusal):
                job.tell(on_answer, odds(game, state, line, job.pause).brief())

        job = Job(self._app, count)
        self._asked = asyncio.get_running_loop().call_later(_LULL, job.start), job

    def cancel(self) -> None:
        for pending in self._asked or ():
            pending.cancel()
        self._asked = None

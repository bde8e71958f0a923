"""Long sums on a thread of their own, which give way to keys and stop when they are no longer wanted."""

import time
from collections.abc import Callable
from contextlib import suppress
from threading import Thread
from typing import TYPE_CHECKING

from gmconsole.i18n import _

if TYPE_CHECKING:
    from gmconsole.tui.app import ConsoleApp

_TURN = 0.001
"""Seconds of work between two offers of the interpreter to the screen."""


class _Cancelled(Exception):
    pass


class Job:
    """`work` calls the job's `pause` often, and hands over whatever the screen needs with `tell`."""

    def __init__(self, app: "ConsoleApp", work: Callable[["Job"], None]) -> None:
        self._app = app
        self._work = work
        self._cancelled = False
        self._paused_at = 0.0

    def start(self) -> None:
        Thread(target=self._run, daemon=True).start()

    def cancel(self) -> None:
        """Nothing more is told from this moment, not even what is already on its way."""
        self._cancelled = True

    def pause(self) -> None:
        if self._cancelled:
            raise _Cancelled
        if time.perf_counter() - self._paused_at > _TURN:
            time.sleep(0)
            self._paused_at = time.perf_counter()

    def tell(self, action: Callable[..., object], *values: object) -> None:
        """Call `action` on the screen's thread."""

        def deliver() -> None:
            if not self._cancelled:
                action(*values)

        with suppress(RuntimeError):  # The app has ended.
            self._app.call_later(deliver)

    def _run(self) -> None:
        try:
            self._work(self)
        except _Cancelled:
            pass
        except Exception as error:  # A fault in a game must not print over the screen, nor end the fight.
            self.tell(self._report, error)

    def _report(self, error: Exception) -> None:
        if view := self._app.top:
            reason = " ".join(f"{type(error).__name__}: {error}".split())
            view.say(
                _("The odds could not be worked out ({reason}); the fight is unharmed.", reason=reason),
                "error",
            )

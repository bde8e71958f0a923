"""Long calculations in thread workers, which give way to keys and stop when they are no longer wanted."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import cast

from textual.dom import DOMNode
from textual.worker import get_current_worker

from gmconsole.i18n import _
from gmconsole.tui.base_app import BaseApp

_TURN = 0.001
"""Seconds of work between two offers of the interpreter to the screen."""


class _Cancelled(Exception):
    pass


@contextmanager
def background_job(node: DOMNode) -> Iterator[Callable[[], None]]:
    """Wrap the body of a thread worker, which must often call the `pause` that this yields.

    A fault in a game's code becomes a sentence in the footer, and does not end the fight.
    """
    app, worker = cast(BaseApp, node.app), get_current_worker()
    paused_at = 0.0

    def pause() -> None:
        nonlocal paused_at
        if worker.is_cancelled:
            raise _Cancelled
        if time.perf_counter() - paused_at > _TURN:
            time.sleep(0)
            paused_at = time.perf_counter()

    try:
        yield pause
    except _Cancelled:
        pass
    except Exception as error:
        reason = " ".join(f"{type(error).__name__}: {error}".split())
        text = _("The odds could not be worked out ({reason}); the fight is unharmed.", reason=reason)
        app.call_later(app.say, text, "error")

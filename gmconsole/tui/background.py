"""Long calculations in thread workers, which stop when they are no longer wanted."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import cast

from textual.dom import DOMNode
from textual.worker import get_current_worker

from gmconsole.i18n import _
from gmconsole.tui.base_app import BaseApp


class _Cancelled(Exception):
    pass


@contextmanager
def background_job(node: DOMNode) -> Iterator[Callable[[], None]]:
    """Wrap the body of a thread worker, which must often call the `pause` that this yields, to be stopped there.

    A fault in a game's code becomes a sentence in the footer, and does not end the fight.
    """
    app, worker = cast(BaseApp, node.app), get_current_worker()

    def pause() -> None:
        if worker.is_cancelled:
            raise _Cancelled

    try:
        yield pause
    except _Cancelled:
        pass
    except Exception as error:
        reason = " ".join(f"{type(error).__name__}: {error}".split())
        text = _("The odds could not be worked out ({reason}); the fight is unharmed.", reason=reason)
        app.call_later(app.say, text, "error")

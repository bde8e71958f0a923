"""All that the console needs of Textual's private names. tests/tui/test_textual_internals.py guards each use.

Textual has no public way to do these things:

- Read Escape at once. It waits 100 ms or more, and loses the Escape if another key comes first.
- Keep a paste whole. It turns the escape codes in a paste, and the text after them, into key presses.
- Choose the flags of the kitty keyboard protocol. It asks for every key to be reported, which loses the
  accents of dead keys and the text of input methods.
- Keep an unhandled error for a crash report, in place of printing a traceback.
"""

import sys
from collections.abc import Iterator
from functools import cache
from weakref import WeakKeyDictionary

from textual._xterm_parser import XTermParser
from textual.app import App
from textual.message import Message
from textual.worker import WorkerFailed

from gmconsole.tui.terminal_input import InputSplitter


@cache
def adapt_terminal_input() -> None:
    """Textual's drivers make their own parser, so its class is the only place to step in."""
    feed = XTermParser.feed
    splitters: WeakKeyDictionary[XTermParser, InputSplitter] = WeakKeyDictionary()

    def feed_in_parts(parser: XTermParser, data: str) -> Iterator[Message]:
        for part in splitters.setdefault(parser, InputSplitter()).split(data) if data else [data]:
            yield from feed(parser, part) if isinstance(part, str) else [part]

    XTermParser.feed = feed_in_parts  # type: ignore[method-assign, assignment]
    if sys.platform != "win32":
        from textual.drivers import linux_driver

        vars(linux_driver).update(KITTY_REPORT_ALL_KEYS=0, KITTY_REPORT_ASSOCIATED_TEXT=0)


class KeepsCrash(App[None]):
    """An app that keeps an unhandled error in `crash`, and prints nothing about it."""

    crash: BaseException | None = None

    def _handle_exception(self, error: Exception) -> None:
        self.crash = self.crash or (error.error if isinstance(error, WorkerFailed) else error)
        super()._handle_exception(error)
        self._exit_renderables.clear()

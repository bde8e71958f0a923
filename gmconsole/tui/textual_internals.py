"""Escape, read at once and never lost.

Textual waits after an Escape to see whether a sequence follows, and drops it, or turns it into `^`,
if another key comes first. So a lone Escape is given to its parser in the spelling that cannot be mistaken.
"""

import re
from collections.abc import Iterable
from functools import cache

from textual import constants
from textual._ansi_sequences import ANSI_SEQUENCES_KEYS
from textual._xterm_parser import XTermParser
from textual.app import App
from textual.message import Message

_LONE = re.compile(r"\x1b(?![\[O]|\Z)")
_SPELT_OUT = "\x1b[27u"
_MAY_BE_CUT = 512
"""A read this long may end in the middle of a sequence."""


def spell_out(data: str) -> str:
    if len(data) == 2 and data in ANSI_SEQUENCES_KEYS and data != "\x1b\x1b":  # Such as option+left on a Mac.
        return data
    data = _LONE.sub(_SPELT_OUT, data)
    return data[:-1] + _SPELT_OUT if data.endswith("\x1b") and len(data) < _MAY_BE_CUT else data


@cache
def adapt_terminal_input() -> None:
    """Textual's drivers make their own parser, so the class itself is the only place to step in."""
    feed = XTermParser.feed

    def feed_spelt_out(parser: XTermParser, data: str) -> Iterable[Message]:
        return feed(parser, spell_out(data))

    if not getattr(constants, "DISABLE_KITTY_KEY", False):  # Textual 8.2.0 has no such switch.
        XTermParser.feed = feed_spelt_out  # type: ignore[method-assign, assignment]


class KeepsCrash(App[None]):
    """An app that keeps an unhandled error for the crash report, in place of printing a traceback."""

    crash: Exception | None = None

    def _handle_exception(self, error: Exception) -> None:
        self.crash = self.crash or error
        super()._handle_exception(error)
        self._exit_renderables.clear()

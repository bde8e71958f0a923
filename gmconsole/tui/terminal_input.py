"""Escape, Alt chords and pastes, picked out of what a terminal sends before Textual parses the rest.

Most terminals send Alt+x as Escape and then x. The two can be told apart only by timing: a chord arrives
in a read of its own, while an Escape arrives alone or among the other keys of a burst.
"""

import re
import select
import sys
from collections.abc import Callable, Iterator

from textual.events import Event, Key, Paste

ESCAPE_WAIT = 0.025
"""Seconds to wait for the rest of a sequence that a read has cut after its Escape."""

_PASTE_START, _PASTE_END = "\x1b[200~", "\x1b[201~"
_ALT_KEYS = {"\x7f": "backspace", "\x08": "backspace", "\x1b[D": "left", "\x1b[C": "right"}
_CHORD = re.compile(r"\x1b(\x1b[\[O][0-9;]*[A-Z~]|[^\x1b\[O])")
# These chords edit a line, and no burst has a use for the same bytes as two keys.
_EDITING_CHORD_OR_ESCAPE = re.compile(r"\x1b([\x7f\x08b]|\x1b\[[CD]|(?![\[O]))")


def more_is_coming() -> bool:
    """Whether the terminal sends more within a moment. The console of Windows never cuts a sequence."""
    return sys.platform != "win32" and bool(select.select([0], [], [], ESCAPE_WAIT)[0])


class InputSplitter:
    def __init__(self, more_is_coming: Callable[[], bool] = more_is_coming) -> None:
        self._more_is_coming = more_is_coming
        self._held = ""
        """The start of a sequence or of a paste, until its end has been read."""

    def split(self, data: str) -> Iterator[Event | str]:
        """One read, as the events that are recognised here and the text between them."""
        if not self._held and not _CHORD.sub("", data):
            yield from map(_alt_chord, _CHORD.findall(data))
            return
        data, self._held = self._held + data, ""
        while _PASTE_START in data:
            keys, _start, rest = data.partition(_PASTE_START)
            yield from _split_keys(keys)
            pasted, end, data = rest.partition(_PASTE_END)
            if not end:
                self._held = _PASTE_START + pasted
                return
            yield Paste(pasted)
        before, escape, after = data.rpartition("\x1b")
        if escape and _PASTE_START.startswith(escape + after) and self._more_is_coming():
            data, self._held = before, escape + after
        yield from _split_keys(data)


def _split_keys(data: str) -> Iterator[Event | str]:
    for place, part in enumerate(_EDITING_CHORD_OR_ESCAPE.split(data)):
        if place % 2:
            yield _alt_chord(part) if part else Key("escape", "\x1b")
        elif part:
            yield part


def _alt_chord(sent: str) -> Key:
    return Key(f"alt+{_ALT_KEYS.get(sent, sent)}", None)

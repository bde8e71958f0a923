"""One line of text and a cursor."""

import re

from gmconsole.tui.parts.keys import Key
from gmconsole.tui.parts.rows import Piece, cells, fit

_LONGEST = 4000
_FIRST_WORD = re.compile(r"\s*\S*")


class LineEditor:
    def __init__(self, text: str = "") -> None:
        self.text = text
        self.cursor = len(text)
        self._first = 0

    def set(self, text: str) -> None:
        self.text, self.cursor, self._first = text, len(text), 0

    def press(self, key: Key) -> bool:
        """Whether the key was one for editing."""
        before, after = self.text[: self.cursor], self.text[self.cursor :]
        match key.name:
            case _ if key.text:
                before += key.text[: max(0, _LONGEST - len(self.text))]
            case "backspace":
                before = before[:-1]
            case "delete" | "ctrl+d":
                after = after[1:]
            case "ctrl+w" | "ctrl+backspace":
                before = _without_last_word(before)
            case "ctrl+u":
                before = ""
            case "ctrl+k":
                after = ""
            case _:
                return self._move(key.name, before, after)
        self.text, self.cursor = before + after, len(before)
        return True

    def _move(self, name: str, before: str, after: str) -> bool:
        places = {
            "left": max(0, self.cursor - 1),
            "right": min(len(self.text), self.cursor + 1),
            "ctrl+left": len(_without_last_word(before)),
            "ctrl+right": len(self.text) - len(_FIRST_WORD.sub("", after, count=1)),
            **dict.fromkeys(("home", "ctrl+a"), 0),
            **dict.fromkeys(("end", "ctrl+e"), len(self.text)),
        }
        self.cursor = places.get(name, self.cursor)
        return name in places

    def row(self, width: int, placeholder: str = "", active: bool = True) -> list[Piece]:
        """Exactly `width` cells, scrolled to keep the cursor in sight."""
        if not active:
            return fit([(self.text, "") if self.text else (placeholder, "quiet")], width)
        if not self.text:
            return fit([(" ", "cursor"), (placeholder, "quiet")], width)
        self._first = max(min(self._first, self.cursor - 1), self.cursor - width, 0)
        if cells(self.text) < width:
            self._first = 0
        while self._first < self.cursor and cells(self.text[self._first : self.cursor]) > width - 3:
            self._first += 1
        before = self.text[self._first : self.cursor]
        under, after = self.text[self.cursor : self.cursor + 1], self.text[self.cursor + 1 :][:width]
        return fit([(before, ""), (under or " ", "cursor"), (after, "")], width)


def _without_last_word(text: str) -> str:
    head, space, _word = text.rstrip().rpartition(" ")
    return head + space

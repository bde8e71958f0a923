"""Editing one line of text in a Line API widget, which repaints several times faster than an `Input`."""

import re
from typing import ClassVar

from textual.binding import BindingType

from gmconsole.tui.rows import Piece, cells, fit
from gmconsole.tui.widgets.lines import LineWidget
from gmconsole.tui.widgets.text_keys import TEXT_BINDINGS

_LONGEST = 4000
_FIRST_WORD = re.compile(r"\s*\S*")
_LAST_WORD = re.compile(r"(?<!\S)\S*\s*$")


class EditedLine:
    """A line of text and its cursor."""

    def __init__(self) -> None:
        self.text = ""
        self.cursor = 0
        self._first_shown = 0

    @property
    def before(self) -> str:
        return self.text[: self.cursor]

    @property
    def after(self) -> str:
        return self.text[self.cursor :]

    def set(self, before: str, after: str = "") -> None:
        """Replace the text, with the cursor between its two parts."""
        self.text, self.cursor = before + after, len(before)

    def place_at(self, x: int) -> int:
        """The place in the text of the cell `x` of the row that was last drawn."""
        place = self._first_shown
        while place < len(self.text) and cells(self.text[self._first_shown : place + 1]) <= x:
            place += 1
        return place

    def row(self, width: int, placeholder: str = "", active: bool = True) -> list[Piece]:
        """Exactly `width` cells, scrolled to keep the cursor in sight."""
        if not active:
            return fit([(self.text, "") if self.text else (placeholder, "quiet")], width)
        if not self.text:
            return fit([(placeholder[:1] or " ", "quiet cursor"), (placeholder[1:], "quiet")], width)
        first = max(min(self._first_shown, self.cursor - 1), self.cursor - width, 0)
        if cells(self.text) < width:
            first = 0
        while first < self.cursor and cells(self.before[first:]) > width - 3:
            first += 1
        self._first_shown, after = first, self.after
        return fit([(self.before[first:], ""), (after[:1] or " ", "cursor"), (after[1:][:width], "")], width)


class LineEditor(LineWidget, can_focus=True):
    """A widget with the editing keys of a text field, which act on its `line`."""

    KEEPS_KEYS = True
    BINDINGS: ClassVar[list[BindingType]] = [*TEXT_BINDINGS]

    line: EditedLine

    def edit(self, before: str, after: str) -> None:
        """Every change that a key makes to the text or the cursor comes through here."""
        self.line.set(before, after)
        self.redraw()

    def insert(self, text: str) -> None:
        self.edit(self.line.before + text[: max(0, _LONGEST - len(self.line.text))], self.line.after)

    def move_to(self, place: int) -> None:
        self.edit(self.line.text[: max(0, place)], self.line.text[max(0, place) :])

    def check_consume_key(self, key: str, character: str | None) -> bool:
        return character is not None and character.isprintable()

    def action_cursor_left(self) -> None:
        self.move_to(self.line.cursor - 1)

    def action_cursor_right(self) -> None:
        self.move_to(self.line.cursor + 1)

    def action_cursor_left_word(self) -> None:
        self.move_to(len(_LAST_WORD.sub("", self.line.before, count=1)))

    def action_cursor_right_word(self) -> None:
        self.move_to(len(self.line.text) - len(_FIRST_WORD.sub("", self.line.after, count=1)))

    def action_home(self) -> None:
        self.move_to(0)

    def action_end(self) -> None:
        self.move_to(len(self.line.text))

    def action_delete_left(self) -> None:
        self.edit(self.line.before[:-1], self.line.after)

    def action_delete_right(self) -> None:
        self.edit(self.line.before, self.line.after[1:])

    def action_delete_left_word(self) -> None:
        self.edit(_LAST_WORD.sub("", self.line.before, count=1), self.line.after)

    def action_delete_left_all(self) -> None:
        self.edit("", self.line.after)

    def action_delete_right_all(self) -> None:
        self.edit(self.line.before, "")

"""A form's answers while the GM is changing them."""

from gmconsole.engine.views import FormCell, FormRow
from gmconsole.i18n import fold, quote
from gmconsole.tui.parts.editor import LineEditor
from gmconsole.tui.parts.keys import Key
from gmconsole.tui.parts.rows import Row, cells, fit, styled
from gmconsole.tui.screens.form.seeking import seek

_A_WORD = 12


class Answer:
    """One cell: a choice, picked by its first letters or stepped through with Space, or free text."""

    def __init__(self, cell: FormCell) -> None:
        self.cell = cell
        self.choices = cell.choices or ()
        self.editor = None if self.choices else LineEditor(cell.answer)
        self.place = self._opening = next(
            (place for place, (word, _label) in enumerate(self.choices) if word == cell.answer), 0
        )
        self._typed = ""
        self.missed = False
        """The last key was a letter that leads to no choice."""

    @property
    def text(self) -> str:
        return self.editor.text.strip() if self.editor else self.choices[self.place][0]

    @property
    def is_changed(self) -> bool:
        return self.text != self.cell.answer

    @property
    def needed(self) -> int:
        """The width of the answer as it stands. Free text scrolls, so a word's width will do."""
        return min(cells(self.text) + 1, _A_WORD) if self.editor else cells(self.choices[self.place][1])

    def word(self) -> str:
        text = '"' + self.text.replace('"', '""') + '"' if self.editor else quote(self.text)
        return f"{self.cell.key}={text}" if self.cell.key else text

    def arrive(self) -> None:
        self._typed = ""

    def press(self, key: Key) -> bool:
        self.missed = False
        if editor := self.editor:
            at_the_edge = {"left": 0, "right": len(editor.text)}.get(key.name) == editor.cursor
            return not at_the_edge and editor.press(key)
        if key.name == "space" and not self._is_inside_a_name():
            self.place, self._typed = (self.place + 1) % len(self.choices), ""
        elif key.name in ("backspace", "delete"):
            self.place, self._typed = 0 if self.place == self._opening else self._opening, ""
        elif key.text:
            self._pick(key.text)
        else:
            return False
        return True

    def widest(self, most: int) -> int:
        return most if self.editor else min(most, max(cells(label) for _word, label in self.choices))

    def row(self, width: int, active: bool) -> Row:
        if self.editor:
            return self.editor.row(width, active=active)
        style = "accent strong" if self.is_changed else "" if self.text else "quiet"
        label = self.choices[self.place][1]
        return styled(fit([(label, "")], width), "cursor") if active else [(label, style)]

    def _is_inside_a_name(self) -> bool:
        """A space after `goblin` goes on to `goblin 2`."""
        return fold(self.choices[self.place][1]).startswith(fold(self._typed) + " ")

    def _pick(self, letters: str) -> None:
        """A letter that leads nowhere begins a new search."""
        for typed in (self._typed + letters, letters):
            if (place := seek(typed, self.choices)) is not None:
                self.place, self._typed = place, typed
                return
        self.missed = True


class RowOfAnswers:
    def __init__(self, row: FormRow) -> None:
        self.who = row.who
        self.answers = [Answer(cell) for cell in row.cells]
        self._start = row.command

    @property
    def is_changed(self) -> bool:
        return any(self.answers[place].is_changed for place in self.asked())

    def asked(self) -> list[int]:
        """The columns that apply, given the first answer."""
        first = self.answers[0].text
        return [place for place, it in enumerate(self.answers) if not place or it.cell.when in ("", first)]

    def command(self) -> str:
        answers = (self.answers[place] for place in self.asked())
        return " ".join([self._start, *(answer.word() for answer in answers if answer.text)])

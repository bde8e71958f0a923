"""A form's answers while the GM is changing them."""

from gmconsole.engine.views import FormCell, FormRow
from gmconsole.i18n import fold, quote
from gmconsole.tui.screens.type_ahead import seek


class Answer:
    """One cell: free text, or a choice that is picked by its first letters or stepped through."""

    def __init__(self, cell: FormCell) -> None:
        self.cell = cell
        self.choices = cell.choices or ()
        self._words = [word for word, _label in self.choices]
        self._opening = self._words[0] if self._words and cell.answer not in self._words else cell.answer
        self.text = self._opening
        self.typed = ""
        """The letters by which the present choice was found."""

    @property
    def label(self) -> str:
        return dict(self.choices).get(self.text, self.text)

    @property
    def is_changed(self) -> bool:
        return self.text != self.cell.answer

    def word(self) -> str:
        """The answer as a word of the row's command."""
        text = quote(self.text) if self.choices else '"' + self.text.replace('"', '""') + '"'
        return f"{self.cell.key}={text}" if self.cell.key else text

    def next_choice(self) -> None:
        """Inside a name, the space is part of it: after `goblin` it goes on to `goblin 2`."""
        if fold(self.label).startswith(fold(self.typed) + " "):
            self.pick(" ")
        else:
            self.text, self.typed = self._words[(self._words.index(self.text) + 1) % len(self._words)], ""

    def reset(self) -> None:
        """Go back to the answer that the form opened with, and from there to the first choice."""
        self.text, self.typed = self._words[0] if self.text == self._opening else self._opening, ""

    def pick(self, letters: str) -> bool:
        """Go on with the search, or begin a new one. False if the letters lead to no choice."""
        for typed in (self.typed + letters, letters):
            if (place := seek(typed, self.choices)) is not None:
                self.text, self.typed = self._words[place], typed
                return True
        return False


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

"""The line that the GM is typing, with its completion and its history."""

from gmconsole.commands.complete import Suggestion
from gmconsole.fight import Fight
from gmconsole.tui.parts.editor import LineEditor
from gmconsole.tui.parts.keys import Key

_STEPS_RECALLED = 200


class CommandLine:
    def __init__(self, fight: Fight) -> None:
        self.is_open = False
        self.stays_open = False
        self.editor = LineEditor()
        self.taken: int | None = None
        """Which suggestion Tab has put in the line. Another Tab puts the next in its place."""
        self._fight = fight
        self._suggestions: list[Suggestion] = []
        self._suggested_for: object = None
        self._history = [
            it.command for it in fight.history.steps[-_STEPS_RECALLED:] if "\n" not in it.command
        ]
        self._recalled: list[str] = []
        self._recalled_place = 0

    @property
    def text(self) -> str:
        return self.editor.text

    def open(self, text: str = "", stay: bool = False) -> None:
        self.stays_open = stay or (self.is_open and self.stays_open)
        self.is_open = True
        self._set(text)

    def finish(self) -> None:
        """The line has been carried out."""
        if self.text.strip():
            self._history.append(self.text.strip())
        self._set("")
        self.is_open = self.is_open and self.stays_open

    def close(self) -> None:
        """What was typed can still be had back from the history."""
        self.stays_open = False
        if len(self.text.split()) < 2:
            self._set("")
        self.finish()

    def suggestions(self) -> list[Suggestion]:
        asked = self.text[: self.editor.cursor], self._fight.state.step
        if self.taken is None and asked != self._suggested_for:
            self._suggested_for, self._suggestions = asked, self._fight.complete(asked[0])
        return self._suggestions

    def take(self, place: int) -> None:
        suggestions = self.suggestions()
        if not suggestions:
            return
        place %= len(suggestions)
        line, rest = suggestions[place].line, self.text[self.editor.cursor :].lstrip()
        self._set(line + rest)
        self.editor.cursor = len(line)
        self.taken = place if len(suggestions) > 1 else None

    def press(self, key: Key) -> bool:
        match key.name:
            case "tab":
                self.take(0 if self.taken is None else self.taken + 1)
            case "shift+tab":
                self.take((self.taken or 0) - 1)
            case "up" | "down":
                self._recall(1 if key.name == "up" else -1)
            case _ if self.editor.press(key):
                self.taken, self._recalled = None, []
            case _:
                return False
        return True

    def _set(self, text: str) -> None:
        self.editor.set(text)
        self.taken, self._recalled = None, []

    def _recall(self, back: int) -> None:
        """Through the earlier lines that begin as this one does, and forward again to this one."""
        if not self._recalled:
            alike = (line for line in reversed(self._history) if line.startswith(self.text))
            self._recalled, self._recalled_place = list(dict.fromkeys([self.text, *alike])), 0
        self._recalled_place = max(0, min(self._recalled_place + back, len(self._recalled) - 1))
        self.editor.set(self._recalled[self._recalled_place])
        self.taken = None

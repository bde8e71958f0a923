"""The command bar: the line that the GM is typing, with its completion and its history."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import ClassVar

from textual import events
from textual.binding import Binding, BindingType
from textual.message import Message
from textual.reactive import var

from gmconsole.commands.suggestions import Suggestion
from gmconsole.fight import Fight
from gmconsole.i18n import N_
from gmconsole.tui.rows import Piece, Row, cells, fit, width_of
from gmconsole.tui.widgets.line_editor import EditedLine, LineEditor

_STEPS_RECALLED = 200
_PROMPT = " > "


class CommandBar(LineEditor, can_focus=False):
    """The command bar, which has the focus for as long as it is open and cannot be reached with Tab."""

    DEFAULT_CSS = "CommandBar { height: 1; }"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "submit", N_("do it"), id="bar.submit", tooltip=N_("Carry out the command")),
        Binding(
            "tab",
            "complete(1)",
            N_("complete"),
            id="bar.complete",
            tooltip=N_("Complete the word, or take the next suggestion"),
        ),
        Binding(
            "shift+tab",
            "complete(-1)",
            show=False,
            id="bar.complete_back",
            tooltip=N_("Take the previous suggestion"),
        ),
        Binding(
            "up",
            "recall(1)",
            N_("history"),
            id="bar.earlier",
            tooltip=N_("Bring back an earlier line that begins like this one"),
        ),
        Binding("down", "recall(-1)", N_("history"), id="bar.later", tooltip=N_("Bring back a later line")),
    ]

    resting: var[Row] = var(())
    """What the bar says while it is closed."""

    class Changed(Message):
        """The text has changed, or the bar has opened or closed."""

    @dataclass
    class Submitted(Message):
        line: str

    def __init__(self, fight: Fight) -> None:
        super().__init__()
        self.line = EditedLine()
        self.is_open = False
        self._stays_open = False
        self._proposal = ""
        """A last word that Enter, Tab or → accepts, and that typing replaces."""
        self._fight = fight
        self._taken: int | None = None
        """Which suggestion Tab has put in the line. Another Tab puts the next in its place."""
        self._suggestions: list[Suggestion] = []
        self._suggested_for: object = None
        self._suggestion_ends: list[tuple[int, int]] = []
        self._history = [
            it.command for it in fight.history.steps[-_STEPS_RECALLED:] if "\n" not in it.command
        ]
        self._recalled: list[str] = []
        self._recalled_place = 0

    @property
    def text(self) -> str:
        return self.line.text + self._proposal

    def open(self, text: str = "", stay: bool = False, proposal: str = "") -> None:
        """With `stay` it remains open after a command, until Escape."""
        self._stays_open = stay or (self.is_open and self._stays_open)
        self.is_open = self.can_focus = True
        self.edit(text, "")
        self._proposal = proposal

    def finish(self) -> None:
        """The line has been carried out."""
        if self.text.strip():
            self._history.append(self.text.strip())
        self.is_open = self.can_focus = self.is_open and self._stays_open
        self.edit("", "")

    def close(self) -> None:
        """A line that was dropped can still be had back from the history, unless it is a bare verb."""
        self._stays_open, self._proposal = False, ""
        if len(self.text.split()) < 2:
            self.line.set("")
        self.finish()

    def edit(self, before: str, after: str) -> None:
        super().edit(before, after)
        self._taken, self._recalled, self._proposal = None, [], ""
        self.post_message(self.Changed())

    def suggestions(self) -> list[Suggestion]:
        asked = self.line.before, self._fight.state.step
        if self._taken is None and asked != self._suggested_for:
            self._suggested_for, self._suggestions = asked, self._fight.complete(self.line.before)
        return self._suggestions

    def watch_resting(self) -> None:
        self.redraw()

    def on_key(self, event: events.Key) -> None:
        if event.is_printable and event.character:
            event.stop()
            self.insert(event.character)

    def on_click(self, event: events.Click) -> None:
        x = event.x - len(_PROMPT)
        if not self.is_open:
            self.open(stay=True)
        elif x <= cells(self.text) + 2:
            self.move_to(self.line.place_at(x))
        elif under := [place for end, place in self._suggestion_ends if event.x < end]:
            self._take(under[0])

    def action_cursor_right(self) -> None:
        if self._proposal:
            self.insert(self._proposal + " ")
        else:
            super().action_cursor_right()

    def action_submit(self) -> None:
        self.post_message(self.Submitted(self.text.strip()))

    def action_complete(self, by: int) -> None:
        if self._proposal:
            self.insert(self._proposal + " ")
        else:
            self._take(min(by, 0) if self._taken is None else self._taken + by)

    def action_recall(self, back: int) -> None:
        """Go through the earlier lines that begin as this one does, and forward again to this one."""
        alike = (line for line in reversed(self._history) if line.startswith(self.line.text))
        lines = self._recalled or list(dict.fromkeys([self.line.text, *alike]))
        place = max(0, min((self._recalled_place if self._recalled else 0) + back, len(lines) - 1))
        self.edit(lines[place], "")
        self._recalled, self._recalled_place = lines, place

    def draw(self, width: int, height: int) -> Sequence[Row]:
        if not self.is_open:
            return [fit([(_PROMPT, "quiet"), *self.resting], width)]
        typed = min(width - len(_PROMPT), cells(self.text) + 3)
        proposed = [(self.line.text, ""), (self._proposal, "cursor")]
        line = fit(proposed, typed) if self._proposal else self.line.row(typed)
        suggested = self._draw_suggestions(len(_PROMPT) + typed, width)
        return [fit([(_PROMPT, "title"), *line, *suggested], width)]

    def _take(self, place: int) -> None:
        if suggestions := self.suggestions():
            place %= len(suggestions)
            self.edit(suggestions[place].line, self.line.after.lstrip())
            self._taken = place if len(suggestions) > 1 else None

    def _draw_suggestions(self, x: int, width: int) -> list[Piece]:
        """As many as fit from column `x` on, with the one that Tab has taken among them."""
        suggestions, taken = self.suggestions(), self._taken
        chips: list[list[Piece]] = []
        choosing_verb = all(len(it.line.split()) == 1 for it in suggestions)
        for place, it in enumerate(suggestions):
            is_next = not place and taken is None and not self._proposal
            style = "badge accent" if place == taken else "accent" if is_next else ""
            named = it.label and it.label.count(" ") < 3 and not choosing_verb
            label = f" {it.label}" if named and not it.word.endswith("=") else ""
            chips.append([(it.word, style), (label, "quiet"), ("  ", "")])
        first = 0
        while first < (taken or 0) and x + sum(map(width_of, chips[first : (taken or 0) + 1])) > width:
            first += 1
        row: list[Piece] = []
        self._suggestion_ends = []
        for place in range(first, len(chips)):
            if x + width_of(chips[place]) > width + 1:
                return [*row, ("…", "quiet")] if x < width else row[:-1]
            row += chips[place]
            x += width_of(chips[place])
            self._suggestion_ends.append((x, place))
        return row[:-1]

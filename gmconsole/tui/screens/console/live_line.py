"""The live line under the command bar: what Enter will do, with its odds, or the answer to the last command."""

import time
from collections.abc import Sequence
from contextlib import suppress

from attrs import evolve
from textual import work
from textual.reactive import var

from gmconsole.commands.game import Game
from gmconsole.commands.on_screen import line_on_screen
from gmconsole.commands.outcome import Preview
from gmconsole.commands.suggestions import Suggestion
from gmconsole.commands.verb import Verb
from gmconsole.fight import Fight
from gmconsole.i18n import Refusal, _, fold, translate
from gmconsole.tui.background import background_job
from gmconsole.tui.rows import Piece, Row, first_rows, fit, width_of, wrap
from gmconsole.tui.widgets.lines import LineWidget

_MOST_TOLD_ROWS = 10
_MOST_PREVIEW_ROWS = 3
_PADDING = 4
_CROWD = 60
"""With more combatants than this, any command may take long enough to hold up a key."""
_LULL = 0.08
"""Seconds without a key before background work begins."""


class LiveLine(LineWidget):
    """The line under the bar. A long text takes more rows, over the panes above.

    While one line is being typed it only grows, so that the bar above it does not jump with every key.
    """

    DEFAULT_CSS = "LiveLine { height: 1; padding: 0 1 0 3; }"

    told: var[Sequence[Row]] = var(())
    """An answer or a refusal, shown in place of the preview until the next key."""
    preview: var[Piece] = var(("", ""))
    odds: var[str] = var("")

    def __init__(self, fight: Fight) -> None:
        super().__init__()
        self._fight = fight
        self._asked: object = None
        self._least_height = 1

    def explain(self, text: str, style: str = "") -> None:
        """Show a fixed sentence in place of a preview."""
        self.workers.cancel_node(self)
        self._asked, self.preview, self.odds = None, (text, style), ""
        self._fit_height()

    def look_ahead(self, line: str, suggestions: Sequence[Suggestion] = ()) -> None:
        """Preview a command. Its odds, and a preview that may be slow, follow from a worker."""
        if (asked := (line, self._fight.state.step)) == self._asked:
            return
        self._asked, self.odds = asked, ""
        if self._fight.is_slow(line) or len(self._fight.state.combatants) > _CROWD:
            self.preview = (_("Working it out…"), "quiet")
            self._work_out(asked, line, suggestions, None)
        else:
            preview = self._fight.preview(line)
            self.preview = self._describe(line, preview, suggestions)
            if preview.ok:
                self._work_out(asked, line, suggestions, preview)
            else:
                self.workers.cancel_node(self)

    def on_mount(self) -> None:
        for name in ("told", "preview", "odds"):
            self.watch(self, name, self._fit_height, init=False)
        self.app.input_signal.subscribe(self, self._forget_told, immediate=True)

    def on_resize(self) -> None:
        self._fit_height()

    def draw(self, width: int, height: int) -> Sequence[Row]:
        if self.told:
            return first_rows(
                [row for told in self.told for row in wrap(told, width)], _MOST_TOLD_ROWS, width
            )
        if self.preview[1] == "quiet":
            return [fit([self.preview], width)]
        rows = first_rows(wrap([self.preview], width), _MOST_PREVIEW_ROWS, width)
        if not self.odds:
            return rows
        last = [*rows[-1], (" · ", "quiet"), (self.odds, "title")]
        return [*rows[:-1], last] if width_of(last) <= width else [*rows, fit(last[-1:], width)]

    def _fit_height(self) -> None:
        rows = len(self.draw(self.app.size.width - _PADDING, 0))
        if not self.told:
            self._least_height = max(rows, self._least_height) if self._asked else 1
        self.styles.height = max(rows, self._least_height)
        self.redraw()

    def _forget_told(self, _event: object) -> None:
        if self.screen.is_active:
            self.told = ()

    @work(thread=True, exclusive=True)
    def _work_out(
        self, asked: object, line: str, suggestions: Sequence[Suggestion], preview: Preview | None
    ) -> None:
        time.sleep(_LULL)
        with background_job(self) as pause, suppress(Refusal):
            pause()
            from gmconsole.analysis.odds import odds

            fight = self._fight
            preview = preview or fight.preview(line, cancelled=lambda: bool(pause()))
            described = self._describe(line, preview, suggestions)
            self.call_later(self._show_answer, asked, described, "")
            if preview.ok:
                chances = odds(fight.game, fight.state, line, pause).brief()
                self.call_later(self._show_answer, asked, described, chances)

    def _show_answer(self, asked: object, preview: Piece, odds: str) -> None:
        if asked == self._asked:
            self.preview, self.odds = preview, odds

    def _describe(self, line: str, preview: Preview, suggestions: Sequence[Suggestion]) -> Piece:
        """A word that Tab can still finish is no mistake yet."""
        if preview.ok:
            return preview.text, ""
        first, words = suggestions[0] if suggestions and not line.endswith(" ") else None, line.split()
        verb = self._fight.game.verb_called(first.word if first else words[0])
        if verb and len(words) == 1 and (first or preview.incomplete):
            return about(self._fight.game, verb), "quiet"
        if first and fold(first.line) != fold(line):
            return " · ".join(filter(None, (f"Tab → {first.word}", first.label))), "quiet"
        return preview.text, "quiet" if preview.incomplete else "warning"


def about(game: Game, verb: Verb) -> str:
    """The words that it needs, what it does and an example. Its keys and flags are left to Tab and the help."""
    usage = evolve(verb, keys=(), flags=()).usage()
    return " · ".join(filter(None, (usage, translate(verb.summary), line_on_screen(game, verb.example))))

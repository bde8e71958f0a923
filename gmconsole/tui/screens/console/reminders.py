"""The banner of reminders. It stays until the GM dismisses it, and never takes the focus."""

from collections.abc import Sequence

from textual.reactive import var

from gmconsole.i18n import _, ngettext
from gmconsole.model.events import Reminded
from gmconsole.model.history import History
from gmconsole.tui.rows import Row, fit, spread, width_of, wrap
from gmconsole.tui.widgets.lines import LineWidget

_MOST_ROWS = 3


class ReminderBanner(LineWidget):
    DEFAULT_CSS = """
    ReminderBanner {
        display: none;
        padding: 0 1;
        background: $selection;
    }
    """

    texts: var[tuple[str, ...]] = var((), init=False)

    def __init__(self, history: History) -> None:
        super().__init__()
        self._history = history
        self._dismissed_up_to = history.in_force[-1].number - 1 if history.in_force else 0
        """A step's number. On opening a fight, the reminders of its last step are shown once more."""

    def update(self) -> None:
        """Show the reminders of the steps in force, so that undoing a step takes its reminder away."""
        texts: list[str] = []
        for step in reversed(self._history.in_force):
            if step.number <= self._dismissed_up_to:
                break
            texts[:0] = [event.text for event in step.events if isinstance(event, Reminded)]
        self.texts = tuple(texts)

    def dismiss(self) -> None:
        self._dismissed_up_to = self._history.state.step
        self.update()

    def watch_texts(self) -> None:
        self.display = bool(self.texts)
        self.styles.height = len(self.draw(self.app.size.width - 2, _MOST_ROWS))
        self.redraw()

    def on_resize(self) -> None:
        self.watch_texts()

    async def on_click(self) -> None:
        await self.run_action("screen.dismiss_reminders")

    def draw(self, width: int, height: int) -> Sequence[Row]:
        hint = [(self.app.key_for("dismiss"), "key"), (" " + _("dismiss"), "quiet")]
        room = width - width_of(hint) - 1
        rows: list[Row] = [
            row for text in self.texts for row in wrap([("! ", "title"), (text, "strong")], room, 2)
        ]
        if len(rows) > _MOST_ROWS:
            left_out = len(rows) - _MOST_ROWS + 1
            more = ngettext("and {n} more line in the log", "and {n} more lines in the log", left_out)
            rows[_MOST_ROWS - 1 :] = [fit([("  " + more, "quiet")], room)]
        return [spread(rows[0], hint, width), *rows[1:]] if rows else []

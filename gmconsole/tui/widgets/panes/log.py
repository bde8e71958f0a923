"""The dice log. It is put into words from the bottom up, and only as far as the window reaches."""

from bisect import bisect_left
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import ClassVar

from attrs import frozen
from textual import events
from textual.binding import Binding, BindingType
from textual.message import Message
from textual.reactive import var

from gmconsole.display.log import Line
from gmconsole.i18n import N_, _
from gmconsole.i18n.language import language
from gmconsole.model.step import Step
from gmconsole.tui.rows import Row, fit, styled
from gmconsole.tui.widgets.panes.base import MovingPane
from gmconsole.tui.widgets.panes.log_drawing import rows_of_line

_WHEEL_ROWS = 3


@frozen(eq=False)
class Story:
    """The steps that the log shows, and how to put each into words."""

    steps: Sequence[Step] = ()
    lines_of: Callable[[Step], Sequence[Line]] = lambda step: ()
    is_undone: Callable[[Step], bool] = lambda step: False
    welcome: Callable[[int], Sequence[Row]] | None = None
    """It gives rows of that width, to show under the last step."""


class LogPane(MovingPane):
    """The pane of the log. While it has the focus, the arrows move a mark from step to step."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "choose", N_("why"), id="log.choose", tooltip=N_("Show the rules behind the step")),
        Binding(
            "right,space",
            "open",
            N_("each roll"),
            id="log.open",
            tooltip=N_("Show each roll of a mob's attacks"),
        ),
        Binding(
            "left,space",
            "close",
            N_("the sum"),
            id="log.close",
            tooltip=N_("Show only the sum of a mob's attacks"),
        ),
    ]

    class Chosen(Message):
        """Enter was pressed on a step."""

    @dataclass
    class Clicked(Message):
        """A step was clicked."""

        number: int

    story: var[Story] = var(Story(), init=False)
    marked: var[int | None] = var(None, init=False)
    """The number of the step that stands out. The window moves to it."""
    only: var[str | None] = var(None, init=False)
    """A handle: the steps that are not about that combatant are left out."""
    caption: var[str] = var("", init=False)
    """A title in place of the usual one."""

    def __init__(self) -> None:
        super().__init__()
        self._opened: set[int] = set()
        self._wrapped: dict[int, list[Row]] = {}
        self._wrapped_for: object = None
        self._width, self._height = 40, 10
        self._bottom: tuple[int, int] | None = None
        """The index of the lowest step in sight, and how many of its rows are below the window. None is the end."""
        self._followed: int | None = None
        self._numbers: list[int] = []
        """The number of the step on each row."""

    def watch_story(self) -> None:
        self.to_end()

    def watch_only(self) -> None:
        self.to_end()

    def watch_caption(self) -> None:
        self.redraw()

    def watch_marked(self, old: int | None, new: int | None) -> None:
        if self.has_focus and (self._has_folds(old) or self._has_folds(new)):
            self.refresh_bindings()
        self.redraw()

    def on_focus(self) -> None:
        if self.marked is None and self.story.steps:
            self.marked = self.story.steps[-1].number

    def on_blur(self) -> None:
        if self.screen.focused is not self:
            self.marked = None

    def on_click(self, event: events.Click) -> None:
        offset = event.get_content_offset(self)
        if offset is not None and offset.y < len(self._numbers):
            self.marked = number = self._numbers[offset.y]
            self.toggle_folds()
            self.post_message(self.Clicked(number))

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action in ("open", "close"):
            return self._has_folds(self.marked) and (self.marked in self._opened) == (action == "close")
        return True

    def action_choose(self) -> None:
        if self.marked is not None:
            self.post_message(self.Chosen())

    def action_open(self) -> None:
        self.toggle_folds()

    def action_close(self) -> None:
        self.toggle_folds()

    def action_move(self, by: int) -> None:
        """Move the mark by that many steps, passing over those that `only` leaves out."""
        steps = self.story.steps
        if self.marked is None or not steps:
            return
        wanted = max(0, min(self._index_of(self.marked) + by, len(steps) - 1))
        onward = range(wanted, len(steps)) if by > 0 else range(wanted, -1, -1)
        self.marked = next((steps[it].number for it in onward if self._rows_of(it)), self.marked)

    def toggle_folds(self) -> None:
        """Show the single rolls of the marked step, or only their sum again."""
        if self.marked is not None and self._has_folds(self.marked):
            self._opened ^= {self.marked}
            self._wrapped_for = self._followed = None
            self.refresh_bindings()
            self.redraw()

    def to_end(self) -> None:
        self._bottom = self._followed = None
        self.redraw()

    def turn_page(self, by: int) -> None:
        if self.marked is None:
            self._scroll(by * max(1, self._height - 1))
            self.redraw()
        else:
            self.action_move(by * max(1, len(set(self._numbers)) - 1))

    def wheel(self, by: int) -> None:
        self._scroll(_WHEEL_ROWS * by)
        self.redraw()

    def draw(self, width: int, height: int) -> list[Row]:
        self._width, self._height = width, height
        window = self._window()
        if self.marked is not None and self.marked != self._followed and self.story.steps:
            window = self._follow(self.marked, window)
        self._followed = self.marked
        self._numbers = [number for number, _row in window]
        rows = [self._with_mark(row) if number == self.marked else row for number, row in window]
        if self.story.welcome and self._bottom is None and (welcome := self.story.welcome(width)):
            rows = [*rows, *([[]] if rows else []), *welcome]
            hidden = max(0, len(rows) - max(height, len(welcome)))
            rows, self._numbers = rows[hidden:], self._numbers[hidden:]
        title = _("Dice log · only {who}", who=self.only) if self.only else _("Dice log")
        self.label(self.caption or title, _("↓ more below") if self._bottom else "")
        return rows

    def _has_folds(self, number: int | None) -> bool:
        if number is None or not self.story.steps:
            return False
        return any(line.folded for line in self.story.lines_of(self.story.steps[self._index_of(number)]))

    def _index_of(self, number: int) -> int:
        steps = self.story.steps
        return min(bisect_left(steps, number, key=lambda step: step.number), len(steps) - 1)

    def _scroll(self, rows: int) -> None:
        """Move the window down by that many rows, or up."""
        if (last := len(self.story.steps) - 1) < 0:
            return
        index, below = self._bottom or (last, 0)
        below -= rows
        while below < 0 and index < last:
            index += 1
            below += len(self._rows_of(index))
        while index > 0 and below >= len(self._rows_of(index)):
            below -= len(self._rows_of(index))
            index -= 1
        at_end = index == last and below <= 0
        self._bottom = None if at_end else (index, min(below, len(self._rows_of(index))))

    def _with_mark(self, row: Row) -> Row:
        return styled(fit([row[0], ("▌", "accent"), *row[2:]], self._width), "selected")

    def _follow(self, number: int, window: list[tuple[int, Row]]) -> list[tuple[int, Row]]:
        """The window, moved as little as shows that step."""
        index = self._index_of(number)
        size = len(self._rows_of(index))
        if size and sum(shown == number for shown, _row in window) == size:
            return window
        above = bool(window) and number <= window[0][0]
        self._bottom = (index, 0)
        self._scroll(self._height - size if above or size > self._height else 0)
        return self._window()

    def _window(self) -> list[tuple[int, Row]]:
        steps, height = self.story.steps, self._height
        index, below = self._bottom or (len(steps) - 1, 0)
        rows: list[tuple[int, Row]] = []
        while index >= 0 and len(rows) < height + below:
            rows[:0] = [(steps[index].number, row) for row in self._rows_of(index)]
            index -= 1
        rows = rows[: len(rows) - below]
        if self._bottom and len(rows) < height:
            self._scroll(height - len(rows))
            return self._window()
        return rows[-height:]

    def _rows_of(self, index: int) -> list[Row]:
        if self._wrapped_for != (sources := (self.story, self._width, self.only, language())):
            self._wrapped_for, self._wrapped = sources, {}
        if index not in self._wrapped:
            self._wrapped[index] = self._write(self.story.steps[index])
        return self._wrapped[index]

    def _write(self, step: Step) -> list[Row]:
        lines = self.story.lines_of(step)
        if not lines or (self.only and not any(self.only in line.who for line in lines)):
            return []
        digits = max(2, len(str(self.story.steps[-1].number)))
        width, is_open = self._width - digits - 1, step.number in self._opened
        rows = [row for line in lines if is_open or not line.folded for row in rows_of_line(line, width)]
        if not is_open and any(line.folded for line in lines):
            rows.append([("  ▸ ", "accent"), (_("each roll"), "quiet")])
        if self.story.is_undone(step):
            rows = [fit([("✗ ", "quiet"), (lines[0].text.strip(), "struck")], width)]
        gutter = [f"{step.number:>{digits}}", *[" " * digits] * (len(rows) - 1)]
        return [[(number, "quiet"), (" ", ""), *row] for number, row in zip(gutter, rows, strict=True)]

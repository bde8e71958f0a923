"""The dice log. It is put into words from the bottom up, and only as far as the window reaches."""

from bisect import bisect_left
from collections.abc import Callable, Sequence

from gmconsole.display.log import Line
from gmconsole.i18n import _
from gmconsole.model.step import Step
from gmconsole.tui.pane import Pane
from gmconsole.tui.parts.rows import Piece, Row, box, cells, fit, styled, text_of, width_of, wrap

_INDENT = 4
_TIE = "\N{FIGURE SPACE}"


class LogPane(Pane):
    def __init__(self) -> None:
        super().__init__()
        self.active = False
        self.marked: int | None = None
        """The number of the step that stands out. The window moves to it."""
        self.only: str | None = None
        """A handle: steps that are not about that one are left out."""
        self.caption = ""
        """In place of the usual title."""
        self.welcome: Callable[[int], Sequence[Row]] | None = None
        """Rows of that width, to show under the last step."""
        self.on_choose: Callable[[int], object] | None = None
        self.is_undone: Callable[[Step], bool] = lambda step: False
        self._steps: Sequence[Step] = ()
        self._lines_of: Callable[[Step], Sequence[Line]] = lambda step: ()
        self._edition = 0
        self._wrapped: dict[int, list[Row]] = {}
        self._wrapped_for: object = None
        self._width = 40
        self._bottom: tuple[int, int] | None = None
        """The place of the lowest step in sight, and how many of its rows are below the window. None is the end."""
        self._followed: int | None = None
        self._numbers: list[int] = []

    def show(self, steps: Sequence[Step], lines_of: Callable[[Step], Sequence[Line]]) -> None:
        """Call it again whenever the steps or their words have changed."""
        self._steps, self._lines_of = steps, lines_of
        self._edition += 1
        self.to_end()

    def to_end(self) -> None:
        self._bottom = self._followed = None

    def forget(self) -> None:
        super().forget()
        self._wrapped_for = None

    def sources(self) -> object:
        return self._edition, self._bottom, self.marked, self.only, self.active, self.caption

    def click(self, x: int, y: int) -> None:
        if self.on_choose and 0 < y <= len(self._numbers):
            self.on_choose(self._numbers[y - 1])

    def wheel(self, by: int) -> None:
        self.roll_by(3 * by)

    def turn_page(self, by: int) -> None:
        if self.marked is None:
            self.roll_by(by * max(1, self.area.height - 3))
        else:
            self.move_mark(by * max(1, len(set(self._numbers)) - 1))

    def move_mark(self, by: int) -> None:
        """By that many steps, passing over those that `only` leaves out."""
        if self.marked is None or not self._steps:
            return
        last = len(self._steps) - 1
        wanted = max(0, min(self._place_of(self.marked) + by, last))
        onward = range(wanted, last + 1) if by > 0 else range(wanted, -1, -1)
        self.marked = next((self._steps[it].number for it in onward if self._rows_of(it)), self.marked)

    def _place_of(self, number: int) -> int:
        return min(bisect_left(self._steps, number, key=lambda step: step.number), len(self._steps) - 1)

    def roll_by(self, rows: int) -> None:
        """Scroll down by that many rows, or up."""
        if not self._steps:
            return
        place, below = self._bottom or (len(self._steps) - 1, 0)
        below -= rows
        while below < 0 and place < len(self._steps) - 1:
            place += 1
            below += len(self._rows_of(place))
        while place > 0 and below >= len(self._rows_of(place)):
            below -= len(self._rows_of(place))
            place -= 1
        at_end = place == len(self._steps) - 1 and below <= 0
        self._bottom = None if at_end else (place, min(below, len(self._rows_of(place))))

    def draw(self, width: int, height: int) -> list[Row]:
        self._width = width - 4
        window = self._window(height - 2)
        if self.marked is not None and self.marked != self._followed and self._steps:
            window = self._follow(self.marked, window, height - 2)
        self._followed = self.marked
        self._numbers = [number for number, _row in window]
        rows = [self._mark(row) if number == self.marked else row for number, row in window]
        if self.welcome and self._bottom is None and (welcome := self.welcome(self._width)):
            rows = [*rows, *([[]] if rows else []), *welcome]
            hidden = max(0, len(rows) - max(height - 2, len(welcome)))
            rows, self._numbers = rows[hidden:], self._numbers[hidden:]
        title = _("Dice log · only {who}", who=self.only) if self.only else _("Dice log")
        note = _("↓ more below") if self._bottom else ""
        return box(rows, width, height, self.caption or title, note, self.active)

    def _mark(self, row: Row) -> Row:
        return styled(fit([row[0], ("▌", "accent"), *row[2:]], self._width), "selected")

    def _follow(self, number: int, window: list[tuple[int, Row]], height: int) -> list[tuple[int, Row]]:
        place = self._place_of(number)
        size = len(self._rows_of(place))
        if size and sum(shown == number for shown, _row in window) == size:
            return window
        above = bool(window) and number <= window[0][0]
        self._bottom = (place, 0)
        self.roll_by(height - size if above or size > height else 0)
        return self._window(height)

    def _window(self, height: int) -> list[tuple[int, Row]]:
        place, below = self._bottom or (len(self._steps) - 1, 0)
        rows: list[tuple[int, Row]] = []
        while place >= 0 and len(rows) < height + below:
            rows[:0] = [(self._steps[place].number, row) for row in self._rows_of(place)]
            place -= 1
        rows = rows[: len(rows) - below]
        if self._bottom and len(rows) < height:
            self.roll_by(height - len(rows))
            return self._window(height)
        return rows[-height:]

    def _rows_of(self, place: int) -> list[Row]:
        if self._wrapped_for != (self._edition, self._width, self.only):
            self._wrapped_for, self._wrapped = (self._edition, self._width, self.only), {}
        if place not in self._wrapped:
            self._wrapped[place] = self._write(self._steps[place])
        return self._wrapped[place]

    def _write(self, step: Step) -> list[Row]:
        lines = self._lines_of(step)
        if not lines or (self.only and not any(self.only in line.who for line in lines)):
            return []
        digits = max(2, len(str(self._steps[-1].number)))
        width = self._width - digits - 1
        rows = [row for line in lines for row in rows_of_line(line, width)]
        if self.is_undone(step):
            rows = [fit([("✗ ", "quiet"), (lines[0].text.strip(), "struck")], width)]
        gutter = [f"{step.number:>{digits}}", *[" " * digits] * (len(rows) - 1)]
        return [[(number, "quiet"), (" ", ""), *row] for number, row in zip(gutter, rows, strict=True)]


def rows_of_line(line: Line, width: int) -> Sequence[Row]:
    spans: list[Piece] = list(line.spans)
    match line.kind:
        case "round":
            text = f" {text_of(spans)} "
            return [[("──", "border"), (text, "title"), ("─" * (width - 2 - cells(text)), "border")]]
        case "turn":
            return wrap([("▶ ", "accent"), *styled(spans, "strong")], width, 2)
        case "detail":
            return _keeping_faces([("  ", ""), *spans], width)
        case _:
            return _keeping_faces(spans, width)


def _keeping_faces(spans: Row, width: int) -> Sequence[Row]:
    """The faces between brackets stay on one row, if they fit on one."""
    if width_of(spans) <= width:
        return [spans]
    tied: list[Piece] = []
    start = None
    for span in spans:
        tied.append(span)
        if span[0] == "[":
            start = len(tied) - 1
        elif span[0] == "]" and start is not None and width_of(tied[start:]) <= width - _INDENT:
            tied[start:] = [(text.replace(" ", _TIE), style) for text, style in tied[start:]]
    return [[(text.replace(_TIE, " "), style) for text, style in row] for row in _by_clause(tied, width)]


def _by_clause(spans: Row, width: int) -> Sequence[Row]:
    """Break before “against”, a total or a dot, so that a roll stays whole; unless that takes more rows."""
    by_word = wrap(spans, width, _INDENT)
    against = f" {_('against')} "
    joints = (" · ", against if any(text == against for text, _style in spans) else " = ")
    clauses: list[list[Piece]] = [[]]
    for span in spans:
        if span[0] in joints:
            clauses.append([])
        clauses[-1].append(span)
    if len(clauses) > 2 and width_of([*clauses[-2], *clauses[-1]]) <= width - _INDENT:
        clauses[-2:] = [[*clauses[-2], *clauses[-1]]]  # The outcome is not left alone on a row.
    rows = wrap(clauses[0], width, _INDENT)
    for (joint, style), *rest in clauses[1:]:
        if width_of([*rows[-1], (joint, style), *rest]) <= width:
            rows[-1] += [(joint, style), *rest]
        else:
            rows += wrap([(" " * _INDENT + joint.lstrip(" ·"), style), *rest], width, _INDENT)
    return rows if len(rows) <= len(by_word) else by_word

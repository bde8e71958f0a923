"""The one kind of widget: it draws rows, and repaints only those that changed."""

from collections.abc import Callable, Sequence
from itertools import groupby
from typing import TYPE_CHECKING

from rich.segment import Segment
from textual.geometry import Region
from textual.strip import Strip
from textual.widget import Widget

from gmconsole.i18n import printable
from gmconsole.tui.parts.glyphs import in_ascii
from gmconsole.tui.parts.rows import Row

if TYPE_CHECKING:
    from gmconsole.tui.app import ConsoleApp


class Pane(Widget, inherit_css=False):
    """Its state is in plain attributes, so it works before it is mounted. Its view says where it stands."""

    ALLOW_SELECT = False

    app: "ConsoleApp"

    def __init__(self) -> None:
        super().__init__()
        self.area = Region()
        self.drawn: Sequence[Row] = ()
        self._strips: dict[int, Strip] = {}
        self._drawn_from: object = None

    def draw(self, width: int, height: int) -> Sequence[Row]:
        raise NotImplementedError

    def sources(self) -> object:
        """All that `draw` rests on. While it stays equal, the pane is not drawn again. None always draws."""
        return None

    def click(self, x: int, y: int) -> None:
        """The place is counted from the pane's own corner."""

    def wheel(self, by: int) -> None: ...

    def forget(self) -> None:
        """Draw and paint everything next time, as the theme or the language has changed."""
        self.drawn, self._drawn_from = (), None
        self._strips.clear()

    def paint(self, area: Region) -> None:
        if area.size != self.area.size:
            self.forget()
        self.area = area
        if self._drawn_from is not None and self._drawn_from == self.sources():
            return
        before = self.drawn
        self.drawn = [*self.draw(area.width, area.height), *[()] * area.height][: area.height]
        self._drawn_from = self.sources()
        changed = [y for y, row in enumerate(self.drawn) if y >= len(before) or row != before[y]]
        for y in changed:
            self._strips.pop(y, None)
        if changed:
            self.refresh(*(Region(0, y, area.width, 1) for y in changed))

    def render_line(self, y: int) -> Strip:
        if y not in self._strips:
            self._strips[y] = self._strip(self.drawn[y] if y < len(self.drawn) else ())
        return self._strips[y]

    def render_lines(self, crop: Region) -> list[Strip]:
        # Rows come with their colours and their frame, so Textual's pass for CSS borders and tints is skipped.
        blank = self.app.look.style("")
        return [self.render_line(y).crop_extend(crop.x, crop.right, blank) for y in crop.line_range]

    def _strip(self, row: Row) -> Strip:
        segments = []
        for style, pieces in groupby(row, key=lambda piece: piece[1]):
            if text := printable("".join(text for text, _style in pieces)):
                segments.append(
                    Segment(in_ascii(text) if self.app.ascii else text, self.app.look.style(style))
                )
        return Strip(segments)


class Canvas(Pane):
    """A pane drawn by a function."""

    def __init__(self, draw: Callable[[int, int], Sequence[Row]]) -> None:
        super().__init__()
        self._draw = draw

    def draw(self, width: int, height: int) -> Sequence[Row]:
        return self._draw(width, height)

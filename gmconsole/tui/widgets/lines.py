"""The base of the Line API widgets."""

from collections.abc import Sequence
from itertools import zip_longest

from rich.style import Style
from textual.geometry import Region, Size
from textual.strip import Strip
from textual.widget import Widget

from gmconsole.tui.base_app import BaseApp
from gmconsole.tui.rows import Piece, Row
from gmconsole.tui.theme import Inks


class LineWidget(Widget):
    """A widget that draws rows of styled text, and repaints only the rows that changed."""

    app: BaseApp

    def __init__(self, *, id: str | None = None, classes: str | None = None) -> None:
        super().__init__(id=id, classes=classes)
        self.rows: Sequence[Row] = ()
        """What was last drawn."""
        self._drawn_size: Size | None = None
        self._is_stale = False
        self._look = (Inks({}), Style(), 0)
        """All that a row's strip depends on beside the row: the theme, the widget's own style and its width."""
        self._strips: dict[tuple[Piece, ...], Strip] = {}

    def draw(self, width: int, height: int) -> Sequence[Row]:
        """The rows of the content area. Borders and padding come from CSS."""
        raise NotImplementedError

    def redraw(self) -> None:
        """Draw again once the widget is idle, however often this is called before then."""
        self._is_stale = True
        self.check_idle()

    def on_mount(self) -> None:
        self.app.language_signal.subscribe(self, lambda _code: self.redraw())

    def on_resize(self) -> None:
        if self._drawn_size != self.size:
            self.redraw()

    def on_idle(self) -> None:
        if not self._is_stale:
            return
        if not self.size:  # It is hidden, or not laid out yet.
            self._drawn_size = None
            return
        before = self.rows
        self._draw()
        changed = [y for y, (old, new) in enumerate(zip_longest(before, self.rows)) if old != new]
        if changed:
            width = self.size.width
            self.refresh(*(Region(0, y, width, 1) for y in changed))

    def render_lines(self, crop: Region) -> list[Strip]:
        if self._drawn_size != (size := self.size):
            self._draw()
        if (look := (self.app.inks, self.visual_style.rich_style, size.width)) != self._look:
            self._look, self._strips = look, {}
        return super().render_lines(crop)

    def render_line(self, y: int) -> Strip:
        row = tuple(self.rows[y]) if y < len(self.rows) else ()
        if row not in self._strips:
            inks, style, width = self._look
            self._strips[row] = inks.strip(row).apply_style(style).adjust_cell_length(width, style)
        return self._strips[row]

    def _draw(self) -> None:
        self._is_stale, self._drawn_size = False, self.size
        self.rows = self.draw(*self.size)[: self.size.height]
        rows = set(map(tuple, self.rows))
        self._strips = {row: strip for row, strip in self._strips.items() if row in rows}

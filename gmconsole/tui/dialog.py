"""The base of every dialog: a box in front of the view that opened it."""

from collections.abc import Iterable, Mapping, Sequence

from textual.geometry import Region, Size

from gmconsole.tui.pane import Canvas, Pane
from gmconsole.tui.parts.keys import Key
from gmconsole.tui.parts.rows import Row, box, text_of
from gmconsole.tui.view import Answer, View


class Dialog(View[Answer]):
    """`draw` fills the inside of the box, and `click_inside` counts from the same corner."""

    def __init__(self) -> None:
        super().__init__()
        self.body = Canvas(self._draw_box)
        self._backdrop = _Backdrop()

    def heading(self) -> str:
        return ""

    def footnote(self) -> str:
        """For the box's lower edge. It is asked for after `draw`."""
        return ""

    def wanted(self, width: int, height: int) -> tuple[int, int]:
        """The size of the inside, given the most that it can be."""
        return min(width, 72), min(height, 16)

    def click_inside(self, x: int, y: int) -> None: ...

    def panes(self) -> Iterable[Pane]:
        return (self._backdrop, self.body)

    def place(self, width: int, height: int) -> Mapping[Pane, Region]:
        columns, rows = self.wanted(width - 4, height - 2)
        columns, rows = min(columns + 4, width), min(rows + 2, height)
        frame = Region((width - columns) // 2, (height - rows) * 2 // 5, columns, rows)
        return {self._backdrop: Region(0, 0, width, height), self.body: frame}

    def click(self, x: int, y: int) -> None:
        if self.pane_at(x, y) is self.body:
            self.click_inside(x - self.body.area.x - 2, y - self.body.area.y - 1)
        elif self.pane_at(x, y) is self._backdrop:
            self.press(Key("escape"))
        else:
            super().click(x, y)

    def _draw_box(self, width: int, height: int) -> Sequence[Row]:
        rows = self.draw(width - 4, height - 2)
        return box(rows, width, height, self.heading(), self.footnote(), active=True)


class _Backdrop(Pane):
    def sources(self) -> object:
        return self.area

    def draw(self, width: int, height: int) -> list[Row]:
        behind = [view for view in self.app.views if not isinstance(view, Dialog)]
        rows = behind[-1].picture(Size(width, height + 1)) if behind else []
        return [[(text_of(row), "faded")] for row in rows]

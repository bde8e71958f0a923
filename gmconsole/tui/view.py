"""The base of every screen.

The app hands each key straight to the top view's `press`, and a view opens, answers and closes at once.
Nothing waits for a focus change or a mount, so keys typed in a burst all land where they were meant to.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, TypeVar

from textual.app import ComposeResult
from textual.geometry import NULL_OFFSET, NULL_SPACING, Region, Size
from textual.layout import ArrangeResult, Layout, WidgetPlacement
from textual.screen import Screen
from textual.strip import Strip
from textual.widget import Widget

from gmconsole.i18n import _
from gmconsole.tui.pane import Canvas, Pane
from gmconsole.tui.parts.footer import Footer, Hint
from gmconsole.tui.parts.keys import Key
from gmconsole.tui.parts.rows import Row, centred, fit, paragraph

if TYPE_CHECKING:
    from gmconsole.tui.app import ConsoleApp

Answer = TypeVar("Answer")
Other = TypeVar("Other")

SMALLEST = Size(60, 18)


class Unstyled(Screen[Answer], inherit_css=False):
    """Panes bring their own colours, so Textual's style sheets, which are slow to parse, are left out."""

    AUTO_FOCUS = ""
    ALLOW_SELECT = False


class View(Unstyled[Answer | None]):
    """Override `draw`, `press` and `hints`; or, for several panes, `panes` and `place` instead of `draw`."""

    app: "ConsoleApp"

    def __init__(self) -> None:
        super().__init__()
        self.body = Canvas(self.draw)
        self.footer = Footer(self.hints)
        self.on_answer: Callable[[Any], object] | None = None
        self._too_small = Canvas(_too_small)
        self._places: Mapping[Pane, Region] = {}
        self._placement = _Placement(self._paint)
        self._paint_is_due = False

    def draw(self, width: int, height: int) -> Sequence[Row]:
        """All that is above the footer. It is called after every key, and only changed rows are painted."""
        return ()

    def panes(self) -> Iterable[Pane]:
        """All that `place` may ever show."""
        return (self.body,)

    def place(self, width: int, height: int) -> Mapping[Pane, Region]:
        """Where the panes stand, above the footer. Later ones cover earlier ones; the rest are hidden."""
        return {self.body: Region(0, 0, width, height)}

    def hints(self) -> Sequence[Hint]:
        return [("escape", _("back"))]

    def opened(self) -> None:
        """The view has just been put on top, and `self.app` is at hand."""

    def press(self, key: Key) -> None:
        if key.name == "escape":
            self.answer(None)

    def click(self, x: int, y: int) -> None:
        if pane := self.pane_at(x, y):
            pane.click(x - pane.area.x, y - pane.area.y)

    def wheel(self, x: int, y: int, by: int) -> None:
        self.press(Key("down" if by > 0 else "up"))

    def open(self, view: "View[Other]", then: Callable[[Other | None], object] | None = None) -> None:
        """Show another view. `then` gets its answer the moment it closes."""
        self.app.open(view, then)

    def answer(self, answer: Answer | None) -> None:
        self.app.close(self, answer)

    def say(self, text: str, style: str = "") -> None:
        """Show a sentence in place of the hints, until the next key."""
        self.footer.message = (text, style) if text else None
        self.redraw()

    def redraw(self) -> None:
        """Needed only after a timer or a worker has changed something. A burst of keys is drawn once."""
        if not self._paint_is_due:
            self._paint_is_due = True
            self.app.call_later(self._paint_now)

    def restyle(self) -> None:
        for pane in (*self.panes(), self.footer, self._too_small):
            pane.forget()
        self.redraw()

    def pane_at(self, x: int, y: int) -> Pane | None:
        return next((pane for pane, area in reversed([*self._places.items()]) if area.contains(x, y)), None)

    def picture(self, size: Size) -> list[Row]:
        """The whole view as rows, for a dialog to stand on."""
        parts: list[dict[int, Row]] = [{} for _y in range(size.height)]
        for pane, area in self._paint(size).items():
            for row, drawn in zip(parts[area.y :], pane.drawn, strict=False):
                row[area.x] = fit(drawn, area.width)
        return [[piece for x in sorted(row) for piece in row[x]] for row in parts]

    @property
    def layout(self) -> Layout:
        return self._placement

    def compose(self) -> ComposeResult:
        yield from (*self.panes(), self.footer, self._too_small)

    def render_lines(self, crop: Region) -> list[Strip]:
        return [Strip.blank(crop.width, self.app.look.style(""))] * crop.height

    def _paint_now(self) -> None:
        self._paint_is_due = False
        if self.app.top is self:
            self._paint(self.app.size)

    def _paint(self, size: Size) -> Mapping[Pane, Region]:
        places: dict[Pane, Region] = {self._too_small: size.region}
        if has_room(size):
            above = size.height - self.footer.height_for(size.width)
            places = {
                **self.place(size.width, above),
                self.footer: Region(0, above, size.width, size.height - above),
            }
        for pane, area in places.items():
            pane.paint(area)
        if self._places and places != self._places:
            self._clear_arrangement_cache()
            self.refresh(layout=True)
        self._places = places
        return places


class _Placement(Layout):
    """Textual's layout, taken from `View.place`."""

    name = "placed"

    def __init__(self, paint: Callable[[Size], Mapping[Pane, Region]]) -> None:
        self._paint = paint

    def arrange(
        self, parent: Widget, children: list[Widget], size: Size, greedy: bool = True
    ) -> ArrangeResult:
        return [
            WidgetPlacement(area, NULL_OFFSET, NULL_SPACING, pane, order)
            for order, (pane, area) in enumerate(self._paint(size).items())
            if pane in children
        ]


def has_room(size: Size) -> bool:
    return size.width >= SMALLEST.width and size.height >= SMALLEST.height


def _too_small(width: int, height: int) -> list[Row]:
    text = _(
        "This window is {width}×{height}: make it at least {columns}×{rows}. Nothing is lost.",
        width=width,
        height=height,
        columns=SMALLEST.width,
        rows=SMALLEST.height,
    )
    return centred(paragraph(text, width, "warning"), width, height)

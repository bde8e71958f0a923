"""The bases of every screen and dialog."""

from collections.abc import Sequence
from typing import Any, ClassVar, TypeVar

from textual import events, on
from textual.binding import Binding, BindingType
from textual.containers import Vertical
from textual.content import Content
from textual.geometry import Size
from textual.reactive import Reactive
from textual.screen import ModalScreen, Screen
from textual.widget import Widget

from gmconsole.i18n import N_, _
from gmconsole.tui.base_app import BaseApp
from gmconsole.tui.rows import Row, centred, paragraph
from gmconsole.tui.widgets.lines import LineWidget

Result = TypeVar("Result")

_BINDINGS: list[BindingType] = [
    Binding("tab", "app.focus_next", show=False, id="next_pane", tooltip=N_("Go to the next pane")),
    Binding(
        "shift+tab",
        "app.focus_previous",
        show=False,
        id="previous_pane",
        tooltip=N_("Go to the previous pane"),
    ),
    Binding("question_mark,f1", "help", N_("help"), id="help", tooltip=N_("Show the keys of this screen")),
    Binding("escape", "back", N_("back"), id="back", tooltip=N_("Go back")),
]


class TooSmall(LineWidget):
    """The notice that covers a screen with too little room. The app passes on no keys meanwhile."""

    DEFAULT_CSS = """
    TooSmall {
        layer: notice;
        dock: top;
        width: 100%;
        height: 100%;
        background: $background;
    }
    """

    def __init__(self, needed: Size) -> None:
        super().__init__()
        self._needed = needed

    def draw(self, width: int, height: int) -> Sequence[Row]:
        text = _(
            "This window is {width}×{height}: make it at least {columns}×{rows}. Nothing is lost.",
            width=width,
            height=height,
            columns=self._needed.width,
            rows=self._needed.height,
        )
        return centred(paragraph(text, width, "warning"), width, height)


class BaseScreen(Screen[Result | None], inherit_bindings=False):
    """A screen that Escape dismisses with None."""

    BINDINGS: ClassVar[list[BindingType]] = _BINDINGS
    MIN_SIZE: ClassVar[Size] = Size(60, 18)

    app: BaseApp
    # Textual would repaint the whole screen. The two widgets concerned repaint themselves.
    focused: Reactive[Widget | None] = Reactive(None, repaint=False)

    def on_screen_resume(self) -> None:
        self.app.apply_chosen_keys(self)
        self.refresh_bindings()

    @on(events.Resize)
    def _cover_if_too_small(self, event: events.Resize) -> None:
        too_small = event.size.width < self.MIN_SIZE.width or event.size.height < self.MIN_SIZE.height
        if too_small != self.has_class("-too-small"):
            self.set_class(too_small, "-too-small")
            if too_small:
                self.mount(TooSmall(self.MIN_SIZE))
            else:
                self.query(TooSmall).remove()

    def action_back(self) -> None:
        self.dismiss(None)

    async def action_help(self) -> None:
        await self.app.run_action("help")


class Dialog(BaseScreen[Result], ModalScreen[Result | None], inherit_bindings=False):
    """A `DialogBox` in front of the screen that opened it. A click outside the box is Escape."""

    BINDINGS: ClassVar[list[BindingType]] = _BINDINGS
    DEFAULT_CSS = """
    Dialog {
        align: center middle;
        background: $background 60%;
    }
    """

    async def on_click(self, event: events.Click) -> None:
        if event.widget is self:
            await self.run_action("back")


class DialogBox(Vertical):
    DEFAULT_CSS = """
    DialogBox {
        width: 76;
        max-width: 100%;
        height: auto;
        max-height: 100%;
        padding: 0 1;
        background: $background;
        border: heavy $accent;
        border-title-style: bold;
        border-subtitle-color: $quiet;
    }
    """

    def __init__(self, *children: Widget, title: str = "", **options: Any) -> None:
        super().__init__(*children, **options)
        self.border_title = Content(title)

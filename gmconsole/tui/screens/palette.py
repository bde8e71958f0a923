"""The palette: one search over the hits of a command provider.

Textual's own palette searches in the background, so an Enter typed straight after a query would take a
hit of the query before. This one has its hits before the next key arrives.
"""

from collections.abc import Callable
from typing import ClassVar

from textual import on
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.command import DiscoveryHit, Hit, Provider
from textual.widgets import Input, OptionList
from textual.widgets.option_list import Option

from gmconsole.i18n import N_, _
from gmconsole.tui.screens.base import Dialog, DialogBox
from gmconsole.tui.widgets.footer import KeyFooter
from gmconsole.tui.widgets.stock import PickList, TextField


class PaletteScreen(Dialog[Callable[[], object]]):
    """The palette, which is dismissed with the command that was chosen."""

    DEFAULT_CSS = """
    PaletteScreen {
        DialogBox { width: 100; height: 100%; max-height: 21; }
        PickList { height: 1fr; }
        PickList > .option-list--option-highlighted { background: $selection; }
    }
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("up", "in_list('cursor_up')", N_("select"), id="palette.up", tooltip=N_("Go up")),
        Binding("down", "in_list('cursor_down')", N_("select"), id="palette.down", tooltip=N_("Go down")),
        Binding("pageup", "in_list('page_up')", show=False, id="palette.page_up", tooltip=N_("Go up a page")),
        Binding(
            "pagedown",
            "in_list('page_down')",
            show=False,
            id="palette.page_down",
            tooltip=N_("Go down a page"),
        ),
    ]

    def __init__(self, provider: Provider) -> None:
        super().__init__()
        self._provider = provider
        self._hits: list[Hit | DiscoveryHit] = []
        self._list = PickList()
        self._list.can_focus = False

    def compose(self) -> ComposeResult:
        yield DialogBox(TextField(placeholder=_("Type to search")), self._list, title=_("Palette"))
        yield KeyFooter()

    async def on_mount(self) -> None:
        await self._show_hits("")

    @on(Input.Changed)
    async def _search(self, event: Input.Changed) -> None:
        await self._show_hits(event.value.strip())

    @on(Input.Submitted)
    def _take_highlighted(self) -> None:
        self._list.action_select()

    @on(OptionList.OptionSelected)
    def _take(self, event: OptionList.OptionSelected) -> None:
        self.dismiss(self._hits[event.option_index].command)

    async def action_in_list(self, action: str) -> None:
        await self._list.run_action(action)

    async def _show_hits(self, query: str) -> None:
        hits = [hit async for hit in (self._provider.search(query) if query else self._provider.discover())]
        self._hits = sorted(hits, key=lambda hit: -hit.score)
        options = [Option(hit.prompt) for hit in self._hits]
        self._list.set_options(options or [Option(_("Nothing matches."), disabled=True)])
        self._list.highlighted = 0 if options else None

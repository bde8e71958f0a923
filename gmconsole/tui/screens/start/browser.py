"""The lower part of the start screen: its tabs, the search, the list and the chosen fight's card."""

from pathlib import Path
from typing import ClassVar

from textual import on
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Container, Horizontal, Vertical
from textual.content import Content
from textual.message import Message
from textual.widgets import Input, OptionList, Tab, Tabs

from gmconsole.i18n import N_, _
from gmconsole.storage.saves.listing import Listed
from gmconsole.tui.base_app import BaseApp
from gmconsole.tui.rows import Row
from gmconsole.tui.screens.start.cards import CardPane, line_of
from gmconsole.tui.screens.start.fight_lists import CAMPAIGNS, DELETED, SAMPLES, SAVED, TITLES, FightLists
from gmconsole.tui.widgets.item_list import ItemList
from gmconsole.tui.widgets.stock import TextField


class FightBrowser(Vertical):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("tab,right", "turn(1)", N_("next list"), id="start.next_list"),
        Binding("shift+tab,left", "turn(-1)", N_("previous list"), id="start.previous_list", show=False),
        Binding("slash,f,ctrl+f", "search", N_("search"), id="start.search"),
        Binding("up", "move(-1)", N_("select"), id="start.previous_found"),
        Binding("down", "move(1)", N_("select"), id="start.next_found"),
        Binding("escape", "end_search", N_("clear"), id="start.end_search"),
    ]

    app: BaseApp

    class Moved(Message):
        """Another fight is chosen, or more is known about it."""

    def __init__(self, lists: FightLists) -> None:
        super().__init__()
        self._lists = lists
        self.list_name = SAVED if lists.files[SAVED] else CAMPAIGNS if lists.files[CAMPAIGNS] else SAMPLES
        self._tabs = Tabs(*(Tab(self._label(name), id=name) for name in TITLES), active=self.list_name)
        self._tabs.can_focus = False
        self._search = TextField(placeholder=_("title, game or name"))
        self._files = ItemList(self._line, classes="pane")
        self._card = CardPane(classes="pane")

    @property
    def chosen(self) -> Listed | None:
        return self._files.current

    @property
    def is_searching(self) -> bool:
        return self.screen.focused is self._search

    def compose(self) -> ComposeResult:
        yield Horizontal(self._tabs, self._search)
        yield Container(self._files, self._card)

    def on_mount(self) -> None:
        self.show(self.list_name)

    def show(self, name: str, chosen: Path | None = None) -> None:
        """Show a list, with the cursor on `chosen` if that is in it."""
        near = self._files.highlighted or 0 if name == self.list_name else 0
        self.list_name = self._tabs.active = name
        for tab in self._tabs.query(Tab):
            tab.display = tab.id in self._names()
            if tab.label.plain != (label := self._label(str(tab.id))).plain:
                tab.label = label
        files = self._lists.search(name, self._search.value)
        self._files.empty_text = self._why_empty()
        self._files.show(files, next((place for place, it in enumerate(files) if it.path == chosen), near))
        self._show_card()

    def redraw(self) -> None:
        """More files have been read."""
        if self._search.value:
            self.show(self.list_name, self.chosen.path if self.chosen else None)
        else:
            self._files.redraw()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        return self._search.display if action == "end_search" else True

    def action_turn(self, by: int) -> None:
        names = self._names()
        self.show(names[(names.index(self.list_name) + by) % len(names)])

    def action_move(self, by: int) -> None:
        self._files.move(by)

    def action_search(self) -> None:
        self._search.display = True
        self.screen.set_focus(self._search)

    def action_end_search(self) -> None:
        self.screen.set_focus(self._files)
        self._search.value, self._search.display = "", False

    @on(Input.Submitted)
    def _keep_search(self) -> None:
        self.screen.set_focus(self._files)

    @on(Input.Changed)
    def _filter(self) -> None:
        self._lists.note_key()
        if self._search.value:
            self._files.highlighted = 0
        self.show(self.list_name, self.chosen.path if self.chosen and not self._search.value else None)

    @on(Tabs.TabActivated)
    def _follow_tab(self) -> None:
        if self._tabs.active != self.list_name:
            self.show(self._tabs.active)

    @on(OptionList.OptionHighlighted)
    def _show_card(self) -> None:
        chosen = self.chosen
        card = self._lists.card(chosen) if chosen else None
        game = self._lists.game_titles.get(card.rules, card.rules) if card else ""
        self._card.show(chosen.path if chosen else None, card, game)
        self.post_message(self.Moved())

    def _names(self) -> list[str]:
        """The list of deleted fights has a tab only while there are some."""
        return [
            name for name in TITLES if name != DELETED or self._lists.files[name] or name == self.list_name
        ]

    def _label(self, name: str) -> Content:
        return Content(f"{_(TITLES[name])} {len(self._lists.files[name])}")

    def _line(self, file: Listed, width: int) -> list[Row]:
        return [line_of(file, self._lists.card(file), width, dated=self.list_name != SAMPLES)]

    def _why_empty(self) -> str:
        if self._search.value:
            return _("Nothing here matches the search.")
        if self.list_name == CAMPAIGNS:
            return _("A campaign carries the party from one prepared fight to the next.")
        if self.list_name == SAVED:
            return _(
                "No fight yet: press {key} to begin one. Every step is saved by itself.",
                key=self.app.key_for("start.new"),
            )
        return _("There is nothing here.")

"""The dialogs of the campaign screen: adding a saved fight, and reading the recap."""

from pathlib import Path
from typing import ClassVar

from textual import on, work
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.content import Content
from textual.reactive import var
from textual.widgets import Input, OptionList

from gmconsole.campaign import Campaign
from gmconsole.i18n import N_, _
from gmconsole.storage.files import free_path, write_atomically
from gmconsole.storage.paths import dropped_path
from gmconsole.storage.saves.listing import Listed, listed_in
from gmconsole.tui.rows import Row
from gmconsole.tui.screens.base import Dialog, DialogBox
from gmconsole.tui.screens.start.cards import line_of
from gmconsole.tui.screens.start.fight_lists import SAVED, FightLists
from gmconsole.tui.widgets.footer import KeyFooter
from gmconsole.tui.widgets.item_list import ItemList
from gmconsole.tui.widgets.stock import Page, Text, TextField


class AddFight(Dialog[Path]):
    """The dialog that adds a fight: it lists the other saves of the campaign's game, and also takes a path."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "add", N_("add"), id="add_fight.add", priority=True),
        Binding("up", "move(-1)", N_("choose"), id="add_fight.up"),
        Binding("down", "move(1)", N_("choose"), id="add_fight.down"),
    ]

    def __init__(self, campaign: Campaign) -> None:
        super().__init__()
        self._rules = campaign.rules
        self._known = {fight.path.resolve() for fight in campaign.fights} | {campaign.path.resolve()}
        self._lists = FightLists()
        # A fight that was taken off the campaign still lies beside its file.
        saved = self._lists.files[SAVED]
        saved += [it for it in listed_in(campaign.path.resolve().parent) if it not in saved]
        self._search = TextField(placeholder=_("part of a title or a name, or the path of a save"))
        self._fights = ItemList(self._line, focusable=False)
        self._fights.empty_text = _("No other saved fight of this game matches.")

    def compose(self) -> ComposeResult:
        yield DialogBox(self._search, self._fights, title=_("Add a saved fight"))
        yield KeyFooter()

    def on_mount(self) -> None:
        self._list_fights()
        self._read_files()

    def action_move(self, by: int) -> None:
        self._fights.move(by)

    @on(OptionList.OptionSelected)
    def action_add(self) -> None:
        if chosen := self._fights.current:
            self.dismiss(chosen.path)
        elif self._search.value.strip():
            self.dismiss(dropped_path(self._search.value))

    @work
    async def _read_files(self) -> None:
        await self._lists.read_fights(self._list_fights)

    @on(Input.Changed)
    def _list_fights(self) -> None:
        files = [it for it in self._lists.search(SAVED, self._search.value) if self._may_join(it)]
        self._fights.show(files, files.index(chosen) if (chosen := self._fights.current) in files else 0)

    def _may_join(self, file: Listed) -> bool:
        card = self._lists.card(file)
        return (card is None or card.rules == self._rules) and file.path.resolve() not in self._known

    def _line(self, file: Listed, width: int) -> list[Row]:
        return [line_of(file, self._lists.card(file), width, dated=True)]


class RecapScreen(Dialog[None]):
    """The story so far, to read aloud. It opens on what the players know."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("v", "switch", N_("secrets on or off"), id="recap.switch"),
        Binding("x", "export", N_("export"), id="recap.export"),
    ]

    for_players = var(True)

    def __init__(self, campaign: Campaign) -> None:
        super().__init__()
        self._campaign = campaign
        self._recap = ""

    def compose(self) -> ComposeResult:
        yield DialogBox(Page(Text()))
        yield KeyFooter()

    def watch_for_players(self, for_players: bool) -> None:
        title = _("Recap, as the players know it") if for_players else _("Recap, with your secrets")
        self.query_one(DialogBox).border_title = Content(title)
        with self.app.saying_refusals():
            self._recap = self._campaign.recap(players=for_players)
        self.query_one(Text).update(self._recap.strip() or _("Nothing has been played yet."))

    def action_switch(self) -> None:
        self.for_players = not self.for_players

    def action_export(self) -> None:
        file = self._campaign.path
        with self.app.saying_refusals():
            path = free_path(
                file.with_name(file.stem + ("-players" if self.for_players else "") + "-recap.txt")
            )
            write_atomically(path, self._recap)
            self.app.say(_("Written to {file}", file=path), "good")

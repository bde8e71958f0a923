"""The lower part of the start screen: its tabs, the search, the list and the chosen fight's card."""

from pathlib import Path

from gmconsole.i18n import _, translate
from gmconsole.storage.saves.listing import Listed
from gmconsole.tui.pane import Pane
from gmconsole.tui.parts.editor import LineEditor
from gmconsole.tui.parts.keys import named
from gmconsole.tui.parts.lists import PickList
from gmconsole.tui.parts.rows import Piece, Row, beside, block, box, centred, paragraph, spread, width_of
from gmconsole.tui.screens.start.dialogs import title_of
from gmconsole.tui.screens.start.rows import full_card, line_of, name_of, short_card
from gmconsole.tui.screens.start.shelves import DELETED, SAMPLES, SAVED, Shelves

_WIDE = 110
_SHORT_CARD = 5
_ABOVE_THE_LIST = 2


class FightList(Pane):
    def __init__(self) -> None:
        super().__init__()
        self.shelves: Shelves | None = None
        self.shelf: str = SAVED
        self.query_line = LineEditor()
        self.is_searching = False
        self.picks: PickList[Listed] = PickList(self._line)
        self._tab_ends: list[tuple[int, str]] = []
        self._list_width = 0

    def tabs(self) -> list[str]:
        has_deleted = self.shelves and (self.shelves.fights[DELETED] or self.shelf == DELETED)
        return [SAVED, SAMPLES, *([DELETED] if has_deleted else [])]

    def show(self, shelf: str, chosen: Path | None = None, near: int = 0) -> None:
        """List a shelf again, with the cursor on `chosen` if it is there."""
        self.shelf = shelf
        fights = self.shelves.search(shelf, self.query_line.text) if self.shelves else []
        self.picks.set(fights, next((place for place, it in enumerate(fights) if it.path == chosen), near))

    def turn_tab(self, by: int) -> None:
        tabs = self.tabs()
        self.show(tabs[(tabs.index(self.shelf) + by) % len(tabs)])

    def draw(self, width: int, height: int) -> list[Row]:
        tabs, height = self._tabs_row(width), height - 1
        if width >= _WIDE:
            self._list_width = width * 3 // 5
            card = self._card_box(width - self._list_width, height, full=True)
            return [tabs, *beside(self._list_box(self._list_width, height), card)]
        self._list_width = width
        card = self._card_box(width, _SHORT_CARD, full=False)
        return [tabs, *self._list_box(width, height - _SHORT_CARD), *card]

    def click(self, x: int, y: int) -> None:
        before = self.picks.index
        if y == 0 and (tab := next((tab for end, tab in self._tab_ends if x < end), None)):
            self.show(tab)
        elif x < self._list_width and self.picks.click(y - _ABOVE_THE_LIST) and self.picks.index == before:
            self.app.hand_over(named("enter"))

    def _tabs_row(self, width: int) -> Row:
        row: list[Piece] = [(" ", "")]
        self._tab_ends = []
        for tab in self.tabs():
            count = f" {len(self.shelves.fights[tab])}" if self.shelves else ""
            row += [
                (f" {translate(tab)}{count} ", "accent badge" if tab == self.shelf else "quiet"),
                (" ", ""),
            ]
            self._tab_ends.append((width_of(row), tab))
        if not (self.is_searching or self.query_line.text):
            return row
        room = max(12, min(40, width - width_of(row) - 4))
        line = self.query_line.row(room, _("title, game or name"), self.is_searching)
        return spread(row, [("/ ", "key"), *line, (" ", "")], width)

    def _list_box(self, width: int, height: int) -> list[Row]:
        rows = self.picks.rows(width - 4, height - 2)
        if self.shelves and not self.picks.items:
            rows = centred(paragraph(self._why_empty(), width - 8, "quiet"), width - 4, height - 2)
        return box(rows, width, height, note=self.picks.note, active=True)

    def _why_empty(self) -> str:
        if self.query_line.text:
            return _("Nothing here matches the search.")
        if self.shelf == SAVED:
            return _("No fight yet: press n to begin one. Every step is saved by itself.")
        return _("There is nothing here.")

    def _card_box(self, width: int, height: int, full: bool) -> list[Row]:
        fight = self.picks.current
        if not (fight and self.shelves and (card := self.shelves.card(fight))):
            return box(block([], width - 4, height - 2), width, height)
        game = self.shelves.games.get(card.rules)
        draw = full_card if full else short_card
        rows = draw(fight, card, title_of(game) if game else card.rules, width - 4, height - 2)
        return box(rows, width, height, name_of(fight, card))

    def _line(self, fight: Listed, width: int) -> Row:
        card = self.shelves.card(fight) if self.shelves else None
        return line_of(fight, card, width, dated=self.shelf != SAMPLES)

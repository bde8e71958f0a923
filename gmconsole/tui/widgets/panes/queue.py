"""The order of turns, and what is scheduled. Only the rows in sight are worked out."""

from typing import ClassVar

from textual import events
from textual.binding import Binding, BindingType
from textual.reactive import var

from gmconsole.i18n import N_, _
from gmconsole.tui.rows import Row
from gmconsole.tui.widgets.panes.base import MovingPane, Selected, Shown, more_note
from gmconsole.tui.widgets.panes.queue_drawing import draw_entries, draw_schedule
from gmconsole.tui.widgets.panes.queue_entries import Place, QueueEntries, places_in


class QueuePane(MovingPane):
    """The queue. A mob is one row, which opens when the GM selects it but not when its turn merely comes."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("right", "open", N_("open the mob"), id="queue.open", tooltip=N_("List a mob's members")),
        Binding("left", "close", N_("close the mob"), id="queue.close", tooltip=N_("Show a mob as one row")),
    ]

    shown: var[Shown | None] = var(None, init=False)
    rows_wanted: var[int] = var(0, init=False)
    """How many rows it would take to show everything."""

    def __init__(self) -> None:
        super().__init__()
        self._entries = QueueEntries()
        self._places: list[Place] = []
        self._open_mob = ""
        self._top = 0
        self._handles: list[str] = []
        """The handle that a click on each row selects."""

    def watch_shown(self, old: Shown | None, new: Shown) -> None:
        mob, turn = self._selected_mob(), new.state.queue.turn
        if mob != self._open_mob or (old and old.state.queue.turn != turn):
            self._open_mob = ""
        if old and old.selected != new.selected and turn and new.selected != turn:
            self._open_mob = mob
        self._list_places(bool(old) and self._mob_of(old) != mob)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action in ("open", "close") and not self.read_only:
            return bool(self._selected_mob()) and bool(self._open_mob) == (action == "close")
        return super().check_action(action, parameters)

    def action_open(self) -> None:
        self._open_mob = self._selected_mob()
        self._list_places(keys_changed=True)

    def action_close(self) -> None:
        self._open_mob = ""
        self._list_places(keys_changed=True)

    def action_move(self, by: int) -> None:
        """One step past either end comes round to the other."""
        stops = [place for place in self._places if not place.is_heading]
        if not stops:
            return
        index = self._index_in(stops) + by
        index = index % len(stops) if abs(by) == 1 else max(0, min(index, len(stops) - 1))
        self._select(stops[index].handle)

    def on_click(self, event: events.Click) -> None:
        offset = event.get_content_offset(self)
        if offset is not None and offset.y < len(self._handles) and self._handles[offset.y]:
            self._select(self._handles[offset.y])

    def draw(self, width: int, height: int) -> list[Row]:
        self._handles = []
        if not (self.shown and self._places and height):
            self.label(_("Initiative"))
            return [[(_("Nobody is here yet."), "quiet")]]
        state, count = self.shown.state, len(self._places)
        coming = draw_schedule(state.scheduled, width, max(height - count, min(2, height // 4)))
        rows, shown = self._window(self.shown, width, height - len(coming))
        self._handles = [handle for handle, _row in rows]
        self.label(_("Initiative"), more_note(self._top, count - self._top - shown))
        self._want(len(rows) + count - shown)
        gap: list[Row] = [[]] * (height - len(rows) - len(coming))
        return [*(row for _handle, row in rows), *gap, *coming]

    def _window(self, shown: Shown, width: int, height: int) -> tuple[list[tuple[str, Row]], int]:
        """The rows around the selected entry, each with its handle, and how many entries they hold."""
        index, margin = self._index_in(self._places), int(height > 4)
        top = max(min(self._top, index - margin), index + margin - height + 1)
        top = max(0, min(top, len(self._places) - height))
        entries = self._entries.describe(shown, self._places[top : top + height])
        while True:
            drawn = draw_entries(entries, width)
            if len(drawn) <= height or len(entries) == 1:
                break
            # Headings and long remarks take rows too, so the entries furthest from the selected one go.
            if index - top > len(entries) // 2:
                del entries[0]
                top += 1
            else:
                del entries[-1]
        self._top = top
        return drawn[:height], len(entries)

    def _select(self, handle: str) -> None:
        self._open_mob = self.shown.state.combatants[handle].mob if self.shown else ""
        self._list_places(keys_changed=self._open_mob == self._selected_mob() != "")
        self.post_message(Selected(handle))

    def _list_places(self, keys_changed: bool) -> None:
        count = len(self._places)
        self._places = places_in(self.shown.state, self._open_mob) if self.shown else []
        if len(self._places) != count:
            self._want(len(self._places))
        if keys_changed and self.is_mounted:
            self.refresh_bindings()
        self.redraw()

    def _want(self, rows: int) -> None:
        self.rows_wanted = rows + len(self.shown.state.scheduled if self.shown else ())

    def _index_in(self, places: list[Place]) -> int:
        wanted = (self.shown.selected or self.shown.state.queue.turn) if self.shown else None
        return next((index for index, place in enumerate(places) if place.stands_for(wanted)), 0)

    def _selected_mob(self) -> str:
        return self._mob_of(self.shown)

    @staticmethod
    def _mob_of(shown: Shown | None) -> str:
        who = shown.state.combatants.get(shown.selected or "") if shown else None
        return who.mob if who else ""

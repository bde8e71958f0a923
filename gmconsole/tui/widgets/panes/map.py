"""The map, with a cursor that moves the selected combatant or picks its target."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import ClassVar

from textual import events
from textual.binding import Binding, BindingType
from textual.message import Message

from gmconsole.engine.views import Cell, Map
from gmconsole.i18n import N_, _, fill, ngettext
from gmconsole.model.state import Combatant, State
from gmconsole.tui.rows import Row, cells, joined, wrap
from gmconsole.tui.widgets.panes.base import Pane, Selected
from gmconsole.tui.widgets.panes.map_drawing import MapDrawing, Window, distance, frame, legend

_ROWS_BEFORE_A_LEGEND = 12
_POINT = N_("point")


class MapPane(Pane, can_focus=True):
    """The pane of the map, whose cursor shows while it has the focus."""

    KEEPS_KEYS = True
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("left,h", "point(-1, 0)", _POINT, id="map.left", tooltip=N_("Move the cursor left")),
        Binding("up,k", "point(0, -1)", _POINT, id="map.up", tooltip=N_("Move the cursor up")),
        Binding("down,j", "point(0, 1)", _POINT, id="map.down", tooltip=N_("Move the cursor down")),
        Binding("right,l", "point(1, 0)", _POINT, id="map.right", tooltip=N_("Move the cursor right")),
        Binding("enter", "run", N_("move or attack"), id="map.run", tooltip=N_("Move or attack there")),
        Binding("a", "enemy", N_("next enemy"), id="map.enemy", tooltip=N_("Point at the next enemy")),
        Binding("space", "select", N_("select"), id="map.select", tooltip=N_("Select whoever stands there")),
        Binding("pageup", "point(0, -5)", _POINT, False, id="map.page_up", tooltip=N_("Move five cells up")),
        Binding(
            "pagedown", "point(0, 5)", _POINT, False, id="map.page_down", tooltip=N_("Move five cells down")
        ),
        Binding("home", "home", _POINT, False, id="map.home", tooltip=N_("Point at the selected combatant")),
    ]

    class Pointed(Message):
        """The cursor stands for another command, or for none."""

    @dataclass
    class Commanded(Message):
        """The command under the cursor should run."""

        command: str

    def __init__(self) -> None:
        super().__init__()
        self._map = Map({})
        self._combatants: Mapping[str, Combatant] = {}
        self._selected: str | None = None
        self._turn: str | None = None
        self._cursor: Cell | None = None
        self._window: Window | None = None
        self._last_command = ""

    def show(self, shown: Map | None, state: State, selected: str | None = None) -> None:
        """`shown` is the map as it was made for `selected`."""
        another, aimed_at = selected != self._selected, self.pointed
        self._map, self._combatants, self._selected = shown or Map({}), state.combatants, selected
        self._turn = state.queue.turn
        # When the target falls, a second Enter must not turn into a move.
        goes_home = self._cursor and (another or (aimed_at and not self.pointed))
        self._point_at((self._centre or self._cursor) if goes_home else self._cursor)

    @property
    def command(self) -> str:
        """What Enter would run, if anything."""
        if not (self._cursor and self._centre) or self._cursor == self._centre:
            return ""
        template = self._map.attack if (target := self.pointed) else self._map.move
        x, y = self._cursor
        return fill(template, {"who": self._selected, "target": target, "x": x, "y": y})

    @property
    def pointed(self) -> str | None:
        """The combatant under the cursor."""
        return next((handle for handle, cell in self._map.places.items() if cell == self._cursor), None)

    def on_focus(self) -> None:
        self._point_at(self._cursor or self._centre or next(iter(self._map.places.values()), (0, 0)))

    def on_blur(self) -> None:
        if self.screen.focused is not self:
            self._point_at(None)

    def on_click(self, event: events.Click) -> None:
        offset = event.get_content_offset(self)
        if self.can_focus and self._window and offset is not None and (cell := self._window.cell_at(*offset)):
            if cell == self._cursor:
                self.action_run()
            else:
                self._point_at(cell)

    def action_point(self, right: int, down: int) -> None:
        if self._cursor:
            self._point_at((self._cursor[0] + right, self._cursor[1] + down))

    def action_home(self) -> None:
        self._point_at(self._centre or self._cursor)

    def action_run(self) -> None:
        if self.command:
            self.post_message(self.Commanded(self.command))

    def action_select(self) -> None:
        if self.pointed:
            self.post_message(Selected(self.pointed))

    def action_enemy(self) -> None:
        """Point at each enemy in turn, the nearest first."""
        if not (self._selected and (centre := self._centre)):
            return
        places, own_side = self._map.places, self._combatants[self._selected].side
        enemies = [it for it in places if self._combatants[it].side != own_side and self._combatants[it].up]
        if stops := sorted((places[it] for it in enemies), key=lambda cell: distance(cell, centre)):
            self._point_at(
                stops[(stops.index(self._cursor) + 1) % len(stops) if self._cursor in stops else 0]
            )

    def draw(self, width: int, height: int) -> Sequence[Row]:
        explained: Sequence[Row] = wrap(joined(legend(bool(self._centre)), ("  ", "")), width)
        if height - len(explained) < _ROWS_BEFORE_A_LEGEND:
            explained = []
        focus = self._cursor or self._centre or self._map.places.get(self._turn or "")
        self._window = frame(self._map, focus, width, height - len(explained), self._window)
        rows = MapDrawing(self._map, self._combatants, self._selected, self._cursor).rows(self._window)
        caption = self._caption()
        while len(caption) > 2 and cells(" · ".join(caption)) > width - 2:
            caption.pop()
        self.label(
            f"{_('Map')} {self._window.beyond(self._map.places.values())}".strip(), " · ".join(caption)
        )
        return [*rows, *explained]

    @property
    def _centre(self) -> Cell | None:
        return self._map.places.get(self._selected or "")

    def _point_at(self, cell: Cell | None) -> None:
        self._cursor = cell
        if self.command != self._last_command:
            self._last_command = self.command
            self.post_message(self.Pointed())
        self.redraw()

    def _caption(self) -> list[str]:
        """What is under the cursor, or else how far the selected one sees, reaches and walks."""
        shown, cursor, centre = self._map, self._cursor, self._centre
        if cursor and (cursor != centre or cursor in shown.ground):
            there = [self._combatants[self.pointed].name] if self.pointed else []
            there += shown.ground.get(cursor, ())
            far = (
                ngettext("{n} cell", "{n} cells", distance(cursor, centre))
                if centre and centre != cursor
                else ""
            )
            return [part for part in (f"{cursor[0]},{cursor[1]}", ", ".join(there), far) if part]
        if not centre:
            return []
        least, most = shown.reach
        reach = f"{least}–{most}" if least < most else str(least)
        steps = [ngettext("{n} step", "{n} steps", shown.steps)] if shown.steps else []
        return [_("sight {n}", n=shown.sight), _("reach {cells}", cells=reach), *steps]

"""The map, with a cursor that moves the selected combatant or picks its target."""

from collections.abc import Mapping, Sequence

from gmconsole.engine.views import Cell, Map
from gmconsole.i18n import _, fill, ngettext
from gmconsole.model.state import Combatant, State
from gmconsole.tui.pane import Pane
from gmconsole.tui.panes.map_drawing import Drawing, Window, distance, frame, legend
from gmconsole.tui.parts.footer import Hint
from gmconsole.tui.parts.keys import Key
from gmconsole.tui.parts.rows import Row, box, cells, joined, wrap

_MOVES = {
    **dict.fromkeys(("left", "h"), (-1, 0)),
    **dict.fromkeys(("right", "l"), (1, 0)),
    **dict.fromkeys(("up", "k"), (0, -1)),
    **dict.fromkeys(("down", "j"), (0, 1)),
    "pageup": (0, -5),
    "pagedown": (0, 5),
}
_ROWS_BEFORE_A_LEGEND = 12


class MapPane(Pane):
    """While it is `active` its view passes it the keys, runs `command` on Enter and selects `pointed` on Space."""

    def __init__(self) -> None:
        super().__init__()
        self._map = Map({})
        self._combatants: Mapping[str, Combatant] = {}
        self._selected: str | None = None
        self._cursor: Cell | None = None
        self._window: Window | None = None

    def show(self, shown: Map | None, state: State, selected: str | None = None) -> None:
        """`shown` is the map as made for `selected`."""
        another, aimed_at = selected != self._selected, self.pointed
        self._map, self._combatants, self._selected = shown or Map({}), state.combatants, selected
        # When the target falls, a second Enter must not turn into a move.
        if self.active and (another or (aimed_at and not self.pointed)):
            self._cursor = self._centre or self._cursor

    @property
    def active(self) -> bool:
        return self._cursor is not None

    @active.setter
    def active(self, active: bool) -> None:
        if active != self.active:
            self._cursor = (self._centre or next(iter(self._map.places.values()), (0, 0))) if active else None

    @property
    def command(self) -> str:
        """What Enter would run, if anything."""
        if not (self._cursor and self._centre) or self._cursor == self._centre:
            return ""
        template = self._map.attack if (target := self.pointed) else self._map.move
        return fill(
            template, {"who": self._selected, "target": target, "x": self._cursor[0], "y": self._cursor[1]}
        )

    @property
    def pointed(self) -> str | None:
        """The one under the cursor."""
        return next((handle for handle, cell in self._map.places.items() if cell == self._cursor), None)

    def hints(self) -> list[Hint]:
        enter = [("enter", _("attack") if self.pointed else _("move"))] if self.command else []
        other = [("space", _("select"))] if self.pointed not in (None, self._selected) else []
        return [
            ("left up down right", _("point")),
            *enter,
            ("a", _("next enemy")),
            *other,
            ("escape", _("back")),
        ]

    def press(self, key: Key) -> bool:
        """False if the key means nothing here."""
        if self._cursor is None:
            return False
        if move := _MOVES.get(key.name):
            self._cursor = self._cursor[0] + move[0], self._cursor[1] + move[1]
        elif key.name == "home":
            self._cursor = self._centre or self._cursor
        elif key.name == "a":
            self._point_at_next_enemy()
        else:
            return (
                key.name == "enter"
            )  # With nothing to run it does nothing, so one Enter too many is harmless.
        return True

    def click(self, x: int, y: int) -> None:
        if cell := self._window and self._window.cell_at(x - 2, y - 1):
            self._cursor = cell

    def sources(self) -> object:
        return self._map, self._combatants, self._selected, self._cursor

    def draw(self, width: int, height: int) -> Sequence[Row]:
        inside = width - 4
        explained: Sequence[Row] = wrap(joined(legend(bool(self._centre)), ("  ", "")), inside)
        if height - 2 - len(explained) < _ROWS_BEFORE_A_LEGEND:
            explained = []
        focus = self._cursor or self._centre
        self._window = frame(self._map, focus, inside, height - 2 - len(explained), self._window)
        rows = Drawing(self._map, self._combatants, self._selected, self._cursor).rows(self._window)
        title = f"{_('Map')} {self._window.beyond(self._map.places.values())}".strip()
        caption = self._caption()
        while len(caption) > 2 and cells(" · ".join(caption)) > width - 6:
            caption.pop()
        return box([*rows, *explained], width, height, title, " · ".join(caption), self.active)

    @property
    def _centre(self) -> Cell | None:
        return self._map.places.get(self._selected or "")

    def _point_at_next_enemy(self) -> None:
        """The nearest first."""
        if not (self._selected and (centre := self._centre)):
            return
        places, own_side = self._map.places, self._combatants[self._selected].side
        enemies = [it for it in places if self._combatants[it].side != own_side and self._combatants[it].up]
        stops = sorted((places[it] for it in enemies), key=lambda cell: distance(cell, centre))
        if stops:
            self._cursor = stops[(stops.index(self._cursor) + 1) % len(stops) if self._cursor in stops else 0]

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

"""The selected combatant's sheet, in as much detail as there is room for."""

from textual.reactive import var

from gmconsole.i18n import _, translate
from gmconsole.tui.rows import Row, paragraph
from gmconsole.tui.widgets.panes.base import MovingPane, Shown, more_note
from gmconsole.tui.widgets.panes.sheet_drawing import draw_sheet


class SheetPane(MovingPane):
    """The pane of the sheet. While it has the focus it explains every value, and the arrows scroll it."""

    shown: var[Shown | None] = var(None, init=False)

    def __init__(self) -> None:
        super().__init__()
        self._top = 0

    def watch_shown(self, old: Shown | None, new: Shown) -> None:
        if not old or old.selected != new.selected:
            self._top = 0
        self.redraw()

    def on_focus(self) -> None:
        self.redraw()

    def on_blur(self) -> None:
        self._top = 0
        self.redraw()

    def action_move(self, by: int) -> None:
        self._top = max(0, self._top + by)
        self.redraw()

    def draw(self, width: int, height: int) -> list[Row]:
        who = self.shown.state.combatants.get(self.shown.selected or "") if self.shown else None
        if not (self.shown and who):
            self.label(_("Sheet"))
            return []
        rows = draw_sheet(self.shown.display, who, width, height, explain=self.has_focus)
        if who.hazard and not rows:
            rows = paragraph(_("It does nothing by itself: give it an ability, or a note."), width, "quiet")
        self._top = top = max(0, min(self._top, len(rows) - height))
        side = _("hazard") if who.hazard else translate(who.side)
        self.label(f"{who.name} · {side}", more_note(top, len(rows) - top - height))
        return rows[top : top + height]

"""The pyramid of the selected combatant, or of the one who has just been hit."""

from gmconsole.i18n import _
from gmconsole.tui.panes.pyramid import draw_pyramid
from gmconsole.tui.panes.shown import FightPane, health_word
from gmconsole.tui.parts.rows import Row, box


class WoundsPane(FightPane):
    def draw(self, width: int, height: int) -> list[Row]:
        shown = self.shown
        who = shown.state.combatants.get(shown.wounded or shown.selected or "") if shown else None
        if not who:
            return box([], width, height, _("Wounds"))
        word = health_word(who)
        rows = draw_pyramid(who, width - 4, height - 2)
        return box(rows, width, height, _("Wounds · {who}", who=who.name), f"{word} {who.gauge}".strip())

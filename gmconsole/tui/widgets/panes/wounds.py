"""The wounds of the selected combatant, or of the one who has just been hit."""

from textual.reactive import var

from gmconsole.display.descriptions import health_penalty, health_word
from gmconsole.engine.views import Track
from gmconsole.i18n import _
from gmconsole.model.state import Combatant
from gmconsole.tui.rows import Row, cells, joined, width_of
from gmconsole.tui.widgets.panes.base import Pane, Shown
from gmconsole.tui.widgets.panes.pyramid import draw_pyramid
from gmconsole.tui.widgets.panes.styles import health_style


class WoundsPane(Pane):
    """The pane of wounds: a pyramid where that is the game's own, and elsewhere a bar or the game's tracks."""

    shown: var[Shown | None] = var(None, init=False)

    def watch_shown(self) -> None:
        self.redraw()

    def rows_wanted(self) -> int:
        """The height of the compact form."""
        return max(1, len(self._tracks()))

    def draw(self, width: int, height: int) -> list[Row]:
        if not (who := self._who()):
            self.label(_("Wounds"))
            return []
        title = _("Wounds · {who}", who=who.name)
        if who.pyramid.circles:
            self.label(title, f"{health_word(who)} {who.gauge}".strip())
            return draw_pyramid(who, width, height)
        self.label(title, " · ".join(filter(None, (health_word(who), health_penalty(who)))))
        if tracks := self._tracks():
            return [draw_track(track) for track in tracks]
        return [draw_bar(who, width)]

    def _who(self) -> Combatant | None:
        shown = self.shown
        who = shown.state.combatants.get(shown.wounded or shown.selected or "") if shown else None
        return None if who and who.hazard else who

    def _tracks(self) -> list[Track]:
        who = self._who()
        return self.shown.display.tracks(who.handle) if self.shown and who else []


def draw_bar(who: Combatant, width: int) -> Row:
    """The health that is left, then what the latest wound took, then the figures."""
    style, room = health_style(who), max(1, width - cells(who.gauge) - 1)
    left = 0 if who.status == "dead" else -(-room * who.vigour // 100)
    left = min(left, room - 1) if who.vigour < 100 else left
    points = sum(tier.size for tier in who.pyramid.tiers)
    lost = sum(who.filled) - sum(who.filled_before) if len(who.filled) == len(who.filled_before) else 0
    latest = min(room - left, -(-room * lost // points)) if lost > 0 and points else 0
    bar = [("█" * left, style), ("▒" * latest, "danger"), ("░" * (room - left - latest), "border")]
    return [*bar, (" " + who.gauge, f"{style} strong")]


def draw_track(track: Track) -> Row:
    style = "good" if track.good else "danger"
    boxes = [[("●", style) if place < track.filled else ("○", "quiet")] for place in range(track.size)]
    row = joined(boxes, (" ", ""))
    return [*row, (" " * max(2, 7 - width_of(row)), ""), (track.label, style if track.filled else "quiet")]

"""The top row: which fight this is, where it stands, and whether it is saved."""

from textual.reactive import var

from gmconsole.display.descriptions import round_or_time
from gmconsole.engine.views import RoundSteps
from gmconsole.i18n import _, translate
from gmconsole.model.state import Queue
from gmconsole.tui.rows import Piece, Row, clip, joined, spread, styled, width_of
from gmconsole.tui.widgets.lines import LineWidget
from gmconsole.tui.widgets.panes.base import Shown

_LEAST_TITLE = 16


class HeaderPane(LineWidget):
    DEFAULT_CSS = "HeaderPane { height: 1; dock: top; }"

    shown: var[Shown | None] = var(None, init=False)
    status: var[Row] = var((), init=False)
    """What stands at the right end."""

    def __init__(self, game_title: str) -> None:
        super().__init__()
        self._game_title = game_title

    def watch_shown(self, old: Shown | None, new: Shown | None) -> None:
        if not (old and new and old.display is new.display):
            self.redraw()

    def watch_status(self) -> None:
        self.redraw()

    def draw(self, width: int, height: int) -> list[Row]:
        if not self.shown:
            return []
        state, steps = self.shown.state, self.shown.display.round_steps()
        title = state.title or _("Untitled fight")
        moment, note = [(_moment(state.queue), "strong")], [(self.shown.display.header_note(), "accent")]
        room = width - width_of(self.status) - 6
        longest_first = [
            joined([[(translate(self._game_title), "quiet")], moment, _steps(steps), note]),
            joined([[(state.rules, "quiet")], moment, _steps(steps), note]),
            joined([moment, _steps(steps), note]),
            joined([moment, [(steps.names[steps.current], "accent")] if steps else note]),
        ]
        least = min(len(title), max(_LEAST_TITLE, room // 3))
        rest = next((it for it in longest_first if width_of(it) + least <= room), longest_first[-1])
        left = joined([[(" " + clip(title, room - width_of(rest)), "title")], rest])
        return [styled(spread(left, [*self.status, (" ", "")], width), "surface")]


def _moment(queue: Queue) -> str:
    if queue.phase == "over":
        return _("the fight is over")
    if queue.phase == "setup":
        return _("setting up")
    return round_or_time(queue.round, queue.clock)


def _steps(steps: RoundSteps | None) -> list[Piece]:
    if not steps:
        return []
    names = (
        [(f"[{name}]", "title") if place == steps.current else (name, "quiet")]
        for place, name in enumerate(steps.names)
    )
    return joined(names, (" › ", "quiet"))

"""The top row: which fight this is, where it stands, and whether it is saved."""

from gmconsole.engine.views import RoundSteps, day_and_time
from gmconsole.i18n import _, translate
from gmconsole.model.state import Queue
from gmconsole.tui.panes.shown import FightPane
from gmconsole.tui.parts.rows import Piece, Row, clip, joined, spread, styled, width_of

_LEAST_TITLE = 16


class HeaderPane(FightPane):
    def __init__(self) -> None:
        super().__init__()
        self.game = ""
        """The game's title, untranslated."""
        self.status: Row = ()
        """For the right end."""

    def sources(self) -> object:
        return self.shown, self.game, self.status

    def draw(self, width: int, height: int) -> list[Row]:
        if not self.shown:
            return []
        state, steps = self.shown.state, self.shown.display.round_steps()
        title = state.title or _("Untitled fight")
        moment = [(_moment(state.queue), "strong")]
        room = width - width_of(self.status) - 6
        choices = [
            joined([[(translate(self.game), "quiet")], moment, _steps(steps)]),
            joined([[(state.rules, "quiet")], moment, _steps(steps)]),
            joined([moment, _steps(steps)]),
            joined([moment, [(steps.names[steps.current], "accent")] if steps else []]),
        ]
        least = min(len(title), max(_LEAST_TITLE, room // 3))
        rest = next((it for it in choices if width_of(it) + least <= room), choices[-1])
        left = joined([[(" " + clip(title, room - width_of(rest)), "title")], rest])
        return [styled(spread(left, [*self.status, (" ", "")], width), "surface")]


def _moment(queue: Queue) -> str:
    if queue.phase == "over":
        return _("the fight is over")
    if queue.phase == "setup":
        return _("setting up")
    return _("round {n}", n=queue.round) if queue.clock is None else day_and_time(queue.clock)


def _steps(steps: RoundSteps | None) -> list[Piece]:
    if not steps:
        return []
    names = (
        [(f"[{name}]", "title") if place == steps.current else (name, "quiet")]
        for place, name in enumerate(steps.names)
    )
    return joined(names, (" › ", "quiet"))

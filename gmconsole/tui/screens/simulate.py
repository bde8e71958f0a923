"""The simulator, from the fight as it stands."""

from collections.abc import Sequence

from gmconsole.analysis.simulation import MOST_RUNS, USUAL_RUNS, Report, simulate
from gmconsole.fight import Fight
from gmconsole.i18n import Refusal, _
from gmconsole.tui.background import Job
from gmconsole.tui.dialog import Dialog
from gmconsole.tui.parts.footer import Hint
from gmconsole.tui.parts.glyphs import meter
from gmconsole.tui.parts.keys import Key
from gmconsole.tui.parts.lists import Scroller
from gmconsole.tui.parts.rows import Row, beside, block, centred, paragraph

_MORE = 5
_PROGRESS_STEPS = 100
_TWO_COLUMNS = 110


class SimulateScreen(Dialog[None]):
    def __init__(self, fight: Fight) -> None:
        super().__init__()
        self._fight = fight
        self._runs = USUAL_RUNS
        self._done = 0
        self._report: Report | None = None
        self._refusal = ""
        self._job: Job | None = None
        self._scroller = Scroller()

    def opened(self) -> None:
        self._play(USUAL_RUNS)

    def on_unmount(self) -> None:
        self._stop()

    def heading(self) -> str:
        if self._report and not self._job:
            return _("Who would win · {runs}", runs=self._report.headline())
        return _("Who would win")

    def footnote(self) -> str:
        return "" if self._job else self._scroller.note

    def hints(self) -> Sequence[Hint]:
        if self._job:
            return [("escape", _("cancel"))]
        hints = [("up down", _("scroll"))] if self._scroller.note else []
        if more := self._more:
            hints.append(("+", _("play it {runs} times", runs=more)))
        return [*hints, ("escape", _("back"))]

    def wanted(self, width: int, height: int) -> tuple[int, int]:
        if self._job or not self._report:
            return min(width, 60), 5
        width = min(width, 130)
        return width, min(height, len(_rows(self._report, width, height)))

    def press(self, key: Key) -> None:
        if key.name == "escape" and self._job and self._report:
            self._stop()
        elif key.name == "escape" or (key.name == "enter" and not self._job):
            self._stop()
            self.answer(None)
        elif key.name in ("+", "=") and not self._job and self._more:
            self._play(self._more)
        else:
            self._scroller.press(key)

    def draw(self, width: int, height: int) -> Sequence[Row]:
        if self._job:
            count = _("Playing the fight to its end: {done} of {runs}", done=self._done, runs=self._runs)
            return centred([[(count, "")], [], meter(self._done / self._runs, width - 4)], width, height)
        if self._report:
            return self._scroller.window(_rows(self._report, width, self.app.size.height - 3), height)
        return centred(paragraph(self._refusal, width, "warning"), width, height)

    @property
    def _more(self) -> int:
        """The size of the next, finer simulation; 0 if there is none."""
        runs = self._report.tally.runs if self._report else MOST_RUNS
        return min(MOST_RUNS, runs * _MORE) if runs < MOST_RUNS else 0

    def _play(self, runs: int) -> None:
        game, state, seed = self._fight.game, self._fight.state, self._fight.header.seed

        def play(job: Job) -> None:
            told = 0

            def progress(done: int) -> None:
                nonlocal told
                job.pause()
                if done - told >= min(runs, USUAL_RUNS * _MORE) / _PROGRESS_STEPS:
                    told = done
                    job.tell(self._advance, done)

            try:
                job.tell(self._finish, simulate(game, state, runs, seed, progress=progress), "")
            except Refusal as refusal:
                job.tell(self._finish, None, str(refusal))

        self._runs, self._done = runs, 0
        self._job = Job(self.app, play)
        self._job.start()

    def _stop(self) -> None:
        if self._job:
            self._job.cancel()
        self._job = None

    def _advance(self, done: int) -> None:
        self._done = done
        self.redraw()

    def _finish(self, report: Report | None, refusal: str) -> None:
        self._report, self._refusal, self._job = report, refusal, None
        self.redraw()


def _rows(report: Report, width: int, height: int) -> Sequence[Row]:
    if width < _TWO_COLUMNS:
        spare = height - len(report.rows(width, 0))
        return report.rows(width, max(3, min(8, spare)))
    half = width // 2
    left = [*report.sides(half - 2), [], *report.rounds(half - 2, 10)]
    right = report.fates(width - half)
    return beside(block(left, half, max(len(left), len(right))), right)

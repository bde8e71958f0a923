"""The simulator, from the fight as it stands."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from typing import ClassVar

from textual import on, work
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Vertical
from textual.content import Content
from textual.message import Message
from textual.reactive import var
from textual.widgets import ProgressBar

from gmconsole.analysis.simulation import MOST_RUNS, USUAL_RUNS, Report, simulate
from gmconsole.fight import Fight
from gmconsole.i18n import N_, Refusal, _
from gmconsole.tui.background import background_job
from gmconsole.tui.rows import Row, beside, block
from gmconsole.tui.screens.base import Dialog, DialogBox
from gmconsole.tui.widgets.drawing import Drawing
from gmconsole.tui.widgets.footer import KeyFooter
from gmconsole.tui.widgets.stock import Page, Text

_FINER = 5
"""How many times more runs the next simulation plays."""
_PROGRESS_STEPS = 100
_TWO_COLUMNS = 110


class SimulateScreen(Dialog[None]):
    CSS_PATH = "simulate.tcss"
    HELP = N_("The console plays the fight to its end many times, from where it stands. Nothing is saved.")
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("plus,equals_sign", "finer", N_("five times the runs"), id="simulate.finer"),
        Binding("enter", "close", N_("back"), id="simulate.close", show=False),
    ]

    runs = var(0, init=False)
    """How many runs are being played; 0 while none are."""

    @dataclass
    class Advanced(Message):
        done: int

    @dataclass
    class Finished(Message):
        outcome: Report | Refusal

    def __init__(self, fight: Fight) -> None:
        super().__init__()
        self._fight = fight
        self._report: Report | None = None
        self._count = Text()
        self._bar = ProgressBar(USUAL_RUNS, show_eta=False, show_percentage=False)
        self._result = Text()

    def compose(self) -> ComposeResult:
        with DialogBox(title=_("Who would win")):
            yield Vertical(self._count, self._bar, id="progress")
            yield Page(self._result)
        yield KeyFooter()

    def on_mount(self) -> None:
        self.runs = USUAL_RUNS

    def watch_runs(self, runs: int) -> None:
        self.set_class(bool(runs), "-playing")
        self.refresh_bindings()
        if runs:
            self._advance(self.Advanced(0))
            self._play(runs)
        else:
            self.workers.cancel_node(self)
            self.query_one(Page).focus()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if action == "finer":
            return not self.runs and self._report is not None and self._report.tally.runs < MOST_RUNS
        if action == "close":
            return not self.runs
        return super().check_action(action, parameters)

    def action_finer(self) -> None:
        if self._report:
            self.runs = min(MOST_RUNS, self._report.tally.runs * _FINER)

    def action_close(self) -> None:
        self.dismiss(None)

    def action_back(self) -> None:
        """Cancelling a finer simulation goes back to the report of the last one."""
        if self.runs and self._report:
            self.runs = 0
        else:
            self.dismiss(None)

    @work(thread=True, exclusive=True)
    def _play(self, runs: int) -> None:
        fight, reported = self._fight, 0
        with background_job(self) as pause:

            def progress(done: int) -> None:
                nonlocal reported
                pause()
                if done - reported >= min(runs, USUAL_RUNS * _FINER) / _PROGRESS_STEPS:
                    reported = done
                    self.post_message(self.Advanced(done))

            try:
                report = simulate(
                    fight.game,
                    fight.state,
                    runs,
                    fight.header.seed,
                    progress=progress,
                    entry_source=fight.entry_source,
                )
            except Refusal as refusal:
                self.post_message(self.Finished(refusal))
            else:
                self.post_message(self.Finished(report))

    @on(Advanced)
    def _advance(self, advanced: Advanced) -> None:
        if self.runs:
            done = advanced.done
            self._count.update(_("Playing the fight to its end: {done} of {runs}", done=done, runs=self.runs))
            self._bar.update(total=self.runs, progress=done)

    @on(Finished)
    def _finish(self, finished: Finished) -> None:
        if isinstance(finished.outcome, Refusal):
            self._result.show([(str(finished.outcome), "warning")])
        else:
            self._report = report = finished.outcome
            self._result.update(Drawing(partial(_report_rows, report, self.app.size.height - 3)))
            self.query_one(DialogBox).border_title = Content(
                _("Who would win · {runs}", runs=report.headline())
            )
            self.add_class("-reported")
        self.runs = 0


def _report_rows(report: Report, height: int, width: int) -> Sequence[Row]:
    if width < _TWO_COLUMNS:
        spare = height - len(report.rows(width, 0))
        return report.rows(width, max(3, min(8, spare)))
    half = width // 2
    left = [*report.sides(half - 2), [], *report.rounds(half - 2, 10)]
    right = report.fates(width - half)
    return beside(block(left, half, max(len(left), len(right))), right)

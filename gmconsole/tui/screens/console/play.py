"""The console's widgets, and how commands change them. `ConsoleScreen` adds the keys."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial

from textual import on
from textual.containers import Vertical
from textual.widget import Widget

from gmconsole.commands.outcome import Outcome
from gmconsole.display.log import Line
from gmconsole.fight import Fight, Lines
from gmconsole.i18n.names import typed_name
from gmconsole.model.state import State
from gmconsole.model.step import Step
from gmconsole.tui.screens.base import BaseScreen
from gmconsole.tui.screens.console.command_bar import CommandBar
from gmconsole.tui.screens.console.command_runner import CommandRun
from gmconsole.tui.screens.console.live_line import LiveLine
from gmconsole.tui.screens.console.reminders import ReminderBanner
from gmconsole.tui.screens.console.selection import Selection
from gmconsole.tui.screens.console.welcome import welcome
from gmconsole.tui.step_targets import likely_target
from gmconsole.tui.widgets.panes import Board, MapPane, Selected, Shown, Story


class CommandArea(Vertical):
    """The bar, the live line and the footer. It lies over the panes, so that a long answer moves nothing."""

    BLANK = True  # Its children cover it.
    DEFAULT_CSS = """
    CommandArea {
        layer: overlay;
        dock: bottom;
        height: auto;
        background: $background;

        KeyFooter { dock: none; }
    }
    """


class PlayScreen(BaseScreen[None]):
    DEFAULT_CSS = "PlayScreen Board { margin-bottom: 3; }"
    BLANK = True
    AUTO_FOCUS = "QueuePane"

    def __init__(self, fight: Fight) -> None:
        super().__init__()
        self.fight = fight
        self.selection = Selection(fight.state)
        self.board = Board(Shown(fight.display(), self.selection.who), fight.game.title)
        self.reminders = ReminderBanner(fight.history)
        self.bar = CommandBar(fight)
        self.live_line = LiveLine(fight)
        self.form_is_due = self.board.shown.display.form() is not None
        self.game_file_changed = False
        self.pane: Widget = self.board.queue
        """The pane that has the focus, or gets it back when the bar closes."""

    def on_mount(self) -> None:
        self._show_steps()

    def on_descendant_focus(self) -> None:
        if self.bar.is_open:
            self.set_focus(self.bar)  # A click in a pane leaves the line open.
        elif self.focused and self.focused is not self.bar:
            self.pane = self.focused

    @on(CommandBar.Changed)
    def _follow_bar(self) -> None:
        self.set_focus(self.bar if self.bar.is_open else self.pane)

    @on(Selected)
    def _select(self, event: Selected) -> None:
        self.selection.choose(event.handle)
        self.show_selection()

    @on(MapPane.Commanded)
    def _run_from_map(self, event: MapPane.Commanded) -> None:
        self.carry_out(event.command)

    def focus_pane(self, pane: Widget) -> None:
        self.pane = pane
        self._follow_bar()

    def show_selection(self) -> None:
        self.board.shown = Shown(self.board.shown.display, self.selection.who)

    def begin(self, verb: str) -> None:
        opening = self.opening_of(verb)
        target = likely_target(self.fight.history) if opening == f"{typed_name('attack')} " else None
        self.bar.open(opening, proposal=target or "")

    def opening_of(self, name: str) -> str:
        """The start of a command: the verb, and the selected one too if the GM has moved the selection."""
        verb, who = self.fight.game.verbs_by_name.get(name), self.selection.who
        first = verb.words[0].kind.hint if verb and verb.words else ""
        fits = first == "WHO" or (first == "TARGET" and who != self.fight.state.queue.turn)
        return f"{typed_name(name)} {who} " if fits and self.selection.moved else f"{typed_name(name)} "

    def carry_out(self, lines: Lines | None, dropped: Callable[[], object] = lambda: None) -> None:
        if lines:
            then = partial(self._show_outcome, self.fight.state)
            CommandRun(self.app, self.fight, lines, then, dropped).go_on()

    def carry_out_as_typed(self, line: str | None) -> None:
        """The line stays in the bar if it is refused, or if the GM escapes from a prompt for dice."""
        before = self.fight.state

        def then(outcome: Outcome) -> None:
            if outcome.ok:
                self.bar.finish()
            self._show_outcome(before, outcome)

        if line:
            CommandRun(self.app, self.fight, line, then, lambda: None).go_on()

    def play_script(self, lines: Sequence[str]) -> None:
        """Play pasted lines as a script: the console rolls what is not given, and a refusal stops the rest."""
        for place, line in enumerate(lines, 1):
            if line.lstrip().startswith("#"):
                continue
            before, outcome = self.fight.state, self.fight.execute(line)
            self._show_outcome(before, outcome, more_to_come=place < len(lines))
            if not outcome.ok:
                self.bar.open(line)
                return

    def tell(self, text: str, style: str = "") -> None:
        """Add a sentence under the bar, until the next key."""
        self.live_line.told = [*self.live_line.told, [(text, style)]]

    def tell_problems(self, problems: Iterable[str]) -> None:
        for problem in problems:
            self.tell(f"! {problem}", "warning")

    def lines_of(self, step: Step) -> list[Line]:
        """The log of a step. One that was amended, or decided again, reads as it now stands."""
        history = self.fight.history
        place = history.place_of(step.number)
        return self.fight.log(step if place is None else history.in_force[place])

    def step_in_view(self) -> Step | None:
        """The step marked in the log, or else the last in force."""
        history, marked = self.fight.history, self.board.log_pane.marked
        if marked is None:
            return history.in_force[-1] if history.in_force else None
        place = history.place_of(marked)
        return history.steps[marked - 1] if place is None else history.in_force[place]

    def step_taken(self, before: State, may_open: bool, form_was_due: bool) -> None:
        """Called after each step, once the panes show it. `may_open` allows a screen to open by itself."""

    def _show_outcome(self, before: State, outcome: Outcome, more_to_come: bool = False) -> None:
        after = self.fight.state
        if not outcome.ok:
            self.tell(f"✗ {outcome.error}", "error")
            return
        if after.step == before.step:
            for answer in outcome.log:
                self.tell(answer)
            return
        step, form_was_due = self.fight.history.steps[-1], self.form_is_due
        self.selection.follow(step, before, after)
        self.board.shown = Shown(self.fight.display(), self.selection.who, self.selection.wounded)
        self._show_steps()
        if self.pane is self.board.log_pane:
            self.focus_pane(self.board.queue)
        self.form_is_due = self.board.shown.display.form() is not None
        # Nothing may open by itself between one undo and the next.
        self.step_taken(before, not more_to_come and step.kind == "do", form_was_due)

    def _show_steps(self) -> None:
        history = self.fight.history
        self.board.story = Story(
            history.steps,
            self.lines_of,
            is_undone=lambda step: step.kind == "do" and history.place_of(step.number) is None,
            welcome=partial(welcome, self.fight, self.app),
        )
        self.reminders.update()

"""The main screen: the panes of a fight over the command bar, and what each key does there."""

from typing import ClassVar

from textual import events, on
from textual.app import ComposeResult
from textual.binding import BindingType

from gmconsole.fight import Fight
from gmconsole.i18n import _, fold, translate
from gmconsole.i18n.names import answers_to, typed_name
from gmconsole.model.state import State
from gmconsole.tui.keys import key_name
from gmconsole.tui.screens.console import hints
from gmconsole.tui.screens.console.bindings import CONSOLE_BINDINGS, SCREEN_ACTIONS
from gmconsole.tui.screens.console.command_bar import CommandBar
from gmconsole.tui.screens.console.other_screens import OpensScreens
from gmconsole.tui.screens.console.play import CommandArea
from gmconsole.tui.widgets.footer import KeyFooter
from gmconsole.tui.widgets.panes import LogPane, MapPane

_AFTER_FIRST_FRAME = 0.1
_GAME_FILE_POLL = 2


class ConsoleScreen(OpensScreens, inherit_bindings=False):
    BINDINGS: ClassVar[list[BindingType]] = [*CONSOLE_BINDINGS.values()]

    def __init__(self, fight: Fight) -> None:
        super().__init__(fight)
        self._footer = KeyFooter(lambda: hints.footer_hints(self))

    def compose(self) -> ComposeResult:
        yield self.reminders
        yield self.board
        yield CommandArea(self.bar, self.live_line, self._footer)

    def on_mount(self) -> None:
        self.tell_problems([*self.app.problems, *self.fight.notices])
        self.app.problems.clear()
        self.watch(self.board.log_pane, "marked", self._describe_state)
        self.app.language_signal.subscribe(self, lambda _code: self._describe_state())
        self.set_timer(_AFTER_FIRST_FRAME, self._finish_opening)

    def on_screen_resume(self) -> None:
        self.fight.use_terms()
        self._describe_state()

    def on_paste(self, event: events.Paste) -> None:
        """A paste is never read as keys: one line is typed, and several are a stat block or a script."""
        lines = [line.replace("\t", " ") for line in event.text.splitlines() if line.strip()]
        if len(lines) > 1:
            if not self.import_stat_block(event.text):
                self.play_script(lines)
        elif self.bar.is_open:
            self.bar.insert("".join(lines))
        else:
            self.bar.open("".join(lines))

    @on(CommandBar.Submitted)
    async def _submit(self, event: CommandBar.Submitted) -> None:
        word, _space, rest = event.line.partition(" ")
        if answers_to(word, "odds") and self.fight.preview(event.line).ok:
            self.action_odds()
        elif name := self._action_typed(event.line):
            self.bar.finish()
            if name == "lookup":
                self.action_lookup(rest)
            else:
                await self.run_action(CONSOLE_BINDINGS[name].action)
        else:
            self.carry_out_as_typed(event.line)

    @on(LogPane.Chosen)
    def _explain_step(self) -> None:
        self.action_why()

    @on(CommandBar.Changed)
    @on(MapPane.Pointed)
    def _describe_state(self) -> None:
        """Bring up to date all that the console says about itself."""
        bar, grid = self.bar, self.board.map
        line = bar.text if bar.is_open else grid.command if grid else ""
        if not line.strip():
            self.live_line.explain(*hints.under_an_empty_bar(self) if bar.is_open else ("", ""))
        elif name := self._action_typed(line):
            self.live_line.explain(translate(CONSOLE_BINDINGS[name].tooltip))
        else:
            self.live_line.look_ahead(line, bar.suggestions() if bar.is_open else ())
        if not bar.is_open:
            bar.resting = hints.resting_line(self)
        self.board.header.status = hints.status(self)

    def step_taken(self, before: State, may_open: bool, form_was_due: bool) -> None:
        self.game_file_changed = self.game_file_changed and self.fight.game_file_changed()
        self._describe_state()
        self._footer.redraw()
        queue = self.fight.state.queue
        if may_open and queue.phase == "over" and before.queue.phase != "over":
            self.action_summary()
        elif may_open and self.form_is_due and (not form_was_due or queue.round != before.queue.round):
            self.action_form()

    def action_begin(self, verb: str) -> None:
        self.begin(verb)

    def action_run(self, command: str) -> None:
        self.carry_out(command)

    def action_open_bar(self) -> None:
        self.bar.open(self.bar.text, stay=True)

    def action_next(self) -> None:
        if self.form_is_due:
            self.action_form()
        else:
            self.carry_out("start" if self.fight.state.queue.phase == "setup" else "next")

    def action_amend(self) -> None:
        from gmconsole.commands.amending.drafts import redrafted

        if step := self.step_in_view():
            self.bar.open(f"{typed_name('amend')} {step.number} " + redrafted(self.fight.game, step))
        else:
            self.tell(_("There is no step to correct yet."), "warning")

    def action_map(self) -> None:
        if grid := self.board.map:
            self.focus_pane(self.board.queue if self.pane is grid else grid)
        else:
            self.tell(_("This game has no map."), "warning")

    def action_zoom(self) -> None:
        self.board.toggle_zoom()
        self._footer.redraw()

    def action_turn_log(self, pages: int) -> None:
        self.board.log_pane.turn_page(pages)

    def action_filter_log(self) -> None:
        log = self.board.log_pane
        log.only = None if log.only == self.selection.who else self.selection.who

    def action_dismiss_reminders(self) -> None:
        self.reminders.dismiss()

    def action_back(self) -> None:
        """Close the bar, or leave the zoom, or go to the queue; from there, to the one who acts and the whole log."""
        board = self.board
        if self.bar.is_open:
            self.bar.close()
        elif board.zoomed:
            self.action_zoom()
        else:
            if self.pane is board.queue:
                board.log_pane.only = None
                self.selection.reset(self.fight.state)
                self.show_selection()
            self.focus_pane(board.queue)
            board.log_pane.to_end()

    def _action_typed(self, line: str) -> str | None:
        """The screen that a line asks for by name or by letter, as `help` or `l flank` do."""
        word, _space, rest = fold(line).partition(" ")
        if word in self.fight.game.verbs_by_name:
            return None
        if len(word) == 1:
            word = next((name for name in SCREEN_ACTIONS if key_name(word) in self.app.keys_of(name)), "")
        return word if word in SCREEN_ACTIONS and (word == "lookup" or not rest) else None

    def _finish_opening(self) -> None:
        """What the first frame need not wait for, such as checking a large library."""
        from gmconsole.storage.saves.finding import note_open

        if self.fight.path:
            note_open(self.fight.path)
        self.tell_problems(self.fight.entry_source.problems)
        self.set_interval(_GAME_FILE_POLL, self._check_game_file)

    def _check_game_file(self) -> None:
        if self.fight.game_file_changed() != self.game_file_changed:
            self.game_file_changed = not self.game_file_changed
            self._describe_state()

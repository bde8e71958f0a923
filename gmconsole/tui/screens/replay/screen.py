"""A fight played back on the console's own panes. It changes nothing; a fork goes into a new save."""

from typing import ClassVar

from attrs import evolve as replace
from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import Vertical
from textual.timer import Timer

from gmconsole.display.step_log import one_line
from gmconsole.fight import Fight
from gmconsole.i18n import N_, _
from gmconsole.model.state import Combatant
from gmconsole.model.step import Step
from gmconsole.rules.absent import AbsentGame
from gmconsole.storage.saves.fight_files import copy_of
from gmconsole.tui.rows import joined
from gmconsole.tui.screens.base import BaseScreen
from gmconsole.tui.screens.replay import keys
from gmconsole.tui.screens.replay.cursor import ReplayCursor
from gmconsole.tui.screens.replay.prompt import Caption, Prompt
from gmconsole.tui.screens.replay.timeline import Timeline
from gmconsole.tui.step_targets import last_hurt
from gmconsole.tui.widgets.footer import KeyFooter
from gmconsole.tui.widgets.panes import Board, LogPane, Selected, Shown, Story

_STEPS_A_SECOND = (0.5, 1, 2, 4, 10)


class ReplayScreen(BaseScreen[None]):
    """The replay. It begins at the start if it is opened `alone`, and over a live fight at the present."""

    HELP = N_("On the timeline, ┼ is a new round, • a wound and † a death. Click it to jump.")
    AUTO_FOCUS = "QueuePane"
    BINDINGS: ClassVar[list[BindingType]] = keys.BINDINGS
    DEFAULT_CSS = "ReplayScreen #controls { height: 3; }"

    def __init__(self, fight: Fight, alone: bool = False) -> None:
        super().__init__()
        self._fight, self._alone = fight, alone
        self._cursor = ReplayCursor(fight)
        self._board = Board(Shown(fight.display()), fight.game.title, read_only=True)
        self._timeline, self._caption, self._prompt = Timeline(), Caption(), Prompt()
        self._speed = 1
        self._player: Timer | None = None
        self._sought = ""

    def compose(self) -> ComposeResult:
        yield self._board
        yield Vertical(self._timeline, self._caption, self._prompt, id="controls")
        yield KeyFooter()

    def on_mount(self) -> None:
        self._fight.use_terms()
        self._board.header.status = [(_("replay"), "accent strong")]
        self._show(min(1, len(self._cursor.steps)) if self._alone else len(self._cursor.steps))

    def on_screen_suspend(self) -> None:
        self.action_pause()

    def on_selected(self, message: Selected) -> None:
        self._board.shown = replace(self._board.shown, selected=message.handle, wounded=None)

    def on_log_pane_clicked(self, message: LogPane.Clicked) -> None:
        self._go(self._cursor.place_of(message.number))

    def on_timeline_picked(self, message: Timeline.Picked) -> None:
        self._go(message.place)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if self._prompt.display:
            return False
        return (action == "pause") == bool(self._player) if action in ("play", "pause") else True

    def action_back(self) -> None:
        if self._board.zoomed:
            self._board.zoomed = False
        else:
            self.dismiss(None)

    def action_zoom(self) -> None:
        self._board.toggle_zoom()

    def action_toggle_rolls(self) -> None:
        self._board.log_pane.toggle_folds()

    def action_step(self, by: int) -> None:
        self._go(self._cursor.neighbour(by))

    def action_go_to_end(self, by: int) -> None:
        self._go(len(self._cursor.steps) if by > 0 else 0)

    def action_jump(self, kind: str, by: int) -> None:
        if (place := self._cursor.next_mark(kind, by)) is not None:
            self._go(place)
        elif kind != "wound":
            self.action_go_to_end(by)
        else:
            self.app.say(
                _("There is no wound after this.") if by > 0 else _("There is no wound before this.")
            )

    def action_filter(self) -> None:
        selected = self._board.shown.selected
        self._cursor.only = None if self._cursor.only == selected else selected
        self._go(self._cursor.place)

    def action_toggle_undone(self) -> None:
        old, self._cursor = self._cursor, ReplayCursor(self._fight, not self._cursor.with_undone)
        self._cursor.only = old.only
        self._go(self._cursor.place_of(old.step.number if old.step else 0))

    def action_play(self) -> None:
        self._player = self.set_interval(1 / _STEPS_A_SECOND[self._speed], self._play_on)
        self._show(0 if self._cursor.neighbour(1) is None else self._cursor.place)
        self.refresh_bindings()

    def action_pause(self) -> None:
        if self._player:
            self._player.stop()
            self._player = None
            self._show_caption()
            self.refresh_bindings()

    def action_speed(self, by: int) -> None:
        self._speed = max(0, min(len(_STEPS_A_SECOND) - 1, self._speed + by))
        if self._player:
            self.action_pause()
            self.action_play()
        self._show_caption()

    def action_ask_step(self) -> None:
        self.action_pause()
        self._prompt.ask(_("Go to step"), self._go_to_number)

    def action_search(self) -> None:
        self.action_pause()
        self._prompt.ask(_("Search"), self._search)

    def action_search_again(self) -> None:
        if self._sought:
            self._search("")
        else:
            self.action_search()

    def action_fork(self) -> None:
        if isinstance(self._fight.game, AbsentGame):
            self.app.say(" ".join(self._fight.notices), "error")
            return
        with self.app.saying_refusals():
            header = self._fight.header
            title = header.title and _("{title} (fork)", title=header.title)
            path = copy_of(replace(header, title=title), self._cursor.steps_in_force())
            self.app.play(Fight.open(path))
            self.app.say(_("Playing on in a new save, {file}. The original is unchanged.", file=path.name))

    def _go(self, place: int | None) -> None:
        self.action_pause()
        self._show(place)

    def _play_on(self) -> None:
        self._show(self._cursor.neighbour(1))
        if self._cursor.neighbour(1) is None:
            self.action_pause()

    def _show(self, place: int | None) -> None:
        if place is None:
            return
        cursor, board, log = self._cursor, self._board, self._board.log_pane
        cursor.place = place
        state, step, before = cursor.state(), cursor.step, cursor.state(max(0, place - 1)).combatants
        changed = (
            it for it, who in state.combatants.items() if _queue_values(who) != _queue_values(before.get(it))
        )
        hurt = last_hurt(step) if step and not cursor.only else None
        choices = (cursor.only, state.queue.turn, *state.queue.order)
        selected = next((it for it in choices if it in state.combatants), None)
        wounded = hurt if hurt in state.combatants else None
        board.shown = Shown(self._fight.display(state), selected, wounded, frozenset(changed))
        board.story = Story(cursor.steps[:place], lambda it: self._fight.log(it, state), self._is_undone)
        log.marked, log.only = step.number if step else None, cursor.only
        name = cursor.only and self._fight.state.names.get(cursor.only, state.names.get(cursor.only))
        log.caption = _("Dice log · only {who}", who=name) if name else ""
        self._timeline.cursor = cursor
        self._show_caption()

    def _show_caption(self) -> None:
        cursor, step = self._cursor, self._cursor.step
        last = cursor.steps[-1].number if cursor.steps else 0
        place = _("step {step} of {last}", step=step.number if step else 0, last=last)
        speed = f"{_('playing') if self._player else _('paused')} ×{_STEPS_A_SECOND[self._speed]:g}"
        self._caption.ends = (
            joined([[(place, "strong")], [(one_line(step) if step else "", "")]]),
            joined([[(_("with undone") if cursor.with_undone else "", "warning")], [(speed, "quiet")]]),
        )

    def _is_undone(self, step: Step) -> bool:
        """The step at hand is read in full, even if it was taken back later."""
        in_force = self._fight.history.place_of(step.number) is not None
        return step.kind == "do" and not in_force and step is not self._cursor.step

    def _go_to_number(self, text: str) -> None:
        last = self._fight.state.step
        if not (text.isdecimal() and len(text) < 10 and int(text) <= last):
            if text:
                self.app.say(_("There is no step {step}: give 0 to {last}.", step=text, last=last), "error")
            return
        self._go(self._cursor.place_of(number := int(text)))
        if number != (self._cursor.step.number if self._cursor.step else 0):
            self.app.say(
                _(
                    "Step {step} is not in force: press {key} to see such steps too.",
                    step=number,
                    key=self.app.key_for("replay.undone"),
                )
            )

    def _search(self, text: str) -> None:
        self._sought = text or self._sought
        if (place := self._cursor.find(self._sought)) is None:
            self.app.say(_("Nothing in the log has “{text}”: try fewer words.", text=self._sought), "warning")
        self._go(place)


def _queue_values(who: Combatant | None) -> object:
    """What the queue shows of a combatant, apart from the turn."""
    return who and (who.name, who.side, who.hidden, who.out, who.status, who.gauge, who.filled, who.effects)

"""The main screen: the panes of a fight over the command bar."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial

from textual.geometry import Region

from gmconsole.display.log import Line
from gmconsole.fight import Fight, Lines, Outcome
from gmconsole.i18n import _, fold, translate
from gmconsole.model.state import State
from gmconsole.model.step import Step
from gmconsole.tui.actions import ACTIONS
from gmconsole.tui.pane import Pane
from gmconsole.tui.panes.board import Board
from gmconsole.tui.panes.shown import Shown
from gmconsole.tui.parts.footer import Hint
from gmconsole.tui.parts.keys import Key
from gmconsole.tui.screens.console import bar, errands, hints, referee
from gmconsole.tui.screens.console.command_line import CommandLine
from gmconsole.tui.screens.console.focus import Focus
from gmconsole.tui.screens.console.selection import Selection
from gmconsole.tui.screens.console.welcome import welcome
from gmconsole.tui.view import View

_VERBS = ("attack", "damage", "heal", "effect", "turn", "add", "roll")
_FAR = 10**6
_AFTER_FIRST_FRAME = 0.1


class ConsoleScreen(View[None]):
    def __init__(self, fight: Fight) -> None:
        super().__init__()
        self.fight = fight
        self.selection: Selection = Selection(fight.state)
        self.board = Board(fight.game, Shown(fight.display(), self.selection.who))
        self.board.log.is_undone = lambda step: (
            step.kind == "do" and fight.history.place_of(step.number) is None
        )
        self.board.log.welcome = lambda width: welcome(fight, self.app.keymap, width)
        self.board.log.show(fight.history.steps, self.lines_of)
        self.form_is_due = self.board.shown.display.form() is not None
        self.arrows = Focus(fight, self.board, self.selection, self._show_selection)
        self.line = CommandLine(fight)
        self.bar = bar.BarPane(fight, self.line, partial(hints.resting_line, self))
        self.bar.explain = self._explain
        self.bar.on_change = self.redraw

    def opened(self) -> None:
        self._tell_problems([*self.app.problems, *self.fight.notices])
        self.app.problems.clear()

    def on_mount(self) -> None:
        self.set_timer(_AFTER_FIRST_FRAME, self._settle_in)

    def panes(self) -> Iterable[Pane]:
        return (*self.board.panes(), self.bar)

    def place(self, width: int, height: int) -> Mapping[Pane, Region]:
        self.board.header.status = hints.status(self)
        self.bar.pointed = self.board.map.command if self.board.map else ""
        rows = self.bar.height_for(width)
        places = self.board.place(Region(0, 0, width, height - bar.HEIGHT))
        return {**places, self.bar: Region(0, height - rows, width, rows)}

    def hints(self) -> Sequence[Hint]:
        return hints.footer(self)

    def press(self, key: Key) -> None:
        self.bar.told = ()
        if len(key.lines) > 1:
            self._play_pasted(key.lines)
            return
        if self.line.is_open and self._press_in_bar(key):
            return
        if not self.line.is_open and self._press_in_pane(key):
            return
        if action := self.app.keymap.action_of(key.name):
            self.do(action)

    def click(self, x: int, y: int) -> None:
        self.bar.told = ()
        pane, grid = self.pane_at(x, y), self.board.map
        pointed = grid.command if grid else ""
        self.arrows.go_to(pane)
        super().click(x, y)
        if pointed and grid and pane is grid and grid.command == pointed:
            self.carry_out(pointed)

    def wheel(self, x: int, y: int, by: int) -> None:
        if (pane := self.pane_at(x, y)) is self.board.queue:
            self.arrows.move_selection(by)
        elif pane:
            pane.wheel(by)

    def do(self, action: str) -> None:
        focus, log = self.arrows, self.board.log
        deeds: dict[str, Callable[[], object]] = {
            **{verb: partial(self.begin, verb) for verb in _VERBS},
            **{name: partial(errand, self) for name, errand in errands.ERRANDS.items()},
            "next": self._next,
            "undo": lambda: self.carry_out("undo"),
            "redo": lambda: self.carry_out("redo"),
            "bar": lambda: self.line.open(self.line.text, stay=True),
            "amend": self._amend,
            "map": self._toggle_map,
            "up": lambda: focus.move(-1),
            "down": lambda: focus.move(1),
            "next_pane": lambda: focus.cycle(1),
            "previous_pane": lambda: focus.cycle(-1),
            "log_up": lambda: log.turn_page(-1),
            "log_down": lambda: log.turn_page(1),
            "filter": self._filter,
        }
        deeds[action]()

    def usable_actions(self) -> list[str]:
        useless = {
            "map": not self.board.map,
            "form": not self.form_is_due,
            "turn": self.fight.game.turns.has_clock,
        }
        return [name for name in ACTIONS if not useless.get(name)]

    def place_in_use(self) -> str:
        return "bar" if self.line.is_open else self.arrows.place

    def begin(self, verb: str) -> None:
        self.line.open(self.opening_of(verb))

    def opening_of(self, name: str) -> str:
        """The verb, and the selected one too if the GM has moved the selection."""
        verb, who = self.fight.game.verbs_by_name.get(name), self.selection.who
        first = verb.words[0].kind.hint if verb and verb.words else ""
        fits = first == "WHO" or (first == "TARGET" and who != self.fight.state.queue.turn)
        return f"{name} {who} " if fits and self.selection.moved else f"{name} "

    def carry_out(self, lines: Lines | None, dropped: Callable[[], object] = lambda: None) -> None:
        if lines:
            referee.carry_out(self, self.fight, lines, partial(self._show_outcome, self.fight.state), dropped)

    def carry_out_as_typed(self, line: str | None) -> None:
        """A refused line stays in the bar, to be corrected."""
        before = self.fight.state

        def then(outcome: Outcome) -> None:
            if outcome.ok:
                self.line.finish()
            self._show_outcome(before, outcome)

        if line:
            referee.carry_out(self, self.fight, line, then, self.line.finish)

    def tell(self, text: str, style: str = "") -> None:
        self.bar.told = [*self.bar.told, [(text, style)]]
        self.redraw()

    def lines_of(self, step: Step) -> list[Line]:
        """A step that was amended, or decided again, reads as it now stands."""
        history = self.fight.history
        place = history.place_of(step.number)
        return self.fight.log(step if place is None else history.in_force[place])

    def step_in_view(self) -> Step | None:
        """The step marked in the log, or else the last in force."""
        history, marked = self.fight.history, self.board.log.marked
        if marked is None:
            return history.in_force[-1] if history.in_force else None
        place = history.place_of(marked)
        return history.steps[marked - 1] if place is None else history.in_force[place]

    def _press_in_bar(self, key: Key) -> bool:
        if key.name == "escape":
            self.line.close()
        elif key.name == "enter":
            self._enter(self.line.text.strip())
        else:
            return self.line.press(key)
        return True

    def _press_in_pane(self, key: Key) -> bool:
        grid, place = self.board.map, self.arrows.place
        if key.name == "escape":
            self.arrows.go_back()
        elif key.name == "paste":
            self.line.open(key.text)
        elif grid and place == "map" and key.name == "enter" and grid.command:
            self.carry_out(grid.command)
        elif grid and place == "map" and key.name == "space" and grid.pointed:
            self.arrows.select(grid.pointed)
        elif grid and place == "map":
            return grid.press(key)
        elif place == "log" and key.name == "enter":
            errands.why(self)
        elif key.name in ("home", "end"):
            self.arrows.move(_FAR if key.name == "end" else -_FAR)
        else:
            return False
        return True

    def _enter(self, line: str) -> None:
        word, _space, rest = line.partition(" ")
        if fold(word) == "odds" and self.fight.preview(line).ok:
            errands.odds(self)
        elif action := self._action_typed(line):
            self.line.finish()
            if action == "lookup":
                errands.look_up(self, rest)
            else:
                self.do(action)
        else:
            self.carry_out_as_typed(line)

    def _action_typed(self, line: str) -> str | None:
        """The bar also takes the screens, by name or by letter: `help`, `l flank`."""
        word, _space, rest = fold(line).partition(" ")
        action = (
            word if word in errands.ERRANDS else self.app.keymap.action_of(word) if len(word) == 1 else None
        )
        if word in self.fight.game.verbs_by_name or action not in errands.ERRANDS:
            return None
        return action if action == "lookup" or not rest else None

    def _explain(self, line: str) -> str:
        action = self._action_typed(line)
        return translate(ACTIONS[action].summary) if action else ""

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
        self.board.show(Shown(self.fight.display(), self.selection.who, self.selection.wounded))
        self.board.log.show(self.fight.history.steps, self.lines_of)
        if self.arrows.place == "log":
            self.arrows.go("queue")
        self.form_is_due = self.board.shown.display.form() is not None
        if more_to_come or step.kind != "do":  # Nothing may open by itself between one undo and the next.
            return
        if after.queue.phase == "over" and before.queue.phase != "over":
            errands.summary(self)
        elif self.form_is_due and (not form_was_due or after.queue.round != before.queue.round):
            errands.form(self)

    def _show_selection(self) -> None:
        self.board.show(Shown(self.board.shown.display, self.selection.who))

    def _settle_in(self) -> None:
        """What the first frame need not wait for, such as checking a large library."""
        from gmconsole.storage.saves.listing import note_played

        if self.fight.path:
            note_played(self.fight.path)
        self._tell_problems(self.fight.entry_source.problems)

    def _tell_problems(self, problems: Iterable[str]) -> None:
        for problem in problems:
            self.tell(f"! {problem}", "warning")

    def _next(self) -> None:
        if self.form_is_due:
            errands.form(self)
        else:
            self.carry_out("start" if self.fight.state.queue.phase == "setup" else "next")

    def _play_pasted(self, lines: Sequence[str]) -> None:
        """As a script is played: the console rolls what is not given, and a refusal stops the rest."""
        for place, line in enumerate(lines, 1):
            if line.lstrip().startswith("#"):
                continue
            before, outcome = self.fight.state, self.fight.execute(line)
            self._show_outcome(before, outcome, more_to_come=place < len(lines))
            if not outcome.ok:
                self.line.open(line)
                return

    def _amend(self) -> None:
        from gmconsole.commands.amend import with_real_dice

        if step := self.step_in_view():
            self.line.open(f"amend {step.number} " + with_real_dice(step))
        else:
            self.tell(_("There is no step to correct yet."), "warning")

    def _toggle_map(self) -> None:
        if self.board.map:
            self.arrows.go("queue" if self.arrows.place == "map" else "map")
        else:
            self.tell(_("This game has no map."), "warning")

    def _filter(self) -> None:
        log = self.board.log
        log.only = None if log.only == self.selection.who else self.selection.who
        log.to_end()

"""A command on its way from the screen to the fight. Real dice are asked for first."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from gmconsole.commands.outcome import Outcome
from gmconsole.dice import Call
from gmconsole.fight import Fight, Lines
from gmconsole.storage.settings import remember_game
from gmconsole.tui.base_app import BaseApp

if TYPE_CHECKING:
    from gmconsole.tui.screens.dice_prompt.screen import DiceAnswer


def whose_dice(app: BaseApp, fight: Fight) -> str:
    """The fight's own option `dice`. The settings speak only for a fight that has none."""
    return fight.state.options.get("dice") or app.settings.dice


class CommandRun:
    """One command. `then` gets its outcome; if the GM escapes from a prompt, `dropped` is called instead."""

    def __init__(
        self,
        app: BaseApp,
        fight: Fight,
        lines: Lines,
        then: Callable[[Outcome], object],
        dropped: Callable[[], object],
    ) -> None:
        self._app = app
        self._fight = fight
        self._lines = lines
        self._then = then
        self._dropped = dropped
        self._rolls: dict[str, str] = {}

    def go_on(self) -> None:
        whose = whose_dice(self._app, self._fight)
        if calls := self._fight.needs(self._lines, self._rolls, whose):
            self._ask(calls, whose)
        else:
            self._execute()

    def _ask(self, calls: list[Call], whose: str) -> None:
        from gmconsole.tui.screens.dice_prompt.defences import other_defence
        from gmconsole.tui.screens.dice_prompt.screen import DicePrompt

        fight, lines, first = self._fight, self._lines, calls[0]
        so_far = [] if first.is_initiative else fight.log_before(first, lines, self._rolls)
        other = other_defence(fight, lines, self._rolls, whose, first) if isinstance(lines, str) else None
        step = fight.preview(lines, self._rolls).step
        prompt = DicePrompt(fight, calls, so_far, other, step.events if step else ())
        self._app.push_screen(prompt, self._take_answer)

    def _take_answer(self, answer: "DiceAnswer | None") -> None:
        from gmconsole.tui.screens.dice_prompt.screen import LastAnswer

        if answer is None:
            self._dropped()
        elif isinstance(answer, LastAnswer):
            self._rolls.update(answer.rolls)
            self._execute()
        elif isinstance(answer, dict):
            self._rolls.update(answer)
            self.go_on()
        else:
            self._lines = answer.line
            self.go_on()

    def _execute(self) -> None:
        fight = self._fight
        before = fight.state.options.get("dice")
        outcome = fight.execute(self._lines, self._rolls)
        if fight.state.options.get("dice") != before:
            # New fights of this game begin with the choice. Other saved fights keep their own.
            problem = remember_game(fight.game.id, {"dice": whose_dice(self._app, fight)})
            self._app.say(problem or "", "warning")
        self._then(outcome)

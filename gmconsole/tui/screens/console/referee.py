"""A command on its way from the screen to the fight: real dice are asked for first."""

from collections.abc import Callable, Mapping
from typing import Any

from attrs import evolve as replace

from gmconsole.fight import Fight, Lines, Outcome
from gmconsole.storage.settings import remember
from gmconsole.tui.view import View


def whose_dice(view: View[Any], fight: Fight) -> str:
    """The fight's own option `dice` or, if it has none, the one remembered."""
    return fight.state.options.get("dice") or view.app.settings.dice


def carry_out(
    view: View[Any],
    fight: Fight,
    lines: Lines,
    then: Callable[[Outcome], object],
    dropped: Callable[[], object],
) -> None:
    """Escape at a prompt drops the whole command, and `dropped` is called in place of `then`."""
    whose = whose_dice(view, fight)
    rolls: dict[str, str] = {}

    def go_on(answers: Mapping[str, str] | None) -> None:
        if answers is None:
            dropped()
            return
        rolls.update(answers)
        if calls := fight.needs(lines, rolls, whose):
            from gmconsole.tui.screens.dice_prompt import DicePrompt

            so_far = [] if calls[0].is_initiative else fight.log_before(calls[0], lines, rolls)
            view.open(DicePrompt(fight, calls, so_far), go_on)
            return
        option = fight.state.options.get("dice")
        outcome = fight.execute(lines, rolls)
        if (chosen := fight.state.options.get("dice")) != option:
            _remember_dice(view, chosen)
        then(outcome)

    go_on({})


def _remember_dice(view: View[Any], chosen: str | None) -> None:
    """When the option is undone, the setting from before it comes back."""
    app = view.app
    app.settings = replace(app.settings, dice=chosen or app.dice_at_start)
    view.say(remember(dice=app.settings.dice) or "", "warning")

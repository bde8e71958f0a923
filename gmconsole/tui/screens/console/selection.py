"""Whom the console shows. It follows the turn, until the GM points at someone else."""

from gmconsole.engine.scene import Scene
from gmconsole.fight import Fight
from gmconsole.model.state import State
from gmconsole.model.step import Step
from gmconsole.tui.step_targets import first_joined, last_hurt


def has_abilities(fight: Fight, handle: str) -> bool:
    """Whether there are any to list: on the sheet, or from the game's stock."""
    who = Scene(fight.game, fight.state, quiet=True)[handle]
    return bool(who.abilities) or any(fight.game.stock_abilities(who))


class Selection:
    def __init__(self, state: State) -> None:
        self.who: str | None = None
        self.wounded: str | None = None
        self.moved = False
        """The GM chose `who`, so a key that opens the bar types that handle too."""
        self.reset(state)

    def reset(self, state: State) -> None:
        still_here = self.who if self.who in state.combatants else None
        self.who = state.queue.turn or still_here or next(iter(state.queue.order), None)
        self.wounded, self.moved = None, False

    def choose(self, handle: str) -> None:
        self.who, self.wounded, self.moved = handle, None, True

    def follow(self, step: Step, before: State, after: State) -> None:
        turn_before, turn_after = ((it.queue.turn, it.queue.round, it.queue.clock) for it in (before, after))
        if turn_before != turn_after or self.who not in after.combatants:
            self.reset(after)
        if not after.queue.turn and (newcomer := first_joined(step)) in after.combatants:
            self.who, self.moved = newcomer, False
        changed = (
            handle
            for handle, who in after.combatants.items()
            if handle in before.combatants and who.filled != before.combatants[handle].filled
        )
        wounded = last_hurt(step) or next(changed, None)
        self.wounded = wounded if wounded in after.combatants else None

    def user_and_target(self, fight: Fight) -> tuple[str | None, str | None]:
        """Whose abilities to list, and whom the GM has pointed at as their target.

        They are those of the one who acts. If that one has none, they are the selected one's.
        """
        turn = fight.state.queue.turn
        if turn and (not self.moved or has_abilities(fight, turn)):
            return turn, self.who if self.moved and self.who != turn else None
        return self.who, None

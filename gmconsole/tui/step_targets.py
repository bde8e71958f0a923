"""Whom the steps concern: the newcomer to select, the one whose wounds to show, the target to propose."""

from gmconsole.model.events import Hurt, Joined, Struck
from gmconsole.model.history import History
from gmconsole.model.state import State
from gmconsole.model.step import Step

_RECENT_STEPS = 100


def last_hurt(step: Step) -> str | None:
    """The last one who took damage or, failing that, who was struck at."""
    hurt = [event.who for event in step.events if isinstance(event, Hurt)]
    aimed_at = [event.target for event in step.events if isinstance(event, Struck)]
    return next(reversed(hurt or aimed_at), None)


def first_joined(step: Step) -> str | None:
    return next((event.who for event in step.events if isinstance(event, Joined)), None)


def likely_target(history: History) -> str | None:
    """The opponent whom the one who acts last struck at, if that one is still up; or else the only one left."""
    state = history.state
    if not (actor := state.queue.turn):
        return None
    opponents = opponents_of(state, actor)
    blows = (it for step in reversed(history.in_force[-_RECENT_STEPS:]) for it in reversed(step.events))
    last = next((it.target for it in blows if isinstance(it, Struck) and it.who == actor), None)
    return last if last in opponents else opponents[0] if len(opponents) == 1 else None


def opponents_of(state: State, handle: str) -> list[str]:
    """Those of other sides who are still in the fight, in the order of turns."""
    side, everyone = state.combatants[handle].side, (state.combatants[it] for it in state.queue.order)
    return [who.handle for who in everyone if who.up and not who.hazard and who.side != side]

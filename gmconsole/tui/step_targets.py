"""Whom a step concerns, so that the screen can select a newcomer or show the wounds of the one who was hit."""

from gmconsole.model.events import Hurt, Joined, Struck
from gmconsole.model.step import Step


def last_hurt(step: Step) -> str | None:
    """The last one who took damage or, failing that, who was struck at."""
    hurt = [event.who for event in step.events if isinstance(event, Hurt)]
    aimed_at = [event.target for event in step.events if isinstance(event, Struck)]
    return next(reversed(hurt or aimed_at), None)


def first_joined(step: Step) -> str | None:
    return next((event.who for event in step.events if isinstance(event, Joined)), None)

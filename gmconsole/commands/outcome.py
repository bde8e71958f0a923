"""What a `Fight` answers: the outcome of a command, or its preview."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from attrs import frozen

from gmconsole.model.state import State
from gmconsole.model.step import Step

if TYPE_CHECKING:
    pass


@frozen
class Outcome:
    """What came of a command."""

    ok: bool
    error: str | None = None
    log: tuple[str, ...] = ()
    result: Mapping[str, Any] | None = None
    """`total` and `success`, of a check or a roll."""
    odds: Mapping[str, Any] | None = None
    results: tuple[Mapping[str, Any], ...] = ()
    """`name`, `total` and `success` of each, where there were several checks or rolls."""
    reminders: tuple[str, ...] = ()
    """The texts of the reminders that the step raised."""
    changed: tuple[str, ...] = ()
    """After `amend`: the names of those who ended up different."""


@frozen
class Preview:
    """What a command would do. `text` is the live line, or the refusal."""

    ok: bool
    text: str
    incomplete: bool = False
    """It is refused only because more must be typed."""
    state: State | None = None
    step: Step | None = None
    """Unlike `text`, this and `state` give the console's dice away."""

"""One command and all that came of it: the unit of the save, of the log and of undo."""

from collections.abc import Mapping
from typing import Literal

from attrs import Factory, frozen

from gmconsole.model.events import Event
from gmconsole.model.state import Ability, Counter, Effect, Values

SYNTAX = 2
"""The version of today's command language."""
HouseRows = Mapping[str, Mapping[str, Values]]
"""The values of the GM's own rows, by table and id."""


@frozen
class Entry:
    """Someone who can join a fight: a creature, a sheet from the library, or one of an earlier party."""

    name: str
    side: str = ""
    sheet: Values = Factory(dict)
    marks: Values = Factory(dict)
    effects: tuple[Effect, ...] = ()
    notes: tuple[str, ...] = ()
    weapons: Mapping[str, Values] = Factory(dict)
    """The rows of its weapons that are not among the game's own."""
    hidden: bool = False
    out: bool = False
    abilities: tuple[Ability, ...] = ()
    counters: tuple[Counter, ...] = ()
    alias: str = ""


@frozen
class Step:
    number: int
    command: str
    """As typed. A form gives several commands, one a line."""
    kind: Literal["do", "undo", "redo", "amend"] = "do"
    events: tuple[Event, ...] = ()
    named: Mapping[str, str] = Factory(dict)
    """The handles that each word of the command stood for, so that an amendment means the same people."""
    brought: tuple[Entry, ...] = ()
    """The entries that it took from outside the fight."""
    redone: tuple["Step", ...] = ()
    """Of an amendment: the amended step and all after it, as decided again."""
    syntax: int = 1
    """The version of the command language in which it was typed. That of release 1.0.0 is 1."""
    brought_by: Mapping[str, int] = Factory(dict)
    """Where it ran several lines, as a form or the schedule does: how many of `brought` each of them took."""
    house_rows: HouseRows | None = None
    """The GM's house tables, if they were not as the last step that records them has them."""

"""One thing that can be looked up."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from typing import Literal, NamedTuple

from gmconsole.engine.schema.tables import ORIGINS
from gmconsole.i18n import translate

Facts = Sequence[tuple[str, str]]
Sort = Literal["rule", "article", "combatant", "row", "table", "command", "option", "library"]


class Page(NamedTuple):
    """What a topic says, ready to show."""

    text: str = ""
    facts: Facts = ()
    example: str = ""
    origin: str = ""
    """A key of `ORIGINS`."""

    @property
    def source(self) -> str:
        return translate(ORIGINS.get(self.origin, ""))


class Topic(NamedTuple):
    sort: Sort
    title: str
    label: str
    """What it is, in a word or two: "rule 12", "Weapons"."""
    page: Callable[[], Page]
    """Made only for the topic that is shown."""
    names: tuple[str, ...] = ()
    """Its other names, in any language."""
    about: str = ""
    """Further words that lead to it, though less surely than its names."""
    command: str = ""
    """The command that uses it, or the start of one."""
    ready: bool = False
    """The command is whole, and can be run at once."""
    word: str = ""
    """How it is written within a command: an id, a handle, a name."""
    table: str = ""
    rule: int = 0
    figures: tuple[tuple[str, Fraction], ...] = ()
    """Numbers by which it is found, each under every name that it has, such as `cr`."""

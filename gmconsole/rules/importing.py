"""How a game offers to read stat blocks, so that the import need not know any game by name."""

from collections.abc import Callable, Iterator, Sequence
from typing import Protocol, runtime_checkable

from attrs import frozen

from gmconsole.model.step import Entry

Progress = Callable[[int, int], None]
"""Is told how many are done, and of how many. It may raise to cancel."""


@frozen
class Creature:
    """A stat block that was read, with the names of its abilities by how much of each the console applies."""

    entry: Entry
    applied: tuple[str, ...] = ()
    partly_applied: tuple[str, ...] = ()
    not_applied: tuple[str, ...] = ()
    warnings: tuple[str, ...] = ()
    """What else was not understood."""


@frozen
class Skipped:
    name: str
    reason: str


@frozen
class Source:
    """The text of one file, or of a paste."""

    name: str
    text: str


class StatBlockReader(Protocol):
    def format_of(self, text: str) -> str:
        """The translated name of the format of `text`, or the empty string if it holds no stat block."""

    def read(self, sources: Sequence[Source], progress: Progress) -> Iterator[Creature | Skipped]:
        """Every stat block of the sources, in order. A source that cannot be read is skipped whole."""


@runtime_checkable
class ReadsStatBlocks(Protocol):
    """A game with this method can import more than rosters."""

    def stat_block_reader(self) -> StatBlockReader: ...

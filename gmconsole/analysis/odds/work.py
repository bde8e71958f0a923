"""A bound on the work of one question. It is counted, not timed, so every machine answers the same."""

from collections.abc import Callable

from gmconsole.dice import BadDice
from gmconsole.i18n import _

MOST_WORK = 1_600_000
"""A unit is about a microsecond on a laptop."""


class TooLarge(BadDice):
    """A question that would take too long to answer exactly.

    As `BadDice` it ends the whole command, where another refusal would only pass over one of several attackers.
    """


class Work:
    def __init__(self, pause: Callable[[], None] | None = None) -> None:
        self.spent = 0
        self._pause = pause

    def spend(self, units: int) -> None:
        """Pay for work before doing it."""
        self.expect(units)
        self.spent += units
        if self._pause:
            self._pause()

    def expect(self, units: int) -> None:
        """Refuse now what would be refused later."""
        if self.spent + units > MOST_WORK:
            raise TooLarge(_("That is too large to count quickly: use fewer dice, or run the simulator."))

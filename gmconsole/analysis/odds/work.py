"""A bound on the work of one question. It is counted, not timed, so every machine answers the same."""

from collections.abc import Callable

from gmconsole.words import Refusal, _

MOST_WORK = 1_000_000
"""A unit is about a microsecond on a laptop."""


class Work:
    def __init__(self, pause: Callable[[], None] | None = None) -> None:
        self._left = MOST_WORK
        self._pause = pause

    def spend(self, units: int) -> None:
        """Pay for work before doing it."""
        self._left -= units
        if self._left < 0:
            raise Refusal(_("That is too large to count quickly: use fewer dice, or run the simulator."))
        if self._pause:
            self._pause()

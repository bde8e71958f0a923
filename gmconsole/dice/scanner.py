"""A cursor over the text of a dice expression."""

import re

from gmconsole.dice.limits import BadDice
from gmconsole.i18n import _

_DASHES = str.maketrans("−–—", "---")
_SPACE = re.compile(r"\s*")


def pattern(text: str) -> re.Pattern[str]:
    """A pattern for the scanner: verbose, and blind to case."""
    return re.compile(text, re.VERBOSE | re.IGNORECASE)


class Scanner:
    """Spaces between parts are skipped, and every kind of dash reads as a minus."""

    def __init__(self, text: str) -> None:
        self.text = text
        self._plain = text.translate(_DASHES)
        self.position = 0

    @property
    def next_start(self) -> int:
        """Where the next part begins."""
        spaces = _SPACE.match(self._plain, self.position)
        return spaces.end() if spaces else self.position

    @property
    def at_end(self) -> bool:
        return self.next_start == len(self.text)

    @property
    def after_space(self) -> bool:
        return self.next_start > self.position

    def sees(self, wanted: re.Pattern[str]) -> re.Match[str] | None:
        return wanted.match(self._plain, self.next_start)

    def take(self, wanted: re.Pattern[str]) -> re.Match[str] | None:
        if found := self.sees(wanted):
            self.position = found.end()
        return found

    def as_typed(self, found: re.Match[str], group: int | str = 0) -> str:
        return self.text[found.start(group) : found.end(group)]

    def unreadable(self) -> BadDice:
        """The refusal for what comes next, or for the whole text where nothing sets that apart."""
        part = self.text[self.position :] if self.after_space and not self.at_end else self.text
        return BadDice(
            _("Cannot read “{text}” as dice: write them like 2d6+3 or 4d6kh3.", text=part.strip()[:40])
        )

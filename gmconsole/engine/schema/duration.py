"""A length of time as a kind of value."""

import re
from typing import TYPE_CHECKING

from gmconsole.engine.schema.value_types import Kind
from gmconsole.i18n import Refusal, _, fold
from gmconsole.model.limits import DAY_IN_MINUTES, YEAR_IN_MINUTES

if TYPE_CHECKING:
    from gmconsole.engine.scene import Scene

_DAYS = r"(?:days?|dias?|jours?|j|день|дня|днеи|дн|д)"
_HOURS = r"(?:h|hrs?|hours?|horas?|heures?|ч|час|часа|часов)"
_MINUTES = r"(?:m|mn|mins?|minutes?|minutos?|м|мин|минут[аыу]?)"
_SPAN = re.compile(
    rf"(?:([0-9]{{1,9}}) ?{_DAYS} ?)?"
    rf"(?:([0-9]{{1,9}})(?: ?{_HOURS}|:)(?:([0-5]?[0-9])$)? ?)?"
    rf"(?:([0-9]{{1,9}}) ?{_MINUTES})?|0"
)


class Duration(Kind):
    """Minutes, written `4h45`, `4h 45min`, `4:45`, `45m` or `2 days`, in any of the languages."""

    hint = "4h45"
    empty = 0

    def __init__(self, most: int = YEAR_IN_MINUTES) -> None:
        self.most = most

    def read(self, text: str, scene: "Scene") -> int:
        found = _SPAN.fullmatch(fold(text))
        if not (found and found[0]):
            raise Refusal(_("Cannot read “{text}” as a time: write it like 4h45, 4h or 45m.", text=text[:40]))
        days, hours, past, minutes = (int(part or 0) for part in found.groups())
        if (minutes := minutes + past + hours * 60 + days * DAY_IN_MINUTES) > self.most:
            raise Refusal(
                _("{text} is too long: give {most} hours at most.", text=text, most=self.most // 60)
            )
        return minutes

    def knows_phrase(self, text: str, scene: "Scene") -> bool:
        return bool(_SPAN.fullmatch(fold(text)))

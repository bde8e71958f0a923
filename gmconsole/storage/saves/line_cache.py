"""A short cut through a long save: most of its lines have been seen before, and need no parsing again."""

import re

from gmconsole.model.events import Event
from gmconsole.model.step import Step
from gmconsole.storage.saves.codec import event_from, step_from
from gmconsole.storage.saves.records import SaveFormatError
from gmconsole.storage.saves.text import parse

_AS_WRITTEN = re.compile(
    r"""\n\n\[step\.(?P<number>[1-9][0-9]{0,8})\]\n
    (?P<head>command\ =\ .*\n(?:named\ =\ .*\n)?)
    events\ =\ \[\n(?P<events>(?:\ {4}\{.*\},\n)++)\]\n
    \[step\.(?P=number)\.end\]""",
    re.VERBOSE,
)


class FamiliarLines:
    def __init__(self) -> None:
        self._heads: dict[str, Step] = {}
        self._events: dict[str, Event] = {}

    def step_from(self, number: int, piece: str) -> Step | None:
        """An ordinary step, laid out as the console wrote it. For anything else, sound or not, None."""
        found = _AS_WRITTEN.fullmatch(piece.replace("\r\n", "\n"))
        if not found or int(found["number"]) != number:
            return None
        try:
            head = self._heads.get(found["head"]) or self._learn_head(found["head"])
            lines = found["events"][:-1].split("\n")
            events = [self._events.get(line) or self._learn_event(line) for line in lines]
        except SaveFormatError:
            return None
        return Step(number, head.command, "do", tuple(events), head.named)

    def _learn_head(self, lines: str) -> Step:
        head = self._heads[lines] = step_from(0, parse(lines), ())
        return head

    def _learn_event(self, line: str) -> Event:
        listed = parse(f"events = [{line}]")["events"]
        if len(listed) != 1:
            raise SaveFormatError
        event = self._events[line] = event_from(listed[0])
        return event

"""A cache of parsed lines. Most lines of a long save are repeats, so it opens in two thirds of the time."""

import re

from attrs import evolve as replace

from gmconsole.model.events import Event
from gmconsole.model.step import Step
from gmconsole.storage.saves.codec import event_from, step_from
from gmconsole.storage.saves.errors import SaveFormatError, wrong_kind
from gmconsole.storage.saves.text import parse

_AS_WRITTEN = re.compile(
    r"""\n\n\[step\.(?P<number>[1-9][0-9]{0,8})\]\n
    (?P<head>(?:(?!events|kind|number)[a-z_]+\ =\ .*\n)++)
    events\ =\ \[\n(?P<events>(?:\ {4}\{.*\},\n)++)\]\n
    \[step\.(?P=number)\.end\]""",
    re.VERBOSE,
)


class LineCache:
    def __init__(self) -> None:
        self._heads: dict[str, Step] = {}
        """Steps without their number and events, by the lines before the events."""
        self._events: dict[str, Event] = {}

    def step_from(self, number: int, piece: str) -> Step | None:
        """An ordinary step that is laid out as the console writes it. Anything else, sound or not, gives None."""
        found = _AS_WRITTEN.fullmatch(piece.replace("\r\n", "\n"))
        if not found or int(found["number"]) != number:
            return None
        try:
            head = self._heads.get(found["head"]) or self._parse_head(found["head"])
            lines = found["events"][:-1].split("\n")
            events = [self._events.get(line) or self._parse_event(line) for line in lines]
        except SaveFormatError:
            return None
        return replace(head, number=number, events=tuple(events))

    def _parse_head(self, lines: str) -> Step:
        head = self._heads[lines] = step_from(0, parse(lines), ())
        return head

    def _parse_event(self, line: str) -> Event:
        listed = parse(f"events = [{line}]")["events"]
        if len(listed) != 1:
            raise wrong_kind(listed)
        event = self._events[line] = event_from(listed[0])
        return event

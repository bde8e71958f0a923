"""Steps as plain TOML data, and back."""

from collections.abc import Sequence
from functools import cache
from typing import Any

from attrs import evolve as replace

from gmconsole.i18n import _, printable
from gmconsole.model.events import TAGS, Event, Ordered
from gmconsole.model.step import Step
from gmconsole.storage.saves.records import (
    Read,
    SaveFormatError,
    brief,
    format_error_at,
    plain,
    reader_of,
    record_reader,
)

_TAG_OF = {kind: tag for tag, kind in TAGS.items()}


def plain_step(step: Step, earlier: Sequence[Step]) -> dict[str, Any]:
    """`earlier` are the steps before it. An amendment only lists those that came out as they first were."""
    data: dict[str, Any] = plain(replace(step, events=(), redone=()))
    del data["number"]
    data["command"] = _cleaned(step.command)
    if step.events:
        data["events"] = [_plain_event(event) for event in step.events]
    unchanged, redone = [], []
    for again in step.redone:
        if again == earlier[again.number - 1]:
            unchanged.append(again.number)
        else:
            redone.append({"number": again.number, **plain_step(again, earlier)})
    return data | {key: listed for key, listed in (("unchanged", unchanged), ("redone", redone)) if listed}


def step_from(number: int, data: dict[str, Any], earlier: Sequence[Step]) -> Step:
    """Raises `SaveFormatError`."""
    data = {**data, "number": number}
    unchanged = reader_of(tuple[int, ...])(data.pop("unchanged")) if "unchanged" in data else ()
    step: Step = _step_reader()(data)
    if step.kind != "do" and step.events:
        raise format_error_at("events", _("the key {key} is unknown", key=brief("events")))
    if (step.kind == "amend") != bool(step.redone or unchanged):
        raise SaveFormatError(_("it does not follow from the steps before it"))
    if step.kind != "amend":
        return step
    if not all(1 <= it <= len(earlier) for it in unchanged):
        raise SaveFormatError(_("it does not follow from the steps before it"))
    redone = [*step.redone, *(earlier[it - 1] for it in unchanged)]
    return replace(step, redone=tuple(sorted(redone, key=lambda again: again.number)))


def event_from(data: dict[str, Any]) -> Event:
    if "is" not in data:
        raise SaveFormatError(_("the key {key} is missing", key=brief("is")))
    fields = data.copy()
    event: Event = _event_reader(str(fields.pop("is")))(fields)
    return event


def _plain_event(event: Event) -> dict[str, Any]:
    fields = {"order": " ".join(event.order)} if isinstance(event, Ordered) else plain(event)
    return {"is": _TAG_OF[type(event)], **fields}


def _cleaned(command: str) -> str:
    return command if command.isprintable() else "\n".join(map(printable, command.split("\n")))


@cache
def _step_reader() -> Read:
    return record_reader(Step, command=_command, events=_events, redone=_redone)


@cache
def _event_reader(tag: str) -> Read:
    if tag == "ordered":
        return record_reader(Ordered, order=lambda order: tuple(reader_of(str)(order).split()))
    if tag not in TAGS:
        raise SaveFormatError(_("the event {tag} is unknown", tag=brief(tag)))
    return record_reader(TAGS[tag])


def _command(value: Any) -> str:
    return _cleaned(value if type(value) is str else reader_of(str)(value))


def _events(listed: Any) -> tuple[Event, ...]:
    events: list[Event] = []
    try:
        for data in _tables(listed):
            events.append(event_from(data))
    except SaveFormatError as fault:
        fault.event = len(events)
        raise
    return tuple(events)


def _redone(listed: Any) -> tuple[Step, ...]:
    redone = []
    for data in _tables(listed):
        try:
            redone.append(_step_reader()(data))
        except SaveFormatError as fault:
            if fault.event is not None:
                fault.event += sum(len(again.events) for again in redone)
            raise
    return tuple(redone)


def _tables(listed: Any) -> list[dict[str, Any]]:
    if type(listed) is not list or not {dict}.issuperset(map(type, listed)):
        raise SaveFormatError(_("the value {value} is of the wrong kind", value=brief(listed)))
    return listed

"""Steps as plain TOML data, and back."""

from collections.abc import Sequence
from functools import cache
from typing import Any

from attrs import evolve as replace
from cattrs.gen import make_dict_unstructure_fn, override

from gmconsole.i18n import _, printable
from gmconsole.model.events import TAGS, Event, FightChanged, Ordered
from gmconsole.model.step import Step
from gmconsole.storage.saves.converter import Hook, converter, record_hook, structure
from gmconsole.storage.saves.errors import (
    SaveFormatError,
    brief,
    missing_key,
    out_of_sequence,
    unknown_key,
    wrong_kind,
)

_TAG_OF = {kind: tag for tag, kind in TAGS.items()}


def plain_step(step: Step, earlier: Sequence[Step]) -> dict[str, Any]:
    """`earlier` are the steps before it. An amendment only lists those that came out as they first were."""
    data: dict[str, Any] = _step_unstructurer()(step)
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
    unchanged = structure(data.pop("unchanged"), tuple[int, ...]) if "unchanged" in data else ()
    step: Step = _step_hook()(data, Step)
    if step.kind != "do" and step.events:
        raise unknown_key("events")
    if (step.kind == "amend") != bool(step.redone or unchanged):
        raise out_of_sequence()
    if step.kind != "amend":
        return step
    if not all(1 <= it <= len(earlier) for it in unchanged):
        raise out_of_sequence()
    redone = [*step.redone, *(earlier[it - 1] for it in unchanged)]
    return replace(step, redone=tuple(sorted(redone, key=lambda again: again.number)))


def event_from(data: dict[str, Any]) -> Event:
    """Raises `SaveFormatError`."""
    if "is" not in data:
        raise missing_key("is")
    fields = data.copy()
    tag = str(fields.pop("is"))
    event: Event = _event_hook(tag)(fields, TAGS[tag])
    return event


def _plain_event(event: Event) -> dict[str, Any]:
    fields = converter.unstructure(event)
    if isinstance(event, Ordered):
        fields["order"] = " ".join(event.order)
    elif isinstance(event, FightChanged) and event.game_file:
        fields["game_file"] = _printable_lines(event.game_file)
    return {"is": _TAG_OF[type(event)], **fields}


def _printable_lines(text: str) -> str:
    """For the two texts that may have several lines: the commands of a form, and a game file."""
    return text if text.isprintable() else "\n".join(map(printable, text.split("\n")))


# The hooks are made on first use, since cattrs compiles each one and a save seldom holds every event.
@cache
def _step_unstructurer() -> Any:
    return make_dict_unstructure_fn(
        Step,
        converter,
        _cattrs_omit_if_default=True,
        command=override(unstruct_hook=_printable_lines),
        number=override(omit=True),
        events=override(omit=True),
        redone=override(omit=True),
    )


@cache
def _step_hook() -> Hook:
    return record_hook(
        Step,
        command=override(struct_hook=_lines),
        events=override(struct_hook=_events),
        redone=override(struct_hook=_redone),
    )


@cache
def _event_hook(tag: str) -> Hook:
    if tag not in TAGS:
        raise SaveFormatError(_("the event {tag} is unknown", tag=brief(tag)))
    if TAGS[tag] is Ordered:
        return record_hook(Ordered, order=override(struct_hook=_handles))
    if TAGS[tag] is FightChanged:
        return record_hook(FightChanged, game_file=override(struct_hook=_lines))
    return record_hook(TAGS[tag])


def _handles(value: Any, _kind: Any) -> tuple[str, ...]:
    return tuple(structure(value, str).split())


def _lines(value: Any, _kind: Any) -> str:
    if type(value) is not str:
        raise wrong_kind(value)
    return _printable_lines(value)


def _events(listed: Any, _kind: Any) -> tuple[Event, ...]:
    events: list[Event] = []
    try:
        for data in _tables(listed):
            events.append(event_from(data))
    except SaveFormatError as fault:
        fault.event = len(events)
        raise
    return tuple(events)


def _redone(listed: Any, _kind: Any) -> tuple[Step, ...]:
    redone = []
    for data in _tables(listed):
        try:
            redone.append(_step_hook()(data, Step))
        except SaveFormatError as fault:
            if fault.event is not None:
                fault.event += sum(len(again.events) for again in redone)
            raise
    return tuple(redone)


def _tables(listed: Any) -> list[dict[str, Any]]:
    if type(listed) is not list or not {dict}.issuperset(map(type, listed)):
        raise wrong_kind(listed)
    return listed

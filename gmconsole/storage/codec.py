"""Steps as plain TOML data, and back."""

from typing import Any, Literal

from cattrs import Converter

from gmconsole.combat.events import TAGS, Event, Ordered
from gmconsole.combat.state import Value
from gmconsole.combat.step import Step

_TAG_OF = {kind: tag for tag, kind in TAGS.items()}
_converter = Converter(omit_if_default=True, detailed_validation=False)


def _exactly(value: object, kind: type) -> object:
    if type(value) is not kind:
        raise TypeError(f"{value!r} is not {kind.__name__}")
    return value


def _value(value: Any, _kind: object) -> Value:
    return tuple(value) if type(value) is list else value  # type: ignore[no-any-return]


def _event(data: dict[str, Any], _kind: object) -> Event:
    if data["is"] == "ordered":
        return Ordered(tuple(data["order"].split()))
    return _converter.structure(data, TAGS[data["is"]])


def _plain_event(event: Event) -> dict[str, Any]:
    fields = {"order": " ".join(event.order)} if isinstance(event, Ordered) else _converter.unstructure(event)
    return {"is": _TAG_OF[type(event)], **fields}


for _simple in (int, str, bool):
    _converter.register_structure_hook(_simple, _exactly)
for _union in (Value, int | str, int | Literal[""] | None):
    _converter.register_structure_hook(_union, _value)
_converter.register_structure_hook(Event, _event)
_converter.register_unstructure_hook(Event, _plain_event)


def plain_step(step: Step) -> dict[str, Any]:
    data: dict[str, Any] = _converter.unstructure(step)
    del data["number"]
    return {**data, "end": {}}


def step_from(number: int, data: dict[str, Any]) -> Step:
    return _converter.structure({**data, "number": number}, Step)

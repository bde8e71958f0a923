"""Records as plain TOML data and back, by their annotations. Nothing is guessed: "3" is no number."""

from collections.abc import Callable, Mapping
from functools import cache
from types import NoneType, UnionType
from typing import Any, Literal, Union, get_args, get_origin

from attrs import NOTHING, fields, has

from gmconsole.i18n import _, printable

Read = Callable[[Any], Any]
_LARGEST = 2**63


class SaveFormatError(Exception):
    """Data that a save cannot hold. The message says why, in a few words."""

    line: int | None = None
    event: int | None = None
    """The place of the event at fault, among those of its step."""
    key: str = ""
    """The innermost key at fault."""


def plain(value: Any) -> Any:
    """A record without the fields that have their default."""
    if isinstance(value, str):
        return printable(value)
    if isinstance(value, int):
        return int(value)
    if isinstance(value, tuple | list):
        return [plain(item) for item in value]
    if isinstance(value, Mapping):
        return {plain(key): plain(item) for key, item in value.items()}
    kind: Any = type(value)
    if not has(type(value)):
        raise _unexpected(value)
    return {
        name: bool(given) if is_flag else plain(given)
        for name, default, is_flag in _written_fields(kind)
        if (given := getattr(value, name)) != default
    }


@cache
def _written_fields(kind: Any) -> list[tuple[str, object, bool]]:
    return [
        (
            field.name,
            field.default.factory() if hasattr(field.default, "factory") else field.default,
            bool in (field.type, *get_args(field.type)),
        )
        for field in fields(kind)
    ]


@cache
def reader_of(kind: Any) -> Read:
    """A function that makes a `kind` of plain data, or raises `SaveFormatError`."""
    origin, parts = get_origin(kind), get_args(kind)
    if origin is Literal:
        return _one_of(parts)
    if origin in (Union, UnionType):
        return _any_of([part for part in parts if part is not NoneType])
    if origin is tuple:
        return _list_of(reader_of(parts[0]))
    if origin is Mapping:
        return _table_of(reader_of(parts[1]))
    return record_reader(kind) if has(kind) else _SIMPLE[kind]


def record_reader(kind: Any, **special: Read) -> Read:
    """`special` gives the readers of those fields that their annotations do not describe."""
    readers = {field.name: special.get(field.name) or reader_of(field.type) for field in fields(kind)}
    required = [field.name for field in fields(kind) if field.default is NOTHING]

    def read(data: Any) -> Any:
        if type(data) is not dict:
            raise _unexpected(data)
        values = {}
        try:
            for key in data:
                values[key] = readers[key](data[key])
            return kind(**values)
        except KeyError:
            raise format_error_at(key, _("the key {key} is unknown", key=brief(key))) from None
        except TypeError:
            missing = next(name for name in required if name not in data)
            raise SaveFormatError(_("the key {key} is missing", key=brief(missing))) from None
        except SaveFormatError as fault:
            fault.key = fault.key or key
            raise

    return read


def format_error_at(key: str, reason: str) -> SaveFormatError:
    fault = SaveFormatError(reason)
    fault.key = key
    return fault


def brief(value: object) -> str:
    """A value from a file, fit to be quoted in a message."""
    text = printable(str(value).lower() if isinstance(value, bool) else str(value))
    return f"“{text[:39]}…”" if len(text) > 40 else f"“{text}”"


def _unexpected(value: object) -> SaveFormatError:
    return SaveFormatError(_("the value {value} is of the wrong kind", value=brief(value)))


def _text(value: Any) -> str:
    if type(value) is not str:
        raise _unexpected(value)
    return value if value.isprintable() else printable(value)


def _number(value: Any) -> int:
    if type(value) is not int:
        raise _unexpected(value)
    if not -_LARGEST <= value < _LARGEST:
        raise SaveFormatError(_("a number is too large"))
    return value


def _flag(value: Any) -> bool:
    if type(value) is not bool:
        raise _unexpected(value)
    return value


_SIMPLE: Mapping[type, Read] = {str: _text, int: _number, bool: _flag}


def _one_of(choices: tuple[str, ...]) -> Read:
    def read(value: Any) -> Any:
        if value not in choices:
            raise _unexpected(value)
        return value

    return read


def _any_of(kinds: list[Any]) -> Read:
    if len(kinds) == 1:
        return reader_of(kinds[0])
    alone: dict[type, Read] = {}
    lists: dict[type, Read] = {}
    for kind in kinds:
        if get_origin(kind) is tuple:
            lists[get_args(kind)[0]] = reader_of(kind)
        else:
            alone[str if get_origin(kind) is Literal else kind] = reader_of(kind)

    def read(value: Any) -> Any:
        reader = alone.get(type(value))
        if type(value) is list:
            reader = lists.get(type(value[0]) if value else int)
        if reader is None:
            raise _unexpected(value)
        return reader(value)

    return read


def _list_of(read_item: Read) -> Read:
    def read(value: Any) -> Any:
        if type(value) is not list:
            raise _unexpected(value)
        return tuple(map(read_item, value))

    return read


def _table_of(read_item: Read) -> Read:
    def read(value: Any) -> Any:
        if type(value) is not dict:
            raise _unexpected(value)
        return {_text(key): read_item(item) for key, item in value.items()}

    return read

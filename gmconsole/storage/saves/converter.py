"""The cattrs converter between attrs records and plain TOML data.

Its hooks are strict. Left to itself, cattrs would read "3" as a number and "false" as true.
"""

from collections.abc import Callable, Mapping
from types import NoneType, UnionType
from typing import Any, Literal, TypeVar, Union, get_args, get_origin

import attrs
from cattrs import ClassValidationError, Converter, ForbiddenExtraKeysError
from cattrs.gen import make_dict_structure_fn

from gmconsole.i18n import _, printable
from gmconsole.storage.saves.errors import SaveFormatError, missing_key, unknown_key, wrong_kind

T = TypeVar("T")
Hook = Callable[[Any, Any], Any]
"""A structure hook: it takes plain data and the type that is wanted."""

_LARGEST = 2**63

converter = Converter(forbid_extra_keys=True, omit_if_default=True)


def structure(data: object, kind: type[T]) -> T:
    """Raises `SaveFormatError`."""
    return converter.structure(data, kind)


def record_hook(kind: Any, **overrides: Any) -> Hook:
    """The hook for an attrs class. `overrides` are those of `make_dict_structure_fn`."""
    structure_fields = make_dict_structure_fn(kind, converter, **overrides)

    def hook(data: Any, _kind: Any) -> Any:
        if type(data) is not dict:
            raise wrong_kind(data)
        try:
            return structure_fields(data, kind)
        except ClassValidationError as errors:
            raise _first_fault(errors) from None

    return hook


def _first_fault(errors: ClassValidationError) -> SaveFormatError:
    """An unknown key comes first, since a misspelt one is also a missing one."""
    in_fields, others = errors.group_exceptions()
    for error in others:
        if isinstance(error, ForbiddenExtraKeysError):
            return unknown_key(min(error.extra_fields))
    error, field = in_fields[0]
    if not isinstance(error, SaveFormatError):
        return missing_key(field.name)
    error.key = error.key or field.name
    return error


def _text(value: Any, _kind: Any = str) -> str:
    if type(value) is not str:
        raise wrong_kind(value)
    return value if value.isprintable() else printable(value)


def _number(value: Any, _kind: Any) -> int:
    if type(value) is not int:
        raise wrong_kind(value)
    if not -_LARGEST <= value < _LARGEST:
        raise SaveFormatError(_("a number is too large"))
    return value


def _flag(value: Any, _kind: Any) -> bool:
    if type(value) is not bool:
        raise wrong_kind(value)
    return value


def _literal(value: Any, kind: Any) -> Any:
    if value not in kind.__args__:
        raise wrong_kind(value)
    return value


def _tuple_hook(kind: Any) -> Hook:
    item_kind = get_args(kind)[0]
    item_hook = converter.get_structure_hook(item_kind)

    def hook(value: Any, _kind: Any) -> Any:
        if type(value) is not list:
            raise wrong_kind(value)
        return tuple([item_hook(item, item_kind) for item in value])

    return hook


def _mapping_hook(kind: Any) -> Hook:
    item_kind = get_args(kind)[1]
    item_hook = converter.get_structure_hook(item_kind)

    def hook(value: Any, _kind: Any) -> Any:
        if type(value) is not dict:
            raise wrong_kind(value)
        return {_text(key): item_hook(item, item_kind) for key, item in value.items()}

    return hook


def _union_hook(kind: Any) -> Hook:
    """The member is chosen by the type of the data, and among lists by that of the first item."""
    members = [member for member in get_args(kind) if member is not NoneType]
    if len(members) == 1:
        only = converter.get_structure_hook(members[0])
        return lambda value, _kind: only(value, members[0])
    by_shape = {_shape_of_type(member): (converter.get_structure_hook(member), member) for member in members}

    def hook(value: Any, _kind: Any) -> Any:
        if value == [] and any(get_origin(member) is tuple for member in members):
            return ()
        shape = (list, type(value[0])) if type(value) is list and value else type(value)
        if shape not in by_shape:
            raise wrong_kind(value)
        member_hook, member = by_shape[shape]
        return member_hook(value, member)

    return hook


def _shape_of_type(kind: Any) -> object:
    if get_origin(kind) is tuple:
        return (list, _shape_of_type(get_args(kind)[0]))
    if get_origin(kind) is Literal:
        return type(get_args(kind)[0])
    return dict if get_origin(kind) is Mapping or attrs.has(kind) else kind


def _is_generic(origin: object) -> Callable[[Any], bool]:
    return lambda kind: get_origin(kind) == origin


def _is_union(kind: Any) -> bool:
    return get_origin(kind) in (Union, UnionType)


def _plain_value(value: Any) -> Any:
    """A value of a sheet. Rules may have put True there for 1, or a term for its text."""
    if isinstance(value, tuple | list):
        return [_plain_value(item) for item in value]
    return int(value) if isinstance(value, int) else converter.unstructure(value)


converter.register_structure_hook(str, _text)
converter.register_structure_hook(int, _number)
converter.register_structure_hook(bool, _flag)
converter.register_structure_hook_func(_is_generic(Literal), _literal)
converter.register_structure_hook_factory(_is_generic(tuple), _tuple_hook)
converter.register_structure_hook_factory(_is_generic(Mapping), _mapping_hook)
converter.register_structure_hook_factory(_is_union, _union_hook)
converter.register_structure_hook_factory(attrs.has, lambda kind: record_hook(kind))

converter.register_unstructure_hook(str, lambda text: printable(text) if isinstance(text, str) else text)
converter.register_unstructure_hook(int, _plain_value)
converter.register_unstructure_hook(bool, bool)
converter.register_unstructure_hook_func(lambda kind: _is_union(kind) and int in get_args(kind), _plain_value)

"""The GM's own keys, from the `[keys]` table of the settings, as a keymap for Textual."""

import importlib
import pkgutil
from collections.abc import Iterable, Iterator, Mapping
from functools import cache

from textual.binding import Binding
from textual.dom import DOMNode
from textual.keys import Keys

from gmconsole.i18n import N_, _, unknown
from gmconsole.storage.settings import Settings
from gmconsole.tui.keys import key_name

UNBOUND = "unbound"
"""The key of an action that has none until the GM gives it one."""

_PACKAGE = "gmconsole.tui"
_RESERVED = {"escape", "ctrl+c", "ctrl+h", "ctrl+i", "ctrl+j", "ctrl+m", "ctrl+@"}


def read_chosen_keys(settings: Settings) -> tuple[dict[str, list[str]], list[str]]:
    """The keys of each action that the GM has rebound, and what is wrong with the other entries."""
    known = _known_actions(settings.keys) if settings.keys else set()
    chosen: dict[str, list[str]] = {}
    problems = []
    for action, written in settings.keys.items():
        if action not in known:
            reason: object = unknown(action, N_("action"), sorted(known))
        else:
            reason = next(filter(None, (_fault(key, action, chosen) for key in written)), None)
        if reason:
            problems.append(settings.problem(("keys", action), reason))
        else:
            chosen[action] = [*map(_name_of, written), *(["escape"] if action == "back" else [])]
    return chosen, problems


def keymap_for(nodes: Iterable[DOMNode], chosen: Mapping[str, list[str]]) -> dict[str, str]:
    """The keymap of one screen: the GM's keys, and the default ones without those that the GM took.

    A widget with `KEEPS_KEYS`, such as a text field, keeps its default keys while it has the focus.
    """
    classes = {type(node) for node in nodes}
    taken = {key for action in _ids_of(classes) for key in chosen.get(action, ())}
    keymap = {}
    for owner in classes:
        for binding in () if getattr(owner, "KEEPS_KEYS", False) else declared_bindings(owner):
            if binding.id and taken.intersection(keys := default_keys(binding)):
                keymap[binding.id] = [key for key in keys if key not in taken]
    return {action: ",".join(keys) or UNBOUND for action, keys in {**keymap, **chosen}.items()}


@cache
def declared_bindings(owner: type[DOMNode]) -> list[Binding]:
    """The bindings with ids of a class and then of its bases, in the order in which they are written."""
    lists = (vars(base).get("BINDINGS", ()) for base in owner.__mro__)
    return [it for bindings in lists for it in bindings if isinstance(it, Binding) and it.id]


def default_keys(binding: Binding) -> list[str]:
    return [it.key for it in Binding.make_bindings([binding]) if it.key != UNBOUND]


def every_class() -> list[type[DOMNode]]:
    """All the screens and widgets of the console. This imports them, which takes a moment."""
    for module in pkgutil.walk_packages(importlib.import_module(_PACKAGE).__path__, f"{_PACKAGE}."):
        importlib.import_module(module.name)
    return [it for it in dict.fromkeys(_subclasses(DOMNode)) if it.__module__.startswith(_PACKAGE)]


def _known_actions(wanted: Iterable[str]) -> set[str]:
    """Most GMs rebind only the console's keys, and then the other screens need not be imported."""
    importlib.import_module(f"{_PACKAGE}.screens.console.screen")
    known = _ids_of(_subclasses(DOMNode))
    return known if known.issuperset(wanted) else _ids_of(every_class())


def _subclasses(base: type[DOMNode]) -> Iterator[type[DOMNode]]:
    for subclass in base.__subclasses__():
        yield subclass
        yield from _subclasses(subclass)


def _ids_of(classes: Iterable[type[DOMNode]]) -> set[str]:
    return {str(binding.id) for owner in classes for binding in declared_bindings(owner)}


def _name_of(written: str) -> str:
    return key_name(written) if len(written) == 1 else written.lower()


def _fault(written: str, action: str, chosen: Mapping[str, list[str]]) -> object:
    key = _name_of(written)
    if key in _RESERVED or key.startswith("alt+"):
        return _("{key} is reserved, or terminals cannot send it: choose another key.", key=key)
    if len(written) > 1 and key not in (known := [it.value for it in Keys]):
        return unknown(key, N_("key"), known)
    for other, keys in chosen.items():
        if key in keys and other.rpartition(".")[0] == action.rpartition(".")[0]:
            return _("{key} is already given to {action}: choose another key.", key=written, action=other)
    return None

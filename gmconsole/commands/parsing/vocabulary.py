"""Which verb, key or flag a typed word is, and which of them wins when two share a name.

A game's own names win over those that all games share, except over the few shared ones that scripts have
always been able to count on. Ids and the rule book's names win over translations.
"""

import re
from collections.abc import Iterable, Mapping, Sequence
from contextlib import AbstractContextManager
from functools import cached_property
from typing import Protocol, TypeVar

from gmconsole.commands.parsing.tokens import Token
from gmconsole.commands.verb import Param, Verb
from gmconsole.i18n import fold
from gmconsole.i18n.names import as_key, names_of, typed_name

T = TypeVar("T")

COPIES = "xN"
"""The flag that stands for `x2`, `x3` or `x1d4`. Its number, or its dice as text, is the value `copies`."""
_COPIES = re.compile(r"[x×х*]([0-9]+|\(?[0-9]*[dкд][0-9][-+0-9dкдkhl!]*\)?)|([0-9]+)[x×х]")
_RESERVED_VERBS = {
    *("add", "party", "remove", "hide", "reveal", "out", "back", "set", "rename", "kill", "weapon"),
    *("init", "start", "next", "turn", "delay", "end", "damage", "heal", "effect", "clear"),
    *("roll", "note", "odds", "option", "title", "undo", "redo", "amend"),
}
_COMMONEST_VERBS = (
    *("attack", "add", "damage", "next", "start", "heal", "effect"),
    *("use", "cast", "check", "roll", "undo", "set", "clear"),
)
_RESERVED_KEYS = ("from", "side", "init")
_ROLLS_IN_FULL = {"dmg": "damage", "def": "defence"}
"""What the log calls these rolls, which is what gets translated."""
_FLAGS_IN_ANY_CASE = ("hidden", "out", COPIES)
"""Any other flag counts after a name only in lower case, so that Angry Mob is a name."""


def verbs_by_name(common: Sequence[Verb], own: Sequence[Verb]) -> dict[str, Verb]:
    """The verbs by their names, their letters and the rule book's words for them."""

    def other_names(verbs: Sequence[Verb]) -> dict[str, Verb]:
        return {fold(name): verb for verb in verbs for name in (*verb.aka, verb.letter) if name}

    shared = {verb.name: verb for verb in common}
    reserved = {name: verb for name, verb in shared.items() if name in _RESERVED_VERBS}
    return other_names(common) | shared | other_names(own) | reserved | {verb.name: verb for verb in own}


def verbs_by_use(verbs: Sequence[Verb], own: Sequence[Verb]) -> list[Verb]:
    """The commonest verbs first, then the game's own, then the rest."""
    places = {name: place for place, name in enumerate(_COMMONEST_VERBS)}
    own_names = {verb.name for verb in own}
    return sorted(verbs, key=lambda verb: (places.get(verb.name, len(places)), verb.name not in own_names))


def verbs_by_translation(verbs: Sequence[Verb], own: Sequence[Verb]) -> dict[str, Verb]:
    """The verbs by their names in every language. Use it within the terms of their game."""
    reserved = (verb for verb in verbs if verb.name in _RESERVED_VERBS)
    return by_translated_name((verb.name, verb) for verb in (*reserved, *own, *verbs))


def by_translated_name(named: Iterable[tuple[str, T]]) -> dict[str, T]:
    """Things by every name of their English words. The earliest wins a clash."""
    return {name: thing for english, thing in reversed(list(named)) for name in names_of(english)}


def copies_in(word: str) -> int | str | None:
    """
    >>> copies_in("x3"), copies_in("3x"), copies_in("x1d4"), copies_in("Xena")
    (3, 3, '1d4', None)
    """
    found = _COPIES.fullmatch(fold(word))
    text = found and (found[1] or found[2])
    return int(text) if text and text.isdigit() else text


class Vocabulary:
    """The keys and flags of one verb. Use it within the terms of its game."""

    def __init__(self, verb: Verb) -> None:
        self.verb = verb
        self.takes_a_free_name = any(slot.kind.is_free_name for slot in verb.words)
        self._keys: dict[str, Param] = {}
        for keys in (
            [key for key in verb.keys if not key.sheet],
            [key for key in verb.keys if key.sheet or key.key in _RESERVED_KEYS],
        ):
            self._keys |= {as_key(name): key for key in reversed(keys) for name in key.aka}
            self._keys |= {as_key(key.key): key for key in reversed(keys)}
        self._flags = {
            fold(name): flag.key for flag in reversed(verb.flags) for name in (flag.key, *flag.aka)
        }
        self._takes_copies = self._flags.pop(fold(COPIES), None) is not None

    def own_key(self, name: str) -> Param | None:
        """The key with this id, or this name in the rule book."""
        return self._keys.get(as_key(name))

    def key(self, name: str) -> Param | None:
        """The same, or else the key with this name in any language."""
        return self.own_key(name) or self._translated_keys.get(as_key(name))

    def roll(self, name: str) -> str | None:
        """The roll whose result is typed under this name, such as `hit` or `dmg2`."""
        found = re.fullmatch(r"([a-z]+)([1-9][0-9]{0,3})?", fold(name))
        if found and found[1] in self.verb.rolls:
            return found[1] if found[2] == "1" else found[0]
        return None

    def translated_roll(self, name: str) -> str | None:
        """The same for a roll's name in another language."""
        stem = name.rstrip("0123456789")
        roll = self._translated_rolls.get(as_key(stem))
        return roll and self.roll(roll + name[len(stem) :])

    def key_on_screen(self, name: str) -> str:
        """A key or a roll in the GM's language, unless that word would be read as another."""
        if key := self.own_key(name):
            return next((it for it in key.names_on_screen() if self.key(it) is key), name)
        in_full = _ROLLS_IN_FULL.get(name, name)
        shown = name if typed_name(in_full) == in_full else typed_name(in_full)
        return shown if not self.key(shown) and self.translated_roll(shown) == name else name

    def own_flag(self, token: Token) -> str | None:
        """The flag with this id, or this name in the rule book."""
        if token.quoted or token.key:
            return None
        if self._takes_copies and copies_in(token.text) is not None:
            return COPIES
        flag = self._flags.get(fold(token.text))
        is_part_of_a_name = (
            self.takes_a_free_name and flag not in _FLAGS_IN_ANY_CASE and not token.text.islower()
        )
        return None if is_part_of_a_name else flag

    def flag(self, token: Token) -> str | None:
        """The same, or else the flag with this name in any language, if it is in lower case."""
        if flag := self.own_flag(token):
            return flag
        may_be_one = not (token.quoted or token.key) and token.text.islower() and not token.text[-1].isdigit()
        return self._translated_flags.get(as_key(token.text)) if may_be_one else None

    @cached_property
    def _translated_keys(self) -> dict[str, Param]:
        keys = sorted(self.verb.keys, key=lambda key: not key.sheet)
        return by_translated_name([*((key.label, key) for key in keys), *((key.key, key) for key in keys)])

    @cached_property
    def _translated_rolls(self) -> dict[str, str]:
        return by_translated_name((_ROLLS_IN_FULL.get(roll, roll), roll) for roll in self.verb.rolls)

    @cached_property
    def _translated_flags(self) -> dict[str, str]:
        return by_translated_name((flag.key, flag.key) for flag in self.verb.flags if flag.key != COPIES)


class Grammar(Protocol):
    """What the parser needs of a game."""

    @property
    def verbs_by_name(self) -> Mapping[str, Verb]: ...

    @property
    def verbs_by_translation(self) -> Mapping[str, Verb]: ...

    @property
    def verbs_by_use(self) -> Sequence[Verb]: ...

    def vocabulary(self, verb: Verb) -> Vocabulary: ...

    def terms(self) -> AbstractContextManager[None]: ...

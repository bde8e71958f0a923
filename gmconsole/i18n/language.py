"""The language in use, and the gettext catalogs that translate into it.

A message is a whole English sentence with named placeholders. The catalog of the game in play is
asked before the console's own, so each game can keep the terms of its rule book.
"""

import gettext
import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from copy import copy
from functools import cache
from pathlib import Path
from typing import NamedTuple

LANGUAGES = {"en": "English", "es": "Español", "fr": "Français", "ru": "Русский"}
CATALOGS = Path(__file__).parent / "locale"
PLACEHOLDER = re.compile(r"\{(\w+)\}")

_language = "en"
_default_catalogs: Path | None = None
_game_catalogs: ContextVar[Path | None] = ContextVar("game_catalogs")
_other_language: ContextVar[str] = ContextVar("other_language")


class Term(str):
    """English words that are translated when they are shown, not when they are made."""

    __slots__ = ()


class Plural(NamedTuple):
    """A message whose form follows its `{n}`."""

    one: str
    many: str


@cache
def N_(text: str) -> Term:
    return Term(text)


def plural(one: str, many: str) -> Plural:
    return Plural(one, many)


def language() -> str:
    return _language


def set_language(code: str) -> None:
    """Translate everything from now on into one of `LANGUAGES`."""
    global _language
    _language = code


def set_default_terms(game_catalogs: Path | None) -> None:
    """Prefer the terms in a game's `locale` folder wherever `game_terms` names no other.

    This is for a program that shows one fight at a time.
    """
    global _default_catalogs
    _default_catalogs = game_catalogs


@contextmanager
def game_terms(game_catalogs: Path) -> Iterator[None]:
    """Prefer the terms in a game's `locale` folder within this block. Other threads are not affected."""
    token = _game_catalogs.set(game_catalogs)
    try:
        yield
    finally:
        _game_catalogs.reset(token)


@contextmanager
def untranslated() -> Iterator[None]:
    """Keep to English within this block, for text that goes into a save."""
    token = _other_language.set("en")
    try:
        yield
    finally:
        _other_language.reset(token)


def current_terms() -> Path | None:
    """The `locale` folder of the game whose terms are preferred here."""
    return _game_catalogs.get(_default_catalogs)


@cache
def read_catalog(folder: Path | None, code: str) -> gettext.NullTranslations:
    """One catalog by itself. It is empty where the folder has none for that language."""
    if folder is None or not (path := folder / f"{code}.mo").is_file():
        return gettext.NullTranslations()
    with path.open("rb") as file:
        return gettext.GNUTranslations(file)


@cache
def _catalogs(code: str, game_catalogs: Path | None) -> gettext.NullTranslations:
    # A copy, because adding a fallback changes the catalog.
    catalogs = copy(read_catalog(game_catalogs, code))
    catalogs.add_fallback(read_catalog(CATALOGS, code))
    return catalogs


def translate(text: str) -> str:
    # gettext answers the empty message with the catalog's header.
    return str(_catalogs(_other_language.get(_language), current_terms()).gettext(text)) if text else ""


def translate_plural(one: str, many: str, n: int) -> str:
    return _catalogs(_other_language.get(_language), current_terms()).ngettext(one, many, abs(n))


def in_every_language(text: str) -> set[str]:
    """`text` and all its translations."""
    return {str(text)} | {_catalogs(code, current_terms()).gettext(text) for code in LANGUAGES if text}


def fill(template: str, values: Mapping[str, object]) -> str:
    """Put values in their placeholders. Unlike `str.format`, it is safe on a template from a save."""

    def value(found: re.Match[str]) -> str:
        given = values.get(found[1], found[0])
        return translate(given) if isinstance(given, Term) else str(given)

    return PLACEHOLDER.sub(value, template) if values else template


def _(text: str, /, **values: object) -> str:
    """
    >>> _("{who} waits.", who="Ana")
    'Ana waits.'
    """
    return fill(translate(text), values)


def ngettext(one: str, many: str, n: int, /, **values: object) -> str:
    return fill(translate_plural(one, many, n), {"n": n, **values})

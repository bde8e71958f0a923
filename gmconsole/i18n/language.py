"""The language in use, and the gettext catalogs that speak it.

A message is a whole English sentence with named placeholders. The catalog of the game in play is
asked before the console's own, so each game can keep the terms of its rule book.
"""

import gettext
import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import NamedTuple

LANGUAGES = {"en": "English", "es": "Español", "fr": "Français", "ru": "Русский"}
CATALOGS = Path(__file__).parent / "locale"
PLACEHOLDER = re.compile(r"\{(\w+)\}")

_language = "en"
_game_catalogs: Path | None = None
_catalog = gettext.NullTranslations()


class Term(str):
    """English words that are translated when they are shown, not when they are made."""

    __slots__ = ()


class Plural(NamedTuple):
    """A message whose form follows its `{n}`."""

    one: str
    many: str


def N_(text: str) -> Term:
    return Term(text)


def plural(one: str, many: str) -> Plural:
    return Plural(one, many)


def language() -> str:
    return _language


def set_language(code: str) -> None:
    """Say everything from now on in one of `LANGUAGES`."""
    global _language, _catalog
    _language = code
    _catalog = _load(code, _game_catalogs)


def speak_of(game_catalogs: Path | None) -> None:
    """Prefer the terms in a game's `locale` folder."""
    global _game_catalogs
    _game_catalogs = game_catalogs
    set_language(_language)


@contextmanager
def speaking_of(game_catalogs: Path) -> Iterator[None]:
    """The same for a moment, as where several games are listed."""
    before = _game_catalogs
    speak_of(game_catalogs)
    try:
        yield
    finally:
        speak_of(before)


@cache
def _load(code: str, game_catalogs: Path | None) -> gettext.NullTranslations:
    catalog = gettext.NullTranslations()
    for folder in (game_catalogs, CATALOGS):
        if folder and (path := folder / f"{code}.mo").is_file():
            with path.open("rb") as file:
                catalog.add_fallback(gettext.GNUTranslations(file))
    return catalog


def translate(text: str) -> str:
    # gettext answers the empty message with the catalog's header.
    return str(_catalog.gettext(text)) if text else ""


def translate_plural(one: str, many: str, n: int) -> str:
    return _catalog.ngettext(one, many, abs(n))


def in_every_language(text: str) -> set[str]:
    """`text` and all its translations, for search."""
    return {text} | {_load(code, _game_catalogs).gettext(text) for code in LANGUAGES if text}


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

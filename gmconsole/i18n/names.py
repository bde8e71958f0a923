"""The names under which an English word of the command language can be typed, in all the languages at once.

A word answers to whatever the screen prints for it, and to the words listed for it in a catalog under the
context `typed`, with commas between them. The catalogs are read only when a word is not found in English.
"""

import re
from functools import lru_cache
from pathlib import Path

from gmconsole.i18n.language import (
    CATALOGS,
    LANGUAGES,
    current_terms,
    in_every_language,
    language,
    read_catalog,
)
from gmconsole.i18n.text import fold

TYPED = "typed"
_ENGLISH = {
    "hp": ("health",),
    "max_hp": ("max health", "maxhp"),
    "armour": ("armor",),
    "defence": ("defense",),
}


@lru_cache(maxsize=16384)
def as_key(text: str) -> str:
    """A word or a phrase in the form in which names are compared.

    >>> as_key("Épée longue"), as_key("max-hp"), as_key("PV máx.")
    ('epee_longue', 'max_hp', 'pv_max')
    """
    return re.sub("[- ]", "_", fold(text)).replace("._", "_").removesuffix(".")


def names_of(english: str) -> frozenset[str]:
    """Every name of a verb, key, flag, choice or label, each through `as_key`."""
    return _names_of(str(english), current_terms())


def answers_to(typed: str, *english: str) -> bool:
    """Whether `typed` is a name of one of these."""
    return any(as_key(typed) in names_of(it) for it in english)


def typed_names(english: str) -> list[str]:
    """The words that the catalogs list for a verb, key or flag in the language in use."""
    listed = (name for folder in (current_terms(), CATALOGS) for name in _listed(english, folder, language()))
    return [name for name in dict.fromkeys(listed) if name != english]


def typed_name(english: str) -> str:
    """The one of those that the screen offers, as a single word."""
    lists = (_listed(english, folder, language()) for folder in (current_terms(), CATALOGS))
    return next((names[0] for names in lists if names != [english]), english).replace(" ", "-")


def _listed(english: str, folder: Path | None, code: str) -> list[str]:
    return read_catalog(folder, code).pgettext(TYPED, english).split(", ")


@lru_cache(maxsize=16384)
def _names_of(english: str, game_catalogs: Path | None) -> frozenset[str]:
    folders = (game_catalogs, CATALOGS)
    listed = (name for folder in folders for code in LANGUAGES for name in _listed(english, folder, code))
    names = (*in_every_language(english), *listed, *_ENGLISH.get(english, ()))
    return frozenset(as_key(name) for name in names if name)

"""Which language the command speaks: that of `--lang`, else of the settings, else of the system."""

import os
import re
import sys
from collections.abc import Iterator, Sequence
from itertools import takewhile

from gmconsole.i18n import N_, unknown
from gmconsole.i18n.language import LANGUAGES, set_language


def choose_language(arguments: Sequence[str]) -> None:
    """It looks at the raw arguments, since help and usage errors must be translated too."""
    asked = _asked(arguments)
    if asked is not None and _code(asked) in LANGUAGES:
        set_language(_code(asked))
        return
    from gmconsole.storage.settings import load_settings

    known = (code for code in map(_code, _system_locales()) if code in LANGUAGES)
    set_language(load_settings().language or next(known, "en"))
    if asked is not None:
        raise unknown(asked, N_("language"), LANGUAGES)


def _asked(arguments: Sequence[str]) -> str | None:
    words = list(takewhile(lambda word: word != "--", arguments))
    asked = None
    for word, following in zip(words, [*words[1:], None], strict=False):
        if word == "--lang":
            asked = following
        elif word.startswith("--lang="):
            asked = word.partition("=")[2]
    return asked


def _code(name: str) -> str:
    """
    >>> _code("fr_CA.UTF-8")
    'fr'
    """
    return re.split(r"[-_.@]", name.strip().lower())[0]


def _system_locales() -> Iterator[str]:
    yield from os.environ.get("LANGUAGE", "").split(":")
    if name := os.environ.get("LC_ALL") or os.environ.get("LC_MESSAGES") or os.environ.get("LANG"):
        yield name
    elif sys.platform == "win32":
        import ctypes
        import locale

        yield locale.windows_locale.get(ctypes.windll.kernel32.GetUserDefaultUILanguage(), "")

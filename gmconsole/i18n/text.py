"""Comparing and cleaning what people type."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

# Controls, lone surrogates, line separators and direction overrides: all can garble a terminal.
UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")
_TWINS = str.maketrans({"’": "'", "ʼ": "'", "−": "-", "–": "-", "œ": "oe", "æ": "ae", "ø": "o", "ł": "l"})


@lru_cache(maxsize=16384)
def fold(text: str) -> str:
    """Text without case, accents or spare spaces.

    >>> fold("Épée"), fold("Пётр")
    ('epee', 'петр')
    """
    if not text.isascii():
        parts = unicodedata.normalize("NFKD", text).casefold().translate(_TWINS)
        text = "".join(part for part in parts if not unicodedata.combining(part))
    return " ".join(text.lower().split())


def nearest(word: str, known: Iterable[str]) -> str | None:
    """The known word that `word` was most likely meant to be."""
    import difflib

    by_fold = {fold(candidate): candidate for candidate in known}
    wanted = fold(word)[:80]
    close = difflib.get_close_matches(wanted, by_fold, n=1, cutoff=0.55)
    close = close or [folded for folded in by_fold if wanted and folded.startswith(wanted)]
    return by_fold[close[0]] if close else None


def is_slip_for(word: str, meant: str) -> bool:
    """A letter dropped, doubled or swapped with the next. One that is changed may well make another word.

    >>> is_slip_for("prty", "party"), is_slip_for("foxes", "foes")
    (True, False)
    """
    cuts = [(meant[:place], letter, meant[place + 1 :]) for place, letter in enumerate(meant)]
    slips = {it for a, one, b in cuts for it in (a + b, a + one * 2 + b, a + b[:1] + one + b[1:])}
    return fold(word) in slips - {meant}


def holds_words(name: str, typed: str) -> bool:
    """
    >>> holds_words("2026-01-31-the-old-mine", "Old Mi")
    True
    """
    return fold(typed.replace("-", " ")) in fold(name.replace("-", " "))


def printable(text: str) -> str:
    return UNPRINTABLE.sub("", text.replace("\t", " "))


def quote(text: str) -> str:
    """`text` as one word of a command."""
    return text if re.fullmatch(r'[^\s"=]*[^\s"=,]', text) else '"' + text.replace('"', '""') + '"'

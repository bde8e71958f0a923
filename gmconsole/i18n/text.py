"""Comparing and cleaning what people type."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

# Controls, lone surrogates, line separators and direction overrides: all can garble a terminal.
UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")
_TWINS = str.maketrans({"’": "'", "ʼ": "'", "−": "-", "–": "-", "œ": "oe", "æ": "ae", "ø": "o", "ł": "l"})
_LEAST_LIKENESS = 0.66
_STRICT_LIKENESS = 0.75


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


@lru_cache(maxsize=4096)
def spelling(name: str) -> str:
    """A name without case or spare spaces. Two names are the same if this is; `fold` is only for finding one.

    >>> spelling("МАЙ") == spelling("Май") != spelling("Маи")
    True
    """
    return " ".join(unicodedata.normalize("NFKC", name).casefold().replace("’", "'").split())


def nearest(word: str, known: Iterable[str], strict: bool = False) -> str | None:
    """The known word that `word` was most likely meant to be, if any comes close enough to be worth offering.

    `strict` is for a word that is acceptable as it stands, such as a name: only a slip or a plural counts.

    >>> nearest("swrod", ["sword", "spear"]), nearest("health", ["stealth"]), nearest("deshacer", ["disarm"])
    ('sword', None, None)
    """
    import difflib

    by_fold = {fold(candidate): candidate for candidate in known}
    wanted = fold(word)[:80]
    # People rarely get the first letter wrong as well as another.
    suspects = [it for it in by_fold if it[:1] == wanted[:1] or _differs_at_the_start_only(wanted, it)]
    if strict:
        singular = re.sub("ves$", "f", wanted)
        close = difflib.get_close_matches(singular, suspects, n=1, cutoff=_STRICT_LIKENESS)
        return by_fold[close[0]] if close else None
    close = difflib.get_close_matches(wanted, suspects, n=1, cutoff=_LEAST_LIKENESS)
    close = close or [it for it in by_fold if wanted and it.startswith(wanted)]
    close = close or [it for it in by_fold if wanted in re.split("[-_ ]", it)]
    return by_fold[close[0]] if close else None


def _differs_at_the_start_only(word: str, other: str) -> bool:
    return other[1:] in (word, word[1:]) or other in (word[1:], word[1::-1] + word[2:])


def is_slip_for(word: str, meant: str) -> bool:
    """A letter dropped, doubled or swapped with the next. One that is changed may well make another word.

    >>> is_slip_for("prty", "party"), is_slip_for("foxes", "foes")
    (True, False)
    """
    if abs(len(fold(word)) - len(meant)) > 1 or not set(fold(word)) <= set(meant):
        return False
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


def without_endings(name: str) -> str:
    """A folded name without the case endings of its Russian words, so that its forms compare equal.

    >>> without_endings("Серый волк"), without_endings("серых волков")
    ('сер волк', 'сер волк')
    """
    endings = "ого|ому|ыми|ами|ом|ем|ои|еи|ыи|ии|ых|их|ов|ая|[аеиуыьюя]"
    return re.sub(rf"(?<=[а-я]{{3}})(?:{endings})\b", "", fold(name))

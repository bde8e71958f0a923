"""Names as Spanish lists them: "tres lobos grises e Inés". After a number, gender does not matter."""

import re
from itertools import takewhile

_NUMBERS = dict(enumerate(("dos", "tres", "cuatro", "cinco", "seis", "siete", "ocho", "nueve", "diez"), 2))
_COMMON_NAME = re.compile(r"(?!(?i:el |la |los |las |the ))[A-Za-zÁÉÍÓÚÑáéíóúñ][a-záéíóúüñ ]*[a-záéíóúüñ]")
"""A capital after the first letter marks a proper name, or an English one such as "Winter Wolf"."""
_COMPLEMENT = ("a", "al", "con", "de", "del", "en", "sin")
_UNSTRESSED = str.maketrans("áéíóú", "aeiou")
_SOUNDS_LIKE_Y = re.compile(r"h?[ií](?![aeoáéó])", re.IGNORECASE)


def counted(name: str, count: int) -> str | None:
    """The number and the plural, or None for a name that cannot take one."""
    if not _COMMON_NAME.fullmatch(name):
        return None
    words = name.split()
    agreeing = list(takewhile(lambda word: word not in _COMPLEMENT, words))
    return " ".join([str(_NUMBERS.get(count, count)), *map(_plural, agreeing), *words[len(agreeing) :]])


def and_before(word: str) -> str:
    """It is "e" before the sound of "y": "Tomás e Inés", but "lobo y hiena"."""
    return "e" if _SOUNDS_LIKE_Y.match(word) else "y"


def _plural(word: str) -> str:
    if word in ("joven", "virgen"):  # The stress stays where it was, and now needs its mark.
        return {"joven": "jóvenes", "virgen": "vírgenes"}[word]
    if re.search(r"[áéíóú][ns]$", word):
        return word[:-2] + word[-2:].translate(_UNSTRESSED) + "es"
    if word.endswith("z"):
        return word[:-1] + "ces"
    if word.endswith(("s", "x")):  # Only a word of one syllable changes.
        return word if len(re.findall(r"[aeiouáéíóú]+", word, re.IGNORECASE)) > 1 else word + "es"
    is_borrowed = word.endswith(("in", "ll"))
    return word + ("es" if re.search(r"[aeiou][dlnry]$", word) and not is_borrowed else "s")

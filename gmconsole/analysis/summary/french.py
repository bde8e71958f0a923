"""Several copies of a name as French tells them: "trois loups gris". After a number, gender does not matter."""

import re
from itertools import takewhile

_NUMBERS = dict(enumerate(("deux", "trois", "quatre", "cinq", "six", "sept", "huit", "neuf", "dix"), 2))
_COMMON_NAME = re.compile(r"(?!(?i:le |la |les |l'|the ))[A-Za-zÀ-ÿŒœ][a-zà-ÿœ' -]*[a-zà-ÿœ]")
"""A capital after the first letter marks a proper name, or an English one such as "Winter Wolf"."""
_COMPLEMENT = re.compile(r"à|au|aux|de|des|du|en|sans|d'.*")
_PLURAL_ENDINGS = (
    (r"(?<=[sxz])$", ""),
    (r"(?<=[ae]u)$|(?<=hibou)$|(?<=\bpou)$", "x"),
    (r"(?<!chac)(?<!narv)al$", "aux"),
    (r"$", "s"),
)


def counted(name: str, count: int) -> str | None:
    """The number and the plural, or None for a name that cannot take one."""
    if not _COMMON_NAME.fullmatch(name):
        return None
    parts = re.split(r"([ -])", name)
    agreeing = list(takewhile(lambda part: not _COMPLEMENT.fullmatch(part), parts))
    plurals = [_plural(part) if part.isalpha() else part for part in agreeing]
    return f"{_NUMBERS.get(count, count)} {''.join(plurals + parts[len(agreeing) :])}"


def _plural(word: str) -> str:
    ending, plural = next(rule for rule in _PLURAL_ENDINGS if re.search(rule[0], word, re.IGNORECASE))
    return re.sub(ending, plural, word, count=1, flags=re.IGNORECASE)

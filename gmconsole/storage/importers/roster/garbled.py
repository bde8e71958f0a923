"""Names that another program has already misread, which no choice of encoding can mend."""

import re
from contextlib import suppress

_CYRILLIC = re.compile("[А-яЁёІіЇїЄєҐґЎў]")
_LOST_LETTERS = re.compile(r"(?<![^\W\d])\?\?|[^\W\d]\?+[^\W\d]")


def is_garbled(text: str) -> bool:
    """Whether it looks like "JosÃ©", "РџС‘С‚СЂ", "Jos\ufffd" or "????"."""
    if _LOST_LETTERS.search(text):
        return True
    if text.isascii():
        return False
    for page in ("cp1252", "cp1251"):
        with suppress(UnicodeError):
            meant = text.encode(page).decode("utf-8")
            if all("À" <= it <= "œ" or it.isascii() or _CYRILLIC.match(it) for it in meant):
                return page == "cp1252" or len(text) - len(meant) > 1
    return "\ufffd" in text

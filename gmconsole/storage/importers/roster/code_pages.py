"""The text of a spreadsheet's file, which seldom says what encoding it is in.

Windows-1251 and Windows-1252 are told apart word by word: read the wrong way, "Пётр" is "Ï¸òð" and
"Físico" is "Fнsico", and neither looks like a word. So one name is enough.
"""

import codecs
import re
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from gmconsole.i18n import Refusal, _
from gmconsole.storage.files import encoding_of, plain_newlines

_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
# Letters, and the upper bytes but for the punctuation that both code pages share.
_WORD = re.compile(rb"(?:(?![\x84\x85\x91-\x97\x99\xa0\xa7\xab\xb0\xb1\xb7\xbb])[A-Za-z\x80-\xff])+")
_DIE_LETTER = re.compile(rb"(?<![A-Za-z\x80-\xff])[\xea\xe4\xca\xc4][0-9]")
_WIDE_LINE_END = re.compile(rb"[\0\4]([\r\n])[\0\4]")
_CYRILLIC = re.compile("[А-яЁёІіЇїЄєҐґЎў]")
_LOST_LETTERS = re.compile(r"(?<![^\W\d])\?\?|[^\W\d]\?+[^\W\d]")
_LOOKALIKES = frozenset("aceiopxyABCEHIKMOPTX")


class UnknownEncoding(Refusal):
    """The GM must say which it is."""


def decode(path: Path, data: bytes, encoding: str | None = None) -> tuple[str, str]:
    """The text, and the encoding in which it was read."""
    if data.startswith(_WORKBOOKS):
        raise Refusal(_("{file} is a workbook: save it as CSV, and import that.", file=path))
    detected, mark = encoding_of(data)
    if encoding is None or mark:  # A byte-order mark cannot be wrong.
        encoding = detected if mark or detected != "utf-8" else _guess(path, data)
    try:
        text = data[mark:].decode(encoding)
    except UnicodeError:
        raise UnknownEncoding(
            _("{file} is not in {encoding}: name another with --encoding.", file=path, encoding=encoding)
        ) from None
    except (LookupError, ValueError):
        raise UnknownEncoding(
            _("Unknown encoding “{encoding}”: try utf-8, cp1251 or cp1252.", encoding=encoding)
        ) from None
    if "\0" in text:
        raise Refusal(_("{file} is not text: save the roster as CSV, and import that.", file=path))
    return plain_newlines(text).removesuffix("\x1a"), codecs.lookup(encoding).name


def is_garbled(text: str) -> bool:
    """Whether some other program has already misread it: "JosÃ©", "РџС‘С‚СЂ", "Jos\ufffd", "????"."""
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


def _guess(path: Path, data: bytes) -> str:
    if b"\0" in data and (line_end := _WIDE_LINE_END.search(data)):
        return "utf-16-be" if line_end.start(1) % 2 else "utf-16-le"
    with suppress(UnicodeDecodeError):
        data.decode("utf-8")
        return "utf-8"
    words = sorted({word for word in _WORD.findall(data) if not word.isascii()})
    if not words:
        return "cp1252"
    fitting = [page for page, is_word in _PAGES.items() if _mostly(is_word, words, page)]
    if len(fitting) == 1:
        return fitting[0]
    if fitting and _DIE_LETTER.search(data):
        return "cp1251"
    cyrillic, western = (max(words, key=len)[:30].decode(page, "replace") for page in _PAGES)
    if cyrillic == western:
        raise UnknownEncoding(
            _(
                "Cannot tell the encoding of {file}: name it with --encoding, or save it again as UTF-8.",
                file=path,
            )
        )
    raise UnknownEncoding(
        _(
            "Cannot tell the encoding of {file}: give --encoding cp1251 if it says “{cyrillic}”, "
            "cp1252 if it says “{western}”, or save it again as UTF-8.",
            file=path,
            cyrillic=cyrillic,
            western=western,
        )
    )


def _mostly(is_word: Callable[[str], bool], words: list[bytes], page: str) -> bool:
    odd = sum(not is_word(word.decode(page, "replace")) for word in words)
    return odd <= len(words) // 20


def _is_russian(word: str) -> bool:
    word = word.removeprefix("№")
    others = _CYRILLIC.sub("", word)
    # A Latin "C" or "o" does slip into Russian words.
    spelt = not others or (_LOOKALIKES.issuperset(others) and 2 * len(others) < len(word))
    return spelt and not (word[:1].islower() and word[1:].isupper() and len(word) > 2)


def _is_western(word: str) -> bool:
    if len(word) == 1:
        return word != "\ufffd"
    word = word.lstrip("¿¡").strip("€£×½¼¾²³").replace("´", "")
    if word.lower() in ("", "çà"):
        return True
    miscased = re.search("[a-zà-ÿ][À-ÞŠŽŒŸ]$|[a-z][ŠŽŒŸƒ]", word)
    return (
        word.isalpha()
        and bool(re.search("[A-Za-z]", word))
        and not (miscased or re.search("[^A-z]{4}", word))
    )


_PAGES = {"cp1251": _is_russian, "cp1252": _is_western}

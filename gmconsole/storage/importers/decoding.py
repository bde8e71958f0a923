"""The text of a file from elsewhere, which seldom says what encoding it is in."""

import codecs
from pathlib import Path
from typing import NamedTuple

from charset_normalizer import from_bytes

from gmconsole.i18n import Refusal, _
from gmconsole.storage.files import plain_newlines

ENCODINGS = ("utf-8", "cp1251", "cp1252", "cp1250", "mac-roman", "utf-16", "cp866", "koi8-r", "cp850")
"""Those to offer when the names do not read right."""
_BYTE_ORDER_MARKS = (codecs.BOM_UTF8, codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)
_NARROW = ["utf_8", "cp1251", "cp1252"]
_WIDE = ["utf_16", "utf_16_le", "utf_16_be", "utf_32"]
"""Only these have zero bytes in their text."""
_ANY_MESS = 100.0
"""The library would otherwise reject sound UTF-8 that looks messy to it, as emoji do."""


class UnknownEncoding(Refusal):
    """The GM must say which encoding the file is in."""


class Decoded(NamedTuple):
    text: str
    encoding: str
    assumed: bool
    """The encoding is a code page that was guessed."""


def decode(path: Path, data: bytes, encoding: str | None = None) -> Decoded:
    if data.startswith(_BYTE_ORDER_MARKS):  # A mark cannot be wrong.
        encoding = None
    name = encoding or _detect(path, data)
    try:
        text = data.decode(name)
    except UnicodeError:
        raise UnknownEncoding(
            _("{file} is not in {encoding}: name another with --encoding.", file=path, encoding=name)
        ) from None
    except (LookupError, ValueError):
        raise UnknownEncoding(
            _("Unknown encoding “{encoding}”: try utf-8, cp1251 or cp1252.", encoding=name)
        ) from None
    if "\0" in text:
        raise Refusal(_("{file} is not text: save the roster as CSV, and import that.", file=path))
    text = plain_newlines(text).removeprefix("\ufeff").removesuffix("\x1a")
    name = codecs.lookup(name).name
    return Decoded(text, name, assumed=not encoding and not name.startswith("utf"))


def _detect(path: Path, data: bytes) -> str:
    matches = from_bytes(data, threshold=_ANY_MESS, cp_isolation=_WIDE if b"\0" in data else _NARROW)
    # The library ranks by language, and may put a code page above text that is sound UTF-8.
    best = next((match for match in matches if match.encoding == "utf_8"), matches.best())
    if best is None:
        raise UnknownEncoding(
            _(
                "Cannot tell the encoding of {file}: name it with --encoding, or save it again as UTF-8.",
                file=path,
            )
        )
    return best.encoding

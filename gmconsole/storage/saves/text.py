"""A save's bytes as text, however an editor left them, and a piece of that text as data."""

import re
from itertools import islice
from typing import Any, NamedTuple

import tomli

from gmconsole.i18n import _
from gmconsole.storage.document import line_of_deep_key
from gmconsole.storage.files import encoding_of
from gmconsole.storage.saves.errors import SaveFormatError

_LONE_CR = re.compile(r"\r(?!\n)")
# An event is a table on a line of its own, as is an entry, which begins with its name.
_EVENT = re.compile(r"^[ \t]*(?:\{(?![ \t]*name\b)|\[\[[\w.]*\.events\]\])", re.MULTILINE)


class Spelling(NamedTuple):
    """How a file is written. New steps are written the same way."""

    encoding: str = "utf-8"
    mark: int = 0
    """The length of its byte-order mark."""
    newline: str = "\n"

    @classmethod
    def of(cls, data: bytes) -> "Spelling":
        encoding, mark = encoding_of(data)
        return cls(encoding, mark, "\r\n" if "\r\n".encode(encoding) in data[:1024] else "\n")

    def decode(self, data: bytes) -> str:
        """Bytes that are no text become lone surrogates, and every character keeps its length in bytes."""
        if self.encoding == "utf-8":
            text = data.decode("utf-8", "surrogateescape")
        else:
            text = data.decode(self.encoding, "replace")
        return _LONE_CR.sub("\n", text) if "\r" in text else text

    def encode(self, text: str) -> bytes:
        return text.replace("\n", self.newline).encode(self.encoding)

    def size_of(self, text: str) -> int:
        return len(text.encode(self.encoding, "surrogateescape"))


def parse(piece: str) -> dict[str, Any]:
    """Raises `SaveFormatError`."""
    if deep := line_of_deep_key(piece):
        raise SaveFormatError(_("a key has too many dots"), line=deep)
    try:
        piece.encode("utf-8")
        return tomli.loads(piece)
    except UnicodeEncodeError as error:
        line = piece.count("\n", 0, error.start) + 1
        raise SaveFormatError(_("it is not UTF-8 text"), line=line) from None
    except (ValueError, RecursionError) as error:
        raise SaveFormatError(_("it is not valid TOML"), line=getattr(error, "lineno", None)) from None


def line_of(fault: SaveFormatError, piece: str) -> int:
    """The line of `piece` that is at fault, from 1; failing that, its first that is no comment."""
    if fault.line:
        return fault.line
    found = None
    if fault.event is not None:
        found = next(islice(_EVENT.finditer(piece), fault.event, None), None)
    elif fault.key:
        found = re.search(rf"^[ \t]*{re.escape(fault.key)}\b", piece, re.MULTILINE)
    found = found or re.search(r"^[ \t]*[^#\s]", piece, re.MULTILINE)
    return piece.count("\n", 0, found.start() if found else 0) + 1

"""The commands of a script, however a shell or an editor encoded them."""

import codecs
import io
from collections.abc import Iterator

from gmconsole.model.limits import MAX_COMMAND
from gmconsole.storage.files import encoding_of

UNREADABLE = "\ufffd"
"""Stands for bytes that are no text."""


def commands_in(stream: io.BufferedIOBase) -> Iterator[tuple[int, str]]:
    """Each command and the number of its line, as soon as it has come."""
    for number, line in enumerate(_lines(stream), 1):
        # Files joined by `cat` or `copy` keep their byte-order marks and end marks.
        command = line.strip("\ufeff\x1a").strip()
        if command and not command.startswith("#"):
            yield number, command


def _lines(stream: io.BufferedIOBase) -> Iterator[str]:
    data = stream.read1(io.DEFAULT_BUFFER_SIZE)
    encoding, _mark = encoding_of(data)
    decoder = io.IncrementalNewlineDecoder(codecs.getincrementaldecoder(encoding)("replace"), translate=True)
    rest = ""
    while data:
        *lines, rest = (rest + decoder.decode(data)).split("\n")
        yield from lines
        if len(rest) > 2 * MAX_COMMAND:  # An endless line is refused like any that is too long.
            rest = rest.lstrip()[: 2 * MAX_COMMAND]
        data = stream.read1(io.DEFAULT_BUFFER_SIZE)
    yield from (rest + decoder.decode(b"", final=True)).split("\n")

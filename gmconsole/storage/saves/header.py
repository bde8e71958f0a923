"""The lines before the first step."""

import re
from pathlib import Path

import tomli_w
from attrs import asdict, frozen

from gmconsole.i18n import Refusal, _, printable
from gmconsole.storage.saves.records import SaveFormatError, format_error_at, record_reader
from gmconsole.storage.saves.text import line_of, parse

FORMAT = 1

# A power cut can leave zeros where the first step was to be.
_END = re.compile(r"^[ \t]*\[|\x00", re.MULTILINE)
_FORMAT = re.compile(r"^[ \t]*format[ \t]*=[ \t]*([0-9]{1,9})\b", re.MULTILINE)
_SIGNS_OF_A_SAVE = re.compile(r"^[ \t]*(seed[ \t]*=|\[step\.1\])", re.MULTILINE)


@frozen
class Header:
    rules: str
    title: str
    """As the fight began. A `title` step changes it."""
    seed: int
    created: str


def header_text(header: Header) -> str:
    values = {key: printable(it) if isinstance(it, str) else it for key, it in asdict(header).items()}
    return tomli_w.dumps({"format": FORMAT, **values})


def header_from(text: str, path: Path) -> tuple[Header, int]:
    """The header of a save's text, and where it ends."""
    found = _END.search(text)
    head = text[: found.start()] if found else text
    version = _FORMAT.search(head)
    if version and int(version[1]) > FORMAT:
        raise Refusal(
            _(
                "{file} is in format {format}, and this gmconsole reads up to format {known}: upgrade it.",
                file=path,
                format=int(version[1]),
                known=FORMAT,
            )
        )
    if not _SIGNS_OF_A_SAVE.search(text) or not (version or "rules" in head):
        raise Refusal(_("{file} is not a saved fight: check the name.", file=path))
    try:
        return _read(head), len(head)
    except SaveFormatError as fault:
        line, reason = line_of(fault, head), str(fault)
    raise Refusal(
        _(
            "{file} is damaged at line {line}, before step 1 ({reason}): mend that line in an editor.",
            file=path,
            line=line,
            reason=reason,
        )
    )


def _read(head: str) -> Header:
    data = parse(head)
    version = data.pop("format", None)
    if type(version) is not int or version != FORMAT:
        raise format_error_at("format", _("it must begin with format = {format}", format=FORMAT))
    header: Header = record_reader(Header, seed=_seed)(data)
    return header


def _seed(value: object) -> int:
    if type(value) is not int or value.bit_length() > 4096:
        raise SaveFormatError(_("the seed is not a whole number"))
    return value

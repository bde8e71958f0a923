"""The lines before the first step."""

import re
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import tomli_w
from attrs import frozen
from cattrs.gen import override

from gmconsole.i18n import Refusal, _
from gmconsole.storage.saves.converter import Hook, converter, record_hook
from gmconsole.storage.saves.errors import SaveFormatError
from gmconsole.storage.saves.text import line_of, parse

FORMAT = 2
"""What this version writes. It reads every format from 1 up to this."""

# A power cut can leave zeros where the first step was to be.
_END = re.compile(r"^[ \t]*\[|\x00", re.MULTILINE)
_FORMAT = re.compile(r"""^[ \t]*["']?format["']?[ \t]*=[ \t]*\+?([0-9]{1,9})\b""", re.MULTILINE)
_SIGNS_OF_A_SAVE = re.compile(r"^[ \t]*(seed[ \t]*=|\[step\.1\])", re.MULTILINE)
_SIGN_OF_A_CAMPAIGN = re.compile(r"^[ \t]*fights[ \t]*=", re.MULTILINE)


@frozen
class Header:
    rules: str
    title: str
    """As the fight began. A `title` step changes it."""
    seed: int
    created: str


class ParsedHeader(NamedTuple):
    header: Header
    format: int
    format_at: int
    """Where the digit of the format stands in the text."""
    end: int


def header_text(header: Header) -> str:
    return tomli_w.dumps({"format": FORMAT, **converter.unstructure(header)})


def looks_like_a_campaign(text: str) -> bool:
    return bool(_SIGN_OF_A_CAMPAIGN.search(text)) and not _SIGNS_OF_A_SAVE.search(text)


def parse_header(text: str, path: Path) -> ParsedHeader:
    """`text` is the whole save."""
    found = _END.search(text)
    head = text[: found.start()] if found else text
    version = _FORMAT.search(head)
    if looks_like_a_campaign(head):
        raise Refusal(_("{file} is a campaign: name one of its fights.", file=path))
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
        data = parse(head)
        if not version or data.pop("format", None) != int(version[1]) or int(version[1]) < 1:
            raise SaveFormatError(_("it must begin with format = {format}", format=FORMAT), key="format")
        header = _header_hook()(data, Header)
    except SaveFormatError as fault:
        raise Refusal(
            _(
                "{file} is damaged at line {line}, before step 1 ({reason}): mend that line in an editor.",
                file=path,
                line=line_of(fault, head),
                reason=fault,
            )
        ) from None
    return ParsedHeader(header, int(version[1]), version.start(1), len(head))


@cache
def _header_hook() -> Hook:
    return record_hook(Header, seed=override(struct_hook=_seed))


def _seed(value: object, _kind: Any) -> int:
    if type(value) is not int or value.bit_length() > 4096:
        raise SaveFormatError(_("the seed is not a whole number"))
    return value

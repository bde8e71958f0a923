"""A file of `[[combatant]]` and `[[party]]` tables, taken one table at a time.

So a slip in one costs only that one, and saving one leaves the others as they were typed.
"""

import re
from collections.abc import Mapping
from itertools import pairwise
from pathlib import Path
from typing import Any, NamedTuple

from gmconsole.i18n import N_, Refusal, _, unknown
from gmconsole.storage.document import Document, toml_value, without_long_strings

COMBATANT, PARTY_LIST = "combatant", "party"
KINDS = (COMBATANT, PARTY_LIST)

_HEADING = re.compile(r"^[ \t]*\[[^\].\n]*(?:\]|$)", re.MULTILINE)


class Record(NamedTuple):
    kind: str
    values: dict[str, Any]
    block: Document
    place: int
    """Among those of its kind in its block: 0, unless the GM wrote them as one list."""


def split_blocks(path: Path, text: str) -> list[Document]:
    """What comes before the first table, and then each table."""
    blocks, line = [], 1
    for start, end in pairwise(
        [0, *(found.start() for found in _HEADING.finditer(without_long_strings(text))), len(text)]
    ):
        blocks.append(Document(path, text[start:end], line))
        line += text.count("\n", start, end)
    return blocks


def records_in(block: Document, data: Mapping[str, Any]) -> list[Record]:
    records = []
    for kind, tables in data.items():
        if kind not in KINDS:
            raise Refusal(block.problem((kind,), unknown(kind, N_("table"), KINDS)))
        if not isinstance(tables, list) or not all(isinstance(table, dict) for table in tables):
            reason = _("Write [[{table}]] on a line of its own above each one.", table=kind)
            raise Refusal(block.problem((kind,), reason))
        records += [Record(kind, table, block, place) for place, table in enumerate(tables)]
    return records


def new_block(kind: str, values: Mapping[str, object]) -> str:
    return f"[[{kind}]]\n" + "".join(f"{key} = {toml_value(value)}\n" for key, value in values.items())


def rewritten(text: str, record: Record, values: Mapping[str, object]) -> str:
    """`text`, the record's block, with other values in that record and the GM's comments kept."""
    lines = text.split("\n")
    # Comments at the end of a block are about the next one.
    end = max(place for place, line in enumerate(lines, 1) if line.strip()[:1] not in ("", "#"))
    text, after = "\n".join([*lines[:end], ""]), "\n".join(lines[end:])
    if "#" not in text and _HEADING.match(text):
        return new_block(record.kind, values) + after
    import tomlkit

    block: Any = tomlkit.parse(text)
    table = block[record.kind][record.place]
    for key in record.values.keys() - values.keys():
        del table[key]
    for key, value in values.items():
        if record.values.get(key) != (list(value) if isinstance(value, tuple) else value):
            table[key] = tomlkit.value(toml_value(value))
    return str(block.as_string()) + after

"""A file of `[[combatant]]` and `[[party]]` tables, taken one table at a time.

A slip in one table then costs only that one, and saving one leaves the others as they were typed.
"""

import re
from collections.abc import Iterator, Mapping
from itertools import pairwise
from pathlib import Path
from typing import Any, NamedTuple

from gmconsole.i18n import N_, Refusal, _, unknown
from gmconsole.storage.document import Document, toml_key, toml_value, without_long_strings

COMBATANT, PARTY_LIST = "combatant", "party"
KINDS = (COMBATANT, PARTY_LIST)

# A heading with a dot in it, such as [combatant.counters], belongs to the table above it.
_HEADING = re.compile(r"^[ \t]*\[[^\].\n]*(?:\]|$)", re.MULTILINE)


class Record(NamedTuple):
    kind: str
    values: dict[str, Any]
    block: Document
    place: int
    """Its place among those of its kind in its block: 0, unless the GM wrote them as one list."""


class Section(dict[str, Any]):
    """A table that is written under a heading of its own, and not on one line."""


def split_blocks(path: Path, text: str) -> list[Document]:
    """What comes before the first table, and then each table."""
    blocks, line = [], 1
    starts = (found.start() for found in _HEADING.finditer(without_long_strings(text)))
    for start, end in pairwise([0, *starts, len(text)]):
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
    return "".join(f"{line}\n" for line in (f"[[{kind}]]", *_lines(kind, values)))


def _lines(path: str, values: Mapping[str, object]) -> Iterator[str]:
    sections = {key: value for key, value in values.items() if isinstance(value, Section)}
    yield from (
        f"{toml_key(key)} = {toml_value(value)}" for key, value in values.items() if key not in sections
    )
    for key, section in sections.items():
        if not section or not all(isinstance(value, Section) for value in section.values()):
            yield f"[{path}.{toml_key(key)}]"
        yield from _lines(f"{path}.{toml_key(key)}", section)


def rewritten(text: str, record: Record, values: Mapping[str, object]) -> str:
    """`text`, which is the record's block, with other values in that record. The GM's comments are kept."""
    lines = text.split("\n")
    # Comments at the end of a block are about the next one.
    end = max(place for place, line in enumerate(lines, 1) if line.strip()[:1] not in ("", "#"))
    text, after = "\n".join([*lines[:end], ""]), "\n".join(lines[end:])
    if "#" not in text and _HEADING.match(text):
        return new_block(record.kind, values) + after
    import tomlkit

    block: Any = tomlkit.parse(text)
    _update(block[record.kind][record.place], record.values, values)
    return str(block.as_string()).rstrip("\n") + "\n" + after


def _update(table: Any, old: Mapping[str, Any], new: Mapping[str, object]) -> None:
    """Touch only the values that differ, so that the others keep their comments and spelling."""
    import tomlkit

    for key in old.keys() - new.keys():
        del table[key]
    for key, value in new.items():
        if key in old and toml_value(old[key]) == toml_value(value):
            continue
        if isinstance(value, Section) and isinstance(old.get(key), dict):
            _update(table[key], old[key], value)
        else:
            table[key] = value if isinstance(value, Section) else tomlkit.value(toml_value(value))

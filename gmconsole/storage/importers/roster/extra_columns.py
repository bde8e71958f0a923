"""The columns of a roster that give abilities and counters, which the library keeps as tables.

A column `abilities` or `counters` lists several in a cell. A column `ability Bite` or `counter arrows` gives one.
"""

import re
from collections.abc import Mapping
from typing import NamedTuple

from gmconsole.i18n import Refusal, _, fold
from gmconsole.storage.cells import at_key
from gmconsole.storage.library.abilities import ABILITIES, COUNTERS

_HEADINGS = {
    ABILITIES: "ability abilities capacidad capacidades capacite capacites способность способности",
    COUNTERS: "count counter counters contador contadores compteur compteurs счетчик счетчики",
}
_TABLES = {fold(word): table for table, words in _HEADINGS.items() for word in words.split()}
_HEADING = re.compile(r"(\w+)[\s:.]*(.*)", re.DOTALL)
_ONE_ABILITY = re.compile(r'(?:"[^"]*"|[^;\n])+')
_WORD = re.compile(r'(?:"[^"]*"|\[[^\[\]]*\]|\S)+')
_SPACED_SIGN = re.compile(r'("[^"]*")| ?([-+=]) ?')
_COUNTER = re.compile(
    r"(?P<name>\D.*?) ?[=: ] ?(?P<value>\d+)(?: refill=(?P<refill>\w+))?|(?P<count>\d+) (?P<thing>\D.*)"
)
_NOTHING = ("", "-", "–", "—")


class ExtraColumn(NamedTuple):
    table: str
    name: str
    """Of the one ability or counter that the column gives; empty if its cells name them."""


def extra_column(heading: str) -> ExtraColumn | None:
    found = _HEADING.fullmatch(heading.strip())
    table = found and _TABLES.get(fold(found[1]))
    if not (found and table) or fold(heading) == "count":  # Alone, that is a number of copies.
        return None
    return ExtraColumn(table, "" if found[2].isdigit() else found[2])


def read_extra_cells(cells: Mapping[str, str]) -> dict[str, dict[str, object]]:
    """The tables that these cells give, by their headings. Raises `BadValue`."""
    tables: dict[str, dict[str, object]] = {}
    for heading, cell in cells.items():
        column = extra_column(heading)
        if column is None or cell in _NOTHING:
            continue
        with at_key(heading):
            read = _abilities if column.table == ABILITIES else _counters
            for name, value in read(column.name, cell.replace("“", '"').replace("”", '"')):
                if name in tables.setdefault(column.table, {}):
                    raise Refusal(_("“{key}” is given twice: keep one.", key=name))
                tables[column.table][name] = value
    return tables


def _abilities(name: str, cell: str) -> list[tuple[str, object]]:
    if name:
        return [(name, _keys(_words(cell)))]
    abilities: list[tuple[str, object]] = []
    for words in filter(None, map(_words, _ONE_ABILITY.findall(cell))):
        keys_at = next((place for place, word in enumerate(words) if "=" in word), len(words))
        abilities.append((" ".join(words[:keys_at]).strip('":'), _keys(words[keys_at:])))
    return abilities


def _words(text: str) -> list[str]:
    return _WORD.findall(_SPACED_SIGN.sub(lambda found: found[1] or found[2], " ".join(text.split())))


def _keys(words: list[str]) -> dict[str, object]:
    """`key=value` and flags, as after the command `ability`."""
    pairs = (word.partition("=") for word in words)
    return {key: value.strip('"') if sign else True for key, sign, value in pairs}


def _counters(name: str, cell: str) -> list[tuple[str, object]]:
    parts = [f"{name}={re.sub('[.,]0{1,2}$', '', cell)}"] if name else re.split("[,;\n]", cell)
    counters: list[tuple[str, object]] = []
    for part in filter(None, (" ".join(part.split()) for part in parts)):
        found = _COUNTER.fullmatch(part[:200])
        if found is None:
            raise Refusal(_("Cannot read “{text}”: write it as {form}.", text=part[:40], form="arrows=20"))
        value = int(found["value"] or found["count"])
        refilled = {"value": value, "refill": found["refill"]}
        counters.append((found["name"] or found["thing"], refilled if found["refill"] else value))
    return counters

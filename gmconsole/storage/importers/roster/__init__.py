"""A roster, in CSV or TOML, read as entries for the library. One bad value refuses it all."""

import re
from collections.abc import Callable, Iterator, Mapping
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from attrs import frozen

from gmconsole.commands.game import Game
from gmconsole.i18n import Refusal, _, fold, nearest, printable
from gmconsole.model.step import Entry
from gmconsole.storage.cells import BadValue
from gmconsole.storage.document import Document, Keys
from gmconsole.storage.files import MIB, read_bytes
from gmconsole.storage.importers.roster.code_pages import decode, is_garbled
from gmconsole.storage.importers.roster.grid import column_letters, read_grid
from gmconsole.storage.library.blocks import COMBATANT, Record, records_in, split_blocks
from gmconsole.storage.library.sheets import SheetReader, column_key

MAX_ROSTER = 5 * MIB
_TOTALS = ("total", "totals", "totales", "totaux", "sum", "suma", "somme", "итого", "всего")
_FENCE = re.compile(r"^```\w*[ \t]*$", re.MULTILINE)
"""It comes along when a sample is copied from the manual."""
_LOOKS_LIKE_TOML = re.compile(rf"^[ \t]*(\[\[\s*{COMBATANT}\s*\]\]|{COMBATANT}\s*=\s*\[)", re.MULTILINE)


@frozen
class Roster:
    entries: tuple[Entry, ...]
    stats: tuple[Mapping[str, Any], ...]
    """Of each entry, as the state's JSON would give them."""
    encoding: str
    notices: tuple[str, ...]
    """What was skipped."""


class _Line(NamedTuple):
    values: Mapping[str, object]
    problem: Callable[[Keys, object], str]
    """Says where in the file a key is, and what is wrong with it."""


def read_roster(path: Path, game: Game, encoding: str | None = None) -> Roster:
    text, encoding = decode(path, read_bytes(path, MAX_ROSTER), encoding)
    text = _FENCE.sub("", text)
    source = _Source(path, SheetReader(game))
    is_toml = path.suffix.lower() == ".toml" or _LOOKS_LIKE_TOML.search(text)
    entries: dict[str, Entry] = {}
    stats = []
    for line in source.toml(text) if is_toml else source.csv(text):
        try:
            entry = source.entry(line.values, entries)
            if fold(entry.name) not in entries:
                stats.append(source.reader.stats(entry))
                entries[fold(entry.name)] = entry
        except Refusal as refusal:
            raise Refusal(
                line.problem(refusal.keys if isinstance(refusal, BadValue) else (), refusal)
            ) from None
    if not entries:
        raise Refusal(_("{file} lists nobody: add a row for each combatant.", file=path))
    return Roster(tuple(entries.values()), tuple(stats), encoding, tuple(source.notices.values()))


class _Source:
    def __init__(self, path: Path, reader: SheetReader) -> None:
        self.path = path
        self.reader = reader
        self.notices: dict[str, str] = {}

    def entry(self, values: Mapping[str, object], earlier: Mapping[str, Entry]) -> Entry:
        entry = self.reader.entry(values)
        name_at = tuple(heading for heading in values if self.reader.key_of(heading) == "name")
        if is_garbled(entry.name):
            reason = _("“{name}” is garbled: check the encoding, or type the name again.", name=entry.name)
            raise BadValue(name_at, reason)
        if earlier.get(fold(entry.name), entry) != entry:
            raise BadValue(name_at, _("“{name}” is listed twice: rename or remove one.", name=entry.name))
        return entry

    def csv(self, text: str) -> Iterator[_Line]:
        header, rows = read_grid(self.path, text, self.reader.key_of)
        known = {place: heading for place, heading in enumerate(header) if heading and self._knows(heading)}
        self._check_distinct(known)
        unnamed = [place for place, heading in enumerate(header) if not heading]
        for number, row in rows:
            problem = partial(self._in_row, number)
            if any(row[len(header) :]):
                reason = _(
                    "There are more cells than headings: put a list in double quotes, or add a heading."
                )
                raise Refusal(problem((column_letters(len(header)),), reason))
            for place in unnamed:
                if place < len(row) and row[place]:
                    column = column_letters(place)
                    self.notices[column] = _("Column {column} has no heading, and is skipped.", column=column)
            values = {heading: row[place] if place < len(row) else "" for place, heading in known.items()}
            if number == rows[-1][0] > rows[0][0] and column_key(next(filter(None, row))) in _TOTALS:
                self.notices["total"] = _("Row {row} adds up the others, and is skipped.", row=number)
            elif any(values.values()):
                yield _Line(values, problem)

    def toml(self, text: str) -> Iterator[_Line]:
        whole = Document(self.path, text)
        data = whole.read()
        for key in sorted(data.keys() - {COMBATANT}):
            self.notices[key] = printable(_("“{key}” is not a combatant, and is skipped.", key=key[:40]))
        records = records_in(whole, {COMBATANT: data.get(COMBATANT, [])})
        blocks = [it for it in split_blocks(self.path, text) if _LOOKS_LIKE_TOML.match(it.text)]
        for place, record in enumerate(records):
            block = blocks[place] if len(blocks) == len(records) else whole
            values = {key: value for key, value in record.values.items() if self._knows(key)}
            yield _Line(values, partial(_in_block, record._replace(block=block)))

    def _knows(self, heading: str) -> bool:
        if self.reader.key_of(heading):
            return True
        if heading not in self.notices:
            column = printable(" ".join(heading.split()))[:40]
            if near := nearest(heading, self.reader.fields):
                notice = _(
                    "Unknown column “{column}” is skipped: did you mean “{near}”?", column=column, near=near
                )
            else:
                notice = _("Unknown column “{column}” is skipped.", column=column)
            self.notices[heading] = notice
        return False

    def _check_distinct(self, known: Mapping[int, str]) -> None:
        first: dict[str | None, int] = {}
        for place, heading in known.items():
            key = self.reader.key_of(heading)
            if first.setdefault(key, place) != place:
                one, other = column_letters(first[key]), column_letters(place)
                raise Refusal(
                    _(
                        "{file}: columns {one} and {other} both give “{key}”: keep one.",
                        file=self.path,
                        one=one,
                        other=other,
                        key=key,
                    )
                )

    def _in_row(self, row: int, keys: Keys, reason: object) -> str:
        if not keys:
            return _("{file}, row {row}: {reason}", file=self.path, row=row, reason=reason)
        column = printable(" ".join(keys[0].split()))
        return _(
            "{file}, row {row}, column {column}: {reason}",
            file=self.path,
            row=row,
            column=column,
            reason=reason,
        )


def _in_block(record: Record, keys: Keys, reason: object) -> str:
    return record.block.problem((COMBATANT, *keys), reason, str(record.values.get("name", "")))

"""A roster, in CSV, TOML or a workbook, read as entries for the library. One bad value refuses it all."""

import re
from collections.abc import Mapping, Sequence
from pathlib import Path

from attrs import evolve

from gmconsole.commands.game import Game
from gmconsole.engine.schema.value_types import ListOf, Number
from gmconsole.i18n import Refusal, _, printable
from gmconsole.i18n.text import spelling
from gmconsole.model.step import Entry
from gmconsole.rules.importing import Progress
from gmconsole.storage.cells import BadValue
from gmconsole.storage.importers.preview import Preview, PreviewEntry
from gmconsole.storage.importers.roster.garbled import is_garbled
from gmconsole.storage.importers.roster.grid import find_grid, no_header, read_csv
from gmconsole.storage.importers.roster.records import LOOKS_LIKE_TOML, RecordReader, RosterRecord
from gmconsole.storage.importers.roster.workbook import read_sheets
from gmconsole.storage.library.sheets import SheetReader

_FENCE = re.compile(r"^```\w*[ \t]*$", re.MULTILINE)
"""It comes along when a sample is copied from the manual."""
_DECIMAL = re.compile(r"-?[0-9]+\.[0-9]+")
_PERCENTAGE = re.compile(r"0\.(?:0[1-9]|[1-9][0-9]?)")
_DATE = re.compile(r"[0-9]{4}-[0-9]{2}-[0-9]{2}( [0-9:.]+)?")


def read_roster_text(path: Path, text: str, game: Game, progress: Progress) -> Preview:
    text = _FENCE.sub("", text)
    roster = _RosterReader(path, game, progress)
    if path.suffix.lower() == ".toml" or LOOKS_LIKE_TOML.search(text):
        return roster.preview(list(roster.records.from_toml(path, text)), "TOML")
    grid = read_csv(path, text, roster.records.key_of)
    return roster.preview(list(roster.records.from_grid(str(path), grid)), "CSV")


def read_roster_workbook(path: Path, data: bytes, game: Game, progress: Progress) -> Preview:
    """Every visible sheet that has a header is read."""
    roster = _RosterReader(path, game, progress)
    sheets = [sheet for sheet in read_sheets(path, data, roster.records.notice) if any(map(any, sheet.rows))]
    records: list[RosterRecord] = []
    has_header = False
    for sheet in sheets:
        name = printable(sheet.name)
        if sheet.hidden:
            roster.records.notice(_("Sheet “{sheet}” is hidden, and is skipped.", sheet=name))
        elif grid := find_grid(sheet.rows, roster.records.key_of):
            place = _("{file}, sheet “{sheet}”", file=path, sheet=name) if len(sheets) > 1 else str(path)
            records += roster.records.from_grid(place, grid)
            has_header = True
        else:
            roster.records.notice(_("Sheet “{sheet}” has no column “name”, and is skipped.", sheet=name))
    if not has_header:
        raise no_header(path)
    return roster.preview(records, _("workbook"))


class _RosterReader:
    def __init__(self, path: Path, game: Game, progress: Progress) -> None:
        self._path = path
        self._game = game
        self._progress = progress
        self._sheets = SheetReader(game)
        self.records = RecordReader(self._sheets)

    def preview(self, records: Sequence[RosterRecord], format_name: str) -> Preview:
        items: dict[str, PreviewEntry] = {}
        for done, record in enumerate(records):
            self._progress(done, len(records))
            try:
                entry = self._entry(record.values, items)
                if spelling(entry.name) not in items:
                    items[spelling(entry.name)] = PreviewEntry(entry, self._sheets.stats(entry))
            except Refusal as refusal:
                keys = refusal.keys if isinstance(refusal, BadValue) else ()
                raise Refusal(record.problem(keys, refusal)) from None
        if not items:
            raise Refusal(_("{file} lists nobody: add a row for each combatant.", file=self._path))
        return Preview(tuple(items.values()), format_name, notices=tuple(self.records.notices))

    def _entry(self, values: Mapping[str, object], earlier: Mapping[str, PreviewEntry]) -> Entry:
        headings = {self._sheets.key_of(heading): heading for heading in values}
        for key, heading in headings.items():
            self._check_not_converted(key, heading, str(values[heading]))
        entry = self._with_maxima(self._sheets.entry(values), headings)
        name_at = (headings.get("name", "name"),)
        if is_garbled(entry.name):
            reason = _("“{name}” is garbled: check the encoding, or type the name again.", name=entry.name)
            raise BadValue(name_at, reason)
        if (namesake := earlier.get(spelling(entry.name))) and namesake.entry != entry:
            raise BadValue(name_at, _("“{name}” is listed twice: rename or remove one.", name=entry.name))
        return entry

    def _check_not_converted(self, key: str | None, heading: str, cell: str) -> None:
        """A spreadsheet turns both 3,1 and 3,10 into the number 3.1, 45% into 0.45, and 1/4 into a date."""
        field = self._sheets.fields.get(key or "")
        if field is None:
            return
        is_numbers = isinstance(field.kind, ListOf) and isinstance(field.kind.kind, Number)
        if is_numbers and _DECIMAL.fullmatch(cell):
            reason = _(
                "“{text}” is ambiguous, as it may be {pair} or {pair}0: format the column as text, "
                "and type it again.",
                text=cell[:40],
                pair=cell[:40].replace(".", ","),
            )
            raise BadValue((heading,), reason)
        if isinstance(field.kind, Number) and _PERCENTAGE.fullmatch(cell):
            reason = _(
                "“{text}” may be a percentage: format the column as whole numbers, and type it again.",
                text=cell,
            )
            raise BadValue((heading,), reason)
        if _DATE.fullmatch(cell):
            reason = _("“{text}” is a date: format the column as text, and type it again.", text=cell)
            raise BadValue((heading,), reason)

    def _with_maxima(self, entry: Entry, headings: Mapping[str | None, str]) -> Entry:
        """A pool such as `hp` gives the maximum, unless there is a column for that too."""
        sheet = dict(entry.sheet)
        for pool, maximum in self._game.caps.items():
            value, field = sheet.get(pool), self._sheets.fields.get(maximum)
            if not isinstance(value, int) or value <= 0 or field is None or field.role == "pool":
                continue
            if maximum not in headings:
                sheet[maximum] = sheet.pop(pool)
                if not self._sheets.fields[pool].vital:
                    notice = _(
                        "“{column}” is taken as the maximum, as there is no column “{maximum}”.",
                        column=headings[pool],
                        maximum=maximum,
                    )
                    self.records.notice(notice)
            elif maximum not in sheet and value > self._sheets.stats(entry)[maximum]:
                sheet[maximum] = value
            elif isinstance(most := sheet.get(maximum), int) and value > most:
                reason = _(
                    "{value} is above the maximum of {most}: mend one of them.", value=value, most=most
                )
                raise BadValue((headings[pool],), reason)
        return evolve(entry, sheet=sheet)

"""The combatants that a roster lists, each as the values written for it and where those stand in the file."""

import re
from collections.abc import Callable, Iterator, Mapping
from functools import partial
from pathlib import Path
from typing import NamedTuple

from gmconsole.i18n import N_, Refusal, _, nearest, printable
from gmconsole.storage.cells import BadValue
from gmconsole.storage.document import Document, Keys
from gmconsole.storage.importers.roster.extra_columns import extra_column, read_extra_cells
from gmconsole.storage.importers.roster.grid import Grid, column_letters
from gmconsole.storage.library.blocks import COMBATANT, Record, records_in, split_blocks
from gmconsole.storage.library.sheets import ALIAS, SheetReader, column_key

LOOKS_LIKE_TOML = re.compile(rf"^[ \t]*(\[\[\s*{COMBATANT}\s*\]\]|{COMBATANT}\s*=\s*\[)", re.MULTILINE)
_TOTALS = ("total", "totals", "totales", "totaux", "sum", "suma", "somme", "итого", "всего")
_USUAL_HEADINGS = {
    **dict.fromkeys(
        ("health", "hit_points", "pv", "pg", "puntos_de_golpe", "points_de_vie", "хп", "хиты"), "hp"
    ),
    ALIAS: ALIAS,
}


class RosterRecord(NamedTuple):
    values: Mapping[str, object]
    problem: Callable[[Keys, object], str]
    """Says where in the file a key is, and what is wrong with it."""


class RecordReader:
    def __init__(self, sheets: SheetReader) -> None:
        self._sheets = sheets
        self.notices: dict[str, None] = {}
        """What was passed over or assumed, each said once."""

    def notice(self, text: str) -> None:
        self.notices[printable(text)] = None

    def key_of(self, heading: str) -> str | None:
        """The key of the sheet that a heading stands for; for abilities and counters, the heading itself."""
        key = self._sheets.key_of(self._understood(heading))
        return key or (heading if column_key(heading) == ALIAS or extra_column(heading) else None)

    def _understood(self, heading: str) -> str:
        """A heading that people use in any game, as the library spells it."""
        key = _USUAL_HEADINGS.get(column_key(heading))
        is_own = self._sheets.key_of(heading) is not None
        return key if key and not is_own and key in (ALIAS, *self._sheets.fields) else heading

    def from_grid(self, place: str, grid: Grid) -> Iterator[RosterRecord]:
        """`place` names the file, and the sheet if there are several."""
        header, rows = self._with_names_column(grid), grid.rows
        known = {column: heading for column, heading in enumerate(header) if heading and self._knows(heading)}
        self._check_distinct(place, known)
        self._check_layout(place, grid, len(known))
        extra = {
            it for it in known.values() if extra_column(it) and self.key_of(it) not in self._sheets.fields
        }
        self._notice_bare_names(grid, known)
        for number, row in rows:
            problem = partial(_in_row, place, number)
            self._check_headless_cells(header, row, problem)
            cells = {heading: row[column] if column < len(row) else "" for column, heading in known.items()}
            if number == rows[-1][0] > rows[0][0] and column_key(next(filter(None, row))) in _TOTALS:
                self.notice(_("Row {row} adds up the others, and is skipped.", row=number))
            elif any(cells.values()):
                try:
                    tables = read_extra_cells({it: cell for it, cell in cells.items() if it in extra})
                except BadValue as bad:
                    raise Refusal(problem(bad.keys, bad)) from None
                yield RosterRecord(
                    {it: cell for it, cell in cells.items() if it not in extra} | tables, problem
                )

    def from_toml(self, path: Path, text: str) -> Iterator[RosterRecord]:
        whole = Document(path, text)
        data = whole.read()
        for key in sorted(data.keys() - {COMBATANT}):
            self.notice(_("“{key}” is not a combatant, and is skipped.", key=key[:40]))
        records = records_in(whole, {COMBATANT: data.get(COMBATANT, [])})
        blocks = [it for it in split_blocks(path, text) if LOOKS_LIKE_TOML.match(it.text)]
        for place, record in enumerate(records):
            block = blocks[place] if len(blocks) == len(records) else whole
            values = {key: value for key, value in record.values.items() if self._knows(key)}
            yield RosterRecord(values, partial(_in_block, record._replace(block=block)))

    def _with_names_column(self, grid: Grid) -> list[str]:
        header = list(map(self._understood, grid.header))
        if self.key_of(heading := header[grid.names_at]) != "name":
            column = _one_line(heading) or column_letters(grid.names_at)
            self.notice(
                _("No column is headed “name”, so the names are taken from “{column}”.", column=column)
            )
            header[grid.names_at] = "name"
        return header

    def _check_layout(self, place: str, grid: Grid, known_columns: int) -> None:
        """Refuse a table that lies on its side, and a second table that has other columns."""
        names = [row[grid.names_at] for _number, row in grid.rows if grid.names_at < len(row)]
        keys = sum(bool(name and self.key_of(name)) for name in names[:100]) if known_columns == 1 else 0
        if keys > 1 and 2 * keys > len(names[:100]):
            raise Refusal(_("{file} has a combatant in each column: give each a row instead.", file=place))
        for number, row in grid.rows:
            if (grid.header[grid.names_at] or None) in row and sum(
                bool(it and self.key_of(it)) for it in row
            ) > 1:
                reason = _("Another table begins here: give it the same columns, or a sheet of its own.")
                raise Refusal(_in_row(place, number, (), reason))

    def _notice_bare_names(self, grid: Grid, known: Mapping[int, str]) -> None:
        """Among rows with values, a row that has only a name may be a subheading."""
        filled = [[at for at, cell in enumerate(row) if cell and at in known] for _number, row in grid.rows]
        bare = [row for (_number, row), at in zip(grid.rows, filled, strict=True) if at == [grid.names_at]]
        names = [
            _one_line(row[grid.names_at]) for row in bare if column_key(row[grid.names_at]) not in _TOTALS
        ]
        if names and len(bare) < len(grid.rows):
            message = N_("These have only a name, and get the default sheet: {names}.")
            self.notice(_(message, names=", ".join(names[:10])))

    def _check_headless_cells(
        self, header: list[str], row: list[str], problem: Callable[[Keys, object], str]
    ) -> None:
        if any(row[len(header) :]):
            reason = _("There are more cells than headings: put a list in double quotes, or add a heading.")
            raise Refusal(problem((column_letters(len(header)),), reason))
        for column, (heading, cell) in enumerate(zip(header, row, strict=False)):
            if cell and not heading:
                self.notice(
                    _("Column {column} has no heading, and is skipped.", column=column_letters(column))
                )

    def _knows(self, heading: str) -> bool:
        if self.key_of(heading):
            return True
        column = _one_line(heading)
        if near := nearest(heading, self._sheets.fields):
            self.notice(
                _("Unknown column “{column}” is skipped: did you mean “{near}”?", column=column, near=near)
            )
        else:
            self.notice(_("Unknown column “{column}” is skipped.", column=column))
        return False

    def _check_distinct(self, place: str, known: Mapping[int, str]) -> None:
        first: dict[str | None, int] = {}
        for column, heading in known.items():
            key = self.key_of(heading)
            if first.setdefault(key, column) != column:
                raise Refusal(
                    _(
                        "{file}: columns {one} and {other} both give “{key}”: keep one.",
                        file=place,
                        one=column_letters(first[key]),
                        other=column_letters(column),
                        key=key,
                    )
                )


def _one_line(heading: str) -> str:
    return printable(" ".join(heading.split()))[:40]


def _in_row(place: str, row: int, keys: Keys, reason: object) -> str:
    if not keys:
        return _("{file}, row {row}: {reason}", file=place, row=row, reason=reason)
    column = _one_line(keys[0])
    return _(
        "{file}, row {row}, column {column}: {reason}", file=place, row=row, column=column, reason=reason
    )


def _in_block(record: Record, keys: Keys, reason: object) -> str:
    return record.block.problem((COMBATANT, *keys), reason, str(record.values.get("name", "")))

"""Checking the GM's rows against the columns that the game declares, and against each other."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from gmconsole.commands.game import Game
from gmconsole.engine.fight_tables import FightTables, row_key
from gmconsole.engine.scene import Scene
from gmconsole.engine.schema.tables import GameTables, Row
from gmconsole.engine.schema.value_types import Name, Number, is_nothing
from gmconsole.i18n import N_, Refusal, _, fold, unknown
from gmconsole.model.limits import MAX_NUMBER
from gmconsole.model.state import State
from gmconsole.model.step import Entry
from gmconsole.rules.registry import with_rows
from gmconsole.storage.cells import BadValue, at_key, cell_text, read_row
from gmconsole.storage.document import Document, Keys
from gmconsole.storage.library.abilities import ABILITIES, COUNTERS, read_abilities, read_counters
from gmconsole.storage.library.sheets import SheetReader

_SHEETS = ("sheets", "creatures")
_CLOSED = ("sheets", "numbers")
"""The rules ask for their rows by name, so a new one could only be a slip."""


class _Written(NamedTuple):
    keys: Keys
    table: str
    row_id: str
    values: object


class HouseTables:
    def __init__(self, game: Game, document: Document) -> None:
        self._game = game
        self._document = document
        self._own = FightTables(game.book, {})
        self.problems: list[str] = []
        self.rows: dict[str, dict[str, Row]] = {}
        written = [row for table, rows in document.read().items() for row in self._rows_of(table, rows)]
        # Sheets come last, since they may carry the GM's own weapons.
        self._take([row for row in written if row.table not in _SHEETS], self._read)
        self._take([row for row in written if row.table == "sheets"], self._read_sheet)
        self._take([row for row in written if row.table == "creatures"], self._read_sheet)

    def _rows_of(self, heading: str, rows: object) -> list[_Written]:
        table, tables = fold(heading), self._game.all_tables
        if table not in tables:
            self._complain((heading,), unknown(heading, N_("table"), tables))
        elif not isinstance(rows, dict):
            self._complain((heading,), _("Give each row a heading such as [{table}.NAME].", table=table))
        else:
            return [_Written((heading, name), table, name, values) for name, values in rows.items()]
        return []

    def _take(self, written: list[_Written], read: Callable[[_Written, Game], Row]) -> None:
        """A row that is refused gets another try once more are in, as it may name one further down."""
        refusals: dict[Keys, BadValue] = {}
        while written:
            game, refusals = with_rows(self._game, self.rows), {}
            for it in written:
                try:
                    with at_key(*it.keys):
                        row = read(it, game)
                    self.rows.setdefault(row.table, {})[row.id] = row
                except BadValue as bad:
                    refusals[it.keys] = bad
            if len(refusals) == len(written):
                break
            written = [it for it in written if it.keys in refusals]
        for refusal in refusals.values():
            self._complain(refusal.keys, refusal)

    def _read(self, written: _Written, game: Game) -> Row:
        scene, table = Scene(game, State(game.id), quiet=True), game.all_tables[written.table]
        name = Name().read(cell_text(written.row_id), scene)
        known = self._own.find(written.table, name)
        if known is None and written.table in _CLOSED:
            raise unknown(name, N_("row"), self._own.ids(written.table))
        if "," in name or name.startswith("@") or (known is None and is_nothing(name)):
            raise Refusal(_("“{name}” cannot name a row: use plain words, without commas.", name=name))
        row_id = known.id if known else "-".join(name.lower().split())
        if row_key(row_id) in map(row_key, self.rows.get(written.table, ())):
            raise Refusal(_("“{key}” is given twice: keep one.", key=row_id))
        base = {key: value for key, value in known.values.items() if key != "note"} if known else {}
        values = written.values
        if written.table == "numbers" and not isinstance(values, Mapping):
            values = {"value": values}
        extras = {}
        if written.table == "creatures" and isinstance(values, dict):
            extras = {
                key: values[key]
                for key in (ABILITIES, COUNTERS)
                if key in values and key not in table.columns
            }
            values = {key: value for key, value in values.items() if key not in extras}
        with at_key(ABILITIES):
            abilities = read_abilities(
                extras.get(ABILITIES, {}), game, scene, known.abilities if known else ()
            )
        with at_key(COUNTERS):
            counters = read_counters(extras.get(COUNTERS, {}), scene, known.counters if known else ())
        columns = {**read_row(table, values, base, scene), "origin": "own"}
        row = Row(written.table, row_id, columns, abilities, counters)
        if written.table == "numbers":
            _check_bounds(row, scene)
        if table.check:
            table.check(row)
        return row

    def _read_sheet(self, written: _Written, game: Game) -> Row:
        row = self._read(written, game)
        alone: GameTables = {row.table: {row.id: row}}
        SheetReader(with_rows(game, alone) if row.table == "sheets" else game).stats(
            Entry(row.id, sheet=row.columns)
        )
        return row

    def _complain(self, keys: Keys, reason: object) -> None:
        self.problems.append(self._document.problem(keys, reason))


def _check_bounds(number: Row, scene: Scene) -> None:
    """A game gives `least` and `most` to a number of which not every value makes sense."""
    least = number["least"] if "least" in number.values else -MAX_NUMBER
    most = number["most"] if "most" in number.values else MAX_NUMBER
    with at_key("value"):
        Number(least, most).read(str(number["value"]), scene)

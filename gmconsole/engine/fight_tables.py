"""The game's tables as one fight sees them."""

from collections.abc import Iterable, Mapping

from gmconsole.engine.schema.tables import GameTables, Row
from gmconsole.i18n import Refusal, _, fold
from gmconsole.model.events import RowUsed
from gmconsole.model.state import Values


def row_key(name: str) -> str:
    return fold(name).replace(" ", "-").replace("_", "-")


class FightTables:
    """A row made in this fight comes first, then today's book, then what the save remembers of an older book."""

    def __init__(self, book: GameTables, recorded: Mapping[str, Mapping[str, Values]]) -> None:
        self._book = book
        self._recorded = recorded
        self._used: dict[tuple[str, str], Row] = {}

    def row(self, table: str, row_id: str) -> Row:
        if (row := self._used.get((table, row_id))) is not None:
            return row
        if row := self._look_up(table, row_id):
            self._used[table, row_id] = row
            return row
        raise Refusal(
            _(
                "The table “{table}” has no row “{row}”: add one to your house tables.",
                table=table,
                row=row_id,
            )
        )

    def ids(self, table: str) -> list[str]:
        made = (row_id for made_in, row_id in self._used if made_in == table)
        return list(dict.fromkeys((*self._book.get(table, ()), *self._recorded.get(table, ()), *made)))

    def find(self, table: str, name: str) -> Row | None:
        """The row whose id, or one of whose other names, is `name`."""
        wanted, ids = row_key(name), self.ids(table)
        for row_id in ids:
            if row_key(row_id) == wanted:
                return self.row(table, row_id)
        for row_id in ids:
            row = self._look_up(table, row_id)
            if row and wanted in map(row_key, row.words("aka")):
                return self.row(table, row_id)
        return None

    def define(self, table: str, row_id: str, values: Values) -> None:
        self._used[table, row_id] = Row(table, row_id, {**values, "origin": "fight"})

    def newly_used(self) -> Iterable[RowUsed]:
        for (table, row_id), row in self._used.items():
            values = {key: value for key, value in row.values.items() if key != "note"}
            if self._recorded.get(table, {}).get(row_id) != values:
                yield RowUsed(table, row_id, values)

    def _look_up(self, table: str, row_id: str) -> Row | None:
        recorded = self._recorded.get(table, {}).get(row_id)
        current = self._book.get(table, {}).get(row_id)
        if recorded is not None and (current is None or recorded.get("origin") == "fight"):
            return Row(table, row_id, recorded)
        return current

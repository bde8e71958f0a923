"""The game's tables as one fight sees them."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import chain

from gmconsole.engine.schema.tables import GameTables, Row
from gmconsole.i18n import Refusal, _, fold, nearest
from gmconsole.i18n.names import as_key, names_of
from gmconsole.model.events import RowUsed
from gmconsole.model.state import Values


def row_key(name: str) -> str:
    return fold(name).replace(" ", "-").replace("_", "-")


class FightTables:
    """A row made in this fight comes first, then the game's own, then one that only the save remembers."""

    def __init__(self, tables: GameTables, recorded: Mapping[str, Mapping[str, Values]]) -> None:
        self._tables = tables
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
        return list(dict.fromkeys((*self._tables.get(table, ()), *self._recorded.get(table, ()), *made)))

    def rows(self, table: str) -> Iterator[Row]:
        """Every row, for searching. Unlike `row`, this does not count as using them."""
        rows = (self._used.get((table, it)) or self._look_up(table, it) for it in self.ids(table))
        return filter(None, rows)

    def find(self, table: str, name: str) -> Row | None:
        """The row whose id, or one of whose names in the rule book, is `name`."""
        if name in self._tables.get(table, ()):  # Completion asks for every id of a long table.
            return self.row(table, name)
        wanted = row_key(name)
        by_id = (row_id for row_id in self.ids(table) if row_key(row_id) == wanted)
        by_aka = (row.id for row in self.rows(table) if wanted in map(row_key, row.words("aka")))
        return self._first(table, chain(by_id, by_aka))

    def find_translated(self, table: str, name: str) -> Row | None:
        """The same, or else the row that is labelled `name` in any of the languages."""
        if found := self.find(table, name):
            return found
        wanted = as_key(name)
        by_label = (row.id for row in self.rows(table) if wanted in names_of(row.label))
        return self._first(table, by_label)

    def near(self, table: str, name: str) -> Row | None:
        """The row of which `name` is a plural or a misspelling, to offer in its place."""
        rows = {
            known: row
            for row in self.rows(table)
            for known in (*map(as_key, (row.id, *row.words("aka"))), *sorted(names_of(row.label)))
        }
        return rows.get(nearest(as_key(name), rows, strict=True) or "")

    def kind_of(self, table: str, noun: str) -> Row | None:
        """A row whose name has this noun, which is last in `hill ogre` and first in the French `loup gris`.

        Several words may also begin an English name, as `adult red` does.
        """
        last, first = f"_{as_key(noun)}", f"{as_key(noun)}_"
        rows = (
            row
            for row in self.rows(table)
            if any(
                it.endswith(last) or (it.startswith(first) and (" " in noun or it != as_key(row.label)))
                for it in names_of(row.label)
            )
        )
        return min(rows, key=lambda row: len(row.id), default=None)

    def _first(self, table: str, ids: Iterator[str]) -> Row | None:
        row_id = next(ids, None)
        return None if row_id is None else self.row(table, row_id)

    def define(self, table: str, row_id: str, values: Values) -> None:
        self._used[table, row_id] = Row(table, row_id, {**values, "origin": "fight"})

    def newly_used(self) -> Iterable[RowUsed]:
        """The rows that the save does not yet hold as they are now. A step keeps its creatures by itself."""
        for (table, row_id), row in self._used.items():
            values = {key: value for key, value in row.values.items() if key != "note"}
            if table != "creatures" and self._recorded.get(table, {}).get(row_id) != values:
                yield RowUsed(table, row_id, values)

    def _look_up(self, table: str, row_id: str) -> Row | None:
        recorded = self._recorded.get(table, {}).get(row_id)
        current = self._tables.get(table, {}).get(row_id)
        if recorded is not None and (current is None or recorded.get("origin") == "fight"):
            return Row(table, row_id, recorded)
        return current

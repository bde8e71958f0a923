"""A game's tables: weapons, armour, creatures, and the numbers of its rules."""

from collections.abc import Mapping
from typing import Any

from gmconsole.dice import Dice, parse_dice
from gmconsole.i18n import N_, Term, translate
from gmconsole.model.state import Value, Values

ORIGINS = {
    "text": N_("the game's own rule"),
    "related": N_("from a related source"),
    "house": N_("our default"),
    "own": N_("your own"),
    "fight": N_("made in this fight"),
}


class Readable:
    """Typed reading of values. What is missing reads as 0, or as empty."""

    __slots__ = ()

    def value(self, key: str) -> Value:
        raise NotImplementedError

    def __getitem__(self, key: str) -> int:
        value = self.value(key)
        return value if isinstance(value, int) else 0

    def word(self, key: str) -> str:
        value = self.value(key)
        return value if isinstance(value, str) else ""

    def words(self, key: str) -> tuple[str, ...]:
        value: Any = self.value(key)
        return value if isinstance(value, tuple) else ()

    def numbers(self, key: str) -> tuple[int, ...]:
        value: Any = self.value(key)
        return value if isinstance(value, tuple) else ()

    def dice(self, key: str) -> Dice:
        return parse_dice(str(self.value(key) or 0))


class Row(Readable):
    """One row. Beside its table's columns it may have `name`, `aka` (other ids), `origin` and `note`."""

    __slots__ = ("id", "label", "table", "values")
    ABOUT = ("name", "aka", "origin", "note")

    def __init__(self, table: str, row_id: str, values: Values) -> None:
        self.table = table
        self.id = row_id
        self.values = values
        self.label = Term(self.word("name") or row_id.replace("-", " "))

    def value(self, key: str) -> Value:
        return self.values.get(key, "")

    def __getitem__(self, key: str) -> int:
        value = self.values.get(key)
        return value if isinstance(value, int) else 0

    @property
    def origin(self) -> str:
        return self.word("origin") or "house"

    @property
    def columns(self) -> dict[str, Value]:
        return {key: value for key, value in self.values.items() if key not in self.ABOUT}

    def __str__(self) -> str:
        return translate(self.label)


GameTables = Mapping[str, Mapping[str, Row]]
"""Rows by table and id."""


def make_tables(tables: Mapping[str, Mapping[str, Mapping[str, Any]]]) -> GameTables:
    """A book from parsed TOML."""
    return {
        table: {row_id: Row(table, row_id, as_values(row)) for row_id, row in rows.items()}
        for table, rows in tables.items()
    }


def as_values(row: Mapping[str, Any]) -> dict[str, Value]:
    return {
        key: tuple(value) if isinstance(value, list) else int(value) if isinstance(value, bool) else value
        for key, value in row.items()
    }

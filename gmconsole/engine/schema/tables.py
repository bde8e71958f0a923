"""A game's tables: weapons, armour, creatures, and the numbers of its rules."""

from collections import ChainMap
from collections.abc import Callable, Iterator, Mapping
from functools import cached_property
from typing import Any

from gmconsole.dice import Dice, parse_dice
from gmconsole.i18n import N_, Term, translate
from gmconsole.i18n.names import as_key
from gmconsole.model.state import Ability, Counter, Value, Values
from gmconsole.model.step import Entry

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

    __slots__ = ("abilities", "counters", "id", "label", "table", "values")
    ABOUT = ("name", "aka", "origin", "note")

    def __init__(
        self,
        table: str,
        row_id: str,
        values: Values,
        abilities: tuple[Ability, ...] = (),
        counters: tuple[Counter, ...] = (),
    ) -> None:
        self.abilities = abilities
        self.counters = counters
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

    def entry(self, name: str) -> Entry:
        """A creature's row as someone who can join a fight."""
        return Entry(name, sheet=self.columns, abilities=self.abilities, counters=self.counters)

    def __str__(self) -> str:
        return translate(self.label)


GameTables = Mapping[str, Mapping[str, Row]]
"""Rows by table and id."""


ParsedRows = Mapping[str, Mapping[str, Any]]
"""One table as TOML gives it."""


class LazyRows(Mapping[str, Row]):
    """A large table. It is loaded on first use, and each row is made when it is first asked for."""

    def __init__(self, table: str, load: Callable[[], ParsedRows]) -> None:
        self._table = table
        self._load = load
        self._rows: dict[str, Row] = {}

    @cached_property
    def _parsed(self) -> ParsedRows:
        return self._load()

    def __getitem__(self, row_id: str) -> Row:
        if row_id not in self._rows:
            self._rows[row_id] = make_row(self._table, row_id, self._parsed[row_id])
        return self._rows[row_id]

    def __iter__(self) -> Iterator[str]:
        return iter(self._parsed)

    def __len__(self) -> int:
        return len(self._parsed)


def make_tables(tables: Mapping[str, ParsedRows]) -> GameTables:
    """A game's tables from parsed TOML."""
    return {
        table: {row_id: make_row(table, row_id, row) for row_id, row in rows.items()}
        for table, rows in tables.items()
    }


def make_row(table: str, row_id: str, parsed: Mapping[str, Any]) -> Row:
    records = {key: parsed[key] for key in ("abilities", "counters") if isinstance(parsed.get(key), Mapping)}
    values = as_values({key: value for key, value in parsed.items() if key not in records})
    abilities, counters = records.get("abilities", {}), records.get("counters", {})
    return Row(table, row_id, values, abilities_from(abilities), counters_from(counters))


def overlay(tables: GameTables, rows: GameTables) -> GameTables:
    """`tables` with some rows replaced or added. A table that is not loaded yet stays so."""

    def both(name: str) -> Mapping[str, Row]:
        under, over = tables.get(name, {}), rows[name]
        if isinstance(under, dict) and isinstance(over, dict):
            return {**under, **over}
        return ChainMap(over, under)  # type: ignore[arg-type]

    return {**tables, **{name: both(name) for name in rows}}


def abilities_from(parsed: ParsedRows) -> tuple[Ability, ...]:
    """Abilities from a TOML table of their keys by name. A flag that is false is left out."""
    return tuple(
        Ability(name, as_values({key: value for key, value in keys.items() if value is not False}))
        for name, keys in parsed.items()
    )


def counters_from(parsed: Mapping[str, Any]) -> tuple[Counter, ...]:
    """Counters from a TOML table, where each is a number or `{value = N, refill = "turn"}`."""

    def counter(name: str, given: Mapping[str, Any]) -> Counter:
        value, refill = given.get("value", 0), given.get("refill", "")
        return Counter(name, value, refill, given.get("full", value) if refill else 0)

    return tuple(
        counter(name, it if isinstance(it, Mapping) else {"value": it}) for name, it in parsed.items()
    )


def as_values(row: Mapping[str, Any]) -> dict[str, Value]:
    return {
        key: tuple(value) if isinstance(value, list) else int(value) if isinstance(value, bool) else value
        for key, value in row.items()
    }


def name_to_type(creature: Row) -> str:
    """Its name on screen, unless that is an English name unlike its id."""
    shown = str(creature)
    return shown if shown != creature.label or as_key(shown) == as_key(creature.id) else creature.id

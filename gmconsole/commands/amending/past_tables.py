"""The game as an earlier step knew it, before the GM's house tables or a release changed its rows."""

from collections.abc import Callable

from gmconsole.commands.game import Game
from gmconsole.engine.schema.tables import GameTables, Row
from gmconsole.model.history import History
from gmconsole.model.state import State, Values
from gmconsole.model.step import SYNTAX, HouseRows, Step

_CREATURES = "creatures"
"""A step holds the creatures that it brought in, so this table need not be remembered."""


def house_rows_of(game: Game) -> HouseRows:
    """The GM's own rows, as a step records them."""
    tables = {
        table: {row.id: _without_note(row.values) for row in rows.values() if row.origin == "own"}
        for table, rows in game.book.items()
        if table != _CREATURES
    }
    return {table: rows for table, rows in tables.items() if rows}


class PastGames:
    def __init__(
        self,
        today: Game,
        history: History,
        plain_game: Callable[[State], Game],
        with_rows: Callable[[Game, GameTables], Game],
    ) -> None:
        """`plain_game` gives the game that was in force in a state, without any house tables."""
        self._today = today
        self._history = history
        self._plain_game = plain_game
        self._with_rows = with_rows
        self._house_today = house_rows_of(today)
        self._last: tuple[object, Game] | None = None

    def at(self, step: Step, after: State, with_new_rows: bool = False) -> Game:
        """The game that decided `step`. `with_new_rows` adds the rows that the GM has made since."""
        # A step of release 1.0.0 recorded only the rows that it used, and not the numbers of the rules.
        house = self._history.house_rows_at(step.number) if step.syntax == SYNTAX else None
        key = (house, after.rows, after.game_file, with_new_rows)
        if self._last is None or self._last[0] != key:
            self._last = (key, self._make(house, after, with_new_rows))
        return self._last[1]

    def _make(self, house: HouseRows | None, after: State, with_new_rows: bool) -> Game:
        plain = self._plain_game(after)
        rows: dict[str, dict[str, Values]] = {}

        def put(source: HouseRows, wanted: Callable[[str, str, Values], bool]) -> None:
            for table, given in source.items():
                for row_id, values in given.items():
                    if table != _CREATURES and wanted(table, row_id, values):
                        rows.setdefault(table, {})[row_id] = values

        put(
            self._house_today,
            lambda table, row_id, _values: (
                house is None or (with_new_rows and row_id not in plain.book.get(table, {}))
            ),
        )
        put(after.rows, lambda _table, _id, values: values.get("origin") != "fight")
        put(house or {}, lambda *_row: True)
        tables = {table: {it: Row(table, it, given[it]) for it in given} for table, given in rows.items()}
        creatures = {_CREATURES: self._today.book[_CREATURES]} if _CREATURES in self._today.book else {}
        return self._with_rows(plain, {**tables, **creatures})


def _without_note(values: Values) -> Values:
    return {key: value for key, value in values.items() if key != "note"}

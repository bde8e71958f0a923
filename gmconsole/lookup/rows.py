"""Topics on a game's tables: each table as a whole, and each of its rows."""

from collections.abc import Iterator, Sequence
from functools import partial

from gmconsole.commands.game import Game
from gmconsole.engine.scene import Scene
from gmconsole.engine.schema.fields import column_label
from gmconsole.engine.schema.tables import ORIGINS, Row
from gmconsole.engine.schema.value_types import Choice
from gmconsole.i18n import _, quote, translate
from gmconsole.i18n.language import in_every_language
from gmconsole.lookup.people import entry_page
from gmconsole.lookup.searched_columns import SearchedColumns
from gmconsole.lookup.topic import Page, Topic
from gmconsole.lookup.uses import command_using

_SHEETS = ("creatures", "sheets")


def row_topics(game: Game, scene: Scene) -> Iterator[Topic]:
    for name, table in game.all_tables.items():
        rows, joins = list(scene.tables.rows(name)), name == "creatures"
        label, labels = translate(table.label), (name, *in_every_language(table.label))
        if len(rows) > 1:
            yield Topic("table", label, _("table"), partial(_table_page, game, scene, rows), labels)
        searched = SearchedColumns(game, _searched_in(game, name))
        for row in rows:
            word = quote(row.id)
            yield Topic(
                "row",
                str(row),
                searched.label(label, row.values),
                partial(_row_page, game, scene, row),
                (row.id, *row.words("aka"), *in_every_language(row.label)),
                " ".join([*labels, *searched.words(row.values)]),
                f"add {_name_to_add(row)}" if joins else command_using(game, name, word),
                joins,
                word,
                name,
                figures=searched.figures(row.values),
            )


def _name_to_add(creature: Row) -> str:
    """A creature joins under its name in the GM's language."""
    return quote(str(creature) if str(creature) != creature.label else creature.id)


def _searched_in(game: Game, table: str) -> tuple[str, ...]:
    return game.creature_search if table == "creatures" else game.all_tables[table].search


def _row_page(game: Game, scene: Scene, row: Row) -> Page:
    if (described := game.describe_row(row)) is not None:
        facts = list(described)
    elif row.table in _SHEETS:
        facts = list(entry_page(game, row.entry(row.id)).facts)
    else:
        facts = [(_with_key(game, key), text) for key, text in _columns(scene, row)]
    if row.table not in ("numbers", "sheets") and (row.words("aka") or row.id != str(row)):
        facts.append((_("typed as"), ", ".join((row.id, *row.words("aka")))))
    return Page(translate(row.word("note")), facts, origin=row.origin)


def _table_page(game: Game, scene: Scene, rows: Sequence[Row]) -> Page:
    searched = _searched_in(game, rows[0].table)

    def summary(row: Row) -> str:
        columns = [
            (translate(column_label(game.fields, key)).lower(), text)
            for key, text in _columns(scene, row)
            if key in searched or not searched
        ]
        text = columns[0][1] if len(columns) == 1 else ", ".join(" ".join(it) for it in columns)
        return f"{text} ({translate(ORIGINS['own'])})" if row.origin == "own" else text

    return Page(facts=[(str(row), summary(row)) for row in rows])


def _with_key(game: Game, key: str) -> str:
    """The key is how a house table or the `weapon` command would change the value."""
    label = translate(column_label(game.fields, key)).lower()
    return key if label == key.replace("_", " ") else f"{label} ({key})"


def _columns(scene: Scene, row: Row) -> list[tuple[str, str]]:
    kinds = scene.rules.all_tables[row.table].columns
    shown = ((key, kinds[key].show(value, scene)) for key, value in row.columns.items() if key in kinds)
    return [(key, translate(text) if isinstance(kinds[key], Choice) else text) for key, text in shown]

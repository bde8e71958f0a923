"""Topics on a game's tables: each table as a whole, and each of its rows."""

from collections.abc import Iterator, Sequence
from functools import partial

from gmconsole.commands.common.joining import joining_as
from gmconsole.commands.game import Game
from gmconsole.engine.scene import Scene
from gmconsole.engine.schema.tables import ORIGINS, Row
from gmconsole.engine.schema.value_types import Choice
from gmconsole.i18n import _, quote, translate
from gmconsole.i18n.language import in_every_language
from gmconsole.lookup.people import entry_page
from gmconsole.lookup.topic import Page, Topic
from gmconsole.lookup.uses import command_using
from gmconsole.model.step import Entry

_SHEETS = ("creatures", "sheets")


def row_topics(game: Game, scene: Scene) -> Iterator[Topic]:
    for name, table in game.all_tables.items():
        rows = [scene.tables.row(name, row_id) for row_id in scene.tables.ids(name)]
        label, labels = translate(table.label), (name, *in_every_language(table.label))
        if len(rows) > 1:
            yield Topic("table", label, _("table"), partial(_table_page, game, scene, rows), labels)
        for row in rows:
            word, joins = quote(row.id), name == "creatures"
            command = f"add {joining_as(str(row), row.id)}" if joins else command_using(game, name, word)
            names = (row.id, *row.words("aka"), *in_every_language(row.label))
            page, about = partial(_row_page, game, scene, row), " ".join(labels)
            yield Topic("row", str(row), label, page, names, about, command, joins, word, name)


def _row_page(game: Game, scene: Scene, row: Row) -> Page:
    if row.table in _SHEETS:
        facts = list(entry_page(game, Entry(row.id, sheet=row.columns)).facts)
    else:
        facts = [(_with_key(game, key), text) for key, text in _columns(scene, row)]
    if row.table not in ("numbers", "sheets") and (row.words("aka") or row.id != str(row)):
        facts.append((_("typed as"), ", ".join((row.id, *row.words("aka")))))
    return Page(translate(row.word("note")), facts, origin=row.origin)


def _table_page(game: Game, scene: Scene, rows: Sequence[Row]) -> Page:
    def summary(row: Row) -> str:
        columns = [(translate(column_label(game, key)).lower(), text) for key, text in _columns(scene, row)]
        text = columns[0][1] if len(columns) == 1 else ", ".join(" ".join(it) for it in columns)
        return f"{text} ({translate(ORIGINS['own'])})" if row.origin == "own" else text

    return Page(facts=[(str(row), summary(row)) for row in rows])


def column_label(game: Game, key: str) -> str:
    """In English: that of the sheet's field with this key, or else the key in words."""
    words = key.replace("_", " ")
    label = next((field.label for field in game.fields if field.key == key), words)
    # A weapon's `damage` is not the sheet's "natural damage".
    return words if label.endswith(f" {words}") else label


def _with_key(game: Game, key: str) -> str:
    """The key is how a house table or the `weapon` command would change the value."""
    label = translate(column_label(game, key)).lower()
    return key if label == key.replace("_", " ") else f"{label} ({key})"


def _columns(scene: Scene, row: Row) -> list[tuple[str, str]]:
    kinds = scene.rules.all_tables[row.table].columns
    shown = ((key, kinds[key].show(value, scene)) for key, value in row.columns.items() if key in kinds)
    return [(key, translate(text) if isinstance(kinds[key], Choice) else text) for key, text in shown]

"""One value from a spreadsheet or a TOML file, as people write it, read by the kind that the game declares."""

import re
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager

from gmconsole.engine.fight_tables import row_key
from gmconsole.engine.scene import Scene
from gmconsole.engine.schema.fields import Table
from gmconsole.engine.schema.value_types import Item, Kind, ListOf, Number, Switch, Text, Who, is_nothing
from gmconsole.i18n import N_, Refusal, _, fold, printable, unknown
from gmconsole.i18n.language import in_every_language
from gmconsole.model.state import Value, Values
from gmconsole.storage.document import Keys

_INVISIBLE = re.compile(r"[\u00ad\u200b\u200e\u200f\u2060\ufeff]|\x1b\[[0-9;]*m")
_DASHES = ("-", "–", "—")
# 7,000 is left out: it is seven in one country and seven thousand in the next.
_NUMBER = re.compile(r"'?([-+]?[0-9]{1,18}(?:[.,](?![0-9]{3}(?![0-9e]))[0-9]{1,18})?(?:e\+[0-9]{1,2})?) ?%?")
_SWITCHES = dict.fromkeys(("si", "oui", "да", "verdadero", "vrai", "истина", "x"), "yes")
_SWITCHES |= dict.fromkeys(("non", "нет", "falso", "faux", "ложь"), "no")
_ABOUT_A_ROW: dict[str, Kind] = {"name": Text(), "aka": ListOf(Text()), "note": Text()}


class BadValue(Refusal):
    """Whoever knows the file turns `keys` into a line, or a row and a column."""

    def __init__(self, keys: Keys, reason: object) -> None:
        super().__init__(str(reason))
        self.keys = keys


@contextmanager
def at_key(*keys: str) -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        inner = refusal.keys if isinstance(refusal, BadValue) else ()
        raise BadValue((*keys, *inner), refusal) from None


def cell_text(value: object) -> str:
    """A number or some words, on one clean line."""
    if isinstance(value, bool):
        return str(int(value))
    if not isinstance(value, str | int | float):
        raise Refusal(_("This must be one number, or words in quotes."))
    text = str(value).strip()
    if not (text.isascii() and text.isprintable()):
        text = unicodedata.normalize("NFC", printable(" ".join(_INVISIBLE.sub("", text).split())))
    return text.strip()


def read_cell(kind: Kind, value: object, scene: Scene, may_be_empty: bool = False) -> Value:
    """The empty string where the cell says nothing."""
    if isinstance(kind, ListOf) and isinstance(value, list):
        return _read_list(kind, [cell_text(part) for part in value], scene)
    text = cell_text(value)
    if not text or text in _DASHES or (may_be_empty and is_nothing(text)):
        return ""
    if isinstance(kind, ListOf):
        return _read_list(kind, re.split("[,;]", text), scene)
    if isinstance(kind, Who):  # The other one is looked for when both have joined a fight.
        return text
    return kind.read(_as_typed(kind, text, scene), scene)


def read_row(table: Table, written: object, base: Values, scene: Scene) -> dict[str, Value]:
    """A row of one of the game's tables: `base`, with whatever is `written` over it."""
    if not isinstance(written, dict):
        raise Refusal(_("A row needs a heading of its own, such as [weapons.sword], with its keys below."))
    columns = {**_ABOUT_A_ROW, **table.columns}
    row = dict(base)
    for heading, value in written.items():
        if heading == "origin":  # It comes along when a row is copied from the game's own tables.
            continue
        with at_key(heading):
            key = fold(heading).replace(" ", "_").replace("-", "_")
            field = scene.rules.fields_by_name.get(key)
            key = field.key if field and key not in columns else key
            if key not in columns:
                raise unknown(heading, N_("key"), columns)
            optional = key not in table.required and (field is None or field.may_be_empty)
            row[key] = read_cell(columns[key], value, scene, optional and isinstance(columns[key], Item))
    if missing := [key for key in table.required if row.get(key, "") in ("", ())]:
        raise Refusal(_("This row lacks {keys}: add what is missing.", keys=", ".join(missing)))
    return {key: value for key, value in row.items() if value != ""}


def _read_list(kind: ListOf, parts: list[str], scene: Scene) -> Value:
    parts = [part.strip() for part in parts]
    if not isinstance(kind.kind, Number):  # Among numbers a gap would shift the rest.
        parts = list(filter(None, parts))
    return kind.read(",".join(_as_typed(kind.kind, part, scene) for part in parts), scene)


def _as_typed(kind: Kind, text: str, scene: Scene) -> str:
    """What the GM would type in a command for what a spreadsheet shows."""
    if isinstance(kind, Text):
        return text
    if not text.isdigit() and (found := _NUMBER.fullmatch(fold(text))):
        number = float(found[1].replace(",", "."))
        return str(int(number)) if number.is_integer() else text
    if isinstance(kind, Switch):
        return _SWITCHES.get(fold(text), text)
    if isinstance(kind, Item) and not scene.tables.find(kind.table, text):
        for row in scene.rules.book.get(kind.table, {}).values():
            if row_key(text) in map(row_key, in_every_language(row.label)):
                return row.id
    return text

"""Sheets as people write them, in the library or a roster, read as entries of one game."""

import re
from collections.abc import Iterable, Mapping
from functools import cached_property
from typing import Any

from gmconsole.commands.decide import Precedent, decide
from gmconsole.commands.game import Game
from gmconsole.dice import Seeded
from gmconsole.display.snapshot import snapshot
from gmconsole.engine.scene import Scene
from gmconsole.engine.schema.value_types import Name, Side, Who
from gmconsole.i18n import N_, Refusal, _, fold, quote, unknown
from gmconsole.i18n.language import in_every_language
from gmconsole.i18n.names import names_of
from gmconsole.model.evolve import evolve_all
from gmconsole.model.state import FOES, PARTY, State, Value, Values
from gmconsole.model.step import Entry
from gmconsole.storage.cells import BadValue, at_key, cell_text, read_cell, read_row
from gmconsole.storage.library.abilities import ABILITIES, COUNTERS, read_abilities, read_counters

OWN_WEAPONS, ALIAS = "own_weapons", "alias"
_BESIDE_THE_SHEET = {
    "name": "names nombre nom имя название character personaje personnage персонаж combatant",
    "side": "bando camp сторона",
    "notes": "note notas nota remarques заметки заметка примечания примечание",
    OWN_WEAPONS: "",
}
_SIDES = {
    PARTY: "партия группа",
    FOES: "foe enemy enemigo ennemi враг",
}
"""What spreadsheets call them, beside the names that a command takes."""


def column_key(heading: str) -> str:
    """
    >>> column_key(" Max. HP: ")
    'max_hp'
    """
    return "_".join(re.findall(r"[^\W_]+", fold(heading)))


class SheetReader:
    def __init__(self, game: Game) -> None:
        self.game = game
        self.fields = {field.key: field for field in game.fields if field.role != "reported"}
        self.extra_keys = [key for key in (ALIAS, COUNTERS, ABILITIES) if key not in self.fields]
        """What an entry may have since format 2. A key of the game's own sheet wins a clash of names."""
        self._scene = Scene(game, State(game.id), quiet=True)
        # A large library says the same few things over and over.
        self._values: dict[tuple[str, str], Value] = {}
        self._stats: dict[str, dict[str, Any]] = {}

    def key_of(self, heading: str) -> str | None:
        """The key that a heading stands for: in English, in the rule book's words, or as the screen labels it."""
        if heading in self.fields or heading in _BESIDE_THE_SHEET:
            return heading
        without_unit = heading.partition("(")[0]
        return self._keys.get(column_key(heading)) or self._keys.get(column_key(without_unit))

    def unknown_key(self, heading: str) -> Refusal:
        return unknown(heading, N_("key"), ("name", "side", *self.fields, "notes", *self.extra_keys))

    def entry(self, record: Mapping[str, object]) -> Entry:
        """Raises `BadValue`, with the key as it was written."""
        # These three are no columns of a roster, so `key_of` does not know them.
        extras = {key: record[key] for key in self.extra_keys if key in record}
        given = self._by_key({key: value for key, value in record.items() if key not in extras})
        heading, value = given.pop("name", ("name", ""))
        with at_key(heading):
            name = Name().read(" ".join(cell_text(value).split()), self._scene)
        heading, value = given.pop("side", ("", ""))
        with at_key(heading):
            side = self._side(cell_text(value))
        heading, value = given.pop("notes", ("", []))
        with at_key(heading):
            notes = tuple(filter(None, map(cell_text, value if isinstance(value, list) else [value])))
        weapons = self._weapons(*given.pop(OWN_WEAPONS)) if OWN_WEAPONS in given else {}
        sheet = self._sheet(given, weapons)
        with at_key(ABILITIES):
            abilities = read_abilities(extras.get(ABILITIES, {}), self.game, self._scene)
        with at_key(COUNTERS):
            counters = read_counters(extras.get(COUNTERS, {}), self._scene)
        with at_key(ALIAS):
            alias = (text := cell_text(extras.get(ALIAS, ""))) and Name().read(text, self._scene)
        return Entry(
            name,
            side,
            sheet,
            notes=notes,
            weapons=weapons,
            abilities=abilities,
            counters=counters,
            alias=alias,
        )

    def stats(self, entry: Entry) -> dict[str, Any]:
        """As the state's JSON would give them on joining. The game may yet refuse the sheet as a whole."""
        sheet = repr((entry.sheet, entry.weapons))
        if sheet not in self._stats:
            state, line = State(self.game.id), f"add {quote(entry.name)} from=it"
            precedent = Precedent(brought={line: [entry]})
            step = decide(self.game, state, [line], 1, lambda _typed: Seeded(""), precedent=precedent).step
            stats = snapshot(evolve_all(state, step.events))["combatants"][0]["stats"]
            others = {
                key: name for key, name in entry.sheet.items() if isinstance(self.fields[key].kind, Who)
            }
            self._stats[sheet] = stats | others
        return self._stats[sheet]

    @cached_property
    def _keys(self) -> dict[str, str]:
        fields = self.fields.values()
        names: Iterable[tuple[str, str]] = (
            *(
                (name, field.key)
                for field in fields
                for word in (field.key, field.label)
                for name in names_of(word)
            ),
            *((label, field.key) for field in fields for label in in_every_language(field.label)),
            *((name, key) for key, names in _BESIDE_THE_SHEET.items() for name in (key, *names.split())),
            *((name, field.key) for name, field in self.game.fields_by_name.items()),
        )
        return {column_key(name): key for name, key in names if column_key(name)}

    def _by_key(self, record: Mapping[str, object]) -> dict[str, tuple[str, object]]:
        given = {}
        for heading, value in record.items():
            if (key := self.key_of(heading)) is None:
                raise BadValue((heading,), self.unknown_key(heading))
            if key in given:
                raise BadValue((heading,), _("“{key}” is given twice: keep one.", key=key))
            given[key] = (heading, value)
        return given

    def _side(self, text: str) -> str:
        known = (side for side, names in _SIDES.items() if fold(text) in names.split())
        return text and (next(known, "") or Side().read(text, self._scene))

    def _weapons(self, heading: str, rows: object) -> dict[str, Values]:
        table = self.game.tables.get("weapons")
        if table is None or not isinstance(rows, dict):
            raise BadValue((heading,), self.unknown_key(heading))
        weapons: dict[str, Values] = {}
        for weapon, row in rows.items():
            with at_key(heading, weapon):
                weapons[Name().read(cell_text(weapon), self._scene)] = read_row(table, row, {}, self._scene)
        return weapons

    def _sheet(self, given: Mapping[str, tuple[str, object]], weapons: Mapping[str, Values]) -> Values:
        scene, known = self._scene, self._values
        if weapons:
            scene, known = Scene(self.game, scene.state, quiet=True), {}
            for weapon, row in weapons.items():
                scene.tables.define("weapons", weapon, row)
        sheet = {}
        for key, (heading, value) in given.items():
            if (written := (key, repr(value))) not in known:
                with at_key(heading):
                    field = self.fields[key]
                    known[written] = read_cell(field.kind, value, scene, field.may_be_empty)
            if known[written] != "":
                sheet[key] = known[written]
        return sheet

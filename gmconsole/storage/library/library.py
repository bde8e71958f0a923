"""The GM's own characters, creatures and parties for one game: a TOML file that the GM may edit too."""

import re
from collections.abc import Mapping, Sequence
from functools import cached_property
from pathlib import Path

from attrs import evolve as replace

from gmconsole.commands.game import Game
from gmconsole.i18n import N_, Refusal, _, fold, unknown
from gmconsole.i18n.text import spelling
from gmconsole.model.state import PARTY
from gmconsole.model.step import Entry
from gmconsole.storage.cells import BadValue, at_key, cell_text
from gmconsole.storage.document import Document
from gmconsole.storage.files import MIB, is_there, read_text
from gmconsole.storage.library.blocks import (
    COMBATANT,
    PARTY_LIST,
    Record,
    records_in,
    split_blocks,
)
from gmconsole.storage.library.sheets import SheetReader
from gmconsole.storage.paths import library_folder

FORMAT = 2
"""A library says so once it holds abilities, counters or an alias. Until then it stays in format 1."""
MAX_LIBRARY = 64 * MIB

_NAME_LINE = re.compile(r"""^[ \t]*name\s*=\s*["']?([^"'\n]+)""", re.MULTILINE)


def library_file(game_id: str) -> Path:
    return library_folder() / f"{game_id}.toml"


class Library:
    """The library's file as it stood when it was read. Each entry is checked when it is first asked for."""

    def __init__(self, game: Game) -> None:
        self.path = library_file(game.id)
        self.reader = SheetReader(game)
        self.blocks: list[Document] = []
        self.records: dict[str, tuple[str, Record]] = {}
        """Each name and its record, by the name's `spelling`."""
        self.faults: list[str] = []
        """What is wrong with the file's own structure. Nothing is saved into a file that has a fault."""
        self._unreadable: dict[str, str] = {}
        try:
            self._read(read_text(self.path, MAX_LIBRARY) if is_there(self.path) else "format = 1\n")
        except Refusal as refusal:
            self.faults.append(str(refusal))

    def __contains__(self, name: str) -> bool:
        return spelling(name) in self.records

    def names(self) -> list[str]:
        return [name for name, _record in self.records.values()]

    def find(self, name: str) -> Sequence[Entry]:
        """The entry of that name, or the members of that party. A broken one is refused, naming its line."""
        if (key := self._key_for(name)) is None:
            if fault := self._unreadable.get(fold(name)):
                raise Refusal(fault)
            return ()
        name, record = self.records[key]
        try:
            return [self.reader.entry(record.values)] if record.kind == COMBATANT else self._members(record)
        except BadValue as bad:
            raise Refusal(record.block.problem((record.kind, *bad.keys), bad, name)) from None

    @property
    def combatants(self) -> list[Entry]:
        return [found[0] for found in self._checked[0][COMBATANT].values()]

    @property
    def parties(self) -> Mapping[str, Sequence[Entry]]:
        return self._checked[0][PARTY_LIST]

    @property
    def problems(self) -> list[str]:
        return list(dict.fromkeys([*self.faults, *self._checked[1]]))

    def _key_for(self, name: str) -> str | None:
        """The exact spelling wins. Otherwise accents do not matter, as long as only one name fits."""
        if name in self:
            return spelling(name)
        keys = self._keys_by_fold.get(fold(name), [])
        if len(keys) > 1:
            choices = ", ".join(self.records[key][0] for key in keys)
            raise Refusal(
                _("“{name}” could be any of {choices}: spell it exactly.", name=name, choices=choices)
            )
        return next(iter(keys), None)

    @cached_property
    def _keys_by_fold(self) -> dict[str, list[str]]:
        keys: dict[str, list[str]] = {}
        for key, (name, _record) in self.records.items():
            keys.setdefault(fold(name), []).append(key)
        return keys

    def _read(self, text: str) -> None:
        top, *rest = self.blocks = split_blocks(self.path, text)
        try:
            top.parse()
        except Refusal as refusal:
            self.faults.append(str(refusal))
        else:
            self._add_block(top, top.read(FORMAT))  # A newer format leaves the whole file unread.
        for block in rest:
            try:
                self._add_block(block, block.parse())
            except Refusal as refusal:
                self.faults.append(str(refusal))
                if name := _NAME_LINE.search(block.text):
                    self._unreadable[fold(name[1])] = str(refusal)

    def _add_block(self, block: Document, data: Mapping[str, object]) -> None:
        for kind, tables in data.items():
            try:
                for record in records_in(block, {kind: tables}):
                    self._add_record(record)
            except Refusal as refusal:
                self.faults.append(str(refusal))

    def _add_record(self, record: Record) -> None:
        heading = next((key for key in record.values if self.reader.key_of(key) == "name"), "name")
        written = record.values.get(heading)
        name = cell_text(written) if isinstance(written, str | int) else ""
        if not fold(name):
            raise Refusal(record.block.problem((record.kind,), _('It has no name: add name = "…".')))
        if name in self:
            first = self.records[spelling(name)][1].block.first_line
            reason = _("Line {line} has this name already: rename or remove one.", line=first)
            raise Refusal(record.block.problem((record.kind, heading), reason, name))
        self.records[spelling(name)] = (name, record)

    def _members(self, record: Record) -> list[Entry]:
        for key in record.values:
            if key != "members" and self.reader.key_of(key) != "name":
                raise BadValue((key,), unknown(key, N_("key"), ("name", "members")))
        written = record.values.get("members", [])
        with at_key("members"):
            names = (
                [cell_text(it) for it in written]
                if isinstance(written, list)
                else cell_text(written).split(",")
            )
            if not any(names):
                raise Refusal(_('The party is empty: add members = ["…", "…"].'))
            for name in names:
                if fold(name) not in self._unreadable and self._key_for(name) not in self._combatant_names:
                    raise unknown(name.strip(), N_("library entry"), self._combatant_names.values())
        return [replace(self.find(name)[0], side=PARTY) for name in names]

    @cached_property
    def _combatant_names(self) -> dict[str, str]:
        return {key: name for key, (name, record) in self.records.items() if record.kind == COMBATANT}

    @cached_property
    def _checked(self) -> tuple[dict[str, dict[str, Sequence[Entry]]], list[str]]:
        sound: dict[str, dict[str, Sequence[Entry]]] = {COMBATANT: {}, PARTY_LIST: {}}
        problems = []
        for name, record in self.records.values():
            try:
                sound[record.kind][name] = self.find(name)
            except Refusal as refusal:
                problems.append(str(refusal))
        return sound, problems

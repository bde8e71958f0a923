"""The GM's own characters, creatures and parties for one game: a TOML file that the GM may edit too."""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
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
from gmconsole.storage.files import MIB, cannot_write, check_size, is_there, read_text, write_atomically
from gmconsole.storage.library.abilities import ABILITIES, COUNTERS, plain_abilities, plain_counters
from gmconsole.storage.library.blocks import (
    COMBATANT,
    PARTY_LIST,
    Record,
    Section,
    new_block,
    records_in,
    rewritten,
    split_blocks,
)
from gmconsole.storage.library.sheets import ALIAS, OWN_WEAPONS, SheetReader
from gmconsole.storage.paths import library_folder

FORMAT = 2
"""A library says so once it holds abilities, counters or an alias. Until then it stays in format 1."""
MAX_LIBRARY = 64 * MIB

_NAME_LINE = re.compile(r"""^[ \t]*name\s*=\s*["']?([^"'\n]+)""", re.MULTILINE)


def library_file(game_id: str) -> Path:
    return library_folder() / f"{game_id}.toml"


class Library:
    """The file as it stood when this was made. Each entry is checked when it is first asked for."""

    def __init__(self, game: Game) -> None:
        self.path = library_file(game.id)
        self._reader = SheetReader(game)
        self._blocks: list[Document] = []
        self._records: dict[str, tuple[str, Record]] = {}
        """Each name and its record, by the name's `spelling`."""
        self._faults: list[str] = []
        """In the file's own structure. Nothing is saved into a file that has one."""
        self._unreadable: dict[str, str] = {}
        try:
            self._read(read_text(self.path, MAX_LIBRARY) if is_there(self.path) else "format = 1\n")
        except Refusal as refusal:
            self._faults.append(str(refusal))

    def __contains__(self, name: str) -> bool:
        return spelling(name) in self._records

    def names(self) -> list[str]:
        return [name for name, _record in self._records.values()]

    def find(self, name: str) -> Sequence[Entry]:
        """The entry of that name, or the members of that party. A broken one is refused, naming its line."""
        if (key := self._key_for(name)) is None:
            if fault := self._unreadable.get(fold(name)):
                raise Refusal(fault)
            return ()
        name, record = self._records[key]
        try:
            return [self._reader.entry(record.values)] if record.kind == COMBATANT else self._members(record)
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
        return list(dict.fromkeys([*self._faults, *self._checked[1]]))

    def text_with(self, entries: Sequence[Entry], party: str = "", whole: bool = False) -> str:
        """The file with these entries added, or in the place of their namesakes. See `save_to_library`."""
        if self._faults:
            raise Refusal(_("Nothing is saved until the library is mended. {reason}", reason=self._faults[0]))
        entries = list({spelling(entry.name): entry for entry in entries}.values())
        changes = [(COMBATANT, entry.name, self._plain(entry)) for entry in entries]
        if party:
            changes.append((PARTY_LIST, party, {"name": party, "members": [it.name for it in entries]}))
        texts = {block: block.text for block in self._blocks}
        added, kinds = [], {key: record.kind for key, (_name, record) in self._records.items()}
        for kind, name, values in changes:
            if kinds.setdefault(spelling(name), kind) != kind:
                raise Refusal(_("A party and a combatant cannot both be “{name}”: rename one.", name=name))
            if name in self:
                record = self._records[spelling(name)][1]
                kept = values if whole else self._kept(record, values)
                texts[record.block] = rewritten(texts[record.block], record, kept)
            else:
                added.append(new_block(kind, values))
        if any(key in values for _kind, _name, values in changes for key in self._reader.extra_keys):
            texts[self._blocks[0]] = _in_todays_format(texts[self._blocks[0]])
        text = "".join(texts.values())
        text = "\n".join([text if text.endswith("\n") else text + "\n", *added])
        check_size(self.path, len(text.encode()), MAX_LIBRARY)
        try:
            Document(self.path, text).parse()
        except Refusal:
            raise Refusal(
                _(
                    "Cannot add to {file}: write each of its entries under its own [[combatant]].",
                    file=self.path,
                )
            ) from None
        return text

    def _key_for(self, name: str) -> str | None:
        """The exact spelling wins. Otherwise accents do not matter, as long as only one name fits."""
        if name in self:
            return spelling(name)
        keys = self._keys_by_fold.get(fold(name), [])
        if len(keys) > 1:
            choices = ", ".join(self._records[key][0] for key in keys)
            raise Refusal(
                _("“{name}” could be any of {choices}: spell it exactly.", name=name, choices=choices)
            )
        return next(iter(keys), None)

    @cached_property
    def _keys_by_fold(self) -> dict[str, list[str]]:
        keys: dict[str, list[str]] = {}
        for key, (name, _record) in self._records.items():
            keys.setdefault(fold(name), []).append(key)
        return keys

    def _read(self, text: str) -> None:
        top, *rest = self._blocks = split_blocks(self.path, text)
        try:
            top.parse()
        except Refusal as refusal:
            self._faults.append(str(refusal))
        else:
            self._take(top, top.read(FORMAT))  # A newer format leaves the whole file unread.
        for block in rest:
            try:
                self._take(block, block.parse())
            except Refusal as refusal:
                self._faults.append(str(refusal))
                if name := _NAME_LINE.search(block.text):
                    self._unreadable[fold(name[1])] = str(refusal)

    def _take(self, block: Document, data: Mapping[str, object]) -> None:
        for kind, tables in data.items():
            try:
                for record in records_in(block, {kind: tables}):
                    self._file(record)
            except Refusal as refusal:
                self._faults.append(str(refusal))

    def _file(self, record: Record) -> None:
        heading = next((key for key in record.values if self._reader.key_of(key) == "name"), "name")
        written = record.values.get(heading)
        name = cell_text(written) if isinstance(written, str | int) else ""
        if not fold(name):
            raise Refusal(record.block.problem((record.kind,), _('It has no name: add name = "…".')))
        if name in self:
            first = self._records[spelling(name)][1].block.first_line
            reason = _("Line {line} has this name already: rename or remove one.", line=first)
            raise Refusal(record.block.problem((record.kind, heading), reason, name))
        self._records[spelling(name)] = (name, record)

    def _members(self, record: Record) -> list[Entry]:
        for key in record.values:
            if key != "members" and self._reader.key_of(key) != "name":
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
        return {key: name for key, (name, record) in self._records.items() if record.kind == COMBATANT}

    @cached_property
    def _checked(self) -> tuple[dict[str, dict[str, Sequence[Entry]]], list[str]]:
        sound: dict[str, dict[str, Sequence[Entry]]] = {COMBATANT: {}, PARTY_LIST: {}}
        problems = []
        for name, record in self._records.values():
            try:
                sound[record.kind][name] = self.find(name)
            except Refusal as refusal:
                problems.append(str(refusal))
        return sound, problems

    def _plain(self, entry: Entry) -> dict[str, object]:
        weapons = {
            weapon: {key: value for key, value in row.items() if key != "origin"}
            for weapon, row in entry.weapons.items()
        }
        first = {"name": entry.name, "side": entry.side}
        last: dict[str, object] = {"notes": entry.notes, OWN_WEAPONS: weapons}
        abilities = plain_abilities(entry.abilities)
        extras = {
            ALIAS: entry.alias,
            COUNTERS: Section(plain_counters(entry.counters)),
            ABILITIES: Section({name: Section(keys) for name, keys in abilities.items()}),
        }
        last |= {key: extras[key] for key in self._reader.extra_keys}
        return {**_filled(first), **entry.sheet, **_filled(last)}

    def _kept(self, old: Record, values: Mapping[str, object]) -> dict[str, object]:
        """`values`, and what the old record has beside its sheet where they say nothing of it."""
        unsaid = {"side", "notes", *self._reader.extra_keys} - values.keys()
        kept = {key: it for key, it in old.values.items() if (self._reader.key_of(key) or key) in unsaid}
        if isinstance(abilities := kept.get(ABILITIES), dict):
            kept[ABILITIES] = Section({name: _as_section(keys) for name, keys in abilities.items()})
        if COUNTERS in kept:
            kept[COUNTERS] = _as_section(kept[COUNTERS])
        return {**values, **kept}


def save_to_library(game: Game, entries: Sequence[Entry], party: str = "", *, whole: bool = False) -> None:
    """Add or update these entries and, given its name, the party that they make. It is one write.

    An entry that has no side, notes, alias, counters or abilities keeps those that the library had for it, as
    a roster has no columns for them. With `whole` it loses them.
    """
    with _one_writer(library_file(game.id)):
        library = Library(game)
        write_atomically(library.path, library.text_with(entries, party, whole))


def _in_todays_format(top: str) -> str:
    """`top` is what stands above the first table."""
    import tomlkit

    document = tomlkit.parse(top)
    if "format" not in document:
        return f"format = {FORMAT}\n{top}"
    document["format"] = FORMAT
    return document.as_string()


def _as_section(value: object) -> object:
    return Section(value) if isinstance(value, dict) else value


def _filled(values: Mapping[str, object]) -> dict[str, object]:
    return {key: value for key, value in values.items() if value}


@contextmanager
def _one_writer(path: Path) -> Iterator[None]:
    """Two consoles that save at once must not lose each other's entries."""
    from filelock import FileLock, Timeout

    lock = FileLock(path.with_name(f".{path.stem}.lock"), timeout=10)
    try:
        lock.acquire()
    except Timeout:
        raise Refusal(_("Another console is writing {file}: try again in a moment.", file=path)) from None
    except OSError as error:
        raise cannot_write(path, error) from error
    try:
        yield
    finally:
        lock.release()

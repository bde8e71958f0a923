"""Saving entries into the library, with the GM's own comments and spelling kept."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path

from gmconsole.commands.game import Game
from gmconsole.i18n import Refusal, _
from gmconsole.i18n.text import spelling
from gmconsole.model.step import Entry
from gmconsole.storage.document import Document
from gmconsole.storage.files import cannot_write, check_size, write_atomically
from gmconsole.storage.library.abilities import ABILITIES, COUNTERS, plain_abilities, plain_counters
from gmconsole.storage.library.blocks import (
    COMBATANT,
    PARTY_LIST,
    Record,
    Section,
    new_block,
    rewritten,
)
from gmconsole.storage.library.library import FORMAT, MAX_LIBRARY, Library, library_file
from gmconsole.storage.library.sheets import ALIAS, OWN_WEAPONS, SheetReader


def save_to_library(game: Game, entries: Sequence[Entry], party: str = "", *, whole: bool = False) -> None:
    """Add or update these entries and, given its name, the party that they make. It is one write.

    An entry that has no side, notes, alias, counters or abilities keeps those that the library had for it, as
    a roster has no columns for them. With `whole` it loses them.
    """
    with _one_writer(library_file(game.id)):
        library = Library(game)
        write_atomically(library.path, _text_with(library, entries, party, whole))


def _text_with(library: Library, entries: Sequence[Entry], party: str, whole: bool) -> str:
    """The library's text with these entries added, or in the place of their namesakes."""
    if library.faults:
        raise Refusal(_("Nothing is saved until the library is mended. {reason}", reason=library.faults[0]))
    entries = list({spelling(entry.name): entry for entry in entries}.values())
    changes = [(COMBATANT, entry.name, _plain(library.reader, entry)) for entry in entries]
    if party:
        changes.append((PARTY_LIST, party, {"name": party, "members": [it.name for it in entries]}))
    texts = {block: block.text for block in library.blocks}
    added, kinds = [], {key: record.kind for key, (_name, record) in library.records.items()}
    for kind, name, values in changes:
        if kinds.setdefault(spelling(name), kind) != kind:
            raise Refusal(_("A party and a combatant cannot both be “{name}”: rename one.", name=name))
        if name in library:
            record = library.records[spelling(name)][1]
            kept = values if whole else _kept(library.reader, record, values)
            texts[record.block] = rewritten(texts[record.block], record, kept)
        else:
            added.append(new_block(kind, values))
    if any(key in values for _kind, _name, values in changes for key in library.reader.extra_keys):
        texts[library.blocks[0]] = _in_todays_format(texts[library.blocks[0]])
    text = "".join(texts.values())
    text = "\n".join([text if text.endswith("\n") else text + "\n", *added])
    check_size(library.path, len(text.encode()), MAX_LIBRARY)
    try:
        Document(library.path, text).parse()
    except Refusal:
        raise Refusal(
            _(
                "Cannot add to {file}: write each of its entries under its own [[combatant]].",
                file=library.path,
            )
        ) from None
    return text


def _plain(reader: SheetReader, entry: Entry) -> dict[str, object]:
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
    last |= {key: extras[key] for key in reader.extra_keys}
    return {**_filled(first), **entry.sheet, **_filled(last)}


def _kept(reader: SheetReader, old: Record, values: Mapping[str, object]) -> dict[str, object]:
    """`values`, and what the old record has beside its sheet where they say nothing of it."""
    unsaid = {"side", "notes", *reader.extra_keys} - values.keys()
    kept = {key: it for key, it in old.values.items() if (reader.key_of(key) or key) in unsaid}
    if isinstance(abilities := kept.get(ABILITIES), dict):
        kept[ABILITIES] = Section({name: _as_section(keys) for name, keys in abilities.items()})
    if COUNTERS in kept:
        kept[COUNTERS] = _as_section(kept[COUNTERS])
    return {**values, **kept}


def _in_todays_format(top: str) -> str:
    """The lines above the first table, with the format raised to `FORMAT`."""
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
    """Lock the library, so that two consoles that save at once do not lose each other's entries."""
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

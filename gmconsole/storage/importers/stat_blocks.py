"""Stat blocks, read by the game and checked like any entry. A broken one is skipped, and the rest arrive."""

from collections.abc import Sequence

from attrs import evolve

from gmconsole.commands.game import Game
from gmconsole.i18n import Refusal, _
from gmconsole.i18n.text import spelling
from gmconsole.model.limits import MAX_NAME
from gmconsole.rules.importing import Creature, Progress, Skipped, Source, StatBlockReader
from gmconsole.storage.cells import BadValue
from gmconsole.storage.importers.preview import Preview, PreviewEntry
from gmconsole.storage.library.abilities import ABILITIES
from gmconsole.storage.library.sheets import SheetReader


def read_stat_blocks(
    sources: Sequence[Source], game: Game, reader: StatBlockReader, progress: Progress
) -> Preview:
    sheets = SheetReader(game)
    items: dict[str, PreviewEntry] = {}
    skipped = []
    for found in reader.read(sources, progress):
        if isinstance(found, Skipped):
            skipped.append(found)
            continue
        name = found.entry.name
        try:
            item = _checked(found, sheets)
        except Refusal as refusal:
            keys = refusal.keys if isinstance(refusal, BadValue) else ()
            skipped.append(Skipped(name[:MAX_NAME], ": ".join((*keys[-2:], str(refusal)))))
            continue
        if items.setdefault(spelling(name), item).entry != item.entry:
            skipped.append(Skipped(name, _("An earlier stat block has this name: rename one of them.")))
    formats = dict.fromkeys(reader.format_of(source.text) for source in sources)
    return Preview(tuple(items.values()), ", ".join(formats), tuple(skipped))


def _checked(creature: Creature, sheets: SheetReader) -> PreviewEntry:
    # It is read as the library will read it, so that nothing is saved which would not open again.
    read = creature.entry
    abilities = {ability.name: dict(ability.keys) for ability in read.abilities}
    sheet = {key: list(value) if isinstance(value, tuple) else value for key, value in read.sheet.items()}
    entry = sheets.entry({"name": read.name, "side": read.side, **sheet, ABILITIES: abilities})
    entry = evolve(entry, counters=read.counters)
    return PreviewEntry(
        entry,
        sheets.stats(entry),
        creature.applied,
        creature.partly_applied,
        creature.not_applied,
        creature.warnings,
    )

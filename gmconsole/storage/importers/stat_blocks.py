"""Stat blocks, read by the game and checked like any entry. A broken one is skipped, and the rest arrive."""

from collections.abc import Sequence

from gmconsole.commands.game import Game
from gmconsole.i18n import Refusal, _, fold
from gmconsole.rules.importing import Creature, Progress, Skipped, Source, StatBlockReader
from gmconsole.storage.importers.preview import Preview, PreviewEntry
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
            skipped.append(Skipped(name, str(refusal)))
            continue
        if items.setdefault(fold(name), item).entry != item.entry:
            skipped.append(Skipped(name, _("An earlier stat block has this name: rename one of them.")))
    formats = dict.fromkeys(reader.format_of(source.text) for source in sources)
    return Preview(tuple(items.values()), ", ".join(formats), tuple(skipped))


def _checked(creature: Creature, sheets: SheetReader) -> PreviewEntry:
    entry = creature.entry
    return PreviewEntry(
        entry,
        sheets.stats(entry),
        creature.applied,
        creature.partly_applied,
        creature.not_applied,
        creature.warnings,
    )

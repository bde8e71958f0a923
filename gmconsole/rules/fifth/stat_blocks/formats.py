"""The reader that the game offers to the import. It tells a text's format, and reads every block in it."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from pathlib import PurePath
from typing import NamedTuple

from attrs import evolve

from gmconsole.i18n import N_, Refusal, _, fold, translate
from gmconsole.rules.fifth.stat_blocks.block import StatBlock
from gmconsole.rules.fifth.stat_blocks.creature import read_creature
from gmconsole.rules.fifth.stat_blocks.fight_club import XML_START, xml_blocks
from gmconsole.rules.fifth.stat_blocks.improved_initiative import JSON_START, json_blocks
from gmconsole.rules.fifth.stat_blocks.markdown import MARKUP, markdown_lines
from gmconsole.rules.fifth.stat_blocks.obsidian import has_yaml_blocks, yaml_blocks
from gmconsole.rules.fifth.stat_blocks.printed import MENTION, Line, block_starts, find_blocks, plain_lines
from gmconsole.rules.fifth.stat_blocks.spellcasting import spell_id
from gmconsole.rules.importing import Creature, Progress, Skipped, Source
from gmconsole.rules.kit import Row

MAX_ANCESTORS = 20


class _Format(NamedTuple):
    name: str
    fits: Callable[[str], object]
    blocks: Callable[[Source], Iterable[StatBlock]]


def _holds_block(text: str, lines_of: Callable[[str], Iterator[Line]]) -> bool:
    return bool(MENTION.search(text)) and next(block_starts(lines_of(text)), None) is not None


def _obsidian_blocks(source: Source) -> Iterator[StatBlock]:
    yield from yaml_blocks(source.text, PurePath(source.name).stem)
    yield from find_blocks(markdown_lines(source.text)) if "**Armo" in source.text else ()


_FORMATS = (
    _Format(N_("Improved Initiative JSON"), JSON_START.match, lambda source: json_blocks(source.text)),
    _Format(N_("Fight Club XML"), XML_START.match, lambda source: xml_blocks(source.text)),
    _Format(N_("Obsidian stat blocks"), has_yaml_blocks, _obsidian_blocks),
    _Format(
        N_("Markdown"),
        lambda text: MARKUP.search(text) and _holds_block(text, markdown_lines),
        lambda source: find_blocks(markdown_lines(source.text)),
    ),
    _Format(
        N_("printed stat blocks"),
        lambda text: _holds_block(text, plain_lines),
        lambda source: find_blocks(plain_lines(source.text)),
    ),
)


class FifthEditionReader:
    def __init__(self, bestiary: Mapping[str, Row]) -> None:
        self._bestiary = bestiary

    def format_of(self, text: str) -> str:
        found = _format_of(text)
        return translate(found.name) if found else ""

    def read(self, sources: Sequence[Source], progress: Progress) -> Iterator[Creature | Skipped]:
        blocks: list[StatBlock] = []
        for source in sources:
            for block in _blocks_of(source):
                progress(0, 0)
                blocks.append(block if block.name else evolve(block, name=source.name))
        # A block that only calls up a creature of the same import is a view of it, not a second creature.
        own = {fold(block.name): block for block in reversed(blocks) if fold(block.base) != fold(block.name)}
        blocks = [it for it in blocks if not (fold(it.base) == fold(it.name) and fold(it.name) in own)]
        for done, block in enumerate(blocks):
            progress(done, len(blocks))
            try:
                yield _with_ancestors(block, own, self._bestiary, MAX_ANCESTORS)
            except Refusal as refusal:
                yield Skipped(block.name[:80], str(refusal))


def _format_of(text: str) -> _Format | None:
    return next((it for it in _FORMATS if it.fits(text)), None)


def _blocks_of(source: Source) -> Iterator[StatBlock]:
    try:
        if found := _format_of(source.text):
            yield from found.blocks(source)
    except Refusal as refusal:
        yield StatBlock(source.name, problem=str(refusal))


def _with_ancestors(
    block: StatBlock, others: dict[str, StatBlock], bestiary: Mapping[str, Row], depth: int
) -> Creature:
    """A block may extend another of the same import, or else a creature of the bestiary."""
    if not block.base or block.problem:
        return read_creature(block)
    if depth == 0:
        raise Refusal(_("It extends itself, or too long a line of others: write it out."))
    if parent := others.get(fold(block.base)):
        return read_creature(block, _with_ancestors(parent, others, bestiary, depth - 1).entry)
    wanted = spell_id(block.base)
    creature = next((row for row in bestiary.values() if wanted in (row.id, *row.words("aka"))), None)
    if creature is None:
        raise Refusal(
            _("It extends “{name}”, which is not here: import the two together.", name=block.base[:80])
        )
    base = creature.entry(str(creature.label))
    warning = _("What it does not give is taken from the bestiary's {name}.", name=base.name)
    return read_creature(evolve(block, warnings=[*block.warnings, warning]), base)

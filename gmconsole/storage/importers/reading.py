"""Reading a file, a folder or a paste for the library. The format tells itself, and nothing is written."""

import os
import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from attrs import evolve

from gmconsole.commands.game import Game
from gmconsole.i18n import N_, Refusal, _, printable
from gmconsole.rules.importing import Progress, ReadsStatBlocks, Skipped, Source, StatBlockReader
from gmconsole.storage import game_files
from gmconsole.storage.files import MIB, cannot_read, check_size, plain_newlines, read_bytes
from gmconsole.storage.importers.decoding import decode
from gmconsole.storage.importers.preview import Preview
from gmconsole.storage.importers.roster import read_roster_text, read_roster_workbook
from gmconsole.storage.importers.roster.workbook import is_workbook
from gmconsole.storage.importers.stat_blocks import read_stat_blocks

MAX_IMPORT = 20 * MIB
_STAT_BLOCK_SUFFIXES = (".md", ".markdown", ".txt", ".json", ".xml")
SUFFIXES = (".csv", ".tsv", ".toml", ".xlsx", ".xlsm", ".xls", ".ods", *_STAT_BLOCK_SUFFIXES)
"""The endings of the files that are worth offering."""
_NAMES_SHOWN = 5
_XML_OR_JSON = re.compile(r'\s*(<[?!\w]|(\[\s*)?\{\s*")')


class AssumedEncoding(Refusal):
    """A file was refused, perhaps only because its encoding was guessed wrong."""


def _no_progress(done: int, total: int) -> None:
    pass


def read_path(
    path: Path, game: Game, encoding: str | None = None, progress: Progress = _no_progress
) -> Preview:
    """A roster, a file of stat blocks, or a folder of such files."""
    if os.path.isdir(path):
        return _not_empty(_read_folder(path, game, encoding, progress), path)
    data = read_bytes(path, MAX_IMPORT)
    if is_workbook(data):
        return read_roster_workbook(path, data, game, progress)
    decoded = decode(path, data, encoding)
    try:
        preview = _read_text(path, decoded.text, game, progress)
    except Refusal as refusal:
        if not decoded.assumed:
            raise
        hint = _(
            "It was read as {encoding}: if that is wrong, choose another encoding.", encoding=decoded.encoding
        )
        raise AssumedEncoding(f"{refusal} {hint}") from None
    preview = evolve(preview, encoding=decoded.encoding)
    return _with_assumed_encoding(preview, path) if decoded.assumed else preview


def read_pasted(text: str, game: Game, progress: Progress = _no_progress) -> Preview:
    """Stat blocks, or rows that were copied from a spreadsheet."""
    name = Path(_("The pasted text"))
    check_size(name, len(text), MAX_IMPORT)
    return _read_text(name, plain_newlines(text).replace("\0", ""), game, progress)


def looks_like_stat_block(text: str, game: Game) -> bool:
    reader = _reader_of(game)
    return reader is not None and bool(reader.format_of(plain_newlines(text)))


def _reader_of(game: Game) -> StatBlockReader | None:
    return game.stat_block_reader() if isinstance(game, ReadsStatBlocks) else None


def _read_text(path: Path, text: str, game: Game, progress: Progress) -> Preview:
    reader = _reader_of(game)
    if reader and reader.format_of(text):
        return _not_empty(read_stat_blocks([Source(path.name, text)], game, reader, progress), path)
    try:
        return read_roster_text(path, text, game, progress)
    except Refusal:
        _refuse_what_is_no_roster(path, text, game)
        raise


def _refuse_what_is_no_roster(path: Path, text: str, game: Game) -> None:
    """To hear of rows and columns would not help with such a file."""
    games, _problems = game_files.load_all()
    if other := next((it for it in games if _holds_creatures(text, it)), None):
        message = N_("{file} holds stat blocks of {other}, not of {game}: import it into that game.")
        raise Refusal(_(message, file=path, other=other.id, game=game.id))
    if _XML_OR_JSON.match(text):
        raise Refusal(_("{file} is XML or JSON of a kind that is not read: save it as CSV.", file=path))


def _holds_creatures(text: str, game: Game) -> bool:
    reader = _reader_of(game)
    if reader is None or not reader.format_of(text):
        return False
    return not all(isinstance(it, Skipped) for it in reader.read([Source("", text)], _no_progress))


def _read_folder(folder: Path, game: Game, encoding: str | None, progress: Progress) -> Preview:
    reader = _reader_of(game)
    if reader is None:
        raise Refusal(_("{file} is a folder: name a file.", file=folder))
    sources, skipped, size = [], [], 0
    assumed: dict[str, list[str]] = {}
    for path in _files_in(folder):
        progress(0, 0)
        name = printable(str(path.relative_to(folder)))
        try:
            data = read_bytes(path, MAX_IMPORT)
            size += len(data)
            decoded = decode(path, data, encoding)
        except Refusal as refusal:
            skipped.append(Skipped(name, str(refusal)))
        else:
            if reader.format_of(decoded.text):
                sources.append(Source(name, decoded.text))
                if decoded.assumed:
                    assumed.setdefault(decoded.encoding, []).append(name)
        check_size(folder, size, MAX_IMPORT)
    preview = read_stat_blocks(sources, game, reader, progress)
    notices = tuple(_assumption(_some(names), page, preview) for page, names in assumed.items())
    return evolve(
        preview,
        skipped=(*skipped, *preview.skipped),
        notices=notices,
        encoding=next(iter(assumed), encoding or preview.encoding),
        encoding_assumed=bool(assumed),
    )


def _files_in(folder: Path) -> Iterator[Path]:
    """The files that may hold stat blocks. Hidden folders hold an editor's own files and its bin."""

    def refuse(error: OSError) -> None:
        raise cannot_read(Path(error.filename), error)

    for parent, folders, names in os.walk(folder, onerror=refuse):
        folders[:] = sorted(name for name in folders if not name.startswith("."))
        paths = (Path(parent, name) for name in sorted(names) if not name.startswith("."))
        yield from (path for path in paths if path.suffix.lower() in _STAT_BLOCK_SUFFIXES and path.is_file())


def _not_empty(preview: Preview, path: Path) -> Preview:
    if preview.items:
        return preview
    if not preview.skipped:
        raise Refusal(_("{file} holds no stat block: name another.", file=path))
    first = preview.skipped[0]
    raise Refusal(_("Nothing is imported. {name}: {reason}", name=first.name, reason=first.reason))


def _with_assumed_encoding(preview: Preview, path: Path) -> Preview:
    notice = _assumption(str(path), preview.encoding, preview)
    return evolve(preview, notices=(notice, *preview.notices), encoding_assumed=True)


def _assumption(file: str, encoding: str, preview: Preview) -> str:
    # Only a name with letters beyond ASCII can show that the guess is wrong.
    names = sorted((entry.name for entry in preview.entries), key=str.isascii)
    return _(
        "{file} is not Unicode, so {encoding} was assumed, which gives {names}: "
        "if that is wrong, choose another encoding.",
        file=file,
        encoding=encoding,
        names=_some(names),
    )


def _some(names: Sequence[str]) -> str:
    return ", ".join(names[:_NAMES_SHOWN]) + (" …" if len(names) > _NAMES_SHOWN else "")

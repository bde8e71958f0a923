"""A campaign's file: a title, a game, and its fights in order. The GM may edit it, and comments are kept."""

import os
import re
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from attrs import frozen

from gmconsole.i18n import N_, Refusal, _, printable, unknown
from gmconsole.storage.cache import load_cache, store_cache
from gmconsole.storage.document import Document, toml_value
from gmconsole.storage.files import (
    MIB,
    cannot_write,
    file_name_for,
    free_path,
    is_there,
    read_text,
    write_atomically,
)
from gmconsole.storage.paths import campaigns_folder
from gmconsole.storage.saves.header import looks_like_a_campaign

FORMAT = 1
MAX_FIGHTS = 1_000
DELETED_SUFFIX = ".deleted"

_MAX_SIZE = 1 * MIB
_MOST_REMEMBERED = 50
_KEYS = ("title", "rules", "current", "fights")
_STRING_OR_COMMENT = re.compile(
    r'''""".*?"""|\'\'\'.*?\'\'\'|"(?:\\.|[^"\\])*"|'[^']*'|#[^\n]*|\n''', re.DOTALL
)


@frozen
class CampaignFile:
    path: Path
    title: str
    rules: str
    fights: tuple[str, ...]
    """Paths from the campaign's own folder, as written."""
    current: str
    """One of `fights`, or empty while there is none."""
    text: str

    def path_of(self, file: str) -> Path:
        return Path(os.path.normpath(self.path.resolve().parent / file.replace("\\", "/")))

    def name_for(self, path: Path) -> str:
        """How the file writes that path."""
        return relative_name(path, self.path.resolve().parent)


def relative_name(path: Path, folder: Path) -> str:
    """`path` as seen from `folder`, spelled the same on every system."""
    path = path.parent.resolve() / path.name
    with suppress(ValueError):  # On Windows there is no way from one drive to another.
        path = Path(os.path.relpath(path, folder))
    return path.as_posix()


def is_campaign(path: Path) -> bool:
    try:
        return looks_like_a_campaign(read_text(path, _MAX_SIZE))
    except Refusal:
        return False


def read_campaign(path: Path) -> CampaignFile:
    document = Document(path, read_text(path, _MAX_SIZE))
    if not looks_like_a_campaign(document.text):
        raise Refusal(
            _("{file} is not a campaign, since it has no list of fights: check the name.", file=path)
        )
    data = document.read(FORMAT)
    for key, value in data.items():
        if key not in _KEYS:
            raise Refusal(document.problem((key,), unknown(key, N_("key"), _KEYS)))
        if key != "fights" and not isinstance(value, str):
            raise Refusal(document.problem((key,), _("This must be a word in quotes.")))
    if not data.get("rules"):
        raise Refusal(document.problem(("rules",), _('It names no game: add rules = "…".')))
    fights = _listed_fights(document, data.get("fights"))
    current = data.get("current") or next(iter(fights), "")
    if current and current not in fights:
        raise Refusal(document.problem(("current",), unknown(current, N_("fight"), fights)))
    title = printable(data.get("title", "")).strip() or path.stem
    return CampaignFile(path, title, data["rules"].strip().lower(), fights, current, document.text)


def create_campaign(path: Path, rules: str, title: str) -> None:
    if is_there(path):
        raise Refusal(_("{file} exists already: open it, or choose another name.", file=path))
    values = {"format": FORMAT, "title": printable(title).strip() or path.stem, "rules": rules}
    lines = [f"{key} = {toml_value(value)}" for key, value in {**values, "current": "", "fights": []}.items()]
    write_atomically(path, "\n".join([*lines, ""]))


def write_campaign(campaign: CampaignFile, fights: Sequence[str], current: str) -> None:
    """Replace the file with one that has these fights. A fight's comments move with it."""
    import tomlkit

    check_room(len(fights))
    document: Any = tomlkit.parse(campaign.text)
    if tuple(fights) != campaign.fights:
        written = document["fights"]
        document["fights"] = tomlkit.array(
            _list_text(fights, _comments(written.as_string(), campaign.fights))
        )
    if document.get("current") != current:
        document["current"] = current
    write_atomically(campaign.path, document.as_string())


def rename_campaign(path: Path, title: str) -> None:
    import tomlkit

    document = tomlkit.parse(read_campaign(path).text)
    document["title"] = printable(title).strip()
    write_atomically(path, document.as_string())


def delete_campaign(path: Path) -> Path:
    """Give the file a name that is not listed, and return that. It stays beside its fights."""
    return _move(path, free_path(path.with_suffix(DELETED_SUFFIX)))


def restore_campaign(deleted: Path, path: Path) -> Path:
    return _move(deleted, free_path(path))


def _move(path: Path, to: Path) -> Path:
    try:
        return path.rename(to)
    except OSError as error:
        raise cannot_write(path, error) from error


def check_room(fights: int) -> None:
    if fights > MAX_FIGHTS:
        raise Refusal(_("A campaign holds {most} fights at most: begin another.", most=MAX_FIGHTS))


def new_campaign_path(title: str, rules: str) -> Path:
    """A free place among the GM's campaigns. Each has a folder, in which its fights are made."""
    return free_path(campaigns_folder() / file_name_for(title, rules)) / "campaign.toml"


def known_campaigns() -> list[Path]:
    """Those that were opened, the latest first, and then any others in the campaigns folder."""
    paths = [Path(path) for path in reversed(load_cache("campaigns"))]
    with suppress(OSError):
        paths += sorted(path.resolve() for path in campaigns_folder().glob("*/campaign.toml"))
    return [path for path in dict.fromkeys(paths) if os.path.isfile(path)]


def note_opened(path: Path) -> None:
    known, name = list(load_cache("campaigns")), str(path.resolve())
    if known[-1:] != [name]:
        latest = [*(other for other in known if other != name), name][-_MOST_REMEMBERED:]
        store_cache("campaigns", dict.fromkeys(latest, ""))


def _listed_fights(document: Document, fights: object) -> tuple[str, ...]:
    try:
        if not isinstance(fights, list) or not all(isinstance(it, str) and it.isprintable() for it in fights):
            raise Refusal(
                _('Write the files in quotes, with / between folders, as ["ford.toml", "act-2/mine.toml"].')
            )
        check_room(len(fights))
        if twice := next((file for file, count in Counter(fights).items() if count > 1), None):
            raise Refusal(_("“{key}” is given twice: keep one.", key=twice))
    except Refusal as refusal:
        raise Refusal(document.problem(("fights",), refusal)) from None
    return tuple(fights)


@frozen
class _Comments:
    above: list[str]
    beside: list[str]


def _comments(list_text: str, fights: Sequence[str]) -> dict[str | None, _Comments]:
    """The comments in a TOML list, by the fight that they stand above or beside, or None after the last."""
    found: dict[str | None, _Comments] = {}
    files, waiting, on_this_line = iter(fights), _Comments([], []), None
    for token in _STRING_OR_COMMENT.findall(list_text):
        if token == "\n":
            on_this_line = None
        elif token.startswith("#"):
            (on_this_line.beside if on_this_line else waiting.above).append(token)
        else:
            found[next(files)] = on_this_line = waiting
            waiting = _Comments([], [])
    return found | {None: waiting}


def _list_text(fights: Sequence[str], comments: dict[str | None, _Comments]) -> str:
    lines = []
    for file in fights:
        own = comments.pop(file, _Comments([], []))
        lines += [*own.above, "  ".join([f"{toml_value(file)},", *own.beside])]
    # What the GM wrote about a fight that was taken off the list stays, at the end.
    lines += [comment for left in comments.values() for comment in (*left.above, *left.beside)]
    return "".join(["[\n", *(f"    {line}\n" for line in lines), "]"])

"""Finding a saved fight or a campaign by its path, name or title, and the fight that the console has open."""

import os
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from pathlib import Path

from gmconsole.i18n import Refusal, _, fold, nearest
from gmconsole.i18n.text import holds_words
from gmconsole.storage.campaigns import CampaignFile, known_campaigns, read_campaign
from gmconsole.storage.files import read_bytes, write_atomically
from gmconsole.storage.paths import cache_folder, dropped_path, saves_folder
from gmconsole.storage.saves.listing import listed, note_played, saved_fights, titles_of

_MOST_OFFERED = 3


def find_save(text: str, beside: Path | None = None) -> Path:
    """The file at that path, looked for here, in the folder `beside` and among the saves; else the fight so titled."""
    folders = (Path(), beside or Path(), saves_folder())
    return _file_at(text, folders) or _by_name(text, titles_of(saved_fights()))


def find_save_or_campaign(text: str) -> Path:
    """Like `find_save`, among campaigns and their fights too. That is too slow for the live line."""
    return _file_at(text, (Path(), saves_folder())) or _by_name(text, _everything())


def find_campaign(text: str) -> Path:
    return _file_at(text, [Path()]) or _by_name(text, {it.path: it.title for it in _campaigns()})


def find_among(text: str, titled: Mapping[Path, str]) -> Path | None:
    """The one of these files that has that name or title. Several are refused."""
    given = dropped_path(text)
    names = {_key(text), _key(str(given))} - {""}
    found = [
        path for path, title in titled.items() if names & {_key(title), _key(path.stem), _key(path.name)}
    ]
    if len(found) > 1:
        choices = ", ".join(_name_of(path) for path in found[:_MOST_OFFERED])
        raise Refusal(
            _("Several files are called “{name}”: name one, such as {choices}.", name=given, choices=choices)
        )
    return next(iter(found), None)


def titles(but: Path | None = None) -> list[tuple[str, str]]:
    """For each saved fight, the last played first: what to type for it, and its title."""
    titled = titles_of(saved_fights())
    left_out = but and os.path.realpath(but)
    pairs = zip(titled, _with_names(titled), strict=True)
    return [named for path, named in pairs if not (left_out and os.path.realpath(path) == left_out)]


def note_open(path: Path) -> None:
    """Tell `watch` and `serve` that the console has opened this fight."""
    note_played(path)
    with suppress(Refusal):
        write_atomically(_open_fight_file(), os.fsencode(path.resolve()))


def last_opened_fight() -> Path | None:
    """The fight that the console has open, or had open last."""
    try:
        return Path(os.fsdecode(read_bytes(_open_fight_file())))
    except Refusal:
        return None


def _file_at(text: str, folders: Sequence[Path]) -> Path | None:
    given = dropped_path(text)
    paths = (folder / name for folder in folders for name in (given, f"{given}.toml"))
    return next((it for it in paths if os.path.exists(it) and not os.path.isdir(it)), None)


def _by_name(text: str, titled: dict[Path, str]) -> Path:
    if found := find_among(text, titled):
        return found
    given = dropped_path(text)
    if not os.path.lexists(given) and (near := _near(str(given), titled)):
        raise Refusal(_("There is no file {file}: did you mean “{near}”?", file=given, near=near))
    return given


def _everything() -> dict[Path, str]:
    """The title of each saved fight, of each campaign, and of the fights that only a campaign lists."""
    titled = titles_of(saved_fights())
    known = set(map(os.path.realpath, titled))
    for campaign in _campaigns():
        fights = (campaign.path_of(file) for file in campaign.fights)
        titled |= titles_of(listed(path for path in fights if os.path.realpath(path) not in known))
        titled[campaign.path] = campaign.title
    return titled


def _campaigns() -> Iterator[CampaignFile]:
    for path in known_campaigns():
        with suppress(Refusal):
            yield read_campaign(path)


def _open_fight_file() -> Path:
    return cache_folder() / "open-fight"


def _with_names(titled: dict[Path, str]) -> list[tuple[str, str]]:
    uses = Counter(map(_key, titled.values()))
    return [
        (title if _key(title) and uses[_key(title)] == 1 else _name_of(path), title)
        for path, title in titled.items()
    ]


def _key(name: str) -> str:
    return fold(name.replace("-", " "))


def _name_of(path: Path) -> str:
    return path.stem if path.parent == saves_folder() else str(path)


def _near(text: str, titled: dict[Path, str]) -> str | None:
    if os.sep in text:
        return None
    names = [name for name, _title in _with_names(titled)]
    holding = (
        name for name, path in zip(names, titled, strict=True) if holds_words(f"{name} {path.stem}", text)
    )
    return next(holding, None) or nearest(text, names)

"""A theme's file: the few colours that it names, and finding, reading and checking it."""

import re
from collections.abc import Iterator, Mapping
from pathlib import Path

import tomli

from gmconsole.i18n import N_, Refusal, _, unknown
from gmconsole.storage.document import Document, Keys
from gmconsole.storage.files import read_text
from gmconsole.storage.paths import bundled, themes_folder

Colours = Mapping[str, str]

DEFAULT = "dark"
GROUNDS = ("background", "surface", "selection")
INKS = ("text", "quiet", "accent", "party", "foe", "good", "warning", "danger", "dice")
COLOURS = (*GROUNDS, *INKS, "border")
_KEYS = ("base", "colours")


def theme_files() -> dict[str, Path]:
    """The theme files by name. One of the GM's own replaces a built-in theme of the same name."""
    folders = (bundled("themes"), themes_folder())
    files = (file for folder in folders for file in sorted(folder.glob("*.[tT][oO][mM][lL]")))
    return {file.stem: file for file in files if not file.name.startswith(".")}


def built_in(name: str = DEFAULT) -> Colours:
    text = (bundled("themes") / f"{name}.toml").read_text(encoding="utf-8")
    return dict(tomli.loads(text)["colours"])


def load_theme(name: str) -> Colours:
    """Read a theme's colours. A broken file is refused with the line at fault."""
    files = theme_files()
    if name not in files:
        raise unknown(name, N_("theme"), files)
    document = Document(files[name], read_text(files[name]))
    data = document.read()
    for keys, reason in _faults(data):
        raise Refusal(document.problem(keys, reason))
    missing = built_in(data.get("base", DEFAULT)) if len(data["colours"]) < len(COLOURS) else {}
    return {**missing, **data["colours"]}


def _faults(data: Mapping[str, object]) -> Iterator[tuple[Keys, object]]:
    for key in data:
        if key not in _KEYS:
            yield (key,), unknown(key, N_("key"), _KEYS)
    bases = sorted(file.stem for file in bundled("themes").glob("*.toml"))
    if (base := data.get("base", DEFAULT)) not in bases:
        yield ("base",), unknown(str(base), N_("theme"), bases)
    if not isinstance(given := data.get("colours"), dict):
        yield ("colours",), _("A theme needs a [colours] table.")
        return
    for key, colour in given.items():
        if key not in COLOURS:
            yield ("colours", key), unknown(key, N_("colour"), COLOURS)
        if not (isinstance(colour, str) and re.fullmatch(r"#[0-9a-fA-F]{6}", colour)):
            yield ("colours", key), _('Write a colour as six hex digits in quotes, like "#1a2b3c".')

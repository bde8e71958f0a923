"""Themes: a few colours in a TOML file, and the named styles that are mixed from them."""

import re
from collections.abc import Iterator, Mapping
from pathlib import Path

import tomli
from rich.style import Style

from gmconsole.i18n import N_, Refusal, _, unknown
from gmconsole.storage.document import Document, Keys
from gmconsole.storage.files import read_text
from gmconsole.storage.paths import bundled, themes_folder

DEFAULT = "dark"
GROUNDS = ("background", "surface", "selection")
INKS = ("text", "quiet", "accent", "party", "foe", "good", "warning", "danger", "dice")
COLOURS = (*GROUNDS, *INKS, "border")
_KEYS = ("base", "colours")

# In Rich's words, with the theme's colours in braces.
_STYLES = {
    **{ink: f"{{{ink}}}" for ink in INKS},
    "border": "{border}",
    "focus": "{accent}",
    "strong": "bold",
    "title": "bold {accent}",
    "heading": "bold {quiet}",
    "key": "bold {accent}",
    "error": "bold {danger}",
    "match": "underline {accent}",
    "changed": "bold underline {warning}",
    "struck": "strike {quiet}",
    "surface": "on {surface}",
    "selected": "on {selection}",
    "cursor": "reverse",
    "badge": "bold reverse",
    "faded": "not bold {border}",
    "term": "{text}",
    "number": "bold",
    "face": "bold {dice}",
    "dropped": "{quiet}",
    "exploded": "bold {warning}",
    "typed": "italic {accent}",
    "total": "bold {text}",
    "hit": "bold {good}",
    "miss": "bold {quiet}",
    "verdict": "{warning}",
    "hurt": "bold {danger}",
    "forced": "italic {warning}",
    "note": "italic {text}",
}
_WITHOUT_COLOUR = {"selected": "reverse", "cursor": "reverse underline", "faded": "not bold dim"}


class Theme:
    """Without colours it keeps only bold, reverse and the like, as `NO_COLOR` asks."""

    def __init__(self, name: str, colours: Mapping[str, str]) -> None:
        self.name = name
        self.colours = colours
        self._mixed: dict[str, Style] = {}

    def style(self, names: str) -> Style:
        """The later of two names wins where they differ."""
        if names not in self._mixed:
            recipes = ["{text} on {background}", *(self._recipe(name) for name in names.split())]
            self._mixed[names] = Style.chain(*map(self._parse, recipes))
        return self._mixed[names]

    def _recipe(self, name: str) -> str:
        return _STYLES[name] if self.colours else _WITHOUT_COLOUR.get(name, _STYLES[name])

    def _parse(self, recipe: str) -> Style:
        if self.colours:
            return Style.parse(recipe.format_map(self.colours))
        return Style.parse(re.sub(r"(on )?\{\w+\}", "", recipe).strip())


def theme_files() -> dict[str, Path]:
    """By name. One of the GM's own takes the place of a built-in theme of the same name."""
    folders = (bundled("themes"), themes_folder())
    files = (file for folder in folders for file in sorted(folder.glob("*.[tT][oO][mM][lL]")))
    return {file.stem: file for file in files if not file.name.startswith(".")}


def built_in(name: str = DEFAULT) -> Theme:
    text = (bundled("themes") / f"{name}.toml").read_text(encoding="utf-8")
    return Theme(name, tomli.loads(text)["colours"])


def load_theme(name: str) -> Theme:
    """A broken one is refused, with its line."""
    files = theme_files()
    if name not in files:
        raise unknown(name, N_("theme"), files)
    document = Document(files[name], read_text(files[name]))
    data = document.read()
    for keys, reason in _faults(data):
        raise Refusal(document.problem(keys, reason))
    missing = built_in(data.get("base", DEFAULT)).colours if len(data["colours"]) < len(COLOURS) else {}
    return Theme(name, {**missing, **data["colours"]})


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

"""Themes: a few colours in a TOML file, as a Textual theme and as the named styles of a row."""

import re
from collections.abc import Iterator, Mapping
from pathlib import Path

import tomli
from rich.segment import Segment
from rich.style import Style
from textual.color import Color
from textual.content import Content
from textual.strip import Strip
from textual.theme import Theme

from gmconsole.i18n import N_, Refusal, _, printable, unknown
from gmconsole.storage.document import Document, Keys
from gmconsole.storage.files import read_text
from gmconsole.storage.paths import bundled, themes_folder
from gmconsole.tui.rows import Row

Colours = Mapping[str, str]

DEFAULT = "dark"
GROUNDS = ("background", "surface", "selection")
INKS = ("text", "quiet", "accent", "party", "foe", "good", "warning", "danger", "dice")
COLOURS = (*GROUNDS, *INKS, "border")
_KEYS = ("base", "colours")

# Textual has its own meaning for $text and $border.
_VARIABLE_OF = {name: name for name in COLOURS} | {"text": "foreground", "border": "frame"}

_STYLES = {
    **{ink: f"${_VARIABLE_OF[ink]}" for ink in INKS},
    "border": "$frame",
    "focus": "$accent",
    "strong": "bold",
    "title": "bold $accent",
    "heading": "bold $quiet",
    "key": "bold $accent",
    "error": "bold $danger",
    "match": "underline $accent",
    "changed": "bold underline $warning",
    "struck": "strike $quiet",
    "surface": "on $surface",
    "selected": "on $selection",
    "cursor": "reverse",
    "badge": "bold reverse",
    "faded": "not bold $frame",
    "term": "$foreground",
    "number": "bold",
    "face": "bold $dice",
    "dropped": "$quiet",
    "exploded": "bold $warning",
    "typed": "italic $accent",
    "total": "bold $foreground",
    "hit": "bold $good",
    "miss": "bold $quiet",
    "verdict": "$warning",
    "hurt": "bold $danger",
    "forced": "italic $warning",
    "note": "italic $foreground",
}
_WITHOUT_COLOUR = {"selected": "reverse", "cursor": "reverse underline", "faded": "not bold dim"}
_VARIABLE = re.compile(r"(on )?\$(\w+)")

# Textual would mix these from tints, which have no promised contrast.
_TEXTUAL_VARIABLES = {
    "text": "text text-primary block-cursor-foreground block-cursor-blurred-foreground "
    "input-cursor-background input-selection-foreground button-foreground",
    "quiet": "text-muted text-disabled foreground-muted foreground-disabled scrollbar-hover",
    "accent": "border text-accent scrollbar-active",
    "border": "border-blurred scrollbar",
    "selection": "block-cursor-background input-selection-background",
    "surface": "block-cursor-blurred-background block-hover-background",
    "background": "input-cursor-foreground scrollbar-background scrollbar-background-hover "
    "scrollbar-background-active scrollbar-corner-color",
}


def textual_theme(name: str, colours: Colours) -> Theme:
    """The theme to register with the app. With no colours it uses the terminal's own, as `NO_COLOR` asks."""
    plain = not colours
    colours = colours or dict.fromkeys(COLOURS, "ansi_default")
    variables = {_VARIABLE_OF[key]: colour for key, colour in colours.items()}
    variables |= {it: colours[key] for key, names in _TEXTUAL_VARIABLES.items() for it in names.split()}
    variables |= dict.fromkeys(("ansi-background", "ansi-foreground"), "ansi_default")
    variables |= {
        "block-cursor-text-style": "reverse" if plain else "bold",
        "input-cursor-text-style": "reverse" if plain else "none",
    }
    return Theme(
        name,
        primary=colours["accent"],
        secondary=colours["party"],
        accent=colours["accent"],
        warning=colours["warning"],
        error=colours["danger"],
        success=colours["good"],
        foreground=colours["text"],
        background=colours["background"],
        surface=colours["surface"],
        panel=colours["surface"],
        dark=Color.parse(colours["background"]).brightness < 0.5,
        variables=variables,
        ansi=plain,
    )


class Inks:
    """The named styles of a theme as Rich styles, for Line API widgets."""

    def __init__(self, colours: Colours) -> None:
        self._colours = {_VARIABLE_OF[key]: colour for key, colour in colours.items()}
        self._mixed: dict[str, Style] = {}

    def style(self, names: str) -> Style:
        """The style for names such as `party strong`. The later name wins where two differ."""
        if names not in self._mixed:
            self._mixed[names] = Style.chain(Style(), *map(self._parse, names.split()))
        return self._mixed[names]

    def strip(self, row: Row) -> Strip:
        return Strip([Segment(shown, self.style(names)) for text, names in row if (shown := printable(text))])

    def _parse(self, name: str) -> Style:
        if not self._colours:
            return Style.parse(_VARIABLE.sub("", _WITHOUT_COLOUR.get(name, _STYLES[name])).strip())
        return Style.parse(_VARIABLE.sub(lambda it: (it[1] or "") + self._colours[it[2]], _STYLES[name]))


def content(row: Row) -> Content:
    """A row for a stock widget. Its styles name theme variables, so it follows a change of theme."""
    return Content.assemble(*((printable(text), textual_style(names)) for text, names in row))


def textual_style(names: str) -> str:
    """
    >>> textual_style("party strong")
    '$party bold'
    """
    return " ".join(_STYLES[name] for name in names.split())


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

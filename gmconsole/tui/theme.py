"""Themes: a few colours in a TOML file, and the named styles that are mixed from them."""

import re
from collections.abc import Mapping
from pathlib import Path

import tomli
from rich.style import Style

from gmconsole.storage.files import read_text
from gmconsole.storage.paths import bundled, themes_folder
from gmconsole.words import N_, Refusal, _, unknown

FORMAT = 1
DEFAULT = "dark"
GROUNDS = ("background", "surface", "selection")
INKS = ("text", "quiet", "accent", "party", "foe", "good", "warning", "danger", "dice")
COLOURS = (*GROUNDS, *INKS, "border")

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
    files = theme_files()
    if name not in files:
        raise unknown(name, N_("theme"), files)
    text = read_text(files[name])
    try:
        return Theme(name, _colours(tomli.loads(text)))
    except tomli.TOMLDecodeError as error:
        line, reason = error.lineno, _("This is not valid TOML ({reason}).", reason=error.msg)
    except (RecursionError, ValueError):
        line, reason = 1, _("This is not a theme.")
    except _Fault as fault:
        line, reason = _line_of(fault.key, text), fault.reason
    raise Refusal(_("{file}, line {line}: {reason}", file=files[name], line=line, reason=reason))


class _Fault(Exception):
    def __init__(self, key: str, reason: object) -> None:
        self.key = key
        self.reason = str(reason)


def _colours(data: Mapping[str, object]) -> dict[str, str]:
    if data.get("format", FORMAT) != FORMAT:
        reason = _("This theme has format {n}: update gmconsole to use it.", n=data["format"])
        raise _Fault("format", reason)
    for key in data:
        if key not in ("format", "base", "colours"):
            raise _Fault(key, unknown(key, N_("key"), ("format", "base", "colours")))
    bases = sorted(file.stem for file in bundled("themes").glob("*.toml"))
    if (base := str(data.get("base", DEFAULT))) not in bases:
        raise _Fault("base", unknown(base, N_("theme"), bases))
    if not isinstance(given := data.get("colours"), dict):
        raise _Fault("colours", _("A theme needs a [colours] table."))
    for key, colour in given.items():
        if key not in COLOURS:
            raise _Fault(key, unknown(key, N_("colour"), COLOURS))
        if not (isinstance(colour, str) and re.fullmatch(r"#[0-9a-fA-F]{6}", colour)):
            raise _Fault(key, _('Write the colour of {key} as six hex digits, like "#1a2b3c".', key=key))
    return {**built_in(base).colours, **given}


def _line_of(key: str, text: str) -> int:
    found = re.search(rf"""^[ \t]*[\["']*{re.escape(key)}\b""", text, re.MULTILINE)
    return text.count("\n", 0, found.start()) + 1 if found else 1

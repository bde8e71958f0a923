"""A theme's colours as a Textual theme, and as the named styles of a row."""

import re

from rich.segment import Segment
from rich.style import Style
from textual.color import Color
from textual.content import Content
from textual.strip import Strip
from textual.theme import Theme

from gmconsole.i18n import printable
from gmconsole.tui.rows import Row
from gmconsole.tui.theme_files import COLOURS, INKS, Colours

# Textual has its own meaning for $text and $border.
_VARIABLE_OF = {name: name for name in COLOURS} | {"text": "foreground", "border": "frame"}

_STYLES = {
    **{ink: f"${_VARIABLE_OF[ink]}" for ink in INKS},
    "border": "$frame",
    "strong": "bold",
    "title": "bold $accent",
    "heading": "bold $quiet",
    "key": "bold $accent",
    "error": "bold $danger",
    "changed": "bold underline $warning",
    "struck": "strike $quiet",
    "surface": "on $surface",
    "selected": "on $selection",
    "cursor": "reverse",
    "badge": "bold reverse",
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
_WITHOUT_COLOUR = {"selected": "reverse", "cursor": "reverse underline"}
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

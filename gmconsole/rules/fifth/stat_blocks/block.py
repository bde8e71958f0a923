"""A stat block as every format gives it: labelled lines and named paragraphs, all still text."""

import re
import unicodedata
from typing import Literal

from attrs import Factory, define, frozen

from gmconsole.i18n import printable
from gmconsole.rules.fifth.stat_blocks.vocabulary import pattern

Section = Literal["trait", "action", "bonus", "reaction", "legendary", "lair"]

LEGENDARY_USES = pattern(r"(?:can take|has) [0-9] legendary actions|legendary action(?: uses :|s \() [0-9]")
_SIGNS = str.maketrans({"−": "-", "–": "-", "‑": "-", "‐": "-", "’": "'", "‘": "'", "⁄": "/", "\u200b": ""})
_HYPHEN_RUN = re.compile("-[-\u00ad]+|(?<=[0-9])\u00ad(?=[0-9])")


@frozen
class Feature:
    """A trait or an action."""

    section: Section
    title: str
    """With its limits, as in "Fire Breath (Recharge 5-6)"."""
    text: str


@define
class StatBlock:
    name: str
    lines: dict[str, str] = Factory(dict)
    """By the sheet's key where there is one. The others are `kind` (size, type and alignment), `saves`,
    `skills`, `initiative`, `initiative_extra` (beyond Dexterity), `condition_immune` and `legendary` (its uses)."""
    features: list[Feature] = Factory(list)
    warnings: list[str] = Factory(list)
    problem: str = ""
    """Why it cannot be imported."""
    is_player: bool = False
    base: str = ""
    """The name of the creature from which it takes whatever it does not give."""
    removed: tuple[str, ...] = ()
    """The titles of the base's features that it does not have."""

    def add(self, section: Section, title: str, text: str) -> None:
        """Add a feature, unless it is only the paragraph that says how many legendary actions there are."""
        if section == "legendary" and (uses := LEGENDARY_USES.search(f"{title} {text[:120]}")):
            self.lines["legendary"] = uses[0]
        elif title or text:
            self.features.append(Feature(section if title else "trait", title or "Notes", text))


def tidy(text: str) -> str:
    """One line, without the ligatures, dashes and odd spaces of typesetting."""
    text = _HYPHEN_RUN.sub("-", unicodedata.normalize("NFKC", text).translate(_SIGNS))
    return printable(" ".join(text.replace("\u00ad", "").split()))

"""Styled pieces of text, of which the log's lines are made."""

from collections.abc import Mapping
from typing import Literal, NamedTuple

from gmconsole.i18n import translate
from gmconsole.i18n.language import PLACEHOLDER

Style = Literal["", "party", "foe", "term", "number", "dice", "face", "dropped", "exploded", "typed", "quiet"]
Accent = Literal["total", "hit", "miss", "verdict", "hurt", "forced", "note"]


class Span(NamedTuple):
    text: str
    style: Style | Accent = ""


def filled(template: str, values: Mapping[str, Span], style: Style | Accent = "") -> list[Span]:
    """A message with a span in each of its placeholders, and `style` on the rest."""
    pieces = PLACEHOLDER.split(template)
    spans = (
        values.get(piece, Span(f"{{{piece}}}")) if place % 2 else Span(piece, style)
        for place, piece in enumerate(pieces)
    )
    return [span for span in spans if span.text]


def signed_parts(parts: Mapping[str, int], lead: bool = True) -> str:
    """A sum with its parts named. With `lead`, the first goes without its plus.

    >>> signed_parts({"agility": 6, "mail": -2})
    '6 agility -2 mail'
    """
    text = " ".join(f"{amount:+} {translate(label)}".rstrip() for label, amount in parts.items())
    return text.removeprefix("+") if lead else text

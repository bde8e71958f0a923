"""The one way in which bad input is answered."""

from collections.abc import Iterable, Mapping

from gmconsole.i18n.language import _, language
from gmconsole.i18n.text import nearest

_LISTED = 10


class Refusal(Exception):
    """Something cannot be done. The message is one sentence for the GM, and nothing has changed."""


class Misspelt(Refusal):
    """A word is unknown, and the message offers one that is close."""


class Unclear(Refusal):
    """The message says just what is wrong with a line, so that no guess at its meaning should replace it."""


def unknown(word: str, what: str, known: Iterable[str], labels: Mapping[str, str] | None = None) -> Refusal:
    """Refuse `word`, which is no `what` (a term such as "weapon"), and offer the nearest that is.

    `labels` lead from what the screen calls each of the `known` to its id. Either can be typed, and a GM who
    reads another language than English is offered the label.
    """
    known = list(dict.fromkeys(known))
    values = {"word": word if len(word) <= 40 else word[:39] + "…", "what": _(what)}
    words = {**(labels or {}), **{it: it for it in known}}
    shown = {it: label for label, it in reversed(list((labels or {}).items())) if language() != "en"}
    if near := nearest(word, words):
        near = near if shown else words[near]
        return Misspelt(_("Unknown {what} “{word}”: did you mean “{near}”?", near=near, **values))
    if not known:
        return Refusal(_("Unknown {what} “{word}”: there is none to choose from here.", **values))
    choices = ", ".join(shown.get(it, it) for it in known[:_LISTED]) + (" …" if len(known) > _LISTED else "")
    return Refusal(_("Unknown {what} “{word}”: choose from {choices}.", choices=choices, **values))

"""Human text: translation, forgiving comparison, and refusals. Every other layer may use it."""

from gmconsole.i18n.language import N_, Plural, Term, _, fill, ngettext, plural, translate
from gmconsole.i18n.refusal import Refusal, unknown
from gmconsole.i18n.text import fold, nearest, printable, quote

__all__ = [
    "N_",
    "Plural",
    "Refusal",
    "Term",
    "_",
    "fill",
    "fold",
    "nearest",
    "ngettext",
    "plural",
    "printable",
    "quote",
    "translate",
    "unknown",
]

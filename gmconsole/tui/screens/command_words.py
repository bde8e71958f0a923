"""How a form labels a key or a choice of the command language."""

from gmconsole.i18n.names import typed_names


def as_label(word: str) -> str:
    """The name by which the GM would type it. A plain translation of so short a word may be a homonym's."""
    return next(iter(typed_names(word)), word).replace("_", " ")

"""Values of JSON and YAML as text. Any of them may be missing, or of an unexpected type."""

from collections.abc import Iterator

from gmconsole.rules.fifth.stat_blocks.block import tidy
from gmconsole.rules.fifth.stat_blocks.markdown import without_markup


def text_of(value: object, separator: str = ", ") -> str:
    """A word, a number, or a list of them. Anything else is empty."""
    items = value if isinstance(value, list) else [value]
    words = (str(it) for it in items if isinstance(it, str | int | float) and not isinstance(it, bool))
    return separator.join(filter(None, (without_markup(tidy(word)) for word in words)))


def tables_in(value: object) -> Iterator[dict[str, object]]:
    """The tables in a list, or the one table that `value` is."""
    items = value if isinstance(value, list) else [value]
    return (item for item in items if isinstance(item, dict))

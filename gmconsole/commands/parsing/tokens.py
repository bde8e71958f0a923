"""A line cut into words. Double quotes group, `""` inside them is a quote, and an apostrophe is a letter."""

import re
from typing import NamedTuple

_PART = r'(?:"(?:[^"]|"")*+"?+|[^\s"{stop}])'
# The `=` of `5d10>=8` follows no key.
_TOKEN = re.compile(
    rf"(?:({_PART.format(stop='=')}++)(?<![<>])=)?((?:,\s+(?=[^\s=]+(?:\s|$))|{_PART.format(stop='')})*)"
)
_QUOTED = re.compile(r'"((?:[^"]|"")*)"?')


class Token(NamedTuple):
    text: str
    """Without its quotes and its key."""
    key: str | None
    quoted: bool
    start: int
    end: int


def tokenize(line: str) -> list[Token]:
    """Never refuses: a quote left open runs to the end.

    >>> [(token.key, token.text) for token in tokenize('attack "goblin 2" hit=4, 8 dmg==7')]
    [(None, 'attack'), (None, 'goblin 2'), ('hit', '4, 8'), ('dmg', '=7')]
    """
    return [
        Token(
            _unquote(found[2]), found[1] and _unquote(found[1]), '"' in found[2], found.start(), found.end()
        )
        for found in _TOKEN.finditer(line)
        if found[0]
    ]


def _unquote(text: str) -> str:
    return _QUOTED.sub(lambda found: found[1].replace('""', '"'), text)

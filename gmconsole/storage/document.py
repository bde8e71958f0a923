"""A TOML file that the GM writes by hand: reading it, and pointing at the line where it goes wrong."""

import re
from collections.abc import Iterator, Mapping
from functools import cached_property, lru_cache
from pathlib import Path
from typing import Any

import tomli
import tomli_w

from gmconsole.i18n import Refusal, _, printable

FORMAT = 1
Keys = tuple[str, ...]

_KEY = r"""(?:"[^"]*"|'[^']*'|[^\s.=\[\]#"']+)"""
_DOTTED = rf"{_KEY}(?:\s*\.\s*{_KEY})*"
_HEADER = re.compile(rf"\s*\[\[?\s*({_DOTTED})\s*\]")
_ASSIGNMENT = re.compile(rf"\s*({_DOTTED})\s*=")
_MOST_DOTS = 32
_DEEP_KEY = re.compile(
    rf"""^[ \t\[]*+(?:(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')[ \t]*+\.[ \t]*+){{{_MOST_DOTS + 1}}}""",
    re.MULTILINE,
)
# Comments and one-line strings are matched too, so that three quotes inside them begin nothing.
_STRING_OR_COMMENT = re.compile(
    r"""(?P<long>"{3}(?:\\.|[^\\])*?"{3,5}|'{3}.*?'{3,5})|"(?:\\[^\n]|[^"\\\n])*"|'[^'\n]*'|#[^\n]*""",
    re.DOTALL,
)


class Document:
    """A whole file, or the part of it that starts at `first_line`."""

    def __init__(self, path: Path, text: str, first_line: int = 1) -> None:
        self.path = path
        self.text = text
        self.first_line = first_line

    def parse(self) -> dict[str, Any]:
        if line := line_of_deep_key(self.text):
            raise Refusal(self._at(line, _("A key has {most} dots at most: shorten it.", most=_MOST_DOTS)))
        try:
            return tomli.loads(self.text)
        except tomli.TOMLDecodeError as error:
            raise Refusal(self._at(error.lineno, self._explain(error))) from None
        except (RecursionError, ValueError):  # Brackets a thousand deep, or a number of as many digits.
            raise Refusal(self._at(1, _("This is not valid TOML: correct it."))) from None

    def read(self, newest: int = FORMAT) -> dict[str, Any]:
        """What the file holds beside its `format`, which may be `newest` at most."""
        data = self.parse()
        version = data.pop("format", FORMAT)
        if type(version) is not int or version < 1:
            raise Refusal(self.problem(("format",), _("Write it as format = {n}.", n=newest)))
        if version > newest:
            reason = _("Format {n} is from a newer gmconsole: upgrade to read it.", n=version)
            raise Refusal(self.problem(("format",), reason))
        return data

    def line_of(self, keys: Keys) -> int:
        """The line of that key or, failing that, of the nearest table around it."""
        known = (keys[:length] for length in range(len(keys), 0, -1) if keys[:length] in self._lines)
        return self.first_line - 1 + self._lines.get(next(known, ()), 1)

    def problem(self, keys: Keys, reason: object, name: str = "") -> str:
        """A sentence on what is wrong there. `name` stands for the first key, where that says too little."""
        key = ".".join((name, *keys[1:]) if name else keys)
        values = {"file": self.path, "line": self.line_of(keys), "key": key[:100], "reason": reason}
        return printable(_("{file}, line {line}, {key}: {reason}", **values))

    def _at(self, line: int, reason: str) -> str:
        line += self.first_line - 1
        return printable(_("{file}, line {line}: {reason}", file=self.path, line=line, reason=reason))

    def _explain(self, error: tomli.TOMLDecodeError) -> str:
        line = self.text.split("\n")[error.lineno - 1].strip()[:60]
        if error.msg.startswith(("Cannot overwrite", "Cannot declare")):
            return _("“{text}” repeats what is written above it: keep one.", text=line)
        if "\xa0" in line:
            return _("There is a no-break space in “{text}”: type a plain one in its place.", text=line)
        if not line:
            return _("A quote or a bracket is left open above this line: close it.")
        if not re.split("[=\"'#]", line)[0].isascii():
            return _(
                "Cannot read “{text}”: put a key that is not in plain Latin letters in quotes.", text=line
            )
        if re.search(r"= *(?:True|False|TRUE|FALSE)\b", line):
            return _("Cannot read “{text}”: write true or false in lower case.", text=line)
        if re.match(r"\[[\w.-]+ +\w[\w .-]*]|[\w.-]+ +\w[\w .-]*=", line):
            return _("Cannot read “{text}”: join the words of a key with _.", text=line)
        return _("Cannot read “{text}”: write key = value, with words in straight quotes.", text=line)

    @cached_property
    def _lines(self) -> dict[Keys, int]:
        lines: dict[Keys, int] = {}
        for number, keys in self._keys_by_line():
            for length in range(1, len(keys) + 1):
                lines.setdefault(keys[:length], number)
        return lines

    def _keys_by_line(self) -> Iterator[tuple[int, Keys]]:
        table: Keys = ()
        for number, line in enumerate(without_long_strings(self.text).split("\n"), 1):
            if found := _HEADER.match(line):
                table = _split(found[1])
                yield number, table
            elif found := _ASSIGNMENT.match(line):
                yield number, table + _split(found[1])


def line_of_deep_key(text: str) -> int | None:
    """The time and memory that it takes to parse a key grow with the square of its dots."""
    found = _DEEP_KEY.search(text)
    return text.count("\n", 0, found.start()) + 1 if found else None


def _split(dotted: str) -> Keys:
    return tuple(key.strip("\"'") for key in re.findall(_KEY, dotted))


def without_long_strings(text: str) -> str:
    """The text with each multi-line string blanked out, so that no line of one is taken for a heading or a key."""
    if '"""' not in text and "'''" not in text:
        return text
    return _STRING_OR_COMMENT.sub(lambda it: re.sub(".", " ", it[0]) if it["long"] else it[0], text)


def toml_value(value: object) -> str:
    """A value as TOML on one line, as a person would write it."""
    if isinstance(value, Mapping):
        pairs = ", ".join(f"{toml_key(key)} = {toml_value(item)}" for key, item in value.items())
        return "{ " + pairs + " }" if pairs else "{}"
    if isinstance(value, tuple | list):
        return "[" + ", ".join(map(toml_value, value)) + "]"
    return _scalar(value)


@lru_cache(maxsize=1024)
def toml_key(key: str) -> str:
    return tomli_w.dumps({key: 0}).removesuffix(" = 0\n")


@lru_cache(maxsize=4096, typed=True)
def _scalar(value: Any) -> str:
    return tomli_w.dumps({"_": value}).removeprefix("_ = ").removesuffix("\n")

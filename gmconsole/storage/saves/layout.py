"""A step as text: one line an event, then the seal.

tomli-w quotes every key and value. Left to lay them out too, it would spread one attack over sixty lines.
"""

from collections.abc import Iterator, Mapping
from functools import lru_cache
from typing import Any

import tomli_w

_NUMBERS_A_LINE = 20


def step_text(number: int, data: Mapping[str, Any]) -> str:
    """It begins with a blank line and ends with a newline."""
    lines = ["", f"[step.{number}]", *_entries(data)]
    for again in data.get("redone", ()):
        lines += [f"[[step.{number}.redone]]", *_entries(again)]
    return "\n".join([*lines, f"[step.{number}.end]", ""])


def _entries(data: Mapping[str, Any]) -> Iterator[str]:
    for key, value in data.items():
        if key == "redone":
            continue
        rows = _rows(value) if isinstance(value, list) else []
        if rows:
            yield from (f"{key} = [", *(f"    {row}," for row in rows), "]")
        else:
            yield f"{key} = {_inline(value)}"


def _rows(items: list[Any]) -> list[str]:
    if any(isinstance(item, dict) for item in items):
        return [_inline(item) for item in items]
    if len(items) <= _NUMBERS_A_LINE:
        return []
    starts = range(0, len(items), _NUMBERS_A_LINE)
    return [", ".join(map(_inline, items[start : start + _NUMBERS_A_LINE])) for start in starts]


def _inline(value: Any) -> str:
    if isinstance(value, list):
        return "[" + ", ".join(map(_inline, value)) + "]"
    if isinstance(value, dict):
        pairs = ", ".join(f"{_key(key)} = {_inline(item)}" for key, item in value.items())
        return "{ " + pairs + " }" if pairs else "{}"
    return _scalar(value)


@lru_cache(maxsize=1024)
def _key(key: str) -> str:
    return tomli_w.dumps({key: 0}).removesuffix(" = 0\n")


@lru_cache(maxsize=4096, typed=True)
def _scalar(value: str | int | bool) -> str:
    return tomli_w.dumps({"_": value}).removeprefix("_ = ").removesuffix("\n")

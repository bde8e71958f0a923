"""A step as text: one line an event, then the seal.

tomli-w quotes every key and value. Left to lay them out too, it would spread one attack over sixty lines.
"""

from collections.abc import Iterator, Mapping
from typing import Any

from gmconsole.storage.document import toml_value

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
            yield f"{key} = {toml_value(value)}"


def _rows(items: list[Any]) -> list[str]:
    if any(isinstance(item, dict) for item in items):
        return [toml_value(item) for item in items]
    if len(items) <= _NUMBERS_A_LINE:
        return []
    starts = range(0, len(items), _NUMBERS_A_LINE)
    return [", ".join(map(toml_value, items[start : start + _NUMBERS_A_LINE])) for start in starts]

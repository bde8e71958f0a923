"""Small JSON files in which the console remembers things. Losing one costs only time or a line in a list."""

import json
from contextlib import suppress
from typing import Any

from gmconsole.i18n import Refusal
from gmconsole.storage.files import MIB, read_text, write_atomically
from gmconsole.storage.paths import cache_folder

_FORMAT = 1


def load_cache(name: str) -> dict[str, Any]:
    """What was stored under that name, by the path of each file. Empty if it cannot be read."""
    with suppress(Refusal, ValueError, RecursionError):
        match json.loads(read_text(cache_folder() / f"{name}.json", 64 * MIB)):
            case {"format": int(version), "fights": dict(by_path)} if version == _FORMAT:
                return by_path
    return {}


def store_cache(name: str, by_path: dict[str, Any]) -> None:
    with suppress(Refusal):
        write_atomically(cache_folder() / f"{name}.json", json.dumps({"format": _FORMAT, "fights": by_path}))

"""The entry points of the installed packages.

`importlib.metadata` would do this, but importing it takes a tenth of the console's start.
"""

import os
import sys
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path


def entry_points(group: str) -> dict[str, str]:
    """`module:Class` by name. Of two with one name, the earlier on the path counts, as for imports."""
    found: dict[str, str] = {}
    for text in _declarations():
        section = ""
        for line in map(str.strip, text.splitlines()):
            if line.startswith("["):
                section = line.strip("[] ")
            elif section == group and "=" in line and not line.startswith(("#", ";")):
                name, _equals, target = line.partition("=")
                found.setdefault(name.strip(), target.partition("[")[0].strip())
    return found


def _declarations() -> Iterator[str]:
    for folder in dict.fromkeys(sys.path):
        names = []
        with suppress(OSError):
            names = sorted(os.listdir(folder or "."))  # noqa: PTH208 (a path for each name costs more)
        for name in names:
            if name.endswith((".dist-info", ".egg-info")):
                with suppress(OSError):
                    yield Path(folder, name, "entry_points.txt").read_text("utf-8", errors="replace")

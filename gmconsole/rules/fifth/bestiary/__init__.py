"""The creatures of fifth edition. The file is read on first use, and a row is parsed only when it is asked for."""

import re
from collections.abc import Iterator, Mapping
from functools import cached_property
from importlib.resources import files
from typing import Any

import tomli

_ROW_START = re.compile(r"^(?=\[creatures\.([a-z-]+)\]$)", re.MULTILINE)


class Bestiary(Mapping[str, dict[str, Any]]):
    """Rows by id, as `[creatures.ID]` gives them in any game's tables."""

    def __getitem__(self, creature: str) -> dict[str, Any]:
        return {"origin": "text", **tomli.loads(self._texts[creature])["creatures"][creature]}

    def __contains__(self, creature: object) -> bool:
        return creature in self._texts

    def __iter__(self) -> Iterator[str]:
        return iter(self._texts)

    def __len__(self) -> int:
        return len(self._texts)

    @cached_property
    def _texts(self) -> dict[str, str]:
        text = files(__name__).joinpath("creatures.toml").read_text(encoding="utf-8")
        _comment, *parts = _ROW_START.split(text)
        return dict(zip(parts[::2], parts[1::2], strict=True))


CREATURES = Bestiary()

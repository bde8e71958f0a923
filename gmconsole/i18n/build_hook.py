"""The build hook that compiles each `.po` catalog to the `.mo` file that gettext reads.

The files are written beside their sources, so an editable install finds them too. The hook is not shipped.
"""

from pathlib import Path
from typing import Any

from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po
from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class CompileCatalogs(BuildHookInterface[Any]):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        for source in Path(self.root, "gmconsole").rglob("*.po"):
            compile_catalog(source)


def compile_catalog(source: Path) -> None:
    with source.open("rb") as text, source.with_suffix(".mo").open("wb") as compiled:
        write_mo(compiled, read_po(text))

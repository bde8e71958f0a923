"""What an import would bring into the library, shown to the GM before anything is written."""

from collections.abc import Mapping
from typing import Any

from attrs import frozen

from gmconsole.display.snapshot import ability_as_json
from gmconsole.i18n import _
from gmconsole.model.step import Entry
from gmconsole.rules.importing import Skipped


@frozen
class PreviewEntry:
    entry: Entry
    stats: Mapping[str, Any]
    """As the state's JSON would give them on joining."""
    applied: tuple[str, ...] = ()
    partly_applied: tuple[str, ...] = ()
    not_applied: tuple[str, ...] = ()
    """The names of a stat block's abilities, by how much of each the console applies."""
    warnings: tuple[str, ...] = ()

    @property
    def abilities(self) -> list[dict[str, Any]]:
        """As the state's JSON would give them on joining."""
        return [ability_as_json(ability) for ability in self.entry.abilities]

    @property
    def summary(self) -> str:
        """What was and was not understood, in one line."""
        parts = (
            self.applied and _("applied: {names}", names=", ".join(self.applied)),
            self.partly_applied and _("in part: {names}", names=", ".join(self.partly_applied)),
            self.not_applied and _("not applied: {names}", names=", ".join(self.not_applied)),
        )
        return " · ".join(part for part in parts if part)


@frozen
class Preview:
    items: tuple[PreviewEntry, ...]
    format: str
    """The translated name of the format."""
    skipped: tuple[Skipped, ...] = ()
    notices: tuple[str, ...] = ()
    """What was passed over or assumed."""
    encoding: str = "utf-8"
    encoding_assumed: bool = False
    """The file is not Unicode, and the GM has not named its encoding."""

    @property
    def entries(self) -> tuple[Entry, ...]:
        return tuple(item.entry for item in self.items)

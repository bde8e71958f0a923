"""The save: one TOML file a fight, to which each step is appended and sealed."""

from gmconsole.storage.saves.header import FORMAT, Header
from gmconsole.storage.saves.lock import Locked
from gmconsole.storage.saves.reader import MAX_SAVE, Damaged, Reordered, Saved, read_header, read_save
from gmconsole.storage.saves.validate_sheets import validate_sheets
from gmconsole.storage.saves.writer import ReadOnly, Writer

__all__ = [
    "FORMAT",
    "MAX_SAVE",
    "Damaged",
    "Header",
    "Locked",
    "ReadOnly",
    "Reordered",
    "Saved",
    "Writer",
    "read_header",
    "read_save",
    "validate_sheets",
]

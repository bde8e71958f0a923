"""The save: one TOML file a fight, to which each step is appended and sealed."""

from gmconsole.storage.save.fit import check_fit
from gmconsole.storage.save.header import FORMAT, Header
from gmconsole.storage.save.lock import Locked
from gmconsole.storage.save.reader import MAX_SAVE, Damaged, Saved, read_header, read_save
from gmconsole.storage.save.writer import ReadOnly, Writer

__all__ = [
    "FORMAT",
    "MAX_SAVE",
    "Damaged",
    "Header",
    "Locked",
    "ReadOnly",
    "Saved",
    "Writer",
    "check_fit",
    "read_header",
    "read_save",
]

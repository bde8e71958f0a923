"""Following a save while another process plays it."""

from pathlib import Path

from gmconsole.storage.files import Stamp, cannot_read, read_bytes, stamp_of
from gmconsole.storage.saves import MAX_SAVE, Saved
from gmconsole.storage.saves.reader import Reading


class Follower:
    """An unchanged file costs one `stat`, and of one that has grown only the new steps are parsed."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._stamp = self._look()
        self._known: bytes | None = None
        """The file up to its last seal, as it was last read without fault."""
        self._begin(read_bytes(path, MAX_SAVE))

    @property
    def saved(self) -> Saved:
        """Its history grows in place, unless the file is replaced. A step still being written is left out."""
        return Saved(self._reading.header, self._reading.history, format=self._reading.format)

    def poll(self) -> bool:
        """Whether the fight has changed. Raises `Refusal` if the file is gone or damaged, and can be asked again."""
        stamp = self._look()
        if stamp == self._stamp:
            return False
        self._stamp = stamp
        data = read_bytes(self.path, MAX_SAVE)
        known, self._known = self._known, None
        if known is None or not data.startswith(known):
            self._begin(data)
            return True
        self._reading.read_on(data[len(known) :])
        self._known = data[: self._reading.sealed]
        return len(self._known) > len(known)

    def _begin(self, data: bytes) -> None:
        self._reading = Reading(self.path, data)
        self._known = data[: self._reading.sealed]

    def _look(self) -> Stamp:
        try:
            return stamp_of(self.path.stat())
        except OSError as error:
            raise cannot_read(self.path, error) from error

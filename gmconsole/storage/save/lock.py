"""One writer at a time. The system holds the lock, so it dies with its process and leaves no file."""

import os
import sys
from contextlib import suppress
from pathlib import Path

from gmconsole.words import Refusal, _


class Locked(Refusal):
    """Another console is playing this fight."""


class Lock:
    def __init__(self, path: Path, descriptor: int) -> None:
        """`descriptor` is that of the open save."""
        from filelock import lock_descriptor

        self._handle = _handle_to_lock(path, descriptor)
        try:
            is_ours = lock_descriptor(self._handle, blocking=False)
        except OSError:  # Some network folders have no locks. The writer still notices another's steps.
            is_ours = True
        if not is_ours:
            os.close(self._handle)
            raise Locked(
                _("{file} is being played in another window: close it there, or watch the replay.", file=path)
            )

    def release(self) -> None:
        from filelock import unlock_descriptor

        # Closing alone is not enough while a forked worker holds a copy of the handle.
        with suppress(OSError):
            unlock_descriptor(self._handle)
        os.close(self._handle)


if sys.platform == "win32":

    def _handle_to_lock(path: Path, descriptor: int) -> int:
        # A lock on the save itself would keep readers out. This file vanishes with its last handle.
        return os.open(f"{path.resolve()}.lock", os.O_RDWR | os.O_CREAT | os.O_TEMPORARY)

else:

    def _handle_to_lock(path: Path, descriptor: int) -> int:
        return os.dup(descriptor)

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
        """`descriptor` is that of the open save, and its position may be moved."""
        self._handle = os.dup(descriptor)
        try:
            is_ours = _take(self._handle)
        except OSError:  # Some network folders have no locks. The writer still notices another's steps.
            is_ours = True
        if not is_ours:
            os.close(self._handle)
            raise Locked(
                _("{file} is being played in another window: close it there, or watch the replay.", file=path)
            )

    def release(self) -> None:
        # Closing alone is not enough while another copy of the handle is open.
        with suppress(OSError):
            _give_back(self._handle)
        os.close(self._handle)


if sys.platform == "win32":
    import msvcrt

    # Windows lets nobody else read a locked byte. filelock takes the first; this one is past any save's end.
    _FAR_BYTE = 1 << 30

    def _take(handle: int) -> bool:
        os.lseek(handle, _FAR_BYTE, os.SEEK_SET)
        try:
            msvcrt.locking(handle, msvcrt.LK_NBLCK, 1)
        except PermissionError:
            return False
        return True

    def _give_back(handle: int) -> None:
        os.lseek(handle, _FAR_BYTE, os.SEEK_SET)
        msvcrt.locking(handle, msvcrt.LK_UNLCK, 1)

else:

    def _take(handle: int) -> bool:
        from filelock import lock_descriptor

        return lock_descriptor(handle, blocking=False)

    def _give_back(handle: int) -> None:
        from filelock import unlock_descriptor

        unlock_descriptor(handle)

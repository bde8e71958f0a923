"""One writer at a time. The system holds the lock, so it dies with its process and leaves no file."""

import os
import sys
from contextlib import suppress
from pathlib import Path

from gmconsole.i18n import Refusal, _


class Locked(Refusal):
    """Another console is playing this fight."""


class Lock:
    def __init__(self, path: Path, descriptor: int) -> None:
        """`descriptor` is that of the open save."""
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
    import ctypes
    import msvcrt

    _KERNEL = ctypes.WinDLL("kernel32", use_last_error=True)
    _LOCK_VIOLATION = 33
    # Windows lets nobody else read a locked byte. This one is past any save's end.
    _FAR_BYTE = (1 << 30, 0, 1, 0)
    """Its offset and its length, each as a low half and a high one."""

    def _take(handle: int) -> bool:
        if _KERNEL.LockFile(ctypes.c_void_p(msvcrt.get_osfhandle(handle)), *_FAR_BYTE):
            return True
        if ctypes.get_last_error() == _LOCK_VIOLATION:
            return False
        raise ctypes.WinError(ctypes.get_last_error())

    def _give_back(handle: int) -> None:
        _KERNEL.UnlockFile(ctypes.c_void_p(msvcrt.get_osfhandle(handle)), *_FAR_BYTE)

else:
    import fcntl

    def _take(handle: int) -> bool:
        try:
            fcntl.flock(handle, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            return False
        return True

    def _give_back(handle: int) -> None:
        fcntl.flock(handle, fcntl.LOCK_UN)

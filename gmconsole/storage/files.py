"""Reading and writing whole files, with a clear sentence for whatever goes wrong."""

import codecs
import errno
import os
import re
import stat
import sys
import time
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from gmconsole.i18n import Refusal, _

MIB = 1024 * 1024
_RETRY_PAUSES = (0.01, 0.03, 0.1, 0.3)
_LONGEST_NAME = 40
_SHARING_VIOLATION = 32
_WRITE_BITS = stat.S_IWUSR | stat.S_IWGRP | stat.S_IWOTH
_MARKS = (
    (codecs.BOM_UTF8, "utf-8"),
    (codecs.BOM_UTF32_LE, "utf-32-le"),
    (codecs.BOM_UTF32_BE, "utf-32-be"),
    (codecs.BOM_UTF16_LE, "utf-16-le"),
    (codecs.BOM_UTF16_BE, "utf-16-be"),
)


class Stamp(NamedTuple):
    """It differs once a file has been changed or replaced."""

    inode: int
    size: int
    changed_ns: int


def encoding_of(start: bytes) -> tuple[str, int]:
    """The encoding of text that begins so, and the length of its byte-order mark."""
    for mark, encoding in _MARKS:
        if start.startswith(mark):
            return encoding, len(mark)
    # Without a mark, UTF-16 gives itself away by the empty half of each Latin letter.
    if len(start) >= 4 and (start[0] == 0) == (start[2] == 0) != (start[1] == 0) == (start[3] == 0):
        return "utf-16-le" if start[0] else "utf-16-be", 0
    return "utf-8", 0


def plain_newlines(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text


def is_there(path: Path) -> bool:
    """Whether the file exists. Where that cannot be told, as in an unreadable folder, it is refused."""
    try:
        os.lstat(path)
    except (FileNotFoundError, NotADirectoryError):
        return False
    except OSError as error:
        raise cannot_read(path, error) from error
    return True


def toml_files_in(folder: Path) -> list[Path]:
    """Those that are not hidden, by name. A folder that is missing has none, and an unreadable one is refused."""
    try:
        paths = sorted(folder.iterdir())
    except (FileNotFoundError, NotADirectoryError):
        return []
    except OSError as error:
        raise _unreadable(folder, error) from error
    return [path for path in paths if path.suffix.lower() == ".toml" and not path.name.startswith(".")]


def read_bytes(path: Path, limit: int = 5 * MIB) -> bytes:
    try:
        with path.open("rb") as file:
            size = os.fstat(file.fileno()).st_size
            check_size(path, size, limit)
            data = file.read(size + 1)
            if len(data) > size:  # A pipe or a device has no size to go by.
                data += file.read(limit + 1 - len(data))
    except OSError as error:
        raise cannot_read(path, error) from error
    check_size(path, len(data), limit)
    return data


def read_text(path: Path, limit: int = 5 * MIB) -> str:
    """The text as any editor may have saved it: with a byte-order mark, in UTF-16, or with CRLF."""
    data = read_bytes(path, limit)
    encoding, mark = encoding_of(data)
    try:
        return plain_newlines(data[mark:].decode(encoding))
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, mark + error.start) + 1
        raise Refusal(
            _("{file}, line {line}, is not UTF-8 text: save it again as UTF-8.", file=path, line=line)
        ) from error


def write_atomically(path: Path, text: str | bytes) -> None:
    """Write beside the target and rename, so that the file is at every moment the old one or the new."""
    data = text.encode("utf-8") if isinstance(text, str) else text
    target = Path(os.path.realpath(path))
    beside = target.with_name(f".{target.name[:40]}.{os.urandom(4).hex()}.tmp")
    try:
        if path.exists() and not path.is_file():  # Renaming would put a file in the place of a device.
            path.write_bytes(data)
            return
        check_writable(path)  # Renaming asks only the folder, and would overwrite a read-only file.
        target.parent.mkdir(parents=True, exist_ok=True)
        write_new(beside, data)
        with suppress(FileNotFoundError):
            beside.chmod(stat.S_IMODE(target.stat().st_mode))
        _replace(beside, target)
    except OSError as error:
        with suppress(OSError):
            beside.chmod(stat.S_IWUSR)  # Windows deletes no read-only file.
        with suppress(OSError):
            beside.unlink()
        raise cannot_write(path, error) from error
    sync_folder(target.parent)


def check_writable(path: Path) -> None:
    """Refuse a file that exists and is read-only."""
    with suppress(OSError):
        if not (path.stat().st_mode & _WRITE_BITS and os.access(path, os.W_OK)):
            raise Refusal(_("{file} is read-only: make it writable and try again.", file=path))


def _replace(new: Path, target: Path) -> None:
    """Windows refuses while anyone reads either file, as a virus scanner or a sync does for a moment."""
    for pause in _RETRY_PAUSES:
        with suppress(PermissionError):
            new.replace(target)
            return
        time.sleep(pause)
    new.replace(target)


def write_new(path: Path, data: bytes) -> None:
    """Create a file, whole and synced or not at all. Raises `OSError`, also if it exists."""
    file = path.open("xb")
    try:
        with file:
            file.write(data)
            file.flush()
            sync_file(file.fileno())
    except OSError:
        path.unlink()
        raise


def sync_file(descriptor: int) -> None:
    """Return once the file is on the disk. On macOS `fsync` only hands it to the drive's own cache."""
    if sys.platform == "darwin":
        import fcntl

        with suppress(OSError):  # Some file systems lack it, and `fsync` is then the best there is.
            fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)
            return
    os.fsync(descriptor)


def sync_folder(folder: Path) -> None:
    """Make a new name outlast a power cut, where the system lets a folder be synced."""
    with suppress(OSError):
        handle = os.open(folder, os.O_RDONLY)
        try:
            sync_file(handle)
        finally:
            os.close(handle)


def stamp_of(status: os.stat_result) -> Stamp:
    return Stamp(status.st_ino, status.st_size, status.st_mtime_ns)


def free_path(wanted: Path) -> Path:
    """`wanted`, or the same with the first number that makes it a name not yet taken."""
    path, number = wanted, 1
    while os.path.lexists(path):
        number += 1
        path = wanted.with_stem(f"{wanted.stem}-{number}")
    return path


def file_name_for(title: str, otherwise: str) -> str:
    """
    >>> file_name_for("The Ford: part 2", "ryf"), file_name_for("?!", "ryf")
    ('the-ford-part-2', 'ryf')
    """
    words = re.findall(r"[^\W_]+", title.casefold()) or re.findall(r"[^\W_]+", otherwise)
    return "-".join(words)[:_LONGEST_NAME].rstrip("-")


def check_size(path: Path, size: int, limit: int) -> None:
    if size > limit:
        raise Refusal(
            _("{file} is larger than {most} MiB, the most that is read.", file=path, most=f"{limit / MIB:g}")
        )


def cannot_read(path: Path, error: OSError) -> Refusal:
    if isinstance(error, FileNotFoundError | NotADirectoryError):
        return Refusal(_("There is no file {file}: check the name.", file=path))
    if os.path.isdir(path):
        return Refusal(_("{file} is a folder: name a file.", file=path))
    return _unreadable(path, error)


def _unreadable(path: Path, error: OSError) -> Refusal:
    return Refusal(_("Cannot read {file} ({reason}): check its permissions.", file=path, reason=_why(error)))


def cannot_write(path: Path, error: OSError) -> Refusal:
    if error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
        return Refusal(_("Cannot write {file}, as the disk is full: make room and try again.", file=path))
    if os.path.isdir(path):
        return Refusal(_("{file} is a folder: name a file.", file=path))
    if _is_held_open(path, error):
        return Refusal(_("Another program holds {file} open: close it there and try again.", file=path))
    if error.errno in (errno.EACCES, errno.EPERM, errno.EROFS):
        return Refusal(
            _("Cannot write {file}, as it or its folder is read-only: use another folder.", file=path)
        )
    return Refusal(_("Cannot write {file} ({reason}): use another folder.", file=path, reason=_why(error)))


def _is_held_open(path: Path, error: OSError) -> bool:
    """Windows tells it by a code of its own, but when a file is being replaced it only denies access."""
    code = getattr(error, "winerror", None)
    was_replacing = isinstance(error, PermissionError) and error.filename2 is not None
    return code == _SHARING_VIOLATION or bool(code and was_replacing and os.access(path, os.W_OK))


def _why(error: OSError) -> str:
    return error.strerror or type(error).__name__

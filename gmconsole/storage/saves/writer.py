"""Appending steps to a save. A step is on the disk, whole, before `append` returns, or not at all."""

import errno
import os
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from io import FileIO
from pathlib import Path

from attrs import evolve as replace

from gmconsole.i18n import Refusal, _
from gmconsole.model.step import Step
from gmconsole.storage import files
from gmconsole.storage.saves.codec import plain_step, step_from
from gmconsole.storage.saves.errors import SaveFormatError
from gmconsole.storage.saves.header import FORMAT, Header, header_text
from gmconsole.storage.saves.layout import step_text
from gmconsole.storage.saves.lock import Lock
from gmconsole.storage.saves.reader import MAX_SAVE, Reading, Saved, read_save
from gmconsole.storage.saves.text import Spelling


class ReadOnly(Refusal):
    """A sound save that cannot be written to."""


class Writer:
    def __init__(self, path: Path, file: FileIO) -> None:
        """Use `create` or `resume`."""
        self._path = path.absolute()
        self._file = file
        try:
            self._lock = Lock(path, file.fileno())
        except BaseException:
            file.close()
            raise
        self._spelling = Spelling()
        self._steps: list[Step] = []
        self._size = 0
        self._checksum = 0
        self._in_mid_line = False
        self._format, self._format_at = FORMAT, 0
        self._stamp = files.stamp_of(os.fstat(file.fileno()))

    @classmethod
    def create(cls, path: Path, header: Header, steps: Iterable[Step] = ()) -> "Writer":
        """A file that exists is refused."""
        try:
            with suppress(FileExistsError):
                path.parent.mkdir(parents=True)
            writer = cls(path, FileIO(path, "x+"))
        except FileExistsError:
            raise Refusal(_("{file} exists already: open it, or choose another name.", file=path)) from None
        except OSError as error:
            raise files.cannot_write(path, error) from error
        try:
            texts = [header_text(header)]
            for step in steps:
                texts.append(writer._text_of(step))
                writer._steps.append(step)
            writer._write("".join(texts))
        except BaseException:
            writer.close()
            with suppress(OSError):  # On Windows a name such as NUL is a device, which stays.
                path.unlink()
            raise
        files.sync_folder(path.parent)
        return writer

    @classmethod
    def resume(cls, path: Path) -> tuple["Writer", Saved]:
        """Raises `Locked`, `ReadOnly`, or whatever `read_save` would."""
        try:
            writer = cls(path, FileIO(path, "r+"))
        except OSError as error:
            read_save(path)
            if error.errno in (errno.EACCES, errno.EPERM, errno.EROFS):
                raise ReadOnly(_("{file} is read-only: play on in a copy of it.", file=path)) from error
            raise files.cannot_write(path, error) from error
        try:
            return writer, writer._catch_up(path)
        except BaseException:
            writer.close()
            raise

    def append(self, step: Step) -> None:
        text = self._text_of(step)
        self._check_untouched()
        with self._format_raised():
            self._write("\n" + text if self._in_mid_line else text)
        self._steps.append(step)

    def close(self) -> None:
        if not self._file.closed:
            self._lock.release()
            self._file.close()

    @contextmanager
    def _format_raised(self) -> Iterator[None]:
        """Give an older save today's format before a step is added, and its own again if that fails.

        Only the digit is overwritten, and one byte cannot be half written. It is synced before the step, so
        at no moment does the file hold more than its header admits to.
        """
        before = self._format
        if before == FORMAT:
            yield
            return
        try:
            self._set_format(FORMAT)
            yield
        except BaseException:
            if self._stamp.size == self._size:  # Nothing of the step is left in the file.
                with suppress(Refusal):
                    self._set_format(before)
            raise

    def _set_format(self, number: int) -> None:
        with _writing(self._path):
            self._file.seek(self._format_at)
            os.write(self._file.fileno(), self._spelling.encode(str(number)))
            self._file.seek(0)
            self._checksum = zlib.crc32(self._file.readall()[: self._size])
            self._sync()
        self._format = number

    def _catch_up(self, path: Path) -> Saved:
        data = files.read_bytes(path, MAX_SAVE)
        reading = Reading(path, data)
        whole = data[: reading.torn_at]
        self._spelling, self._steps = reading.spelling, list(reading.history.steps)
        self._format, self._format_at = reading.format, reading.format_at
        self._size, self._checksum = len(whole), zlib.crc32(whole)
        self._in_mid_line = not whole.endswith("\n".encode(self._spelling.encoding))
        if reading.torn_at is None:
            return reading.saved
        number = len(self._steps) + 1
        ending = "added.txt" if reading.added_line else f"step-{number}.torn"
        beside = files.free_path(path.with_name(f"{path.name}.{ending}"))
        with _writing(beside):
            files.write_new(beside, data[reading.torn_at :])
        files.sync_folder(beside.parent)
        with _writing(path):
            self._cut_back()
        if reading.added_line:
            notice = _("Text that was added after the last step is now in {file}.", file=beside)
        else:
            notice = _(
                "Step {step} was torn off while it was being saved: what there was of it is now in {file}.",
                step=number,
                file=beside,
            )
        return replace(reading.saved, notices=(notice,), torn=False)

    def _text_of(self, step: Step) -> str:
        try:
            data = plain_step(step, self._steps)
            step_from(step.number, data, self._steps)  # Never write what could not be read back.
        except SaveFormatError as fault:
            raise Refusal(
                _("This step cannot be saved ({reason}), so it is not taken.", reason=fault)
            ) from None
        return step_text(step.number, data)

    def _write(self, text: str) -> None:
        data = self._spelling.encode(text)
        if self._size + len(data) > MAX_SAVE:
            raise Refusal(
                _(
                    "{file} would pass {most} MiB, the most for a save: carry the party into a new fight.",
                    file=self._path,
                    most=MAX_SAVE // files.MIB,
                )
            )
        with _writing(self._path):
            try:
                self._put(data)
            except BaseException:
                with suppress(OSError):
                    self._cut_back()
                raise
        self._size += len(data)
        self._checksum = zlib.crc32(data, self._checksum)
        self._in_mid_line = False

    def _put(self, data: bytes) -> None:
        if self._stamp.size > self._size:  # An earlier write failed, and so did taking it back.
            self._cut_back()
        self._file.seek(self._size)
        written = 0
        while written < len(data):
            written += os.write(self._file.fileno(), data[written:])
        self._sync()

    def _cut_back(self) -> None:
        try:
            self._file.truncate(self._size)
        finally:
            self._sync()

    def _sync(self) -> None:
        try:
            files.sync_file(self._file.fileno())
        finally:
            self._stamp = files.stamp_of(os.fstat(self._file.fileno()))

    def _check_untouched(self) -> None:
        try:
            if files.stamp_of(self._path.stat()) == self._stamp:
                return
        except OSError:
            raise Refusal(
                _("{file} is gone: put it back, or fork the fight from its replay.", file=self._path)
            ) from None
        data = files.read_bytes(self._path, MAX_SAVE)
        if (len(data), zlib.crc32(data)) != (self._size, self._checksum):
            raise Refusal(
                _("Another program has changed {file}: open the fight again to play on.", file=self._path)
            )
        # A backup or a sync has put the same bytes in its place.
        with _writing(self._path):
            if not os.path.samestat(self._path.stat(), os.fstat(self._file.fileno())):
                twin = Writer(self._path, FileIO(self._path, "r+"))
                self.close()
                self._file, self._lock = twin._file, twin._lock
            self._sync()


@contextmanager
def _writing(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise files.cannot_write(path, error) from error

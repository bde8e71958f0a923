"""Reading a save, seal by seal. It never writes."""

import gc
import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from attrs import frozen

from gmconsole.i18n import Refusal, _
from gmconsole.model.history import History
from gmconsole.model.state import State
from gmconsole.model.step import Step
from gmconsole.storage.files import MIB, read_bytes
from gmconsole.storage.saves.codec import step_from
from gmconsole.storage.saves.errors import SaveFormatError, unknown_key
from gmconsole.storage.saves.header import FORMAT, Header, parse_header
from gmconsole.storage.saves.line_cache import LineCache
from gmconsole.storage.saves.reordered import history_in_any_order
from gmconsole.storage.saves.text import Spelling, line_of, parse
from gmconsole.storage.saves.validate_steps import StepChecker

MAX_SAVE = 64 * MIB

_STEP = r"""[ \t]*step[ \t]*\.[ \t]*["']?([0-9]{1,9})["']?[ \t]*"""
_SEAL = re.compile(rf"\n[ \t]*\[{_STEP}\.[ \t]*end[ \t]*\]")
_HEADING = re.compile(rf"^[ \t]*\[+{_STEP}[.\]]", re.MULTILINE)
_COMMENTS = re.compile(r"(?:[ \t\r\n]*+#[^\x00-\x08\n-\x1f\x7f\ud800-\udfff]*+)*+[ \t\r]*+\n?")


@frozen
class Saved:
    header: Header
    history: History
    notices: tuple[str, ...] = ()
    """What the GM should know about the file, such as a torn tail."""
    torn: bool = False
    """The file ends in a step that has no seal, which is left out."""
    format: int = FORMAT


class Damaged(Refusal):
    """A step in the middle cannot be read. `saved` holds those before it."""

    def __init__(self, path: Path, line: int, reason: str, saved: Saved) -> None:
        self.line = line
        self.step = len(saved.history.steps) + 1
        self.saved = saved
        self.diagnosis = _(
            "{file} is damaged at line {line}, in step {step}: {reason}.",
            file=path,
            line=line,
            step=self.step,
            reason=reason,
        )
        way_out = _("Mend that line, or get the steps before it as a copy with gmconsole check --rescue.")
        super().__init__(f"{self.diagnosis} {way_out}")


class Reordered(Damaged):
    """Every step is whole, but the tables are out of order. `saved` holds them all."""

    def __init__(self, path: Path, line: int, saved: Saved) -> None:
        super().__init__(path, line, "", saved)
        self.diagnosis = _(
            "The tables of {file} are out of order from line {line}, as when a formatter has sorted them.",
            file=path,
            line=line,
        )
        way_out = _("Nothing is lost: gmconsole check --rescue makes a copy with every step in its place.")
        self.args = (f"{self.diagnosis} {way_out}",)


class Reading:
    """A save as far as it is whole. It can read on when the file has grown."""

    def __init__(self, path: Path, data: bytes) -> None:
        self._path = path
        self.spelling = Spelling.of(data)
        text = self.spelling.decode(data[self.spelling.mark :])
        self.header, self.format, format_at, start = parse_header(text, path)
        self.format_at = self.spelling.mark + self.spelling.size_of(text[:format_at])
        start = len(text[:start].rstrip(" \t\r\n"))
        self.history = History(State(self.header.rules, self.header.title))
        self._checker = StepChecker(self.history)
        self._line_cache = LineCache()
        self._lines = text.count("\n", 0, start)
        self.sealed = self.spelling.mark + self.spelling.size_of(text[:start])
        """The number of bytes up to the end of the last seal."""
        self.torn_at: int | None = None
        """The byte at which whatever follows the last seal begins, unless that is only comments."""
        self.added_line: int | None = None
        """The line at which it begins, if it is other text and no unfinished step."""
        try:
            self._read(text[start:])
        except Damaged as damage:
            if whole := history_in_any_order(self.header, text[start:]):
                raise Reordered(path, damage.line, Saved(self.header, whole, format=self.format)) from None
            raise

    @property
    def saved(self) -> Saved:
        if self.torn_at is None:
            return Saved(self.header, self.history, format=self.format)
        if self.added_line:
            notice = _(
                "Text that is no part of the fight was added to {file} at line {line}, and is left out.",
                file=self._path,
                line=self.added_line,
            )
            return Saved(self.header, self.history, (notice,), format=self.format)
        notice = _(
            "{file} ends in an unfinished step {step}, which is left out.",
            file=self._path,
            step=len(self.history.steps) + 1,
        )
        return Saved(self.header, self.history, (notice,), torn=True, format=self.format)

    def read_on(self, data: bytes) -> None:
        """`data` is all that follows the last seal."""
        self._read(self.spelling.decode(data))

    def _read(self, text: str) -> None:
        start = 0
        try:
            with _collector_paused():
                for seal in _SEAL.finditer(text):
                    piece = text[start : seal.end()]
                    self._take(piece)
                    start = seal.end()
            piece = text[start:]
            self._check_tail(piece)
        except SaveFormatError as fault:
            line = self._lines + text.count("\n", 0, start) + line_of(fault, piece)
            raise Damaged(self._path, line, str(fault), Saved(self.header, self.history)) from None
        self._lines += text.count("\n", 0, start)
        self.sealed += self.spelling.size_of(text[:start])
        comments = _COMMENTS.match(piece)
        harmless = comments[0] if comments else ""
        rest = piece[len(harmless) :].lstrip(" \t\r\n")
        self.torn_at = self.sealed + self.spelling.size_of(harmless) if rest else None
        self.added_line = None
        if rest and not self._could_be_a_step(rest):
            self.added_line = self._lines + piece.count("\n", 0, len(piece) - len(rest)) + 1

    def _could_be_a_step(self, text: str) -> bool:
        """A power cut can leave zeros in place of any part of it, and half a character at its end."""
        heading = f"[step.{len(self.history.steps) + 1}]"
        return "\0" in text or heading.startswith(text.rstrip("\ufffd")) or bool(_HEADING.match(text))

    def _take(self, piece: str) -> None:
        number = len(self.history.steps) + 1
        self._checker.add(self._line_cache.step_from(number, piece) or self._step_from(number, piece))

    def _step_from(self, number: int, piece: str) -> Step:
        data = parse(piece)
        tables = data.pop("step", None)
        table = tables.pop(str(number), None) if type(tables) is dict else None
        if type(table) is not dict:
            raise SaveFormatError(_("the step is missing, or another stands in its place"))
        if tables or table.pop("end", None) is None:
            raise _unsealed(number)
        if stray := next(iter(data), "number" if "number" in table else None):
            raise unknown_key(stray)
        return step_from(number, table, self.history.steps)

    def _check_tail(self, tail: str) -> None:
        """A crash leaves one step unfinished at most. Anything more is damage."""
        number = len(self.history.steps) + 1
        if any(int(found) != number for found in _HEADING.findall(tail)):
            raise _unsealed(number)


def _unsealed(number: int) -> SaveFormatError:
    return SaveFormatError(_("the line [step.{step}.end] is missing", step=number))


@contextmanager
def _collector_paused() -> Iterator[None]:
    # Reading makes many objects and no cycles, so looking for cycles meanwhile is time lost.
    was_on = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_on:
            gc.enable()


def read_save(path: Path) -> Saved:
    """Needs no lock. Raises `Damaged`, or another `Refusal` for a file that is no save of a known format."""
    return Reading(path, read_bytes(path, MAX_SAVE)).saved


def read_header(path: Path) -> Header:
    data = read_bytes(path, MAX_SAVE)
    spelling = Spelling.of(data)
    return parse_header(spelling.decode(data[spelling.mark :]), path).header

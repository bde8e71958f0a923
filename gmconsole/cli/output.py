"""Printing, to a terminal or a pipe of any encoding."""

import errno
import io
import os
import sys
from pathlib import Path
from typing import TYPE_CHECKING, TextIO

import click

from gmconsole.i18n import Refusal, _

if TYPE_CHECKING:
    from gmconsole.fight import Fight


def prepare_streams() -> None:
    # Windows writes files and pipes in an old code page, which would spell an exported Пётр as Petr.
    in_code_page = sys.platform == "win32" and not os.environ.get("PYTHONIOENCODING")
    for stream in (sys.__stdout__, sys.__stderr__):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8" if in_code_page else None, errors="replace")


def say(text: str) -> None:
    _print(_fit_for(sys.stdout, text))


def warn(text: str) -> None:
    click.echo(_fit_for(sys.stderr, text), err=True)


def say_json(data: object) -> None:
    """One line of ASCII, so that no name can break it and no encoding can spoil it."""
    import json

    _print(json.dumps(data))


def open_to_read(path: Path) -> "Fight":
    from gmconsole.fight import Fight

    fight = Fight.open(path, read_only=True)
    fight.use_terms()
    for notice in fight.notices:
        warn(notice)
    return fight


def can_print(text: str, stream: TextIO | None = None) -> bool:
    try:
        text.encode(getattr(stream or sys.stdout, "encoding", None) or "utf-8")
    except UnicodeError:
        return False
    return True


def _print(text: str) -> None:
    try:
        click.echo(text)
    except OSError as error:
        # Python would try to print it again on its way out.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if error.errno in (errno.EPIPE, errno.EINVAL):  # Whoever was reading has had enough.
            raise click.exceptions.Exit(1) from None
        raise Refusal(
            _("Cannot print ({reason}): send the output elsewhere.", reason=error.strerror)
        ) from None


def _fit_for(stream: TextIO, text: str) -> str:
    """What the stream's encoding lacks is spelled in Latin letters."""
    if can_print(text, stream):
        return text
    from anyascii import anyascii

    return "".join(char if can_print(char, stream) else anyascii(char) or "?" for char in text)

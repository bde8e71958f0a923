"""Printing, to a terminal or a pipe of any encoding."""

import json
import sys
from pathlib import Path
from typing import TYPE_CHECKING, TextIO

import click

if TYPE_CHECKING:
    from gmconsole.fight import Fight


def say(text: str) -> None:
    click.echo(_fit_for(sys.stdout, text))


def warn(text: str) -> None:
    click.echo(_fit_for(sys.stderr, text), err=True)


def say_json(data: object) -> None:
    """One line of ASCII, so that no name can break it and no encoding can spoil it."""
    click.echo(json.dumps(data))


def open_to_read(path: Path) -> "Fight":
    from gmconsole.fight import Fight

    fight = Fight.open(path, read_only=True)
    for notice in fight.notices:
        warn(notice)
    return fight


def can_print(text: str, stream: TextIO | None = None) -> bool:
    try:
        text.encode(getattr(stream or sys.stdout, "encoding", None) or "utf-8")
    except UnicodeError:
        return False
    return True


def _fit_for(stream: TextIO, text: str) -> str:
    """What the stream's encoding lacks is spelled in Latin letters."""
    if can_print(text, stream):
        return text
    from anyascii import anyascii

    return "".join(char if can_print(char, stream) else anyascii(char) or "?" for char in text)

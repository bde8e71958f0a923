"""Saved fights as files: naming, copying, and deleting with a way back."""

from collections.abc import Iterable
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from random import SystemRandom

from attrs import evolve as replace

from gmconsole.model.step import Step
from gmconsole.storage.files import cannot_write, file_name_for, free_path
from gmconsole.storage.paths import saves_folder
from gmconsole.storage.saves import Header, Writer, read_save
from gmconsole.storage.saves.lock import Lock


def new_save_path(title: str, rules: str) -> Path:
    """A free name in the saves folder: the day, then the title or else the game."""
    return free_path(saves_folder() / f"{datetime.now():%Y-%m-%d}-{file_name_for(title, rules)}.toml")


def copy_of(header: Header, steps: Iterable[Step], path: Path | None = None) -> Path:
    """A new save that holds `steps`, numbered from 1. Without a `path` it goes into the saves folder."""
    steps = list(steps)
    numbers = {step.number: number for number, step in enumerate(steps, 1)}

    def renumbered(step: Step) -> Step:
        return replace(step, number=numbers[step.number], redone=tuple(map(renumbered, step.redone)))

    path = path or new_save_path(_last_title(header, steps), header.rules)
    Writer.create(path, header, map(renumbered, steps)).close()
    return path


def duplicate(path: Path) -> Path:
    """A copy in the saves folder, whose rolls from here on are its own."""
    saved = read_save(path)
    return copy_of(with_own_dice(saved.header), saved.history.steps)


def with_own_dice(header: Header) -> Header:
    """The header for a copy that is made now."""
    now = datetime.now().astimezone().isoformat("T", "seconds")
    return replace(header, seed=SystemRandom().getrandbits(48), created=now)


def bin_folder() -> Path:
    return saves_folder() / "deleted"


def delete(path: Path) -> Path:
    """Move a save to the folder of deleted fights, and give its path there."""
    return _move(path, bin_folder())


def restore(deleted: Path, folder: Path | None = None) -> Path:
    return _move(deleted, folder or saves_folder())


def _move(path: Path, folder: Path) -> Path:
    import shutil

    moved = free_path(folder / path.name)
    try:
        with path.open("rb") as file:
            Lock(path, file.fileno()).release()  # A fight that is being played stays where it is.
        folder.mkdir(parents=True, exist_ok=True)
        shutil.move(path, moved)
    except OSError as error:
        with suppress(OSError):
            if path.exists():  # Where renaming fails, as on Windows while it is read, a copy has been made.
                moved.unlink()
        raise cannot_write(path, error) from error
    return moved


def _last_title(header: Header, steps: list[Step]) -> str:
    titles = [title for step in steps for event in step.events if (title := getattr(event, "title", None))]
    return titles[-1] if titles else header.title

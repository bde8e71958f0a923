"""The save: one TOML file a fight, to which each step is appended."""

import os
from pathlib import Path

import tomli
import tomli_w
from attrs import asdict, frozen

from gmconsole.combat.history import History
from gmconsole.combat.state import State
from gmconsole.combat.step import Step
from gmconsole.storage.codec import plain_step, step_from
from gmconsole.words import Refusal, _

FORMAT = 1


@frozen
class Header:
    rules: str
    title: str
    seed: int
    created: str


@frozen
class Saved:
    header: Header
    history: History
    notices: tuple[str, ...] = ()
    """What the GM should know about the file, such as a torn tail."""


def read_save(path: Path) -> Saved:
    try:
        data = tomli.loads(path.read_text(encoding="utf-8-sig"))
        header = Header(data["rules"], data["title"], data["seed"], data["created"])
    except (OSError, ValueError, KeyError):
        raise Refusal(_("{file} is not a saved fight: check the name.", file=path)) from None
    history = History(State(header.rules, header.title))
    for number, step in data.get("step", {}).items():
        history.add(step_from(int(number), step))
    return Saved(header, history)


class Writer:
    def __init__(self, path: Path) -> None:
        self._file = path.open("ab")

    @classmethod
    def create(cls, path: Path, header: Header) -> "Writer":
        path.parent.mkdir(parents=True, exist_ok=True)
        with path.open("xb") as file:
            tomli_w.dump({"format": FORMAT, **asdict(header)}, file)
        return cls(path)

    @classmethod
    def resume(cls, path: Path) -> tuple["Writer", Saved]:
        saved = read_save(path)
        return cls(path), saved

    def append(self, step: Step) -> None:
        self._file.write(b"\n" + tomli_w.dumps({"step": {str(step.number): plain_step(step)}}).encode())
        self._file.flush()
        os.fsync(self._file.fileno())

    def close(self) -> None:
        self._file.close()

"""A field for a path, and the files that the path could go on to."""

import os
from dataclasses import dataclass
from pathlib import Path

from textual import events
from textual.message import Message

from gmconsole.i18n import fold
from gmconsole.storage.importers.reading import SUFFIXES
from gmconsole.storage.paths import dropped_path
from gmconsole.tui.widgets.stock import TextField


class PathField(TextField):
    @dataclass
    class TextPasted(Message):
        """Several lines were pasted, so they are no path but the thing to import."""

        text: str

    @property
    def path(self) -> Path:
        return dropped_path(self.value) if self.value.strip() else Path()

    @property
    def is_file(self) -> bool:
        return os.path.isfile(self.path)

    @property
    def is_folder(self) -> bool:
        return bool(self.value.strip()) and os.path.isdir(self.path)

    def on_paste(self, event: events.Paste) -> None:
        if "\n" in event.text.strip():
            event.prevent_default()
            event.stop()
            self.post_message(self.TextPasted(event.text))

    def completions(self) -> list[str]:
        """The names of the files, and then of the folders, that the last part of the path could become."""
        folder, start = self._split()
        try:
            with os.scandir(folder) as found:
                names = [
                    it.name + os.sep * it.is_dir() for it in found if fold(it.name).startswith(fold(start))
                ]
        except (OSError, ValueError):
            return []
        wanted = (name for name in names if name.lower().endswith((os.sep, *SUFFIXES)))
        shown = (name for name in wanted if start or not name.startswith("."))
        return sorted(shown, key=lambda name: (name.endswith(os.sep), fold(name)))

    def complete(self, name: str) -> None:
        self.value = str(self._split()[0] / name) + os.sep * name.endswith(os.sep)
        self.action_end()

    def _split(self) -> tuple[Path, str]:
        is_inside = self.value.strip().strip("\"'").endswith(("/", os.sep, "~"))
        return (self.path, "") if is_inside else (self.path.parent, self.path.name)

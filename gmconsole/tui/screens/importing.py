"""Importing a roster: a path that completes, and a look at what would come in before it does."""

import os
from collections.abc import Sequence
from pathlib import Path

from gmconsole.commands.game import Game
from gmconsole.engine.scene import Scene
from gmconsole.engine.schema.value_types import Who
from gmconsole.i18n import Refusal, _, fold, ngettext, quote, translate
from gmconsole.model.state import State
from gmconsole.model.step import Entry
from gmconsole.storage.importers.roster import Roster, read_roster
from gmconsole.storage.importers.roster.code_pages import UnknownEncoding
from gmconsole.storage.library.library import Library, save_to_library
from gmconsole.tui.dialog import Dialog
from gmconsole.tui.parts.editor import LineEditor
from gmconsole.tui.parts.footer import Hint
from gmconsole.tui.parts.keys import Key
from gmconsole.tui.parts.lists import PickList
from gmconsole.tui.parts.rows import Row, block, cells, pad, paragraph

_ENCODINGS = (None, "cp1251", "cp1252", "utf-8", "utf-16", "cp866", "koi8-r", "cp850", "mac-roman")
_SUFFIXES = (".csv", ".tsv", ".txt", ".toml")
_ABOVE = 2
_MOST_NOTICES = 4
_IN_FULL = 3
"""Rows below the list, for the chosen entry with nothing cut off."""


class ImportScreen(Dialog[int]):
    """It answers with the number of entries that it saved."""

    def __init__(self, game: Game) -> None:
        super().__init__()
        self._game = game
        self._library = Library(game)
        self._path = LineEditor()
        self._files: PickList[str] = PickList(lambda name, _width: [(name, "")])
        self._entries: PickList[int] = PickList(self._entry_row)
        self._encoding = 0
        self._roster: Roster | None = None
        self._problem = ""
        self._name_width = 0
        self._look()

    def heading(self) -> str:
        return _("Import a roster for {game}", game=_(self._game.title))

    def footnote(self) -> str:
        return (self._entries if self._roster else self._files).note

    def wanted(self, width: int, height: int) -> tuple[int, int]:
        return min(width, 120), min(height, 28)

    def hints(self) -> Sequence[Hint]:
        if not self._is_file():
            return [("up down", _("choose")), ("tab enter", _("open")), ("escape", _("back"))]
        importing = [("enter", _("import")), ("up down", _("choose"))] if self._roster else []
        return [*importing, ("tab", _("another encoding")), ("f5", _("read again")), ("escape", _("cancel"))]

    def press(self, key: Key) -> None:
        if key.name in ("tab", "enter") and not self._is_file():
            self._complete()
        elif key.name == "enter" and self._roster:
            self._import(self._roster)
        elif key.name in ("tab", "shift+tab"):
            self._encoding = (self._encoding + (1 if key.name == "tab" else -1)) % len(_ENCODINGS)
            self._look()
        elif key.name in ("enter", "f5"):
            self._look()
        elif self._edit(key):
            return
        elif not (self._entries if self._roster else self._files).press(key):
            super().press(key)

    def click_inside(self, x: int, y: int) -> None:
        if not self._is_file() and self._files.click(y - _ABOVE):
            self._complete()

    def draw(self, width: int, height: int) -> list[Row]:
        path = [("> ", "accent"), *self._path.row(width - 2, _("the path of a CSV or TOML file"))]
        rows: list[Row] = [path, [("─" * width, "border")]]
        if self._roster:
            rows += self._summary(self._roster, width)
            room = max(1, height - len(rows) - _IN_FULL - 1)
            chosen = self._roster.entries[self._entries.index]
            listed = block(self._entries.rows(width, room), width, room)
            return [*rows, *listed, [("─" * width, "border")], *paragraph(self._described(chosen), width)]
        if self._problem:
            encoding = _ENCODINGS[self._encoding]
            tried = paragraph(_("read as {encoding}", encoding=encoding), width, "quiet") if encoding else []
            return [*rows, *paragraph(self._problem, width, "error"), *tried]
        if not self._files.items:
            return [*rows, *paragraph(_("No folder or roster begins so."), width, "quiet")]
        return [*rows, *self._files.rows(width, height - _ABOVE)]

    def _summary(self, roster: Roster, width: int) -> list[Row]:
        count = ngettext("{n} entry", "{n} entries", len(roster.entries))
        rows: list[Row] = [
            [(count, "strong"), (" · " + _("read as {encoding}", encoding=roster.encoding), "quiet")]
        ]
        notices = paragraph(" ".join(roster.notices), width, "warning") if roster.notices else []
        more: list[Row] = [[("…", "warning")]] if len(notices) > _MOST_NOTICES else []
        return [*rows, *notices[:_MOST_NOTICES], *more, []]

    def _entry_row(self, place: int, width: int) -> Row:
        assert self._roster is not None
        entry, new, updated = self._roster.entries[place], _("new"), _("updated")
        is_known, column = entry.name in self._library, max(cells(new), cells(updated)) + 2
        return [
            (pad(entry.name, min(self._name_width, width // 3)) + "  ", "strong"),
            (pad(updated if is_known else new, column), "warning" if is_known else "good"),
            (self._described(entry), "quiet"),
        ]

    def _described(self, entry: Entry) -> str:
        """In the sheet's own words, which shows how each column was understood."""
        scene, parts = Scene(self._game, State(self._game.id), quiet=True), [translate(entry.side)]
        for field in self._game.fields:
            if (value := entry.sheet.get(field.key, "")) != "":
                shown = value if isinstance(field.kind, Who) else field.kind.show(value, scene)
                parts.append(f"{translate(field.label)} {shown}")
        return " · ".join(filter(None, parts))

    def _typed(self) -> str:
        # A file that is dropped on a terminal arrives in quotes, or with its spaces escaped.
        text = self._path.text.strip().strip("\"'")
        return os.path.expanduser(text if os.sep == "\\" else text.replace("\\ ", " "))  # noqa: PTH111

    def _is_file(self) -> bool:
        return os.path.isfile(self._typed())  # noqa: PTH113 (`Path.is_file` raises for a name that is too long)

    def _edit(self, key: Key) -> bool:
        before = self._path.text
        handled = self._path.press(key)
        if self._path.text != before:
            self._encoding = 0
            self._look()
        return handled

    def _complete(self) -> None:
        if name := self._files.current:
            self._path.set(os.path.join(os.path.dirname(self._typed()), name))  # noqa: PTH118, PTH120
            self._look()

    def _look(self) -> None:
        self._roster, self._problem = None, ""
        self._files.set([] if self._is_file() else _beginning_so(self._typed()))
        if not self._is_file():
            return
        try:
            self._roster = read_roster(Path(self._typed()), self._game, _ENCODINGS[self._encoding])
        except UnknownEncoding:
            self._problem = _("The file's encoding is not known: press Tab until the names read right.")
        except Refusal as refusal:
            self._problem = str(refusal)
        else:
            self._entries.set(range(len(self._roster.entries)))
            self._name_width = max(cells(entry.name) for entry in self._roster.entries)

    def _import(self, roster: Roster) -> None:
        try:
            save_to_library(self._game, roster.entries)
        except Refusal as refusal:
            self.say(str(refusal), "error")
            return
        count, app = len(roster.entries), self.app
        self.answer(count)
        if app.top:
            saved = ngettext(
                "{n} entry saved to the library: add {name} brings it into the fight.",
                "{n} entries saved to the library: add {name} brings the first into the fight.",
                count,
                name=quote(roster.entries[0].name),
            )
            app.top.say(saved, "good")


def _beginning_so(typed: str) -> list[str]:
    """The rosters, and then the folders, that the last part of a path could become."""
    folder, start = os.path.split(typed)
    try:
        with os.scandir(folder or ".") as found:
            names = [it.name + os.sep * it.is_dir() for it in found if fold(it.name).startswith(fold(start))]
    except (OSError, ValueError):
        return []
    wanted = (name for name in names if name.lower().endswith((os.sep, *_SUFFIXES)))
    shown = (name for name in wanted if start or not name.startswith("."))
    return sorted(shown, key=lambda name: (name.endswith(os.sep), fold(name)))

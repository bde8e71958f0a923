"""From the sheet editor into the library: one sheet, or the whole party under a name."""

from collections.abc import Sequence

from attrs import evolve as replace

from gmconsole.engine.scene import Scene
from gmconsole.engine.schema.value_types import Name
from gmconsole.fight import Fight
from gmconsole.i18n import Refusal, _
from gmconsole.model.step import Entry
from gmconsole.storage.library.library import save_to_library
from gmconsole.tui.dialog import Dialog
from gmconsole.tui.parts.editor import LineEditor
from gmconsole.tui.parts.footer import Hint
from gmconsole.tui.parts.keys import Key
from gmconsole.tui.parts.rows import Row, paragraph


class KeepScreen(Dialog[str]):
    """It asks for the name, says whom that would replace, and answers with the name once it is saved."""

    def __init__(self, fight: Fight, entries: Sequence[Entry], as_party: bool) -> None:
        super().__init__()
        self._fight = fight
        self._entries = entries
        self._as_party = as_party
        self._title = LineEditor("" if as_party else entries[0].name)

    def heading(self) -> str:
        return _("Save the party to the library") if self._as_party else _("Save to the library")

    def wanted(self, width: int, height: int) -> tuple[int, int]:
        return min(width, 60), min(height, 7)

    def hints(self) -> Sequence[Hint]:
        return [("enter", _("save")), ("escape", _("back"))]

    def draw(self, width: int, height: int) -> list[Row]:
        names = [entry.name for entry in self._to_save()]
        rows: list[Row] = [[("> ", "accent"), *self._title.row(width - 2, _("a name to add it by"))], []]
        library, party = self._fight.entry_source.library, [self._title.text] if self._as_party else []
        if replaced := [name for name in (*party, *names) if name in library]:
            warning = _("In the library already, and to be replaced: {names}", names=", ".join(replaced))
            rows += paragraph(warning, width, "warning")
        return [*rows, *paragraph(", ".join(names), width, "party")] if self._as_party else rows

    def press(self, key: Key) -> None:
        if key.name == "enter":
            try:
                name = Name().read(self._title.text, Scene(self._fight.game, self._fight.state))
                save_to_library(self._fight.game, self._to_save(), name if self._as_party else "")
            except Refusal as refusal:
                self.say(str(refusal), "error")
            else:
                self.answer(name)
        elif not self._title.press(key):
            super().press(key)

    def _to_save(self) -> Sequence[Entry]:
        return self._entries if self._as_party else [replace(self._entries[0], name=self._title.text.strip())]

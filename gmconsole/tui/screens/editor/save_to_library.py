"""The dialog that saves one sheet, or the whole party under a name, to the library."""

from collections.abc import Sequence

from attrs import evolve as replace
from textual import on
from textual.widgets import Input

from gmconsole.engine.scene import Scene
from gmconsole.engine.schema.value_types import Name
from gmconsole.fight import Fight
from gmconsole.i18n import _
from gmconsole.model.step import Entry
from gmconsole.storage.library.saving import save_to_library
from gmconsole.tui.rows import Row
from gmconsole.tui.screens.text_prompt import TextPrompt


class SaveToLibrary(TextPrompt):
    """A prompt for the name, which says whom that would replace and is dismissed with it once it is saved."""

    def __init__(self, fight: Fight, entries: Sequence[Entry], as_party: bool) -> None:
        heading = _("Save the party to the library") if as_party else _("Save to the library")
        super().__init__(heading, "" if as_party else entries[0].name, _("a name to add it by"))
        self._fight = fight
        self._entries = entries
        self._as_party = as_party

    def on_mount(self) -> None:
        self._warn()

    def action_accept(self) -> None:
        with self.app.saying_refusals():
            name = Name().read(self.field.value, Scene(self._fight.game, self._fight.state))
            save_to_library(self._fight.game, self._to_save(), name if self._as_party else "", whole=True)
            self.dismiss(name)

    @on(Input.Changed)
    def _warn(self) -> None:
        names = [entry.name for entry in self._to_save()]
        library, party = self._fight.entry_source.library, [self.field.value] if self._as_party else []
        rows: list[Row] = [[(", ".join(names), "party")] if self._as_party else []]
        if replaced := [name for name in (*party, *names) if name in library]:
            warning = _("In the library already, and to be replaced: {names}", names=", ".join(replaced))
            rows.append([(warning, "warning")])
        self.remark.show(rows)

    def _to_save(self) -> Sequence[Entry]:
        return self._entries if self._as_party else [replace(self._entries[0], name=self.field.value.strip())]

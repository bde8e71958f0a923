"""The dialog that makes or changes one ability or counter."""

from collections.abc import Callable
from typing import ClassVar

from textual import on
from textual.app import ComposeResult
from textual.binding import Binding, BindingType

from gmconsole.i18n import N_, _
from gmconsole.model.state import Combatant
from gmconsole.tui.rows import Row
from gmconsole.tui.screens.base import Dialog, DialogBox
from gmconsole.tui.screens.editor.field_editor import FieldEditor
from gmconsole.tui.screens.editor.record_drafts import RecordDraft
from gmconsole.tui.screens.editor.sheet_draft import NAME, Edit
from gmconsole.tui.widgets.footer import KeyFooter
from gmconsole.tui.widgets.stock import Text

_SHORT = 6
"""A form of at most this many fields gets a small box."""


class RecordForm(Dialog[Edit]):
    """The form of one record. `describe(owner, name)` says how it would read on its owner's sheet."""

    HELP = N_("Fill in only what applies. The line at the top shows how it will read on the sheet.")
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "accept", N_("done"), id="record.accept", priority=True),
    ]

    def __init__(self, heading: str, draft: RecordDraft, describe: Callable[[Combatant, str], Row]) -> None:
        super().__init__(classes="-short" if len(draft.lines()) <= _SHORT else "")
        self._heading = heading
        self._draft = draft
        self._describe = describe
        self._fields = FieldEditor(draft)
        self._outcome = Text(id="outcome")

    def compose(self) -> ComposeResult:
        yield DialogBox(self._outcome, self._fields, title=self._heading)
        yield KeyFooter()

    def on_mount(self) -> None:
        self._show_outcome()

    def action_accept(self) -> None:
        draft = self._draft
        if not draft.name:
            self._fields.go_to(NAME)
            self.app.say(_("A name cannot be empty: type at least one letter."), "error")
        elif draft.faults:
            self._fields.go_to(next(iter(draft.faults)))
        elif draft.is_blank():
            self.app.say(_("A name is not enough: go down, and fill in at least one field."), "error")
        elif not draft.error:
            self.dismiss(draft.commands if draft.changes() else None)

    @on(FieldEditor.Changed)
    def _show_outcome(self) -> None:
        if owner := self._draft.outcome:
            self._outcome.show(self._describe(owner, self._draft.name))
        elif not self._draft.name or self._draft.is_blank():
            self._outcome.show([(_("Type its name, then go down to the fields that apply."), "quiet")])

"""The sheet editor: every field by keyboard, and the abilities, counters and notes on tabs of their own."""

from typing import Any, ClassVar

from textual import on
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.content import Content
from textual.widgets import TabbedContent, TabPane, Tabs

from gmconsole.engine.entries import entry_of
from gmconsole.fight import Fight
from gmconsole.i18n import N_, _, quote
from gmconsole.model.state import PARTY
from gmconsole.tui.screens.base import Dialog, DialogBox
from gmconsole.tui.screens.editor.field_editor import FieldEditor, ValueField
from gmconsole.tui.screens.editor.record_lists import AbilityList, CounterList, NoteList, RecordList
from gmconsole.tui.screens.editor.save_to_library import SaveToLibrary
from gmconsole.tui.screens.editor.sheet_draft import NAME, SheetDraft
from gmconsole.tui.widgets.footer import KeyFooter

_QUICKLY_RETYPED = 2
"""Escape drops so many changed values without a warning."""
_TABS = {"sheet": N_("Sheet"), "abilities": N_("Abilities"), "counters": N_("Counters"), "notes": N_("Notes")}


class SheetEditor(Dialog[list[str]]):
    """The editor, which is dismissed with the commands of one step. Without a `handle` it makes a combatant."""

    CSS_PATH = "editor.tcss"
    AUTO_FOCUS = ""
    HELP = N_(
        "Type over a value, and the others follow. Nothing changes in the fight until you apply it all."
    )
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "apply", N_("apply"), id="editor.apply", priority=True),
        Binding("ctrl+s", "to_library", N_("to library"), id="editor.to_library"),
        Binding("ctrl+t", "to_library(True)", N_("whole party"), id="editor.party_to_library"),
        Binding("ctrl+n", "next_tab", N_("next tab"), id="editor.next_tab"),
        Binding("f2", "tab('sheet')", N_("Sheet"), id="editor.sheet", show=False),
        Binding("f3", "tab('abilities')", N_("Abilities"), id="editor.abilities", show=False),
        Binding("f4", "tab('counters')", N_("Counters"), id="editor.counters", show=False),
        Binding("f5", "tab('notes')", N_("Notes"), id="editor.notes", show=False),
    ]

    def __init__(self, fight: Fight, handle: str | None = None, tab: str = "") -> None:
        """Raises `Refusal` if the fight has no room for a new combatant."""
        super().__init__()
        self._draft = draft = SheetDraft(fight, handle)
        self._fields = FieldEditor(draft)
        self._lists: dict[str, RecordList[Any]] = {
            "abilities": AbilityList(draft),
            "counters": CounterList(draft),
            "notes": NoteList(draft),
        }
        self._tabs = TabbedContent(initial=tab or "sheet")
        self._warned_of: list[str] = []
        """The commands that Escape last warned that it would drop."""

    def compose(self) -> ComposeResult:
        draft = self._draft
        title = _("New combatant") if draft.is_new else _("Sheet of {who}", who=draft.base.who.name)
        with DialogBox(title=title), self._tabs:
            for tab, page in {"sheet": self._fields, **self._lists}.items():
                yield TabPane(self._label(tab), page, id=tab)
        yield KeyFooter()

    def on_mount(self) -> None:
        self.query_one(Tabs).can_focus = False
        self.action_tab(self._tabs.active or "sheet")

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if action == "apply":  # With nothing to apply, Enter in a list edits the chosen line.
            return bool(self._draft.commands) or not isinstance(self.focused, RecordList)
        return super().check_action(action, parameters)

    def action_apply(self) -> None:
        if self._is_complete():
            self.dismiss(self._draft.commands or None)

    def action_back(self) -> None:
        draft = self._draft
        is_much_work = draft.edits or len(draft.changes()) > _QUICKLY_RETYPED
        if is_much_work and draft.commands != self._warned_of:
            self._warned_of = draft.commands
            warning = _(
                "Your changes are not applied yet: {key} applies them, and Escape again drops them.",
                key=self.app.key_for("editor.apply"),
            )
            self.app.say(warning, "warning")
        else:
            self.dismiss(None)

    def action_next_tab(self) -> None:
        tabs = list(_TABS)
        self.action_tab(tabs[(tabs.index(self._tabs.active) + 1) % len(tabs)])

    def action_tab(self, tab: str) -> None:
        self._tabs.active = tab
        self._focus_tab()

    def action_to_library(self, as_party: bool = False) -> None:
        if not self._is_complete():
            return
        fight, (state, handle) = self._draft.fight, self._draft.result
        handles = (
            [who.handle for who in state.combatants.values() if who.side == PARTY] if as_party else [handle]
        )
        if not handles:
            self.app.say(_("Nobody is on the side “party”: put someone there first."), "error")
            return
        entries = [entry_of(fight.game, state, it, as_it_stands=False) for it in handles]
        self.app.push_screen(SaveToLibrary(fight, entries, as_party), self._confirm_saved)

    @on(TabbedContent.TabActivated)
    def _focus_tab(self) -> None:
        if (records := self._lists.get(self._tabs.active)) is not None:
            self._draft.settle_note()
            self._fields.reload()
            records.reload()
        self.set_focus(records or self._fields.query_one(ValueField), scroll_visible=False)

    @on(RecordList.Changed)
    def _count_records(self) -> None:
        for tab in self._lists:
            self._tabs.get_tab(tab).label = self._label(tab)
        self.refresh_bindings()

    def _label(self, tab: str) -> Content:
        count = len(self._lists[tab].records()) if tab in self._lists else 0
        return Content(
            f"{self.app.key_for(f'editor.{tab}')} {_(_TABS[tab])}" + (f" {count}" if count else "")
        )

    def _is_complete(self) -> bool:
        """If the sheet cannot be used as it is, the cursor goes to the cause."""
        draft = self._draft
        if draft.name and not (draft.faults or draft.error):
            return True
        self.action_tab("sheet")
        if not draft.name:
            self._fields.go_to(NAME)
            self.app.say(_("A name cannot be empty: type at least one letter."), "error")
        elif draft.faults:
            self._fields.go_to(next(iter(draft.faults)))
        return False

    def _confirm_saved(self, name: str | None) -> None:
        if name:
            saved = _("Saved: add {name} brings it into any fight of this game.", name=quote(name))
            self.app.say(saved, "good")

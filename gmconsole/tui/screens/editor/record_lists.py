"""The sheet editor's lists of abilities, counters and notes."""

from collections.abc import Sequence
from typing import ClassVar, Generic, TypeVar

from textual.binding import Binding, BindingType
from textual.message import Message

from gmconsole.display.descriptions import ability_state
from gmconsole.i18n import N_, _, fold, quote
from gmconsole.model.state import Ability, Combatant, Counter
from gmconsole.tui.base_app import BaseApp
from gmconsole.tui.rows import Row, joined, wrap
from gmconsole.tui.screens.editor.record_drafts import AbilityDraft, CounterDraft
from gmconsole.tui.screens.editor.record_form import RecordForm
from gmconsole.tui.screens.editor.sheet_draft import Edit, SheetDraft
from gmconsole.tui.screens.text_prompt import TextPrompt
from gmconsole.tui.widgets.item_list import ItemList

Record = TypeVar("Record")


class RecordList(ItemList[Record], Generic[Record]):
    """A list of records, whose changes join the draft of the sheet and are applied together with the rest."""

    EMPTY: ClassVar[str]
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("n,plus", "new", N_("new"), id="records.new"),
        Binding("e,space", "edit", N_("edit"), id="records.edit"),
        Binding("d,delete", "remove", N_("remove"), id="records.remove"),
    ]

    app: BaseApp

    class Changed(Message):
        """A record was made, changed or removed."""

    def __init__(self, draft: SheetDraft) -> None:
        super().__init__(lambda record, width: wrap(self.row_of(record), width, 2), item_height=None)
        self.draft = draft

    def records(self) -> Sequence[Record]:
        raise NotImplementedError

    def row_of(self, record: Record) -> Row:
        raise NotImplementedError

    def open_form(self, record: Record | None) -> None:
        raise NotImplementedError

    def removal(self, record: Record) -> Edit:
        raise NotImplementedError

    def reload(self) -> None:
        """Show the draft's records, with the cursor on a new one if there is one."""
        records = self.records()
        added = [place for place, it in enumerate(records) if self.items and it not in self.items]
        self.empty_text = _(self.EMPTY, key=self.app.key_for("records.new"))
        self.show(records, added[0] if added else self.highlighted or 0)
        self.post_message(self.Changed())

    def change(self, edit: Edit | None) -> None:
        if edit:
            with self.app.saying_refusals():
                self.draft.add_edit(edit)
            self.reload()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if action in ("edit", "remove", "cursor_up", "cursor_down"):
            return bool(self.items)
        return super().check_action(action, parameters)

    def action_new(self) -> None:
        self.open_form(None)

    def action_select(self) -> None:
        self.open_form(self.current)

    def action_edit(self) -> None:
        self.open_form(self.current)

    def action_remove(self) -> None:
        if self.current is not None:
            self.change(self.removal(self.current))


class AbilityList(RecordList[Ability]):
    EMPTY = N_(
        "A breath, a spell, a potion or a venom is made once, and then used by name. Press {key} to make one."
    )

    def records(self) -> Sequence[Ability]:
        return self.draft.result.who.abilities

    def row_of(self, record: Ability) -> Row:
        state, handle = self.draft.result
        text = self.draft.fight.display(state).describe_ability(handle, record)
        parts = [(record.name, "strong"), (ability_state(record), "accent"), (text, "")]
        return joined(([it] for it in parts), ("  ", ""))

    def open_form(self, record: Ability | None) -> None:
        def describe(owner: Combatant, name: str) -> Row:
            return next((self.row_of(it) for it in owner.abilities if fold(it.name) == fold(name)), [])

        heading = _("Ability") if record else _("New ability")
        self.app.push_screen(RecordForm(heading, AbilityDraft(self.draft, record), describe), self.change)

    def removal(self, record: Ability) -> Edit:
        return lambda who: [f"clear {who} {quote(record.name)} ability"]


class CounterList(RecordList[Counter]):
    EMPTY = N_("A counter keeps arrows, coins, spell slots or any other number. Press {key} to make one.")

    def records(self) -> Sequence[Counter]:
        return self.draft.result.who.counters

    def row_of(self, record: Counter) -> Row:
        refills = {
            "turn": _("back to {n} each turn", n=record.full),
            "rest": _("back to {n} at a rest", n=record.full),
        }
        return [
            (record.name, "strong"),
            (f"  {record.value}  ", "accent"),
            (refills.get(record.refill, ""), "quiet"),
        ]

    def open_form(self, record: Counter | None) -> None:
        def describe(owner: Combatant, name: str) -> Row:
            return next((self.row_of(it) for it in owner.counters if fold(it.name) == fold(name)), [])

        heading = _("Counter") if record else _("New counter")
        self.app.push_screen(RecordForm(heading, CounterDraft(self.draft, record), describe), self.change)

    def removal(self, record: Counter) -> Edit:
        return lambda who: [f"clear {who} {quote(record.name)} counter"]


class NoteList(RecordList[tuple[int, str]]):
    """The notes of the sheet, each with its number from 1."""

    EMPTY = N_("Notes stay on the sheet, and the players never see them. Press {key} to write one.")

    def records(self) -> Sequence[tuple[int, str]]:
        return list(enumerate(self.draft.result.who.notes, 1))

    def row_of(self, record: tuple[int, str]) -> Row:
        return [("· ", "quiet"), (record[1], "")]

    def open_form(self, record: tuple[int, str] | None) -> None:
        number, old = record or (0, "")

        def write(text: str | None) -> None:
            if text and text != old:
                self.change(
                    lambda who: [f"note of={who} edit={number} {text}" if record else f"note of={who} {text}"]
                )

        self.app.push_screen(TextPrompt(_("Note") if record else _("New note"), old), write)

    def removal(self, record: tuple[int, str]) -> Edit:
        return lambda who: [f"note of={who} remove={record[0]}"]

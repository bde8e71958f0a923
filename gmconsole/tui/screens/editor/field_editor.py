"""The widget that edits a draft: a grid of its fields, the value being typed, and its choices or advice."""

from typing import ClassVar

from attrs import evolve as replace
from textual import events, on
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical
from textual.message import Message
from textual.widgets import Input

from gmconsole.engine.schema.value_types import ListOf
from gmconsole.engine.views import SheetLine
from gmconsole.i18n import N_, _, fold
from gmconsole.tui.base_app import BaseApp
from gmconsole.tui.rows import Row, capital, clip, joined
from gmconsole.tui.screens.editor.draft import Draft
from gmconsole.tui.screens.editor.grid import FieldGrid
from gmconsole.tui.screens.text_prompt import TextPrompt
from gmconsole.tui.widgets.stock import Text, TextField

_CHOICES_SHOWN = 30


class ValueField(TextField):
    is_list = False

    class ItemEnded(Message):
        """A comma was typed at the end of a list."""

    def on_key(self, event: events.Key) -> None:
        if self.is_list and event.character == "," and self.cursor_at_end:
            event.prevent_default()
            event.stop()
            self.post_message(self.ItemEnded())


class FieldEditor(Vertical):
    """The fields of a draft. As in a spreadsheet, typing replaces the whole value that the cursor has come to."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("up,shift+tab", "move(-1)", N_("field"), id="fields.previous"),
        Binding("down,tab", "move(1)", N_("field"), id="fields.next"),
        Binding("left", "step(-1)", N_("change"), id="fields.less", priority=True),
        Binding("right", "step(1)", N_("change"), id="fields.more", priority=True),
        Binding("ctrl+f", "find", N_("find"), id="fields.find"),
        Binding("pageup", "group(-1)", N_("previous group"), id="fields.previous_group", show=False),
        Binding("pagedown", "group(1)", N_("next group"), id="fields.next_group", show=False),
    ]

    app: BaseApp

    class Changed(Message):
        """A value was typed or stepped."""

    def __init__(self, draft: Draft) -> None:
        super().__init__()
        self._draft = draft
        self._key = draft.lines()[0].key
        self._is_typing = False
        self._grid = FieldGrid()
        self._label = Text(classes="label")
        self._value = ValueField()
        self._advice = Text(classes="advice")

    def compose(self) -> ComposeResult:
        yield self._grid
        yield Horizontal(self._label, self._value)
        yield self._advice

    def on_mount(self) -> None:
        self.go_to(self._key)

    def go_to(self, key: str) -> None:
        draft = self._draft
        if self._key in draft.typed and draft.meant(self._key) != draft.text(self._key):
            draft.type(self._key, draft.meant(self._key))
        self._key = key
        self._value.is_list = isinstance(draft.kind(key), ListOf)
        self._label.show([(clip(capital(self._line().label), 30) + " > ", "accent")])
        self.reload()
        self.refresh_bindings()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        return self._draft.can_step(self._key) if action == "step" else True

    def action_move(self, by: int) -> None:
        keys = [line.key for line in self._draft.lines() if line.key]
        self.go_to(keys[(keys.index(self._key) + by) % len(keys)])

    def action_group(self, by: int) -> None:
        firsts: dict[str, str] = {}
        for line in self._draft.lines():
            if line.key:
                firsts.setdefault(line.group, line.key)
        self.go_to([*firsts.values()][([*firsts].index(self._line().group) + by) % len(firsts)])

    def action_find(self) -> None:
        prompt = TextPrompt(_("Go to a field"), placeholder=_("a part of its name"))
        self.app.push_screen(prompt, self._go_to_label)

    def _go_to_label(self, text: str | None) -> None:
        if not text:
            return
        names = {it.key: (fold(it.label), it.key) for it in self._draft.lines() if it.key}
        found = [key for key, its in names.items() if any(fold(text) in name for name in its)]
        if found:
            self.go_to(max(found, key=lambda key: any(it.startswith(fold(text)) for it in names[key])))
        else:
            self.app.say(_("No field here is called “{text}”.", text=text), "warning")

    def action_step(self, by: int) -> None:
        self._draft.step(self._key, by)
        self.reload()
        self.post_message(self.Changed())

    @on(FieldGrid.Clicked)
    def _follow_click(self, clicked: FieldGrid.Clicked) -> None:
        self.go_to(clicked.key)

    @on(Input.Changed)
    def _type(self) -> None:
        if self._value.value != self._draft.text(self._key):
            self._is_typing = True
            self._draft.type(self._key, self._value.value)
            self._show()
            self.post_message(self.Changed())

    @on(ValueField.ItemEnded)
    def _begin_next_item(self) -> None:
        self._value.value = self._draft.meant(self._key) + ","
        self._value.action_end()

    def _line(self) -> SheetLine:
        return next(line for line in self._draft.lines() if line.key == self._key)

    def reload(self) -> None:
        self._is_typing = False
        self._value.value = self._draft.text(self._key)
        self._value.select_all()
        self._show()

    def _show(self) -> None:
        draft, line = self._draft, self._line()
        lines = [
            replace(it, value=f"✗ {draft.text(it.key)}") if it.key in draft.faults else it
            for it in draft.lines()
        ]
        self._grid.show(lines, self._key, [it for it in lines if draft.is_changed(it)])
        self._value.placeholder = "" if line.value == "-" else line.value
        if error := draft.faults.get(self._key) or draft.error:
            self._advice.show([(error, "error")])
        else:
            self._advice.show(joined([[(draft.advice(line), "")], self._choices_row()], ("  ", "")))

    def _choices_row(self) -> Row:
        draft, key = self._draft, self._key
        choices = draft.matches(key) if self._is_typing else [it for it in draft.choices(key) if it]
        meant = draft.meant(key).removeprefix(draft.last_item(key)[0]).strip()
        start = max(0, choices.index(meant) - 3) if meant in choices else 0
        shown = choices[start : start + _CHOICES_SHOWN]
        return joined(([(it, "badge" if it == meant else "quiet")] for it in shown), (" · ", "border"))

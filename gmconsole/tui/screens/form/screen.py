"""A form that any game may ask for, with a row for each combatant and a column for each question."""

from collections.abc import Sequence
from functools import partial
from typing import ClassVar

from rich.text import Text as RichText
from textual import events, on
from textual.actions import SkipAction
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.coordinate import Coordinate
from textual.widgets import DataTable, Input

from gmconsole.engine.views import Form
from gmconsole.fight import Fight
from gmconsole.i18n import N_, _
from gmconsole.model.state import Combatant
from gmconsole.tui.rows import Row, capital, cells, clip, joined, pad, styled, width_of
from gmconsole.tui.screens.base import Dialog, DialogBox
from gmconsole.tui.screens.form.answers import Answer, RowOfAnswers
from gmconsole.tui.widgets.drawing import Drawing
from gmconsole.tui.widgets.footer import KeyFooter
from gmconsole.tui.widgets.panes.styles import side_style
from gmconsole.tui.widgets.stock import Text, TextField

_WIDEST_ANSWER = 20


class FreeText(TextField):
    """The field of a cell that takes any words. At either end of them, the arrows leave for the next column."""

    def action_cursor_left(self, select: bool = False) -> None:
        if self.cursor_at_start:
            raise SkipAction
        super().action_cursor_left(select)

    def action_cursor_right(self, select: bool = False) -> None:
        if self.cursor_at_end:
            raise SkipAction
        super().action_cursor_right(select)


class FormScreen(Dialog[list[str]]):
    """The form, which is dismissed with the commands of the changed rows and then its own last command."""

    CSS_PATH = "form.tcss"
    AUTO_FOCUS = ""
    HELP = N_("Type the first letters of a choice, or a handle. The whole form is one step.")
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "accept", N_("accept all"), id="form.accept", priority=True),
        Binding("up", "row(-1)", N_("who"), id="form.up"),
        Binding("down", "row(1)", N_("who"), id="form.down"),
        Binding("tab,right", "column(1)", N_("column"), id="form.next_column"),
        Binding("shift+tab,left", "column(-1)", N_("previous column"), id="form.previous_column", show=False),
        Binding("space", "next_choice", N_("next choice"), id="form.next_choice"),
        Binding("backspace,delete", "reset", N_("as it was"), id="form.reset"),
        Binding("pageup", "row(-10)", N_("ten rows up"), id="form.page_up", show=False),
        Binding("pagedown", "row(10)", N_("ten rows down"), id="form.page_down", show=False),
        Binding("home", "row(-9999)", N_("first"), id="form.first", show=False),
        Binding("end", "row(9999)", N_("last"), id="form.last", show=False),
    ]

    def __init__(self, fight: Fight, form: Form, rows: Sequence[RowOfAnswers] = ()) -> None:
        """`rows` are the answers to open with, which the screen changes in place."""
        super().__init__()
        self._fight = fight
        self._form = form
        self._rows = rows or [RowOfAnswers(row) for row in form.rows]
        self._row, self._column = self._rows[0], 0
        self._table = DataTable[RichText](fixed_columns=1, cursor_foreground_priority="css")
        self._table.can_focus = False
        self._choices = Text(id="choices")
        self._free_text = FreeText(placeholder=_("Type any words."))
        self._live_line = Text(id="live")

    def compose(self) -> ComposeResult:
        with DialogBox(title=self._form.title):
            yield from (self._table, self._choices, self._free_text, self._live_line)
        yield KeyFooter()

    def on_mount(self) -> None:
        self._table.add_columns(*(RichText(capital(title)) for title in ("", *self._form.columns)))
        handle_width = max(cells(row.who) for row in self._rows) + 1
        for row in self._rows:
            who = self._fight.state.combatants[row.who]
            name = [(pad(who.handle, handle_width), "key"), (self._name_of(who), side_style(who))]
            self._table.add_row(self._cell(name), *self._cells_of(row))
        self._go_to(0, 0)
        self._preview()

    @property
    def _answer(self) -> Answer:
        return self._row.answers[self._column]

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if action in ("next_choice", "reset"):
            return bool(self._answer.choices)
        return super().check_action(action, parameters)

    def action_accept(self) -> None:
        commands = self._commands()
        if not commands or self._fight.preview(commands).ok:
            self.dismiss(commands or None)

    def action_row(self, by: int) -> None:
        self._go_to(max(0, min(self._rows.index(self._row) + by, len(self._rows) - 1)), self._column)

    def action_column(self, by: int) -> None:
        asked = self._row.asked()
        self._go_to(self._rows.index(self._row), asked[(asked.index(self._column) + by) % len(asked)])

    def action_next_choice(self) -> None:
        self._answer.next_choice()
        self._answer_changed()

    def action_reset(self) -> None:
        self._answer.reset()
        self._answer_changed()

    def on_key(self, event: events.Key) -> None:
        """Letters search the choices."""
        letter = event.character
        if letter and event.is_printable and self._answer.choices and event.key not in self.active_bindings:
            event.stop()
            if self._answer.pick(letter):
                self._answer_changed()
            else:
                self.app.say(
                    _("No choice here begins with “{text}”: Tab goes to the next column.", text=letter)
                )

    @on(Input.Changed)
    def _type_free_text(self) -> None:
        if not self._answer.choices:
            self._answer.text = self._free_text.value.strip()
            self._answer_changed()

    @on(DataTable.CellHighlighted)
    def _follow_click(self) -> None:
        row, column = self._table.cursor_coordinate
        if self._rows[row] is not self._row or column != self._column + 1:
            self._go_to(row, max(0, column - 1))

    @on(DataTable.CellSelected)
    def _step_on_second_click(self) -> None:
        if self._answer.choices:
            self.action_next_choice()

    def _go_to(self, row: int, column: int) -> None:
        """Where that row does not ask that column, the cursor goes to the nearest one before it."""
        self._row = self._rows[row]
        self._column = max(asked for asked in self._row.asked() if asked <= column)
        self._table.move_cursor(row=row, column=self._column + 1)
        answer = self._answer
        answer.typed = ""
        self._choices.display, self._free_text.display = bool(answer.choices), not answer.choices
        if not answer.choices:
            self._free_text.value = answer.text
            self._free_text.action_end()
        self.set_focus(None if answer.choices else self._free_text)
        self._show_choices()
        self.refresh_bindings()

    def _answer_changed(self) -> None:
        row = self._rows.index(self._row)
        for column, cell in enumerate(self._cells_of(self._row), 1):
            self._table.update_cell_at(Coordinate(row, column), cell, update_width=True)
        self._show_choices()
        self._preview()

    def _commands(self) -> list[str]:
        changed = [row.command() for row in self._rows if row.is_changed]
        return [*changed, self._form.then] if self._form.then else changed

    def _preview(self) -> None:
        preview = self._fight.preview(self._commands())
        self._live_line.show([(preview.text, "quiet" if preview.ok else "error")])

    def _name_of(self, who: Combatant) -> str:
        """A mob that has a single row answers there as a whole."""
        mobs = [self._fight.state.combatants[row.who].mob for row in self._rows]
        if who.mob and mobs.count(who.mob) == 1:
            return _("{name} (mob)", name=clip(who.mob, _WIDEST_ANSWER))
        return clip(who.name, _WIDEST_ANSWER)

    def _cells_of(self, row: RowOfAnswers) -> list[RichText]:
        asked = row.asked()
        return [
            self._cell([(clip(it.label, _WIDEST_ANSWER), _style_of(it))] if column in asked else [])
            for column, it in enumerate(row.answers)
        ]

    def _cell(self, row: Row) -> RichText:
        return RichText.assemble(*((text, self.app.inks.style(style)) for text, style in row))

    def _show_choices(self) -> None:
        if self._answer.choices:
            self._choices.update(Drawing(partial(self._choices_rows, self._answer), height=1), layout=False)

    def _choices_rows(self, answer: Answer, width: int) -> list[Row]:
        shown: list[Row] = []
        place = 0
        for word, label in answer.choices:
            row = (
                [(f"{word} ", "key"), (label, "")]
                if self._fight.state.names.get(word) == label
                else [(label, "")]
            )
            if word == answer.text:
                place, row = len(shown), styled([("▸", ""), *row], "accent strong")
            shown.append(row)
        is_out_of_sight = width_of(joined(shown[: place + 2])) > width
        return [joined(shown[max(0, place - 1) :] if is_out_of_sight else shown)]


def _style_of(answer: Answer) -> str:
    return "accent strong" if answer.is_changed else "" if answer.text else "quiet"

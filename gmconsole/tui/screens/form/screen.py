"""One quick form for everybody, which any game may ask for: a row for each combatant, a column for each question."""

from collections.abc import Sequence

from gmconsole.engine.views import Form
from gmconsole.fight import Fight
from gmconsole.i18n import _
from gmconsole.tui.dialog import Dialog
from gmconsole.tui.panes.shown import side_style
from gmconsole.tui.parts.footer import Hint
from gmconsole.tui.parts.keys import Key
from gmconsole.tui.parts.lists import PickList
from gmconsole.tui.parts.rows import (
    Piece,
    Row,
    block,
    capital,
    cells,
    fit,
    joined,
    paragraph,
    styled,
    width_of,
)
from gmconsole.tui.screens.form.answers import Answer, RowOfAnswers

_WIDEST = 20
_BELOW = 4
"""A gap, the choices of the cell under the cursor, and two rows for the live line."""


class FormScreen(Dialog[list[str]]):
    """It answers with the commands of the rows that were changed, and the form's last command."""

    def __init__(self, fight: Fight, form: Form, rows: Sequence[RowOfAnswers] = ()) -> None:
        super().__init__()
        self._fight = fight
        self._form = form
        self._rows = PickList(self._draw_row, rows or [RowOfAnswers(row) for row in form.rows])
        self._column = 0
        self._handle_width = max(cells(row.who) for row in form.rows)
        self._natural = self._natural_widths()
        self._widths = self._natural
        self._previewed = self._commands()
        self._preview = fight.preview(self._previewed)

    def heading(self) -> str:
        return self._form.title

    def footnote(self) -> str:
        return self._rows.note

    def wanted(self, width: int, height: int) -> tuple[int, int]:
        natural = 2 + sum(column + 2 for column in self._natural)
        return min(width, max(natural, 76)), min(height, 1 + len(self._form.rows) + _BELOW)

    def hints(self) -> Sequence[Hint]:
        choosing: list[Hint] = [] if self._answer.editor else [("space", _("next choice"))]
        return [
            ("enter", _("accept all")),
            ("up down", _("who")),
            ("tab", _("column")),
            *choosing,
            ("escape", _("back")),
        ]

    def press(self, key: Key) -> None:
        if key.name == "enter":
            self._accept()
        elif self._answer.press(key):
            if self._answer.missed:
                self.say(
                    _("No choice here begins with “{text}”: Tab goes to the next column.", text=key.text)
                )
        elif key.name in ("right", "tab", "left", "shift+tab"):
            self._move_along(1 if key.name in ("right", "tab") else -1)
        elif self._rows.press(key):
            self._go_to(self._column)
        else:
            super().press(key)

    def click_inside(self, x: int, y: int) -> None:
        was = self._answer
        if not self._rows.click(y - 1):
            return
        edge, column = 2, -1
        for width in self._widths[:-1]:
            edge += width + 1
            column += x >= edge
        self._go_to(max(0, column))
        if self._answer is was and not was.editor:
            was.press(Key("space"))

    def draw(self, width: int, height: int) -> Sequence[Row]:
        self._widths = _shrunk(self._natural, self._needed_widths(), width - 2 - len(self._form.columns))
        self._refresh_preview()
        titles: list[Row] = [[(capital(title), "heading")] for title in ("", *self._form.columns)]
        live = paragraph(self._preview.text, width, "quiet" if self._preview.ok else "error")
        return [
            [("  ", ""), *self._in_columns(titles)],
            *self._rows.rows(width, height - 1 - _BELOW),
            [],
            self._choices(width),
            *block(live, width, 2),
        ]

    @property
    def _row(self) -> RowOfAnswers:
        return self._rows.items[self._rows.index]

    @property
    def _answer(self) -> Answer:
        return self._row.answers[self._column]

    def _commands(self) -> list[str]:
        changed = [row.command() for row in self._rows.items if row.is_changed]
        return [*changed, self._form.then] if self._form.then else changed

    def _refresh_preview(self) -> None:
        if (commands := self._commands()) != self._previewed:
            self._previewed, self._preview = commands, self._fight.preview(commands)

    def _accept(self) -> None:
        self._refresh_preview()
        if self._preview.ok or not self._previewed:
            self.answer(self._previewed or None)

    def _move_along(self, by: int) -> None:
        asked = self._row.asked()
        self._go_to(asked[(asked.index(self._column) + by) % len(asked)])

    def _go_to(self, column: int) -> None:
        """Where this row does not ask that column, the nearest one before it."""
        self._column = max(asked for asked in self._row.asked() if asked <= column)
        self._answer.arrive()

    def _natural_widths(self) -> list[int]:
        rows = self._rows.items
        names = max(width_of(self._who(row)) for row in rows)
        columns = (
            max(cells(title), *(row.answers[place].widest(_WIDEST) for row in rows))
            for place, title in enumerate(self._form.columns)
        )
        return [min(names, _WIDEST + 4), *columns]

    def _needed_widths(self) -> list[int]:
        """Room for the names, the titles and the answers as they stand."""
        columns = (
            max(cells(title), *(row.answers[place].needed for row in self._rows.items))
            for place, title in enumerate(self._form.columns)
        )
        return [self._natural[0], *map(min, columns, self._natural[1:])]

    def _who(self, row: RowOfAnswers) -> Row:
        who = self._fight.state.combatants[row.who]
        return [*fit([(who.handle, "key")], self._handle_width + 1), (who.name, side_style(who))]

    def _draw_row(self, row: RowOfAnswers, width: int) -> Row:
        shown, asked = [self._who(row)], row.asked()
        for place, answer in enumerate(row.answers):
            here = row is self._row and place == self._column
            shown.append(answer.row(self._widths[place + 1], here) if place in asked else [])
        return self._in_columns(shown)

    def _in_columns(self, shown: Sequence[Row]) -> list[Piece]:
        return joined(map(fit, shown, self._widths), (" ", ""))

    def _choices(self, width: int) -> Row:
        answer = self._answer
        if answer.editor:
            return [(_("Type any words."), "quiet")]
        shown: list[Row] = []
        for place, (word, label) in enumerate(answer.choices):
            handle = [(f"{word} ", "key")] if self._fight.state.names.get(word) == label else []
            row = [*handle, (label, "")]
            shown.append(styled([("▸", ""), *row], "accent strong") if place == answer.place else row)
        first = 0
        if width_of(joined(shown[: answer.place + 2])) > width:
            first = max(0, answer.place - 1)
        return fit(joined(shown[first:]), width)


def _shrunk(natural: Sequence[int], needed: Sequence[int], room: int) -> list[int]:
    """Columns with room to spare give way first, then the widest. What is left over is shared out."""
    widths = list(natural)
    while sum(widths) > room and max(widths) > 1:
        giving = max(range(len(widths)), key=lambda place: (widths[place] > needed[place], widths[place]))
        widths[giving] -= 1
    spare = max(0, room - sum(widths)) // len(widths)
    return [width + spare for width in widths]

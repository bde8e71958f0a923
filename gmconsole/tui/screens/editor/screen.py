"""The sheet editor: every field by keyboard, with the derived values following each key."""

from collections.abc import Sequence

from attrs import evolve as replace

from gmconsole.engine.entries import entry_of
from gmconsole.engine.schema.value_types import ListOf, Number
from gmconsole.engine.views import SheetLine
from gmconsole.fight import Fight
from gmconsole.i18n import _, quote, translate
from gmconsole.model.state import PARTY
from gmconsole.tui.dialog import Dialog
from gmconsole.tui.parts.editor import LineEditor
from gmconsole.tui.parts.footer import Hint
from gmconsole.tui.parts.keys import Key
from gmconsole.tui.parts.rows import Piece, Row, block, capital, cells, clip, joined, paragraph, styled, wrap
from gmconsole.tui.screens.editor.draft import MODEL, NAME, NOTE, SIDE, Draft, Result
from gmconsole.tui.screens.editor.grid import COLUMNS, WIDEST, SheetGrid, lay_out
from gmconsole.tui.screens.editor.keeping import KeepScreen

_BELOW = 4
"""Rows below the sheet: a rule, the value being typed, and two of choices or explanation."""
_MOVES = {"down": 1, "tab": 1, "up": -1, "shift+tab": -1}
_CHOICES_SHOWN = 30


class SheetEditor(Dialog[list[str]]):
    """It answers with the commands of one step. Without a `handle` it makes a new combatant."""

    def __init__(self, fight: Fight, handle: str | None = None) -> None:
        super().__init__()
        self._fight = fight
        self._draft = Draft(fight, handle)
        self._grid = SheetGrid()
        self._sheets: list[tuple[Result, list[SheetLine]]] = []
        self._key = NAME
        self._value = LineEditor(self._draft.text(NAME))
        self._untouched = True
        """Typing replaces the whole value, as in a spreadsheet."""

    def opened(self) -> None:
        if not self._draft.is_open:
            self.answer(None)
            if self.app.top:
                self.app.top.say(self._draft.error, "error")

    def heading(self) -> str:
        return (
            _("New combatant") if self._draft.is_new else _("Sheet of {who}", who=self._draft.base.who.name)
        )

    def wanted(self, width: int, height: int) -> tuple[int, int]:
        width = min(width, COLUMNS * WIDEST)
        return width, min(height, max(map(len, lay_out(self._lines(), width, height - _BELOW))) + _BELOW)

    def hints(self) -> Sequence[Hint]:
        return [
            ("enter", _("add") if self._draft.is_new else _("apply")),
            ("left right", _("change")) if self._can_step() else ("up down", _("field")),
            ("ctrl+s", _("to library")),
            ("ctrl+t", _("whole party")),
            ("pageup pagedown", _("group")),
            ("escape", _("cancel")),
        ]

    def press(self, key: Key) -> None:
        if key.name == "enter":
            if self._is_whole():
                self.answer(self._draft.commands or None)
        elif key.name in _MOVES:
            keys = [line.key for line in self._lines() if line.key]
            self._go_to(keys[(keys.index(self._key) + _MOVES[key.name]) % len(keys)])
        elif key.name in ("pagedown", "pageup"):
            self._next_group(1 if key.name == "pagedown" else -1)
        elif key.name in ("left", "right") and self._can_step():
            self._step(1 if key.name == "right" else -1)
        elif key.name in ("ctrl+s", "ctrl+t"):
            self._keep(as_party=key.name == "ctrl+t")
        elif key.name == "escape":
            self.answer(None)
        else:
            self._edit(key)

    def click_inside(self, x: int, y: int) -> None:
        if key := self._grid.key_at(x, y):
            self._go_to(key)

    def draw(self, width: int, height: int) -> list[Row]:
        lines, before = self._lines(), {(it.label, it.value) for it in self._lines(self._draft.base)}
        changed = [line for line in lines if line.group and (line.label, line.value) not in before]
        line = next(line for line in lines if line.key == self._key)
        label = clip(capital(line.label), width // 2) + " > "
        value = self._value.row(width - cells(label), "" if self._key in (NAME, NOTE) else line.value)
        if self._untouched and self._value.text:
            value = [*styled(value[:1], "selected"), *value[1:]]
        return [
            *self._grid.rows(lines, self._key, changed, width, height - _BELOW),
            [("─" * width, "border")],
            [(label, "accent"), *value],
            *block(self._advice(line, width), width, 2),
        ]

    def _lines(self, result: Result | None = None) -> list[SheetLine]:
        """Only those that can be edited keep their key."""
        draft = self._draft
        result = result or draft.result
        sheet = next((lines for known, lines in self._sheets if known is result), None)
        if sheet is None:
            shown = self._fight.display(result.state).sheet(result.handle)
            sheet = [line if line.key in draft.fields else replace(line, key="") for line in shown]
            self._sheets = [*(it for it in self._sheets if it[0] is draft.base), (result, sheet)]
        own = {NAME: (_("name"), draft.text(NAME) or draft.meant(MODEL))}
        if draft.is_new:
            own[MODEL] = (_("like"), draft.meant(MODEL))
        own |= {SIDE: (_("side"), translate(result.who.side)), NOTE: (_("new note"), draft.text(NOTE))}
        first = (SheetLine("", label, it or "-", key=key, idle=not it) for key, (label, it) in own.items())
        faults = draft.faults if result is draft.result else {}
        return [
            replace(line, value=f"✗ {draft.text(line.key)}") if line.key in faults else line
            for line in (*first, *sheet)
        ]

    def _advice(self, line: SheetLine, width: int) -> list[Row]:
        draft, field = self._draft, self._draft.fields.get(self._key)
        if error := draft.faults.get(self._key) or draft.error:
            return paragraph(error, width, "error")
        if choices := self._choices_row():
            return list(wrap(choices, width))
        kind, advice = draft.kind(self._key), [f"{line.value} = {line.why}" if line.why else ""]
        if field and field.role == "derived":
            advice.append(_("leave it empty to have it worked out"))
        if field and not isinstance(kind, Number):
            advice.append(f"{field.key}={kind.hint}")
        return paragraph(" · ".join(filter(None, advice)), width, "quiet")

    def _choices_row(self) -> list[Piece]:
        draft, key = self._draft, self._key
        choices = [it for it in draft.choices(key) if it] if self._untouched else draft.matches(key)
        meant = draft.meant(key).removeprefix(draft.last_item(key)[0]).strip()
        start = max(0, choices.index(meant) - 3) if meant in choices else 0
        shown = choices[start : start + _CHOICES_SHOWN]
        return joined(([(it, "badge" if it == meant else "quiet")] for it in shown), (" · ", "border"))

    def _go_to(self, key: str) -> None:
        if self._key in self._draft.typed:
            self._draft.type(self._key, self._draft.meant(self._key))
        self._key, self._untouched = key, True
        self._value.set(self._draft.text(key))

    def _next_group(self, by: int) -> None:
        lines = [line for line in self._lines() if line.key]
        groups = list(dict.fromkeys(line.group for line in lines))
        here = groups.index(next(line.group for line in lines if line.key == self._key))
        self._go_to(next(line.key for line in lines if line.group == groups[(here + by) % len(groups)]))

    def _edit(self, key: Key) -> None:
        if key.text == "," and isinstance(self._draft.kind(self._key), ListOf):
            if self._value.cursor == len(self._value.text):
                self._value.set(self._draft.meant(self._key))
        elif self._untouched and (key.text or key.name == "delete"):
            self._value.set("")
        if self._value.press(key):
            self._untouched = False
            self._draft.type(self._key, self._value.text)

    def _can_step(self) -> bool:
        return isinstance(self._draft.kind(self._key), Number) or bool(self._draft.choices(self._key))

    def _step(self, by: int) -> None:
        """To the next choice, or the next number."""
        draft, key = self._draft, self._key
        kind, choices = draft.kind(key), draft.choices(key)
        if isinstance(kind, Number):
            given, derived = draft.result.who.sheet.get(key), draft.result.who.stats.get(key)
            now = next((it for it in (given, derived) if isinstance(it, int)), 0)
            text = str(max(kind.least, min(now + by, kind.most)))
        else:
            head = draft.last_item(key)[0]
            meant = draft.meant(key)[len(head) :].strip()
            place = choices.index(meant) + by if meant in choices else min(by, 0)
            text = head + choices[place % len(choices)]
        draft.type(key, text)
        self._value.set(text)
        self._untouched = True

    def _is_whole(self) -> bool:
        draft = self._draft
        if not (draft.text(NAME).strip() or draft.meant(MODEL)):
            self._go_to(NAME)
            self.say(_("A name cannot be empty: type at least one letter."), "error")
            return False
        if draft.faults:
            self._go_to(next(iter(draft.faults)))
        return not (draft.faults or draft.error)

    def _keep(self, as_party: bool) -> None:
        if not self._is_whole():
            return
        state, handle = self._draft.result
        kept = (
            [who.handle for who in state.combatants.values() if who.side == PARTY] if as_party else [handle]
        )
        if not kept:
            self.say(_("Nobody is on the side “party”: put someone there first."), "error")
            return
        entries = [entry_of(self._fight.game, state, it, as_it_stands=False) for it in kept]
        self.open(KeepScreen(self._fight, entries, as_party), self._kept)

    def _kept(self, name: str | None) -> None:
        if name:
            self.say(_("Saved: add {name} brings it into any fight of this game.", name=quote(name)), "good")

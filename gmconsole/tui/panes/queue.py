"""The order of turns. However long it is, only the rows in sight are worked out."""

from collections.abc import Callable
from typing import NamedTuple

from gmconsole.analysis.player_view.names import players_numbers
from gmconsole.engine.views import QueueNote
from gmconsole.i18n import _, translate
from gmconsole.model.state import Combatant, Effect, State
from gmconsole.tui.panes.shown import FightPane, Shown, health_style, health_word, side_style
from gmconsole.tui.parts.glyphs import meter
from gmconsole.tui.parts.lists import keep_in_sight, more_note
from gmconsole.tui.parts.rows import (
    Piece,
    Row,
    box,
    capital,
    cells,
    fit,
    joined,
    pad,
    ruled,
    styled,
    width_of,
)


class _Entry(NamedTuple):
    who: Combatant
    note: QueueNote
    name: Row
    initiative: str
    remarks: Row


class _Columns(NamedTuple):
    """Widths. A column of none is left out."""

    handle: int
    name: int
    initiative: int
    actions: int
    meter: int
    gauge: int
    word: int


class QueuePane(FightPane):
    def __init__(self) -> None:
        super().__init__()
        self.on_choose: Callable[[str], object] | None = None
        self._top = 0
        self._handles: list[str] = []
        self._numbers: dict[str, int] = {}
        self._numbered: object = None

    def click(self, x: int, y: int) -> None:
        if self.on_choose and 0 < y <= len(self._handles) and self._handles[y - 1]:
            self.on_choose(self._handles[y - 1])

    def draw(self, width: int, height: int) -> list[Row]:
        rows, note = self._rows(self.shown, width - 4, height - 2) if self.shown else ([], "")
        return box(rows, width, height, _("Initiative"), note, self.active)

    def _rows(self, shown: Shown, width: int, height: int) -> tuple[list[Row], str]:
        state, order = shown.state, shown.state.queue.order
        self._handles = []
        if not order:
            return [[(_("Nobody is here yet."), "quiet")]], ""
        wanted = shown.selected or state.queue.turn
        place = order.index(wanted) if wanted in order else 0
        self._top = keep_in_sight(self._top, place, height, len(order))
        entries = [self._entry(shown, handle) for handle in order[self._top : self._top + height]]
        # Headings take rows too: those furthest from the selected one give way.
        while len(entries) > 1 and len(entries) + len(_headings(entries)) > height:
            if place - self._top > len(entries) // 2:
                del entries[0]
                self._top += 1
            else:
                del entries[-1]
        columns, headings = _measure(entries, width), _headings(entries)
        rows: list[Row] = []
        for index, entry in enumerate(entries):
            if index in headings:
                rows.append(ruled(capital(entry.note.group), width))
                self._handles.append("")
            rows.append(_row(entry, shown, columns, width))
            self._handles.append(entry.who.handle)
        return rows, more_note(self._top, len(entries), len(order))

    def _entry(self, shown: Shown, handle: str) -> _Entry:
        state = shown.state
        who, note = state.combatants[handle], shown.display.queue_note(handle)
        if self._numbered != (state.seen, state.names):
            self._numbered, self._numbers = (state.seen, state.names), players_numbers(state)
        style = "struck" if who.status == "dead" else side_style(who) if who.up else "quiet"
        name = [(who.name, f"{style} strong" if handle == state.queue.turn else style)]
        if handle in self._numbers:
            name.append((f" #{self._numbers[handle]}", "quiet"))
        total = "" if who.initiative is None else str(who.initiative)
        initiative = total if note.initiative is None else note.initiative
        return _Entry(who, note, name, initiative, _remarks(who, note, state))


def _headings(entries: list[_Entry]) -> list[int]:
    groups = [entry.note.group for entry in entries]
    return [
        index for index, group in enumerate(groups) if group and (not index or group != groups[index - 1])
    ]


def _remarks(who: Combatant, note: QueueNote, state: State) -> Row:
    flags = (
        (who.out, _("out")),
        (who.hidden, _("hidden")),
        (who.handle in state.queue.delayed, _("delays")),
        (who.handle in state.queue.interrupted, _("resumes")),
    )
    parts: list[Piece] = [(word, "typed") for holds, word in flags if holds]
    if who.status != "dead":
        parts += [(_effect(effect), "dice") for effect in who.effects]
        parts += [(detail, "quiet") for detail in note.details]
    return joined(([part] for part in parts), (", ", "quiet"))


def _effect(effect: Effect) -> str:
    return f"{translate(effect.name)} {effect.rounds or ''}".rstrip()


def _measure(entries: list[_Entry], width: int) -> _Columns:
    """Where room is short the meter goes, then the word for health, then the ends of long names."""
    full = _Columns(
        handle=max(cells(it.who.handle) for it in entries),
        name=min(28, max(width_of(it.name) for it in entries)),
        initiative=max(cells(it.initiative) for it in entries),
        actions=max(cells(it.note.actions) for it in entries),
        meter=10 if width >= 70 else 5,
        gauge=max(cells(it.who.gauge) for it in entries),
        word=max(cells(health_word(it.who)) for it in entries),
    )
    remarks = min(width // 4, max(width_of(it.remarks) for it in entries))
    choices = (full, full._replace(meter=0), full._replace(word=0), full._replace(meter=0, word=0))
    for columns in choices:
        spare = width - 2 - sum(size + 1 for size in columns if size) - remarks
        if spare >= 0:
            return columns
    return columns._replace(name=max(min(columns.name, 9), columns.name + spare))


def _row(entry: _Entry, shown: Shown, columns: _Columns, width: int) -> Row:
    who, health = entry.who, health_style(entry.who)
    acts, chosen = who.handle == shown.state.queue.turn, who.handle == shown.selected
    changed = who.handle in shown.changed
    word = [(health_word(who), health)] if who.status != "ok" and not columns.word else []
    parts: list[Row] = [
        [(pad(who.handle, columns.handle), "key")],
        fit(entry.name, columns.name),
        [(pad(entry.initiative, columns.initiative, ">"), "" if who.up else "quiet")],
        [(pad(entry.note.actions, columns.actions), "accent")],
        meter(0 if who.status == "dead" else who.vigour / 100, columns.meter, health)
        if columns.meter
        else [],
        fit([(who.gauge, "changed" if changed else health)], columns.gauge, ">"),
        fit([(health_word(who), health)], columns.word) if columns.word else [],
        joined([entry.remarks, word] if who.up else [word, entry.remarks], (", ", "quiet")),
    ]
    marker = [("▶" if acts else "›" if chosen else " ", "title"), ("*" if changed else " ", "warning")]
    row = [*marker, *joined(parts, (" ", ""))]
    return styled(fit(row, width), "selected") if chosen else row

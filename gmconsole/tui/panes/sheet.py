"""The selected combatant's sheet, in as much detail as there is room for."""

from collections.abc import Iterable, Sequence
from itertools import groupby, product

from gmconsole.display.state_display import describe_effect
from gmconsole.engine.views import SheetLine
from gmconsole.i18n import _, translate
from gmconsole.model.state import Combatant
from gmconsole.tui.panes.shown import FightPane, Shown
from gmconsole.tui.parts.lists import Scroller
from gmconsole.tui.parts.rows import (
    Piece,
    Row,
    beside,
    block,
    box,
    capital,
    cells,
    pad,
    ruled,
    width_of,
    wrap,
)

_COLUMN = 35
_GUTTER = 3


class SheetPane(FightPane):
    """While it is active it explains every value, and scrolls."""

    def __init__(self) -> None:
        super().__init__()
        self.scroller = Scroller()
        self._whose = ""

    def sources(self) -> object:
        return self.shown, self.active, self.scroller.top

    def wheel(self, by: int) -> None:
        self.scroller.move(by)

    def draw(self, width: int, height: int) -> list[Row]:
        who = self.shown.state.combatants.get(self.shown.selected or "") if self.shown else None
        if not (self.shown and who):
            return box([], width, height, _("Sheet"), active=self.active)
        if who.handle != self._whose:
            self._whose, self.scroller.top = who.handle, 0
        rows = self.scroller.window(self._rows(self.shown, who, width - 4, height - 2), height - 2)
        title = f"{who.name} · {translate(who.side)}"
        return box(rows, width, height, title, self.scroller.note, self.active)

    def _rows(self, shown: Shown, who: Combatant, width: int, height: int) -> list[Row]:
        lines = [line for line in shown.display.sheet(who.handle) if not line.idle]
        groups = [list(group) for _name, group in groupby(lines, key=lambda line: line.group)]
        # What the rules work out is asked for more often than what it is worked out from.
        groups.sort(key=lambda group: -sum(bool(line.why) for line in group) / len(group))
        most = max(1, (width + _GUTTER) // (_COLUMN + _GUTTER))
        for count, airy in product(range(1, most + 1), (True, False)):
            column = (width + _GUTTER) // count - _GUTTER
            sections = [_remarks(who, column), *(_section(group, column, airy) for group in groups)]
            rows = _in_columns([it for it in sections if it], count, column, airy)
            if len(rows) <= height:
                return rows
        if self.active:
            return rows
        explained = [*_remarks(who, width), *(row for it in groups for row in _explained(it, width))]
        return (
            explained if len(explained) <= height else [*_remarks(who, width), *_packed(_flat(groups), width)]
        )


def _flat(groups: Iterable[Sequence[SheetLine]]) -> list[SheetLine]:
    return [line for group in groups for line in group]


def _remarks(who: Combatant, width: int) -> list[Row]:
    rows: list[Row] = []
    for effect in who.effects:
        rows += wrap(
            [(translate(effect.name), "dice strong"), (" " + describe_effect(effect), "dice")], width, 2
        )
    for note in who.notes:
        rows += wrap([("• ", "quiet"), (note, "note")], width, 2)
    return rows


def _section(group: Sequence[SheetLine], width: int, airy: bool) -> list[Row]:
    heading = ruled(capital(group[0].group), width)
    return [heading, *(_table(group, width) if airy else _explained(group, width))]


def _explained(group: Sequence[SheetLine], width: int) -> list[Row]:
    return [
        *_table([it for it in group if it.why], width),
        *_packed([it for it in group if not it.why], width),
    ]


def _table(lines: Sequence[SheetLine], width: int) -> list[Row]:
    labels = min(width // 2, max((cells(line.label) for line in lines), default=0))
    values = max((cells(line.value) for line in lines if line.why and cells(line.value) < 9), default=0)
    rows: list[Row] = []
    for line in lines:
        row = [(pad(capital(line.label), max(labels, cells(line.label))) + " ", ""), (line.value, "strong")]
        why = (" " * max(2, values + 2 - cells(line.value)) + line.why, "quiet")
        if width_of([*row, why]) <= width:
            rows.append([*row, why])
        else:
            rows += wrap(row, width, 2)
            rows += wrap([("  " + line.why, "quiet")], width, 2) if line.why else []
    return rows


def _packed(lines: Sequence[SheetLine], width: int) -> list[Row]:
    rows: list[list[Piece]] = []
    for line in lines:
        item = [(capital(line.label) + " ", "quiet"), (line.value, "strong")]
        if rows and width_of(rows[-1]) + 2 + width_of(item) <= width:
            rows[-1] += [("  ", ""), *item]
        else:
            rows += wrap(item, width, 2)
    return list(rows)


def _in_columns(sections: list[list[Row]], count: int, width: int, airy: bool) -> list[Row]:
    """Each section goes whole under the shortest column."""
    columns: list[list[Row]] = [[] for _column in range(count)]
    for section in sections:
        shortest = min(columns, key=len)
        shortest += [[], *section] if airy and shortest else section
    if count == 1:
        return columns[0]
    height = max(map(len, columns))
    blocks = [block(column, width + _GUTTER, height) for column in columns[:-1]]
    return beside(*blocks, columns[-1])

"""What an import would bring in: each entry with what was understood of it, and what is skipped."""

from functools import partial

from textual import on
from textual.app import ComposeResult
from textual.containers import Vertical
from textual.widgets import OptionList

from gmconsole.commands.game import Game
from gmconsole.engine.scene import Scene
from gmconsole.engine.schema.value_types import Who
from gmconsole.i18n import _, ngettext, translate
from gmconsole.model.state import State
from gmconsole.rules.importing import Skipped
from gmconsole.storage.importers.preview import Preview, PreviewEntry
from gmconsole.storage.library.library import Library
from gmconsole.tui.rows import Row, cells, joined, pad, paragraph, wrap
from gmconsole.tui.widgets.drawing import Drawing
from gmconsole.tui.widgets.item_list import ItemList
from gmconsole.tui.widgets.stock import Page, Text


class PreviewPane(Vertical):
    def __init__(self, game: Game) -> None:
        super().__init__()
        self._game = game
        self._library = Library(game)
        self._name_width = 0
        self._totals = Text(id="totals")
        self._details = Text()
        self.entries = ItemList(self._entry_rows, focusable=False)
        self.page = Page(self._details, can_focus=False)

    def compose(self) -> ComposeResult:
        yield from (self._totals, self.entries, self.page)

    def show(self, preview: Preview) -> None:
        skipped = len(preview.skipped)
        is_usual = preview.encoding in ("", "utf-8")
        encoding = "" if is_usual else _("read as {encoding}", encoding=preview.encoding)
        totals = [
            (ngettext("{n} entry", "{n} entries", len(preview.items)), "strong"),
            (ngettext("{n} skipped", "{n} skipped", skipped) if skipped else "", "error"),
            (preview.format, "quiet"),
            (encoding, "warning" if preview.encoding_assumed else "quiet"),
        ]
        notices = [[(" ".join(preview.notices), "warning")]] if preview.notices else []
        self._totals.show([joined([it] for it in totals), *notices])
        items: list[PreviewEntry | Skipped] = [*preview.skipped, *preview.items]
        self._name_width = max((cells(_name_of(it)) for it in items), default=0)
        self.entries.show(items)

    @on(OptionList.OptionHighlighted)
    def _show_details(self) -> None:
        if item := self.entries.current:
            self._details.update(Drawing(partial(self._detail_rows, item)))
            self.page.scroll_home(animate=False, immediate=True)

    def _entry_rows(self, item: PreviewEntry | Skipped, width: int) -> list[Row]:
        new, updated, skipped = _("new"), _("updated"), _("skipped")
        if isinstance(item, Skipped):
            fate, style, remark = skipped, "error", item.reason
        else:
            fate, style = (updated, "warning") if item.entry.name in self._library else (new, "good")
            remark = _understood(item) or self._sheet_of(item)
        name = pad(_name_of(item), min(self._name_width, width // 3)) + "  "
        column = max(map(cells, (new, updated, skipped))) + 2
        return [[(name, "strong"), (pad(fate, column), style), (remark, "quiet")]]

    def _detail_rows(self, item: PreviewEntry | Skipped, width: int) -> list[Row]:
        if isinstance(item, Skipped):
            return paragraph(item.reason, width, "error")
        rows: list[Row] = []
        for warning in item.warnings:
            rows += paragraph(warning, width, "warning")
        if item.applied:
            rows += wrap([("✓ ", "good"), (", ".join(item.applied), "")], width, 2)
        left_out = {it.name: str(it.keys.get("text", "")) for it in item.entry.abilities}
        for names, verdict in ((item.partly_applied, _("in part")), (item.not_applied, _("not applied"))):
            for name in names:
                line = [("✗ ", "warning"), (name, "strong"), (f" ({verdict}) ", "warning")]
                rows += wrap([*line, (left_out.get(name, ""), "quiet")], width, 2)
        return [*rows, *paragraph(self._sheet_of(item), width)]

    def _sheet_of(self, item: PreviewEntry) -> str:
        """The values in the sheet's own words, which shows how each was understood."""
        scene, parts = Scene(self._game, State(self._game.id), quiet=True), [translate(item.entry.side)]
        for field in self._game.fields:
            if (value := item.entry.sheet.get(field.key, "")) not in ("", ()):
                shown = value if isinstance(field.kind, Who) else field.kind.show(value, scene)
                parts.append(f"{translate(field.label)} {shown}")
        return " · ".join(filter(None, parts))


def _understood(item: PreviewEntry) -> str:
    """What was left out comes first, since the end of a long line is cut off."""
    parts = (
        *item.warnings,
        item.not_applied and _("not applied: {names}", names=", ".join(item.not_applied)),
        item.partly_applied and _("in part: {names}", names=", ".join(item.partly_applied)),
        item.applied and _("applied: {names}", names=", ".join(item.applied)),
    )
    return " · ".join(part for part in parts if part)


def _name_of(item: PreviewEntry | Skipped) -> str:
    return item.name if isinstance(item, Skipped) else item.entry.name

"""After the fight: who did what, the loot and the recap, and the ways on from here."""

from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.content import Content

from gmconsole.analysis.summary import report
from gmconsole.analysis.summary.recap import recap
from gmconsole.analysis.summary.tallies import summary_of
from gmconsole.fight import Fight
from gmconsole.i18n import N_, _
from gmconsole.model.state import PARTY
from gmconsole.storage.files import free_path, write_atomically
from gmconsole.storage.saves.fight_files import new_save_path
from gmconsole.tui.rows import Row, cells, joined, pad
from gmconsole.tui.screens.base import BaseScreen
from gmconsole.tui.widgets.drawing import Drawing
from gmconsole.tui.widgets.footer import KeyFooter, hints_without_arrows
from gmconsole.tui.widgets.panes.styles import health_style
from gmconsole.tui.widgets.stock import Page, Text

_LEAST_NAME = 10
_ENDINGS = {"markdown": ".md", "text": ".txt", "recap": "-recap.txt"}


class SummaryScreen(BaseScreen[None]):
    CSS_PATH = "summary.tcss"
    HELP = N_("Each export is written beside the fight's save, and never replaces a file.")
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("c,g", "carry_on", N_("carry the party on"), id="summary.carry_on"),
        Binding("p", "replay", N_("replay"), id="summary.replay"),
        Binding("x", "export('markdown')", N_("export"), id="summary.export"),
        Binding("v", "export('markdown', True)", N_("for the players"), id="summary.export_for_players"),
        Binding("t", "export('text')", N_("as text"), id="summary.export_text"),
        Binding("r", "export('recap', True)", N_("the players' recap"), id="summary.export_recap"),
    ]

    def __init__(self, fight: Fight) -> None:
        super().__init__()
        self._fight = fight
        self._summary = summary_of(fight.game, fight.history)

    def compose(self) -> ComposeResult:
        fight, summary = self._fight, self._summary
        _title, _gap, story = recap(fight.game, fight.history).strip().partition("\n\n")
        sections = [*report.sections(fight.game, summary), (_("Recap"), [story])]
        with Page(classes="pane") as page:
            page.border_title = Content(" · ".join(filter(None, (_("Summary"), summary.state.title))))
            yield Text(report.length(summary), id="length")
            yield Text(Drawing(self._table))
            yield Text(report.legend(summary), classes="quiet")
            for heading, lines in sections:
                yield Text(heading, classes="heading")
                yield Text("\n".join(lines), classes="section")
        yield KeyFooter(lambda: hints_without_arrows(self))

    def action_carry_on(self) -> None:
        from gmconsole.tui.screens.campaign.screen import carry_party_on

        carry_party_on(self.app, self._fight)

    def action_replay(self) -> None:
        from gmconsole.tui.screens.replay.screen import ReplayScreen

        self.app.push_screen(ReplayScreen(self._fight))

    def action_export(self, form: str, players: bool = False) -> None:
        from gmconsole.analysis.summary.export import export

        fight = self._fight
        with self.app.saying_refusals():
            save = fight.path or new_save_path(fight.state.title, fight.state.rules)
            path = free_path(save.with_name(save.stem + ("-players" if players else "") + _ENDINGS[form]))
            write_atomically(path, export(fight.game, fight.history, form, players=players))
            self.app.say(_("Written to {file}", file=path), "good")

    def _table(self, width: int) -> list[Row]:
        """Where room is short, the side goes first, then the gaps, and then the ends of the names."""
        # A bar of full height would run into the one above it.
        bars = report.ASCII_BARS if self.app.ascii else report.BARS[:-1]
        columns = report.columns(self._summary, max(6, (width - 60) // 2), bars=bars)
        widths = {it.key: max(map(cells, [it.heading, *it.cells])) for it in columns}
        gap = 2 if width < 100 else 3

        def excess() -> int:
            return sum(widths.values()) + gap * (len(widths) - 1) - width

        if excess() > 0:
            del widths["side"]
        if excess() > 0:
            gap = 1
        widths["name"] = max(min(widths["name"], _LEAST_NAME), widths["name"] - max(0, excess()))

        def cell(column: report.Column, place: int | None) -> Row:
            text = column.heading if place is None else column.cells[place]
            style = "heading" if place is None else self._style(column.key, place)
            return [(pad(text, widths[column.key], ">" if column.is_number else "<"), style)]

        return [
            joined((cell(it, place) for it in columns if it.key in widths), (" " * gap, ""))
            for place in (None, *range(len(self._summary.tallies)))
        ]

    def _style(self, key: str, place: int) -> str:
        tally = self._summary.tallies[place]
        who = self._summary.state.combatants.get(tally.handle)
        health = health_style(who) if who else "quiet"
        side = "party" if tally.side == PARTY else "foe"
        return {"name": side, "side": "quiet", "chart": health, "fate": health}.get(key, "")

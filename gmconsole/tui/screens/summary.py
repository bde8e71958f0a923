"""After the fight: who did what, and the ways on from here."""

from collections.abc import Sequence

from gmconsole.analysis.summary import report
from gmconsole.analysis.summary.tallies import summarise
from gmconsole.fight import Fight
from gmconsole.i18n import Refusal, _
from gmconsole.model.state import PARTY
from gmconsole.storage.files import free_path, write_atomically
from gmconsole.storage.saves.fight_files import new_save_path
from gmconsole.tui.panes.shown import health_style
from gmconsole.tui.parts.footer import Hint
from gmconsole.tui.parts.keys import Key
from gmconsole.tui.parts.lists import Scroller
from gmconsole.tui.parts.rows import Row, box, cells, joined, pad, paragraph
from gmconsole.tui.view import View

_LEAST_NAME = 10
_AROUND_THE_TABLE = 16
_SUFFIXES = {"markdown": ".md", "text": ".txt"}


class SummaryScreen(View[None]):
    def __init__(self, fight: Fight) -> None:
        super().__init__()
        self._fight = fight
        self._summary = summarise(fight.history.in_force, fight.state)
        self._scroller = Scroller()

    def draw(self, width: int, height: int) -> list[Row]:
        summary, inside = self._summary, width - 4
        heading, *rows = self._table(inside)
        if 2 * len(rows) + _AROUND_THE_TABLE <= height:
            rows = [row for shown in rows for row in ([], shown)]
        if falls := report.falls(summary):
            rows += [[], [(_("Who fell"), "heading")], *paragraph("\n".join(falls), inside)]
        rows += [[], *paragraph(report.legend(summary), inside, "quiet")]
        top: list[Row] = [[(report.length(summary), "title")], [], heading]
        shown = [*top, *self._scroller.window(rows, height - 2 - len(top))]
        title = " · ".join(filter(None, (_("Summary"), summary.state.title)))
        return box(shown, width, height, title, self._scroller.note)

    def hints(self) -> Sequence[Hint]:
        return [
            ("c", _("carry the party on")),
            ("p", _("replay")),
            ("x", _("export")),
            ("v", _("for the players")),
            ("t", _("as text")),
            ("escape", _("back")),
        ]

    def press(self, key: Key) -> None:
        try:
            if key.name == "c":
                self._carry_on()
            elif key.name == "p":
                from gmconsole.tui.screens.replay.screen import ReplayScreen

                self.open(ReplayScreen(self._fight))
            elif key.name in ("x", "t", "v"):
                self._export("text" if key.name == "t" else "markdown", players=key.name == "v")
            elif not self._scroller.press(key):
                super().press(key)
        except Refusal as refusal:
            self.say(str(refusal), "error")

    def _table(self, width: int) -> list[Row]:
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

        def row(place: int | None) -> Row:
            texts = (
                (it, it.heading if place is None else it.cells[place]) for it in columns if it.key in widths
            )
            return joined(
                (
                    [(pad(text, widths[it.key], ">" if it.is_number else "<"), self._style(it.key, place))]
                    for it, text in texts
                ),
                (" " * gap, ""),
            )

        return [row(None), *map(row, range(len(self._summary.tallies)))]

    def _style(self, key: str, place: int | None) -> str:
        if place is None:
            return "heading"
        tally = self._summary.tallies[place]
        who = self._summary.state.combatants.get(tally.handle)
        health = health_style(who) if who else "quiet"
        side = "party" if tally.side == PARTY else "foe"
        return {"name": side, "side": "quiet", "chart": health, "fate": health}.get(key, "")

    def _export(self, form: str, players: bool) -> None:
        from gmconsole.analysis.summary.export import export

        fight = self._fight
        save = fight.path or new_save_path(fight.state.title, fight.state.rules)
        path = free_path(save.with_name(save.stem + ("-players" if players else "") + _SUFFIXES[form]))
        write_atomically(path, export(fight.game, fight.history, form, players=players))
        self.say(_("Written to {file}", file=path), "good")

    def _carry_on(self) -> None:
        old = self._fight
        if old.path is None:
            raise Refusal(_("This fight is not saved, so its party cannot be carried on."))
        command = f'party "{old.path.resolve()}"'
        # A fight that is never saved tries it first, so that a refusal leaves no empty save behind.
        if error := Fight.new(old.state.rules).execute(command).error:
            raise Refusal(error)
        title = old.state.title and _("After {title}", title=old.state.title)
        new = Fight.new(old.state.rules, title, path=new_save_path(title, old.state.rules))
        outcome = new.execute(command)
        app = self.app
        app.play(new)
        app.views[-1].say(outcome.error or _("A new fight, with the party as it stood. Add its foes."))

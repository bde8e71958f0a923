"""The odds of a command as a chart, beside those of the other choices."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import ClassVar

from textual import on, work
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.content import Content
from textual.message import Message
from textual.reactive import var
from textual.widgets import OptionList

from gmconsole.analysis.odds import AttackOdds
from gmconsole.analysis.odds.choices import Choice, choices
from gmconsole.display.charts import decimal, percent
from gmconsole.fight import Fight
from gmconsole.i18n import N_, Refusal, _
from gmconsole.tui.background import background_job
from gmconsole.tui.rows import Row, beside, block, cells, centred, fit, pad, paragraph, width_of
from gmconsole.tui.screens.base import Dialog, DialogBox
from gmconsole.tui.widgets.drawing import Drawing
from gmconsole.tui.widgets.footer import KeyFooter
from gmconsole.tui.widgets.item_list import ItemList
from gmconsole.tui.widgets.lines import LineWidget
from gmconsole.tui.widgets.stock import Text


class OddsChart(LineWidget):
    """One choice: its headline, and its chart with the legend."""

    choice: var[Choice | None] = var(None, always_update=True)

    def watch_choice(self) -> None:
        self.redraw()

    def draw(self, width: int, height: int) -> Sequence[Row]:
        if self.choice is None:
            return []
        odds = self.choice.odds
        warning = paragraph(self.choice.refusal, width, "warning") if self.choice.refusal else []
        if odds is None:
            return centred(warning, width, height)
        is_attack = isinstance(odds, AttackOdds)
        caption = _("Damage after armour, and how one such blow leaves the target") if is_attack else ""
        above = [*paragraph(odds.headline(), width, "strong"), *(warning or [[(caption, "quiet")]])]
        height -= len(above)
        legend = odds.legend(min(48, width * 4 // 9))
        room = width - max((width_of(row) for row in legend), default=0)
        chart = block(odds.chart(room - 1, max(1, height - 2)), room, height)
        return [*above, *beside(chart, [fit(row, width - room) for row in legend[:height]])]


class OddsScreen(Dialog[str]):
    """The dialog of the odds, which is dismissed with the command that the GM takes."""

    CSS_PATH = "odds.tcss"
    AUTO_FOCUS = ""  # The list is hidden until there is something to compare.
    HELP = N_("The odds are exact. Each line below the chart changes one thing about the command.")
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "take", N_("do it"), id="odds.take", priority=True),
        Binding("up,k", "move(-1)", N_("compare"), id="odds.up"),
        Binding("down,j", "move(1)", N_("compare"), id="odds.down"),
        Binding("space", "keep", N_("keep it and compare again"), id="odds.keep"),
    ]

    @dataclass
    class Counted(Message):
        """The choices of `line` whose odds are known so far."""

        line: str
        found: Sequence[Choice]
        is_done: bool = False

    def __init__(self, fight: Fight, line: str) -> None:
        super().__init__()
        self._fight = fight
        self._line = line
        self._chart = OddsChart()
        self._choices = ItemList(_choice_rows, classes="comparison")

    def compose(self) -> ComposeResult:
        with DialogBox(title=_("Odds")):
            yield self._chart
            yield Text(Drawing(_heading_rows, height=1), classes="comparison")
            yield self._choices
        yield KeyFooter()

    def on_mount(self) -> None:
        self._compare(self._line)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if action in ("move", "keep"):
            return self.has_class("-comparing")
        return super().check_action(action, parameters)

    def action_move(self, by: int) -> None:
        self._choices.move(by)

    @on(OptionList.OptionSelected)
    def action_take(self) -> None:
        choice = self._choices.current
        if choice and choice.refusal:
            self.app.say(choice.refusal, "error")
        elif choice:
            self.dismiss(choice.line or None)

    def action_keep(self) -> None:
        choice = self._choices.current
        if choice and choice.refusal:
            self.app.say(choice.refusal, "error")
        elif choice and self._choices.highlighted:
            self._choices.show([choice])
            self._compare(choice.line)

    def _compare(self, line: str) -> None:
        self._line = line
        self.query_one(DialogBox).border_subtitle = Content(_("counting…"))
        self._count(line)

    @work(thread=True, exclusive=True)
    def _count(self, line: str) -> None:
        found: list[Choice] = []
        with background_job(self) as pause:
            try:
                for choice in choices(self._fight.game, self._fight.state, line, pause):
                    found.append(choice)
                    self.post_message(self.Counted(line, tuple(found)))
            except Refusal as refusal:
                found = found or [Choice(label="", line="", odds=None, refusal=str(refusal))]
            self.post_message(self.Counted(line, found, is_done=True))

    @on(Counted)
    def _list_choices(self, counted: Counted) -> None:
        if counted.line != self._line:
            return
        self._choices.show(counted.found, self._choices.highlighted or 0)
        if (
            counted.found
            and isinstance(counted.found[0].odds, AttackOdds)
            and not self.has_class("-comparing")
        ):
            self.add_class("-comparing")
            self.set_focus(self._choices)
        if counted.is_done:
            self.query_one(DialogBox).border_subtitle = ""
        self.refresh_bindings()

    @on(OptionList.OptionHighlighted)
    def _draw_choice(self) -> None:
        self._chart.choice = choice = self._choices.current
        if choice and choice.line:
            self.query_one(DialogBox).border_title = Content(_("Odds · {command}", command=choice.line))


def _headings() -> tuple[str, str, str]:
    return _("hits"), _("mean damage"), _("drops")


def _columns(label: str, numbers: Sequence[str], width: int) -> list[str]:
    aligned = (
        pad(text, max(4, cells(head)) + 2, ">") for text, head in zip(numbers, _headings(), strict=False)
    )
    return [pad(label, 26 if width > 70 else 18), *aligned]


def _heading_rows(width: int) -> list[Row]:
    return [[("".join(_columns("", _headings(), width)), "heading")]]


def _choice_rows(choice: Choice, width: int) -> list[Row]:
    odds, label = choice.odds, ("✗ " if choice.refusal else "") + choice.label
    if not isinstance(odds, AttackOdds):
        return [[(_columns(label, (), width)[0], "quiet"), (choice.refusal, "quiet")]]
    texts = _columns(label, (percent(odds.hit), decimal(odds.mean_damage), percent(odds.drop)), width)
    row = list(zip(texts, ("quiet" if choice.refusal else "", "total", "", "total"), strict=True))
    # One bar shows both chances, since what drops is a part of what hits.
    room = width - sum(map(cells, texts)) - 2
    drops = round(min(odds.drop, odds.hit) * room)
    return [[*row, ("  " + "█" * drops, "hurt"), ("▒" * (round(odds.hit * room) - drops), "dice")]]

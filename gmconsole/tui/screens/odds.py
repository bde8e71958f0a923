"""The odds of a command as a chart, beside those of the other choices."""

from collections.abc import Sequence

from gmconsole.analysis.odds import AttackOdds, Odds
from gmconsole.analysis.odds.choices import Choice, choices
from gmconsole.display.charts import decimal, percent
from gmconsole.fight import Fight
from gmconsole.i18n import Refusal, _
from gmconsole.tui.background import Job
from gmconsole.tui.dialog import Dialog
from gmconsole.tui.parts.footer import Hint
from gmconsole.tui.parts.keys import Key
from gmconsole.tui.parts.lists import PickList
from gmconsole.tui.parts.rows import Row, beside, block, cells, centred, fit, pad, paragraph, width_of

_WIDEST, _TALLEST = 116, 34


class OddsScreen(Dialog[str]):
    """It answers with the command that the GM takes."""

    def __init__(self, fight: Fight, line: str) -> None:
        super().__init__()
        self._fight = fight
        self._line = line
        self._list: PickList[Choice] = PickList(self._choice_row)
        self._list_top = 0
        self._refusal = ""
        self._counting = False
        self._job: Job | None = None

    def opened(self) -> None:
        self._count(self._line)

    def on_unmount(self) -> None:
        if self._job:
            self._job.cancel()

    def heading(self) -> str:
        choice = self._list.current
        return _("Odds · {command}", command=choice.line) if choice else _("Odds")

    def footnote(self) -> str:
        return _("counting…") if self._counting else self._list.note

    def hints(self) -> Sequence[Hint]:
        hints = [("enter", _("do it"))] if self._list.items else []
        if self._compares:
            hints += [("up down", _("compare")), ("space", _("keep it and compare again"))]
        return [*hints, ("escape", _("back"))]

    def wanted(self, width: int, height: int) -> tuple[int, int]:
        if self._refusal:
            return min(width, 64), 4
        return min(width, _WIDEST), min(height, _TALLEST if self._compares else _TALLEST // 2)

    def press(self, key: Key) -> None:
        choice = self._list.current
        if key.name in ("enter", "space") and choice and choice.refusal:
            self.say(choice.refusal, "error")
        elif key.name == "enter" and (choice or self._refusal):
            self.answer(choice.line if choice else None)
        elif key.name == "space" and choice and self._list.index:
            self._count(choice.line)
        elif not self._list.press(key):
            super().press(key)

    def click_inside(self, x: int, y: int) -> None:
        if self._compares:
            self._list.click(y - self._list_top)

    def draw(self, width: int, height: int) -> Sequence[Row]:
        if (choice := self._list.current) is None:
            return centred(paragraph(self._refusal, width, "warning"), width, height)
        if not self._compares:
            return _picture(choice, width, height)
        listed = max(height // 3, min(len(self._list.items), height // 2 - 2))
        self._list_top = height - listed
        heads = _columns("", (_("hits"), _("mean damage"), _("drops")), width - 2)
        return [
            *block(_picture(choice, width, self._list_top - 2), width, self._list_top - 1),
            [("  " + "".join(heads), "heading")],
            *self._list.rows(width, listed),
        ]

    @property
    def _compares(self) -> bool:
        return bool(self._list.items) and isinstance(self._list.items[0].odds, AttackOdds)

    def _choice_row(self, choice: Choice, width: int) -> Row:
        odds, label = choice.odds, ("✗ " if choice.refusal else "") + choice.label
        if not isinstance(odds, AttackOdds):
            return [(_columns(label, (), width)[0], "quiet"), (choice.refusal, "quiet")]
        texts = _columns(label, (percent(odds.hit), decimal(odds.mean_damage), percent(odds.drop)), width)
        row = list(zip(texts, ("quiet" if choice.refusal else "", "total", "", "total"), strict=True))
        # One bar for both chances: what drops is a part of what hits.
        room = width - sum(map(cells, texts)) - 2
        drops = round(min(odds.drop, odds.hit) * room)
        return [*row, ("  " + "█" * drops, "hurt"), ("▒" * (round(odds.hit * room) - drops), "dice")]

    def _count(self, line: str) -> None:
        game, state = self._fight.game, self._fight.state

        def count(job: Job) -> None:
            found: list[Choice] = []
            try:
                for choice in choices(game, state, line, job.pause):
                    found.append(choice)
                    job.tell(self._show, tuple(found))
            except Refusal as refusal:
                job.tell(self._finish, str(refusal))
            else:
                job.tell(self._finish, "")

        self.on_unmount()
        if self._list.current:
            self._list.set([self._list.current])
        self._counting = True
        self._job = Job(self.app, count)
        self._job.start()

    def _show(self, found: Sequence[Choice]) -> None:
        self._list.set(found, self._list.index)
        self.redraw()

    def _finish(self, refusal: str) -> None:
        self._counting, self._refusal = False, refusal
        self.redraw()


def _columns(label: str, numbers: Sequence[str], width: int) -> list[str]:
    heads = (_("hits"), _("mean damage"), _("drops"))
    aligned = (pad(text, max(4, cells(head)) + 2, ">") for text, head in zip(numbers, heads, strict=False))
    return [pad(label, min(26, width // 3)), *aligned]


def _picture(choice: Choice, width: int, height: int) -> list[Row]:
    warning = paragraph(choice.refusal, width, "warning") if choice.refusal else []
    if choice.odds is None:
        return centred(warning, width, height)
    caption = (
        _("Damage after armour, and how one such blow leaves the target")
        if isinstance(choice.odds, AttackOdds)
        else ""
    )
    above = [*paragraph(choice.odds.headline(), width, "strong"), *(warning or [[(caption, "quiet")]])]
    return [*above, *_chart(choice.odds, width, height - len(above))]


def _chart(odds: Odds, width: int, height: int) -> list[Row]:
    legend = odds.legend(min(48, width * 4 // 9))
    room = width - max((width_of(row) for row in legend), default=0)
    chart = odds.chart(room - 1, max(1, height - 2))
    return beside(block(chart, room, height), [fit(row, width - room) for row in legend[:height]])

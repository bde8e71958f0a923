"""The command bar: the line and its suggestions, and under them what Enter will do."""

from collections.abc import Callable, Sequence

from gmconsole.fight import Fight
from gmconsole.i18n import fold, translate
from gmconsole.tui.pane import Pane
from gmconsole.tui.parts.rows import Piece, Row, cells, clip, fit, width_of, wrap
from gmconsole.tui.screens.console.command_line import CommandLine
from gmconsole.tui.screens.console.live_odds import LiveOdds

HEIGHT = 2
"""A long refusal or answer takes more, over the panes above."""
_MOST_TOLD = 10
_MOST_REFUSED = 3


class BarPane(Pane):
    def __init__(self, fight: Fight, line: CommandLine, resting: Callable[[], Row]) -> None:
        super().__init__()
        self.told: Sequence[Row] = ()
        """An answer or a refusal, in place of the live line."""
        self.pointed = ""
        """A command to preview while the bar is closed."""
        self.explain: Callable[[str], str] = lambda line: ""
        """What a line will do, if it is for the screen and not for the fight."""
        self.on_change: Callable[[], object] = lambda: None
        self._fight = fight
        self._line = line
        self._resting = resting
        self._live: Piece = ("", "")
        self._live_for: object = None
        self._odds = ""
        self._live_odds: LiveOdds | None = None
        self._ends: list[tuple[int, int]] = []

    def height_for(self, width: int) -> int:
        return max(HEIGHT, 1 + len(self._under(width - 4)))

    def forget(self) -> None:
        super().forget()
        self._live_for = None

    def on_unmount(self) -> None:
        if self._live_odds:
            self._live_odds.cancel()

    def click(self, x: int, y: int) -> None:
        if not self._line.is_open:
            self._line.open(stay=True)
        elif y == 0 and x > cells(self._line.text) + 3:
            for place in [place for end, place in self._ends if x < end][:1]:
                self._line.take(place)

    def draw(self, width: int, height: int) -> list[Row]:
        under = [[("   ", ""), *row] for row in self._under(width - 4)]
        if not self._line.is_open:
            return [fit([(" > ", "quiet"), *self._resting()], width), *under]
        typed = min(width - 3, cells(self._line.text) + 3)
        row = [(" > ", "title"), *self._line.editor.row(typed)]
        return [fit([*row, *self._suggested(3 + typed, width)], width), *under]

    def _suggested(self, x: int, width: int) -> list[Piece]:
        """As many as fit, with the one that Tab has taken among them."""
        suggestions, taken = self._line.suggestions(), self._line.taken
        chips: list[list[Piece]] = []
        choosing_verb = all(len(it.line.split()) == 1 for it in suggestions)
        for place, it in enumerate(suggestions):
            style = "badge accent" if place == taken else "accent" if not place and taken is None else ""
            named = it.label and it.label.count(" ") < 3 and not choosing_verb
            label = f" {it.label}" if named and not it.word.endswith("=") else ""
            chips.append([(it.word, style), (label, "quiet"), ("  ", "")])
        first = 0
        while first < (taken or 0) and x + sum(map(width_of, chips[first : (taken or 0) + 1])) > width:
            first += 1
        row: list[Piece] = []
        self._ends = []
        for place in range(first, len(chips)):
            if x + width_of(chips[place]) > width + 1:
                return [*row, ("…", "quiet")] if x < width else row[:-1]
            row += chips[place]
            x += width_of(chips[place])
            self._ends.append((x, place))
        return row[:-1]

    def _under(self, width: int) -> list[Row]:
        self._look_ahead()
        if self.told:
            return _cut([row for told in self.told for row in wrap(told, width)], _MOST_TOLD, width)
        if self._live[1] == "warning":
            return _cut(wrap([self._live], width), _MOST_REFUSED, width)
        if not self._odds:
            return [fit([self._live if self._live[1] else (_shortened(self._live[0], width), "")], width)]
        odds = [(" · ", "quiet"), (self._odds, "title")]
        return [fit([(_shortened(self._live[0], width - width_of(odds)), ""), *odds], width)]

    def _look_ahead(self) -> None:
        line = self._line.text if self._line.is_open else self.pointed
        if self._live_for == (asked := (line, self._fight.state.step, self._line.is_open)):
            return
        self._live_for, self._odds = asked, ""
        self._live_odds = self._live_odds or LiveOdds(self.app)
        self._live_odds.cancel()
        if not line.strip() or (explained := self.explain(line)):
            self._live = (explained if line.strip() else "", "")
            return
        preview = self._fight.preview(line)
        if preview.ok:
            self._live = (preview.text, "")
            self._live_odds.ask(self._fight, line, self._show_odds)
        else:
            self._live = self._half_typed(line) or (
                preview.text,
                "quiet" if preview.incomplete else "warning",
            )

    def _half_typed(self, line: str) -> Piece | None:
        """A word that Tab can still finish is no mistake yet."""
        if not self._line.is_open or line.endswith(" ") or not (suggestions := self._line.suggestions()):
            return None
        first = suggestions[0]
        if len(line.split()) == 1 and (verb := self._fight.game.verbs_by_name.get(first.word)):
            return f"{verb.usage(3)} · {translate(verb.summary)}", "quiet"
        if fold(first.line) == fold(line):
            return None
        return " · ".join(filter(None, (f"Tab → {first.word}", first.label))), "quiet"

    def _show_odds(self, odds: str) -> None:
        self._odds = odds
        self.on_change()


def _shortened(text: str, width: int) -> str:
    """The numbers are at the end, so the middle gives way first, and then the start."""
    first, *rest = text.split(" · ")
    while len(rest) > 1 and cells(" · ".join([first, *rest])) > width:
        del rest[0]
    tail = "".join(f" · {part}" for part in rest)
    return clip(clip(first, max(width // 3, width - cells(tail))) + tail, width)


def _cut(rows: Sequence[Row], most: int, width: int) -> list[Row]:
    if len(rows) <= most:
        return list(rows)
    return [*rows[: most - 1], fit([*rows[most - 1], (" …", "quiet")], width)]

"""Lookup: results as you type, with the first one already open beside them."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from gmconsole.commands.game import Game
from gmconsole.fight import Fight
from gmconsole.i18n import _
from gmconsole.i18n.language import language
from gmconsole.lookup import Found, Index, Page, Topic, fight_topics, library_topics, search
from gmconsole.lookup.uses import continued
from gmconsole.storage.library.library import Library
from gmconsole.tui.dialog import Dialog
from gmconsole.tui.parts.editor import LineEditor
from gmconsole.tui.parts.footer import Hint
from gmconsole.tui.parts.keys import Key
from gmconsole.tui.parts.lists import PickList, Scroller
from gmconsole.tui.parts.rows import Row, beside, block, capital, cells, clip, pad, paragraph, spread, wrap

_ABOVE = 2
"""Rows above the results: the search line and a rule."""


class Picked(NamedTuple):
    command: str
    run: bool = False
    """Run it at once. Otherwise it goes into the bar, to be finished."""


class LookupScreen(Dialog[Picked]):
    def __init__(self, fight: Fight, query: str = "", rules: Sequence[int] = (), typed: str = "") -> None:
        """It opens on the `rules` behind a line of the log. `typed` is a command left half-typed in the bar."""
        super().__init__()
        self._game = fight.game
        self._typed = typed
        self._index = Index(fight_topics(fight.game, fight.state))
        self._own = _library_index(fight.game, fight.entry_source.library, language())
        by_number = {topic.rule: topic for topic in self._index.topics if topic.rule}
        self._cited = [by_number[number] for number in dict.fromkeys(rules) if number in by_number]
        self._words = LineEditor(query)
        self._results: PickList[Topic] = PickList(_result_row)
        self._searched: str | None = None
        self._nearest = False
        self._reading = Scroller()
        self._open_page: tuple[Topic, Page] | None = None
        self._list_width = 0

    def heading(self) -> str:
        return _("Lookup")

    def footnote(self) -> str:
        return self._reading.note

    def wanted(self, width: int, height: int) -> tuple[int, int]:
        return min(width, 120), min(height, 32)

    def hints(self) -> Sequence[Hint]:
        hints = [("up down", _("choose"))]
        if picked := self._picked():
            hints.append(("enter", clip(picked.command.strip(), 28) + ("" if picked.run else " …")))
        if self._example():
            hints.append(("tab", _("try the example")))
        if self._reading.note:
            hints.append(("pagedown pageup", _("read on")))
        return [*hints, ("escape", _("back"))]

    def press(self, key: Key) -> None:
        if key.name == "enter":
            if picked := self._picked():
                self.answer(picked)
        elif key.name == "tab":
            if example := self._example():
                self.answer(Picked(example))
        elif key.name in ("pageup", "pagedown"):
            self._reading.press(key)
        elif key.name in ("up", "down"):
            self._search().press(key)
        elif key.name == "f2":
            self.answer(None)
        elif not self._words.press(key):
            super().press(key)

    def click_inside(self, x: int, y: int) -> None:
        before = self._results.index
        if x < self._list_width and self._results.click(y - _ABOVE) and self._results.index == before:
            self.press(Key("enter"))

    def wheel(self, x: int, y: int, by: int) -> None:
        (self._results if x < self.body.area.x + 2 + self._list_width else self._reading).move(by)

    def draw(self, width: int, height: int) -> list[Row]:
        results, height = self._search(), height - _ABOVE
        self._list_width = min(44, width * 2 // 5)
        page_width = width - self._list_width - 3
        page = _page_rows(*shown, page_width) if (shown := self._shown()) else []
        note = _("nothing matches; the nearest:") if self._nearest else ""
        prompt = _("a rule, a weapon, a creature, a command…")
        asked = [("> ", "accent"), *self._words.row(width - 3 - cells(note), prompt), (note, "warning")]
        line = [("─" * (self._list_width + 1) + "┬" + "─" * (page_width + 1), "border")]
        columns = beside(
            results.rows(self._list_width, height),
            [[(" │ ", "border")]] * height,
            block(self._reading.window(page, height), page_width, height),
        )
        return [asked, line, *columns]

    def _search(self) -> PickList[Topic]:
        """The results for what is typed now. A burst of keys is searched once."""
        if self._searched != (text := self._words.text.strip()):
            found = Found(self._cited) if self._cited and not text else search(text, self._index, self._own)
            self._searched, self._nearest = text, found.nearest
            self._results.set(found.topics)
        return self._results

    def _shown(self) -> tuple[Topic, Page] | None:
        if (topic := self._search().current) is None:
            return None
        if self._open_page is None or self._open_page[0] is not topic:
            self._open_page, self._reading.top = (topic, topic.page()), 0
        return self._open_page

    def _picked(self) -> Picked | None:
        if (topic := self._search().current) is None:
            return None
        if line := continued(self._game, self._typed, topic):
            return Picked(line)
        # A guess at what was meant is never run unseen.
        return Picked(topic.command, topic.ready and not self._nearest) if topic.command else None

    def _example(self) -> str:
        shown = self._shown()
        return shown[1].example if shown else ""


@lru_cache(maxsize=1)
def _library_index(game: Game, library: Library, _language: str) -> Index:
    return Index(library_topics(game, library.combatants, library.parties))


def _result_row(topic: Topic, width: int) -> Row:
    room = max(width * 2 // 5, width - cells(topic.title) - 1)
    return spread([(topic.title, "")], [(clip(topic.label, room), "quiet")], width)


def _page_rows(topic: Topic, page: Page, width: int) -> list[Row]:
    title = topic.title if topic.sort in ("command", "option") else capital(topic.title)
    source = " · ".join(filter(None, (topic.label, page.source)))
    rows = [*paragraph(title, width, "title"), *paragraph(source, width, "quiet")]
    if page.text:
        rows += [[], *paragraph(page.text, width)]
    if page.facts:
        rows.append([])
        column = min(max(cells(label) for label, _value in page.facts), width // 2) + 2
        for label, value in page.facts:
            rows += wrap([(pad(label, max(column, cells(label) + 1)), "quiet"), (value, "")], width, column)
    if page.example:
        rows += [[], *wrap([("> ", "quiet"), (page.example, "accent")], width, 2)]
    return rows

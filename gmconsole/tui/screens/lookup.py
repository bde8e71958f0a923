"""Lookup: results as you type, with the first one already open beside them."""

from collections.abc import Sequence
from functools import lru_cache, partial
from typing import ClassVar, NamedTuple

from textual import on
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal
from textual.content import Content
from textual.widgets import Input, OptionList

from gmconsole.commands.game import Game
from gmconsole.fight import Fight
from gmconsole.i18n import N_, _
from gmconsole.i18n.language import language
from gmconsole.lookup import Found, Index, Topic, fight_topics, library_topics, search
from gmconsole.lookup.uses import continued
from gmconsole.storage.library.library import Library
from gmconsole.tui.rows import Row, capital, cells, clip, pad, paragraph, spread, wrap
from gmconsole.tui.screens.base import Dialog, DialogBox
from gmconsole.tui.widgets.drawing import Drawing
from gmconsole.tui.widgets.footer import KeyFooter
from gmconsole.tui.widgets.item_list import ItemList
from gmconsole.tui.widgets.stock import Page, Text, TextField

_MOST_LISTED = 500
"""Before anything is typed every topic matches, and nobody scrolls through thousands."""


class Picked(NamedTuple):
    command: str
    run: bool = False
    """Run it at once. Otherwise it goes into the bar, to be finished."""


class LookupScreen(Dialog[Picked]):
    CSS_PATH = "lookup.tcss"
    HELP = N_("Type any part of a name. Case, accents and one slip do not matter.")
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("up", "move(-1)", N_("choose"), id="lookup.up"),
        Binding("down", "move(1)", N_("choose"), id="lookup.down"),
        Binding("enter", "pick", N_("use it"), id="lookup.pick", priority=True),
        Binding("tab", "example", N_("try the example"), id="lookup.example"),
        Binding("pagedown", "read(1)", N_("read on"), id="lookup.page_down", priority=True),
        Binding("pageup", "read(-1)", N_("read on"), id="lookup.page_up", priority=True),
        Binding("f2", "back", N_("back"), id="lookup.close", show=False),
    ]

    def __init__(
        self,
        fight: Fight,
        query: str = "",
        rules: Sequence[int] = (),
        typed: str = "",
        selected: str | None = None,
    ) -> None:
        """`rules` are those behind a line of the log, to open on. `typed` is a command left in the bar.

        A condition is offered for the combatant whose handle is `selected`.
        """
        super().__init__()
        self._game = fight.game
        self._typed = typed
        self._selected = selected
        self._fight_index = Index(fight_topics(fight.game, fight.state))
        self._library_index = _library_index(fight.game, fight.entry_source.library, language())
        by_number = {topic.rule: topic for topic in self._fight_index.topics if topic.rule}
        self._cited = [by_number[number] for number in dict.fromkeys(rules) if number in by_number]
        self._is_guess = False
        self._query = TextField(query, placeholder=_("a rule, a weapon, a creature, a command…"))
        self._results = ItemList(_result_rows, focusable=False)
        self._article = Text()
        self._page = Page(self._article, can_focus=False)

    def compose(self) -> ComposeResult:
        with DialogBox(title=_("Lookup")):
            yield self._query
            yield Horizontal(self._results, self._page)
        yield KeyFooter()

    def on_mount(self) -> None:
        self._search()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if action == "pick":
            return self._picked() is not None
        if action == "example":
            return bool((topic := self._results.current) and topic.page().example)
        return super().check_action(action, parameters)

    def action_move(self, by: int) -> None:
        self._results.move(by)

    def action_read(self, pages: int) -> None:
        self._page.turn(pages)

    @on(OptionList.OptionSelected)
    def action_pick(self) -> None:
        if picked := self._picked():
            self.dismiss(picked)

    def action_example(self) -> None:
        if topic := self._results.current:
            self.dismiss(Picked(topic.page().example))

    @on(Input.Changed)
    def _search(self) -> None:
        text = self._query.value.strip()
        indexes = self._fight_index, self._library_index
        found = Found(self._cited) if self._cited and not text else search(text, *indexes)
        self._is_guess = found.nearest
        self._results.show(found.topics[:_MOST_LISTED])
        if found.nearest:
            self.app.say(_("nothing matches; the nearest:"), "warning")

    @on(OptionList.OptionHighlighted)
    def _open_page(self) -> None:
        if (topic := self._results.current) is None:
            return
        self._article.update(Drawing(partial(_page_rows, topic)))
        self._page.scroll_home(animate=False, immediate=True)
        picked = self._picked()
        command = picked.command.strip() + ("" if picked.run else " …") if picked else ""
        self.query_one(DialogBox).border_subtitle = Content(command and f"⏎ {command}")
        self.refresh_bindings()

    def _picked(self) -> Picked | None:
        if (topic := self._results.current) is None:
            return None
        if line := continued(self._game, self._typed, topic):
            return Picked(line)
        if topic.sort == "article" and topic.word and self._selected:
            return Picked(f"{topic.command}{self._selected} {topic.word} ")
        # A guess at what was meant is never run unseen.
        return Picked(topic.command, topic.ready and not self._is_guess) if topic.command else None


@lru_cache(maxsize=1)
def _library_index(game: Game, library: Library, _language: str) -> Index:
    return Index(library_topics(game, library.combatants, library.parties))


def _result_rows(topic: Topic, width: int) -> list[Row]:
    room = max(width // 4, width - cells(topic.title) - 1)
    # Where room is short, "Spells · level 3" loses its first part, which tells less.
    label = topic.label if cells(topic.label) <= room else topic.label.rpartition(" · ")[2]
    return [spread([(topic.title, "")], [(clip(label, room), "quiet")], width)]


def _page_rows(topic: Topic, width: int) -> list[Row]:
    page = topic.page()
    title = topic.title if topic.sort in ("command", "option") else capital(topic.title)
    source = " · ".join(filter(None, (topic.label, page.source)))
    rows = [*paragraph(title, width, "title"), *paragraph(source, width, "quiet")]
    if page.text:
        rows += [[], *paragraph(page.text, width)]
    if page.facts:
        rows.append([])
        column = min(max(cells(label) for label, _value in page.facts), width // 3) + 2
        for label, value in page.facts:
            rows += wrap([(pad(label, max(column, cells(label) + 1)), "quiet"), (value, "")], width, column)
    if page.example:
        rows += [[], *wrap([("> ", "quiet"), (page.example, "accent")], width, 2)]
    return rows

"""The palette: every action, command, theme and language behind one search."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from textual.fuzzy import FuzzySearch

from gmconsole.commands.verb import Verb
from gmconsole.i18n import Refusal, _, fold, translate
from gmconsole.i18n.keyboard_layouts import latin_twin
from gmconsole.i18n.language import LANGUAGES, language, set_language
from gmconsole.storage.settings import remember
from gmconsole.tui.actions import ACTIONS
from gmconsole.tui.dialog import Dialog
from gmconsole.tui.parts.editor import LineEditor
from gmconsole.tui.parts.footer import Hint
from gmconsole.tui.parts.keys import Key
from gmconsole.tui.parts.lists import PickList
from gmconsole.tui.parts.rows import Row, pad, spread
from gmconsole.tui.theme import load_theme, theme_files

if TYPE_CHECKING:
    from gmconsole.tui.screens.console.screen import ConsoleScreen

_NAME_WIDTH = 20


class Offer(NamedTuple):
    name: str
    summary: str
    take: Callable[[], object]
    note: str = ""
    """Its keys, or a tick if it is the present choice."""
    aka: str = ""


class Palette(Dialog[Offer]):
    def __init__(self, offers: Sequence[Offer]) -> None:
        super().__init__()
        self._offers = offers
        self._query = LineEditor()
        self._list = PickList(_offer_row, offers)
        self._fuzzy = FuzzySearch()

    def heading(self) -> str:
        return _("Palette")

    def footnote(self) -> str:
        return self._list.note

    def wanted(self, width: int, height: int) -> tuple[int, int]:
        return min(width, 96), min(height - 2, 26)

    def hints(self) -> Sequence[Hint]:
        return [("enter", _("do it")), ("up down", _("select")), ("escape", _("back"))]

    def draw(self, width: int, height: int) -> Sequence[Row]:
        query = [("> ", "title"), *self._query.row(width - 2, _("Type to search"))]
        found = (
            self._list.rows(width, height - 2) if self._list.items else [[(_("Nothing matches."), "quiet")]]
        )
        return [query, [("─" * width, "border")], *found]

    def press(self, key: Key) -> None:
        if key.name == "enter" and self._list.current:
            self.answer(self._list.current)
        elif self._query.press(key):
            query = fold(self._query.text)
            self._list.set(self._search(query) or self._search(latin_twin(self._query.text).strip()))
        elif not self._list.press(key):
            super().press(key)

    def click_inside(self, x: int, y: int) -> None:
        if self._list.click(y - 2):
            self.answer(self._list.current)

    def _search(self, query: str) -> list[Offer]:
        ranked = ((self._rank(offer, query), offer) for offer in self._offers)
        return [offer for rank, offer in sorted(ranked, key=lambda it: -it[0]) if rank]

    def _rank(self, offer: Offer, query: str) -> int:
        names = fold(f"{offer.name} {offer.aka}")
        matches = (
            not query or query in (fold(offer.name), offer.aka),
            f" {query}" in f" {names}",
            all(word in f"{names} {fold(offer.summary)}" for word in query.split()),
            bool(query) and self._fuzzy.match(query, fold(offer.name))[0] > 0,
        )
        return len(matches) - matches.index(True) if any(matches) else 0


def _offer_row(offer: Offer, width: int) -> Row:
    left = [(pad(offer.name, _NAME_WIDTH) + " ", "strong"), (offer.summary, "quiet")]
    return spread(left, [(offer.note, "key")] if offer.note else [], width)


def offers(console: "ConsoleScreen") -> list[Offer]:
    app, verbs = console.app, console.fight.game.all_verbs
    actions = [ACTIONS[name] for name in console.usable_actions() if name != "palette"]
    found = [
        Offer(
            translate(it.label),
            translate(it.summary),
            partial(console.do, it.name),
            app.keymap.labels_of(it.name),
            it.name,
        )
        for it in actions
    ]
    found += [
        Offer(verb.name, translate(verb.summary), partial(_use, console, verb), aka=" ".join(verb.aka))
        for verb in verbs
        if verb.name not in ACTIONS
    ]
    found += [
        Offer(
            f"{it.key}={choice}",
            translate(it.summary),
            partial(console.carry_out, f"option {it.key}={choice}"),
        )
        for it in console.fight.game.all_options
        for choice in it.choices
    ]
    for name in theme_files():
        tick = _tick(name == app.look.name)
        found.append(
            Offer(_("theme: {name}", name=name), _("Change the colours"), partial(_wear, console, name), tick)
        )
    for code, name in LANGUAGES.items():
        take = partial(_speak, console, code)
        found.append(
            Offer(name, _("Change the language"), take, _tick(code == language()), f"language {code}")
        )
    summary = _("Draw with plain characters, if circles and frames look wrong")
    return [*found, Offer("ASCII", summary, partial(_toggle_ascii, console), _tick(app.ascii))]


def _tick(chosen: bool) -> str:
    return "✓" if chosen else ""


def _use(console: "ConsoleScreen", verb: Verb) -> None:
    if verb.words or verb.keys:
        console.begin(verb.name)
    else:
        console.carry_out(verb.name)


def _wear(console: "ConsoleScreen", name: str) -> None:
    try:
        console.app.wear(load_theme(name))
    except Refusal as refusal:
        console.tell(f"✗ {refusal}", "error")
    else:
        _keep(console, theme=name)


def _speak(console: "ConsoleScreen", code: str) -> None:
    set_language(code)
    _keep(console, language=code)


def _toggle_ascii(console: "ConsoleScreen") -> None:
    console.app.ascii = not console.app.ascii
    _keep(console, ascii=console.app.ascii)


def _keep(console: "ConsoleScreen", **choice: str | bool) -> None:
    console.app.restyle()
    if problem := remember(**choice):
        console.tell(problem, "warning")

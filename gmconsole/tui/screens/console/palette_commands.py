"""What the console offers in the palette: every action, command, option, theme and language."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

from textual.command import DiscoveryHit, Hit, Hits, Provider
from textual.content import Content
from textual.fuzzy import FuzzySearch

from gmconsole.commands.verb import Verb
from gmconsole.i18n import Refusal, _, fold, translate
from gmconsole.i18n.keyboard_layouts import latin_twin
from gmconsole.i18n.language import LANGUAGES, language
from gmconsole.i18n.names import typed_name
from gmconsole.storage.settings import remember
from gmconsole.tui.keys import label_of
from gmconsole.tui.rows import cells, pad
from gmconsole.tui.screens.console.bindings import CONSOLE_BINDINGS
from gmconsole.tui.screens.console.hints import useful_actions
from gmconsole.tui.screens.console.play import PlayScreen
from gmconsole.tui.theme import content
from gmconsole.tui.theme_files import theme_files

_NAME_WIDTH = 22
_NOTE_WIDTH = 7


class _Entry(NamedTuple):
    name: str
    summary: str
    run: Callable[[], object]
    note: str = ""
    """Its first key, or a tick if it is the present choice."""
    aka: str = ""

    def display(self) -> Content:
        name = pad(self.name, max(_NAME_WIDTH, cells(self.name)))
        return content(
            [(pad(self.note, _NOTE_WIDTH), "key"), (f"{name} ", "strong"), (self.summary, "quiet")]
        )


class ConsoleCommands(Provider):
    def __init__(self, console: PlayScreen) -> None:
        super().__init__(console)
        self._console = console
        self._fuzzy = FuzzySearch()
        entries = (*self._actions(), *self._commands(), *self._settings())
        self._entries = {entry: entry.display() for entry in entries}

    async def discover(self) -> Hits:
        for entry, display in self._entries.items():
            yield DiscoveryHit(display, entry.run, entry.name)

    async def search(self, query: str) -> Hits:
        """If nothing matches, the query may have been typed on another keyboard layout."""
        for spelling in dict.fromkeys((fold(query), latin_twin(query))):
            found = [(score, entry) for entry in self._entries if (score := self._score(entry, spelling))]
            for score, entry in found:
                yield Hit(score, self._entries[entry], entry.run, entry.name)
            if found:
                return

    def _score(self, entry: _Entry, query: str) -> float:
        names = fold(f"{entry.name} {entry.aka}")
        best_first = (
            query in (fold(entry.name), entry.aka),
            names.startswith(query),
            f" {query}" in f" {names}",
            all(word in f"{names} {fold(entry.summary)}" for word in query.split()),
            self._fuzzy.match(query, fold(entry.name))[0] > 0,
        )
        return 1 - best_first.index(True) / len(best_first) if any(best_first) else 0

    def _actions(self) -> Iterator[_Entry]:
        console = self._console
        for name in useful_actions(console):
            if name not in ("palette", "back"):
                it, key = CONSOLE_BINDINGS[name], "".join(map(label_of, console.app.keys_of(name)[:1]))
                run = partial(console.run_action, it.action)
                yield _Entry(translate(it.description), translate(it.tooltip), run, key, name)

    def _commands(self) -> Iterator[_Entry]:
        game = self._console.fight.game
        for verb in game.all_verbs:
            if verb.name not in CONSOLE_BINDINGS:
                run, aka = partial(self._use, verb), " ".join((verb.name, *verb.aka))
                yield _Entry(typed_name(verb.name), translate(verb.summary), run, aka=aka)
        for option in game.all_options:
            for choice in option.choices:
                run = partial(self._console.carry_out, f"option {option.key}={choice}")
                tick = _tick(self._console.fight.state.options.get(option.key) == choice)
                yield _Entry(
                    f"{option.key}={choice}", translate(option.effects.get(choice, option.summary)), run, tick
                )

    def _settings(self) -> Iterator[_Entry]:
        app = self._console.app
        for name in theme_files():
            title, run = _("theme: {name}", name=name), partial(self._set_theme, name)
            yield _Entry(title, _("Change the colours"), run, _tick(name == app.theme))
        for code, name in LANGUAGES.items():
            run = partial(self._set_language, code)
            yield _Entry(name, _("Change the language"), run, _tick(code == language()), f"language {code}")
        summary = _("Draw with plain characters, if circles and frames look wrong")
        yield _Entry("ASCII", summary, self._toggle_ascii, _tick(app.ascii))

    def _use(self, verb: Verb) -> None:
        if verb.words or verb.keys:
            self._console.begin(verb.name)
        else:
            self._console.carry_out(verb.name)

    def _set_theme(self, name: str) -> None:
        try:
            self._console.app.set_theme(name)
        except Refusal as refusal:
            self._console.tell(f"✗ {refusal}", "error")
        else:
            self._remember(theme=name)

    def _set_language(self, code: str) -> None:
        self._console.app.set_language(code)
        self._remember(language=code)

    def _toggle_ascii(self) -> None:
        self._console.app.ascii = not self._console.app.ascii
        self._remember(ascii=self._console.app.ascii)

    def _remember(self, **choice: str | bool) -> None:
        if problem := remember(**choice):
            self._console.tell(problem, "warning")


def _tick(chosen: bool) -> str:
    return "✓" if chosen else ""

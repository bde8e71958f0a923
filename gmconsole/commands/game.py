"""A rule set together with its verbs: what a package offers under the `gmconsole.rules` entry point."""

import sys
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import AbstractContextManager
from functools import cache, cached_property
from pathlib import Path
from typing import Any, ClassVar, NamedTuple

import tomli

from gmconsole.commands.act import Act
from gmconsole.commands.common import common_verbs
from gmconsole.commands.common.abilities import checked_ability
from gmconsole.commands.common.check import roll_check
from gmconsole.commands.parsing.vocabulary import (
    Vocabulary,
    verbs_by_name,
    verbs_by_translation,
    verbs_by_use,
)
from gmconsole.commands.shared_rules import with_further_rolls, with_rest
from gmconsole.commands.verb import Verb
from gmconsole.engine import effects
from gmconsole.engine.checks import Attempt, Check
from gmconsole.engine.fighter import Fighter
from gmconsole.engine.ruleset import RuleSet
from gmconsole.engine.scene import Scene
from gmconsole.engine.schema.tables import GameTables, LazyRows, ParsedRows, Row, overlay
from gmconsole.i18n import fold
from gmconsole.i18n.language import game_terms
from gmconsole.i18n.names import as_key
from gmconsole.model.state import Ability


class Article(NamedTuple):
    """A lookup entry that is neither a numbered rule nor a row of a table. Lookup translates its English."""

    title: str
    label: str
    """What it is, in a word or two, such as "condition"."""
    text: str = ""
    facts: Sequence[tuple[str, str]] = ()
    names: tuple[str, ...] = ()
    """Other words that find it."""
    command: str = ""
    """The command that uses it, or the start of one."""


class Game(RuleSet):
    verbs: tuple[Verb, ...] = ()
    """Its own, `attack` and `check` among them. One with the name of a common verb takes its place."""
    lazy_tables: ClassVar[Mapping[str, Callable[[], ParsedRows]]] = {}
    """Tables that are too large to read at the start, each with the function that loads it."""
    creature_search: ClassVar[tuple[str, ...]] = ()
    """The keys of the sheet by whose values lookup finds a creature."""
    source = ""
    """The text of the GM's game file that defines it, if one does."""

    def __init__(self, game_id: str, book: GameTables) -> None:
        # A game that is made again with house rules is given tables that already hold the lazy ones.
        lazy = {
            name: LazyRows(name, load)
            for name, load in self.lazy_tables.items()
            if isinstance(book.get(name, {}), dict)
        }
        super().__init__(game_id, overlay(lazy, book) if lazy else book)

    def with_book(self, book: GameTables) -> "Game":
        """The same game with other tables."""
        return type(self)(self.id, book)

    def take_over(self, scene: Scene) -> None:
        """Called before each step. A game file that the save does not hold yet records itself here."""

    @cached_property
    def all_verbs(self) -> tuple[Verb, ...]:
        """Those that can be typed by their names, in the order of the help."""
        in_order = {verb.name: verb for verb in (*self._common_verbs, *self._own_verbs)}
        return tuple(verb for name, verb in in_order.items() if self.verbs_by_name[name] is verb)

    @cached_property
    def verbs_by_name(self) -> dict[str, Verb]:
        replaced = {verb.name for verb in self.verbs}
        return verbs_by_name(
            [verb for verb in self._common_verbs if verb.name not in replaced], self._own_verbs
        )

    @cached_property
    def verbs_by_translation(self) -> dict[str, Verb]:
        with self.terms():
            return verbs_by_translation(self.all_verbs, self._own_verbs)

    @cached_property
    def verbs_by_use(self) -> list[Verb]:
        return verbs_by_use(self.all_verbs, self.verbs)

    def vocabulary(self, verb: Verb) -> Vocabulary:
        if verb.name not in self._vocabularies:
            self._vocabularies[verb.name] = Vocabulary(verb)
        return self._vocabularies[verb.name]

    @cached_property
    def catalogs(self) -> Path:
        """The folder of its translations."""
        return self._package_folder / "locale"

    def verb_called(self, name: str) -> Verb | None:
        """The verb with this name in any language."""
        return self.verbs_by_name.get(fold(name)) or self.verbs_by_translation.get(as_key(name))

    def terms(self) -> AbstractContextManager[None]:
        """Within this, translations use the words of this game's rule book."""
        return game_terms(self.catalogs)

    def rule_pages(self) -> Sequence[Mapping[str, Any]]:
        """For lookup: each rule's `number`, `title` and `text`, and perhaps `aka`, `example` and `origin`."""
        return _rules_in(self._package_folder / "lookup.toml")

    def articles(self) -> Iterable[Article]:
        """For lookup: whatever else the game explains, such as its conditions."""
        return ()

    def describe_row(self, row: Row) -> Sequence[tuple[str, str]] | None:
        """For lookup: a row's facts, each a label and a text, where its columns would read badly."""
        return None

    def stock_abilities(self, who: Fighter) -> Iterable[tuple[str, Ability]]:
        """What `who` can use without having it on the sheet, such as a potion, each after the verb that uses it."""
        return ()

    def adapt_verb(self, verb: Verb) -> Verb:
        """One of the common verbs as this game wants it, for a change too small to write the verb again."""
        return verb

    def roll_check(self, who: Fighter, check: Check, name: str, label: str) -> Attempt:
        return roll_check(self._check_verb, who, check, name, label)

    def checked_ability(self, ability: Ability, scene: Scene) -> Ability:
        """An ability from a file, read as the `ability` command would read it. This may refuse."""
        return checked_ability(next(it for it in self._common_verbs if it.name == "ability"), ability, scene)

    def rested(self, act: Act) -> None:
        """What follows any verb called `rest`."""
        for who in act.several() or act.scene.everyone:
            effects.rest(who)

    def tactic(self, who: Fighter, enemy: Fighter) -> str | None:
        """For the simulator: the next command by which `who`, whose turn it is, goes for `enemy`.

        It is asked again after each command, until it gives None or a command is refused.
        """
        return f"attack {enemy.handle}"

    @property
    def _package_folder(self) -> Path:
        return Path(sys.modules[type(self).__module__].__file__ or "").parent

    @cached_property
    def _common_verbs(self) -> tuple[Verb, ...]:
        return tuple(
            self._with_shared_rules(self.adapt_verb(it)) for it in common_verbs(self, self._check_verb)
        )

    @cached_property
    def _own_verbs(self) -> tuple[Verb, ...]:
        return tuple(map(self._with_shared_rules, self.verbs))

    @cached_property
    def _check_verb(self) -> Verb | None:
        return next((verb for verb in self.verbs if verb.name == "check"), None)

    def _with_shared_rules(self, verb: Verb) -> Verb:
        return with_rest(with_further_rolls(verb, self.extra_rolls), self.rested)

    @cached_property
    def _vocabularies(self) -> dict[str, Vocabulary]:
        return {}


@cache
def _rules_in(path: Path) -> Sequence[Mapping[str, Any]]:
    return list(tomli.loads(path.read_text(encoding="utf-8")).get("rule", ())) if path.exists() else []

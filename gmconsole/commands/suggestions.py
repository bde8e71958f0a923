"""The values that completion offers for one kind of word: combatants, creatures, saved fights and the rest."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from gmconsole.commands.act import EntrySource
from gmconsole.commands.common.joining import EntryName
from gmconsole.commands.common.party import FileName
from gmconsole.engine.fighter import Fighter
from gmconsole.engine.name_resolver import has_later_words
from gmconsole.engine.scene import Scene
from gmconsole.engine.schema.tables import Row, name_to_type
from gmconsole.engine.schema.value_types import Kind, Who
from gmconsole.i18n import fold, quote, translate
from gmconsole.i18n.names import as_key
from gmconsole.i18n.text import holds_words

_PLAIN_WORDS = re.compile(r"[^\W\d]+(?:[-' ]\w+)*")


class Suggestion(NamedTuple):
    word: str
    line: str
    """The whole line once it is taken, with a space after it unless a value must follow."""
    label: str = ""
    """A name for a handle, or what a verb, key or flag does."""


def ranked(typed: str, choices: Iterable[tuple[str, str]], by_label: bool = True) -> list[tuple[str, str]]:
    """The words that begin with `typed`, then those whose label does, then those with a later word that does."""
    wanted = as_key(typed)

    def rank(choice: tuple[str, str]) -> int | None:
        word = as_key(choice[0])
        if word.startswith(wanted):
            return 0 if word.rstrip("=") == wanted else 1
        if by_label and as_key(choice[1]).startswith(wanted):
            return 2
        return 3 if len(wanted) > 1 and f"_{wanted}" in word else None

    ranks = [(place, choice) for choice in choices if (place := rank(choice)) is not None]
    return [choice for _rank, choice in sorted(ranks, key=lambda pair: pair[0])]


class Values:
    def __init__(self, scene: Scene, entry_source: EntrySource, who: Fighter | None) -> None:
        """`who` is the combatant whose abilities, counters and effects are offered."""
        self._scene = scene
        self._entry_source = entry_source
        self._who = who

    def suggest(self, kind: Kind, before: str, typed: str) -> Iterator[Suggestion]:
        """`before` is the line up to the word that is being `typed`."""
        if isinstance(kind, EntryName):
            return self._entries(before, typed)
        if isinstance(kind, FileName):
            fights = (name for name in self._entry_source.fights() if holds_words(name, typed))
            return (Suggestion(name, before + name) for name in fights)
        *head, typed = typed.split(",")
        before += "".join(f"{quote(item.strip())}," for item in head)
        if isinstance(kind, Who):
            return self._combatants(kind, before, typed)
        # Where any words are welcome, quotes would make free text of a name.
        is_text = kind.spans and not kind.is_free_name and not before.endswith(("=", ","))
        return (
            Suggestion(
                word, f"{before}{word if is_text and _PLAIN_WORDS.fullmatch(word) else quote(word)} ", label
            )
            for word, label in ranked(typed, kind.offers(self._scene, self._who))
        )

    def _entries(self, before: str, typed: str) -> Iterator[Suggestion]:
        """The library comes first. A creature is offered under its name in the GM's language, and under its id."""
        names = {fold(name): (name, "") for name in self._entry_source.names()}
        creatures = (it for row in self._scene.tables.rows("creatures") for it in _names_of(row, typed))
        for name, label in sorted(creatures, key=lambda it: len(it[0])) if typed else creatures:
            names.setdefault(fold(name), (name, label))
        for name, label in ranked(typed, names.values(), by_label=False):
            yield Suggestion(name, f"{before}{quote(name)} ", label)

    def _combatants(self, kind: Who, before: str, typed: str) -> Iterator[Suggestion]:
        state, wanted = self._scene.state, fold(typed)
        everyone = [state.combatants[handle] for handle in kind.choices(self._scene)]
        acting = state.combatants.get(state.queue.turn or "")
        if kind.hint.startswith("TARGET") and acting:
            everyone.sort(key=lambda who: (not who.up, who.side == acting.side))
        for who in sorted(everyone, key=lambda who: who.handle != wanted):
            if who.handle.startswith(wanted):
                yield Suggestion(who.handle, f"{before}{who.handle} ", who.name)
            elif fold(who.name).startswith(wanted):
                yield Suggestion(who.name, f"{before}{quote(who.name)} ", who.handle)
        for who in everyone:
            if has_later_words(who.name, wanted) and not fold(who.name).startswith(wanted):
                yield Suggestion(who.name, f"{before}{quote(who.name)} ", who.handle)
        if kind.several:
            sides = {who.side: translate(who.side) for who in everyone if not who.hazard}
            groups = {**sides, **{who.mob: who.mob for who in everyone if who.mob}}
            for word, label in ranked(typed, groups.items()):
                yield Suggestion(word, f"{before}{quote(word)} ", "" if label == word else label)


def _names_of(creature: Row, typed: str) -> list[tuple[str, str]]:
    """Its name on screen. Its id and the rule book's names serve where only they begin with what is typed."""
    shown, wanted = str(creature), as_key(typed)
    usual = name_to_type(creature)
    others = [it for it in (creature.id, *creature.words("aka")) if typed and as_key(it).startswith(wanted)]
    if as_key(usual).startswith(wanted):  # A family's short name, as `goblin` is for the commonest goblin.
        others = [it for it in others if len(it) < len(usual) and as_key(usual).startswith(as_key(it))]
    return [(name, "" if as_key(name) == as_key(shown) else shown) for name in (*others[:1], usual)]

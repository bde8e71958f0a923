"""What could come next in a half-typed command."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from gmconsole.commands.act import Act, EntrySource
from gmconsole.commands.common.joining import EntryName, FileName, creature_labels, entry_names, joining_as
from gmconsole.commands.game import Game
from gmconsole.commands.parse import COPIES, find_verb
from gmconsole.commands.tokens import Token, tokenize
from gmconsole.commands.verb import Command, CommandText, Param, Verb
from gmconsole.commands.vocabulary import Vocabulary
from gmconsole.engine.fight_tables import row_key
from gmconsole.engine.scene import Scene
from gmconsole.engine.schema.value_types import Kind, Who
from gmconsole.i18n import Refusal, fold, quote, translate
from gmconsole.i18n.text import holds_words

_MOST = 60


class Suggestion(NamedTuple):
    word: str
    line: str
    """The whole line once it is taken, with a space after it unless a value must follow."""
    label: str = ""
    """A name for a handle, or what a verb, key or flag does."""


def complete(game: Game, scene: Scene, entry_source: EntrySource, line: str) -> list[Suggestion]:
    """Ways to finish the last word of `line`, or to begin the next, the likeliest first."""
    tokens = tokenize(line)
    last = (
        tokens.pop()
        if tokens and tokens[-1].end == len(line)
        else Token("", None, False, len(line), len(line))
    )
    if not tokens:
        verbs = ((verb.name, translate(verb.summary)) for verb in game.all_verbs)
        found = _matching(line[: last.start], last.text, verbs)
        by_letter = game.verbs_by_name.get(fold(last.text))
        return sorted(found, key=lambda it: by_letter is None or it.word != by_letter.name)
    try:
        verb = find_verb(game, tokens[0].text)
    except Refusal:
        return []
    if verb.words and isinstance(verb.words[-1].kind, CommandText) and len(tokens) >= len(verb.words):
        start = [*tokens, last][len(verb.words)].start
        inner = complete(game, scene, entry_source, line[start:])
        return [Suggestion(it.word, line[:start] + it.line, it.label) for it in inner]
    completer = _Completer(Act(scene, Command(verb), entry_source), game.vocabulary(verb), line)
    return list(islice(completer.suggest(tokens[1:], last), _MOST))


def _matching(before: str, typed: str, choices: Iterable[tuple[str, str]]) -> Iterator[Suggestion]:
    wanted = fold(typed)
    for word, label in choices:
        if fold(word).startswith(wanted):
            yield Suggestion(word, before + (word if word.endswith("=") else quote(word) + " "), label)


def _by_label(before: str, typed: str, choices: Iterable[tuple[str, str]]) -> Iterator[Suggestion]:
    """Those that `_matching` leaves out, but whose name on screen begins so."""
    wanted = fold(typed)
    others = ((word, label) for word, label in choices if not fold(word).startswith(wanted))
    return _matching(before, "", ((word, label) for word, label in others if fold(label).startswith(wanted)))


class _Completer:
    def __init__(self, act: Act, vocabulary: Vocabulary, line: str) -> None:
        self._vocabulary = vocabulary
        self._act = act
        self._scene = act.scene
        self._verb: Verb = act.command.verb
        self._line = line

    def suggest(self, given: Sequence[Token], last: Token) -> Iterator[Suggestion]:
        verb, before = self._verb, self._line[: last.start]
        if last.key is not None:
            if key := self._vocabulary.key(last.key):
                yield from self._values(key.kind, f"{before}{last.key}=", last.text)
            return
        words = [token for token in given if token.key is None and not self._vocabulary.flag(token)]
        slot = self._slot_after(words)
        if slot:
            yield from self._values(slot.kind, before, last.text)
        if (slot and not slot.optional and not last.text) or (verb.words and verb.words[-1].rest and given):
            return
        used = {fold(token.key or token.text) for token in given}
        extras = [(flag.key, flag.summary) for flag in verb.flags if flag.key != COPIES]
        extras[-1:-1] = [(f"{key.key}=", key.summary) for key in verb.keys]
        extras += [(f"{name}=", "") for name in verb.rolls]
        if not slot or slot.optional:
            unused = ((word, translate(label)) for word, label in extras if word.rstrip("=") not in used)
            yield from _matching(before, last.text, unused)
            keys = (key for key in verb.keys if key.label and key.key not in used)
            yield from _by_label(before, last.text, ((f"{key.key}=", translate(key.label)) for key in keys))

    def _slot_after(self, words: Sequence[Token]) -> Param | None:
        """The place that the next word would fill."""
        for slot in self._verb.words:
            if not words:
                return slot
            length = 1
            while isinstance(slot.kind, Who) and length < len(words):
                if not self._scene.resolver.might_mean(" ".join(word.text for word in words[: length + 1])):
                    break
                length += 1
            words = words[length:]
        return None

    def _values(self, kind: Kind, before: str, typed: str) -> Iterator[Suggestion]:
        if isinstance(kind, EntryName):
            return self._entries(before, typed)
        if isinstance(kind, FileName):
            fights = (name for name in self._act.entry_source.fights() if holds_words(name, typed))
            return (Suggestion(name, before + name) for name in fights)
        *head, typed = typed.split(",")
        before += "".join(f"{quote(item.strip())}," for item in head)
        if isinstance(kind, Who):
            return self._combatants(kind, before, typed)
        return self._choices(kind, before, typed)

    def _choices(self, kind: Kind, before: str, typed: str) -> Iterator[Suggestion]:
        labels = {choice: kind.label_of(choice, self._scene) for choice in kind.choices(self._scene)}
        choices = [(it, "" if row_key(label) == row_key(it) else label) for it, label in labels.items()]
        yield from _matching(before, typed, choices)
        yield from _by_label(before, typed, choices)

    def _entries(self, before: str, typed: str) -> Iterator[Suggestion]:
        """A creature that is found by its translated name joins under that name."""
        names = dict.fromkeys(entry_names(self._act))
        yield from _matching(before, typed, ((name, "") for name in names))
        for label, creature in creature_labels(self._scene).items():
            if fold(label).startswith(fold(typed)) and not fold(creature).startswith(fold(typed)):
                words = quote(creature) if before.endswith("=") else joining_as(label, creature)
                yield Suggestion(label, f"{before}{words} ")

    def _combatants(self, kind: Who, before: str, typed: str) -> Iterator[Suggestion]:
        state, wanted = self._scene.state, fold(typed)
        everyone = [state.combatants[handle] for handle in state.queue.order]
        acting = state.combatants.get(state.queue.turn or "")
        if kind.hint == "TARGET" and acting:
            everyone.sort(key=lambda who: (not who.up, who.side == acting.side))
        for who in sorted(everyone, key=lambda who: who.handle != wanted):
            if who.handle.startswith(wanted):
                yield Suggestion(who.handle, f"{before}{who.handle} ", who.name)
            elif fold(who.name).startswith(wanted):
                yield Suggestion(who.name, f"{before}{quote(who.name)} ", who.handle)
        if kind.several:
            yield from _matching(
                before, typed, ((side, "") for side in dict.fromkeys(who.side for who in everyone))
            )

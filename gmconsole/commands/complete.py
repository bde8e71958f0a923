"""What could come next in a half-typed command."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import islice

from gmconsole.commands.act import EntrySource
from gmconsole.commands.game import Game
from gmconsole.commands.on_screen import word_on_screen
from gmconsole.commands.parsing.parser import split_verb
from gmconsole.commands.parsing.tokens import Token, tokenize
from gmconsole.commands.parsing.vocabulary import COPIES, Vocabulary
from gmconsole.commands.suggestions import Suggestion, Values, ranked
from gmconsole.commands.verb import CommandText, Param
from gmconsole.engine.fighter import Fighter
from gmconsole.engine.scene import Scene
from gmconsole.engine.schema.value_types import DiceText, Who
from gmconsole.i18n import Refusal, fold, translate
from gmconsole.i18n.names import as_key, typed_names

_MOST = 60
_MOST_WORDS_IN_A_VALUE = 5


def complete(game: Game, scene: Scene, entry_source: EntrySource, line: str) -> list[Suggestion]:
    """Ways to finish the last word of `line`, or to begin the next, the likeliest first."""
    if line.startswith("+") and line[1:2].strip():
        line = f"+ {line[1:]}"
    tokens = tokenize(line)
    is_typing = tokens and tokens[-1].end == len(line)
    last = tokens.pop() if is_typing else Token("", None, False, len(line), len(line))
    if not tokens:
        return _verbs(game, line[: last.start], last.text)
    try:
        verb, given = split_verb(game, tokens)
    except Refusal:
        return []
    if verb.words and isinstance(verb.words[-1].kind, CommandText) and len(given) >= len(verb.words) - 1:
        start = [*given, last][len(verb.words) - 1].start
        inner = complete(game, scene, entry_source, line[start:])
        return [Suggestion(it.word, line[:start] + it.line, it.label) for it in inner]
    completer = _Completer(game.vocabulary(verb), scene, entry_source, line, given)
    by_line = {it.line: it for it in islice(completer.suggest(last), _MOST)}
    return list(by_line.values())


def _verbs(game: Game, before: str, typed: str) -> list[Suggestion]:
    """The verb that the typed letter stands for comes first."""
    wanted = fold(typed)
    verbs = sorted(game.verbs_by_use, key=lambda verb: verb is not game.verbs_by_name.get(wanted))
    found = []
    for verb in verbs:
        names = (name for name in (*typed_names(verb.name), verb.name) if fold(name).startswith(wanted))
        if name := next(names, ""):
            found.append(Suggestion(name, f"{before}{name} ", translate(verb.summary)))
    return found


class _Completer:
    def __init__(
        self,
        vocabulary: Vocabulary,
        scene: Scene,
        entry_source: EntrySource,
        line: str,
        given: Sequence[Token],
    ) -> None:
        self._vocabulary = vocabulary
        self._verb = vocabulary.verb
        self._scene = scene
        self._line = line
        self._given = given
        self._words = [token for token in given if token.key is None and not vocabulary.flag(token)]
        self._who = self._subject()
        self._values = Values(scene, entry_source, self._who)

    def suggest(self, last: Token) -> Iterator[Suggestion]:
        before = self._line[: last.start]
        if last.key is not None:
            if key := self._vocabulary.key(last.key.rstrip("+-")):
                yield from self._values.suggest(key.kind, f"{before}{last.key}=", last.text)
            return
        yield from self._rest_of_a_phrase(last)
        slot = self._slot_after(self._words)
        if slot and not isinstance(slot.kind, DiceText):
            yield from self._values.suggest(slot.kind, before, last.text)
        takes_the_rest = self._verb.words and self._verb.words[-1].rest and self._words
        if (not slot or slot.optional) and not takes_the_rest:
            yield from self._labels_of_dice(last)
            yield from self._keys_and_flags(before, last.text)

    def _rest_of_a_phrase(self, last: Token) -> Iterator[Suggestion]:
        """`use fire br` and `with=long sw` go on with a value that earlier words began."""
        for count in range(min(len(self._given), _MOST_WORDS_IN_A_VALUE), 0, -1):
            first, *others = self._given[-count:]
            if first.quoted or any(token.key or token.quoted for token in others):
                continue
            if first.key:
                param, before = self._vocabulary.key(first.key), f"{self._line[: first.start]}{first.key}="
            else:
                earlier = [word for word in self._words if word.start < first.start]
                param, before = self._slot_after(earlier), self._line[: first.start]
            begun = " ".join(token.text for token in (first, *others))
            # After a whole value, a space more likely leads on to the next word.
            if param and not param.rest and (last.text or not self._is_whole(param, begun)):
                typed = f"{begun} {last.text}"
                found = self._values.suggest(param.kind, before, typed)
                start = as_key(typed.rpartition(",")[2] + "x")[:-1]
                yield from (
                    it for it in found if any(as_key(name).startswith(start) for name in (it.word, it.label))
                )

    def _labels_of_dice(self, last: Token) -> Iterator[Suggestion]:
        """After an amount, the types of damage that the game knows."""
        slot = self._verb.words[-1] if self._verb.words else None
        if slot and isinstance(slot.kind, DiceText) and self._given and self._given[-1].text[-1:].isdigit():
            yield from self._values.suggest(slot.kind, self._line[: last.start], last.text)

    def _keys_and_flags(self, before: str, typed: str) -> Iterator[Suggestion]:
        """Those not yet given: the verb's own first, then the sheet's, and the names of its rolls last."""
        verb, vocabulary = self._verb, self._vocabulary
        used = {vocabulary.flag(token) for token in self._given if not token.key}
        used |= {key.key if (key := vocabulary.key(it.key)) else it.key for it in self._given if it.key}
        flags = [(flag.key, flag.summary, "") for flag in verb.flags if flag.key != COPIES]
        keys = [(f"{key.key}=", key.summary, key.label) for key in verb.keys]
        force = [flag for flag in flags if flag[0] == "force"]
        extras = [*(flag for flag in flags if flag not in force), *keys, *force]
        extras += [(f"{name}=", "", "") for name in verb.rolls]
        extras = [extra for extra in extras if extra[0].rstrip("=") not in used]
        summaries = {word: summary for word, summary, _label in reversed(extras)}
        names = [
            (word, name)
            for word, _summary, label in extras
            for name in ("", *filter(None, [translate(label)]), *typed_names(word.rstrip("=")))
        ]
        for word in dict.fromkeys(word for word, _name in ranked(typed, names)):
            shown = self._as_offered(word, typed)
            yield Suggestion(
                shown, before + shown + ("" if word.endswith("=") else " "), translate(summaries[word])
            )

    def _as_offered(self, word: str, typed: str) -> str:
        """A flag or a `key=` in the GM's language, unless it is the English that has been begun."""
        shown = word_on_screen(self._vocabulary, word)
        begins_only_the_english = word.startswith(as_key(typed)) and not as_key(shown).startswith(
            as_key(typed)
        )
        return word if begins_only_the_english else shown

    def _slot_after(self, words: Sequence[Token]) -> Param | None:
        """The place that the next word would fill."""
        for slot in self._verb.words:
            if not words:
                return slot
            words = words[self._length_of(slot, words) :]
        return None

    def _length_of(self, slot: Param, words: Sequence[Token]) -> int:
        """How many of these words, from the first, fill that place."""
        for length in range(min(len(words), _MOST_WORDS_IN_A_VALUE), 1, -1):
            text = " ".join(word.text for word in words[:length])
            if (
                self._scene.resolver.might_mean(text)
                if isinstance(slot.kind, Who)
                else self._is_whole(slot, text)
            ):
                return length
        return 1

    def _is_whole(self, slot: Param, text: str) -> bool:
        """Whether these words are one of the values that the place knows."""
        if isinstance(slot.kind, Who):
            return self._scene.resolver.is_whole_name(text) or fold(text) in self._scene.state.combatants
        offered = (as_key(word) for word, _label in slot.kind.offers(self._scene, self._who))
        is_a_creature = slot.kind.is_free_name and self._scene.tables.find_translated("creatures", text)
        return bool(is_a_creature) or slot.kind.knows_phrase(text, self._scene) or as_key(text) in offered

    def _subject(self) -> Fighter | None:
        """The one who acts or, in a command that nobody acts in, the first who is named."""
        scene, slots = self._scene, self._verb.words
        with suppress(Refusal):
            if by := self._vocabulary.own_key("by"):
                named = (it.text for it in self._given if it.key and self._vocabulary.key(it.key) is by)
                text = next(named, scene.queue.turn)
            elif slots and isinstance(slots[0].kind, Who) and self._words:
                text = " ".join(word.text for word in self._words[: self._length_of(slots[0], self._words)])
            else:
                return None
            return scene[scene.resolver.find(text, several=True, hazard_too=True)[0]] if text else None
        return None

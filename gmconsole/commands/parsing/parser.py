"""Reading a line of text as a command of one game."""

import re
from collections.abc import Iterator, Sequence

from gmconsole.commands.parsing import misreadings
from gmconsole.commands.parsing.phrases import join_phrases, with_whole_value
from gmconsole.commands.parsing.slots import Filled, fill_slots
from gmconsole.commands.parsing.tokens import Token, tokenize
from gmconsole.commands.parsing.vocabulary import COPIES, Grammar, Vocabulary, copies_in
from gmconsole.commands.verb import Adjustment, Command, Param, Verb
from gmconsole.dice import Typed, parse_typed
from gmconsole.engine.names import split_number
from gmconsole.engine.scene import Scene
from gmconsole.engine.schema.value_types import DiceText, Side, side_aka
from gmconsole.i18n import N_, Refusal, _, fold, translate, unknown
from gmconsole.i18n.keyboard_layouts import latin_twin
from gmconsole.i18n.names import as_key, typed_names
from gmconsole.i18n.refusal import Misspelt, Unclear
from gmconsole.i18n.text import UNPRINTABLE, is_slip_for
from gmconsole.model.limits import MAX_COMMAND
from gmconsole.model.state import Value

_MOST_WORDS_IN_A_VERB = 4
_SCREEN_WORDS = ("help", "?", "quit", "exit", "list", "look", "show")


def clean_line(line: str) -> str:
    line = line.replace("\t", " ").strip()
    if len(line) > MAX_COMMAND:
        raise Unclear(_("The command is too long: keep it within {most} characters.", most=MAX_COMMAND))
    if found := UNPRINTABLE.search(line):
        code = f"U+{ord(found[0]):04X}"
        raise Unclear(
            _("The command holds the unprintable character {code}: type it again without.", code=code)
        )
    # "+goblin" is how the key and its name come out when typed in one go.
    return f"+ {line[1:]}" if re.match(r"\+\S", line) else line


def find_verb(game: Grammar, word: str) -> Verb:
    """The verb with this name in any language, or typed on the wrong keyboard layout."""
    if verb := _own_verb(game, word) or game.verbs_by_translation.get(as_key(word)):
        return verb
    if fold(word) in _SCREEN_WORDS:
        raise Unclear(
            _("“{word}” is no command: on screen, leave the bar and press ? for the keys.", word=word)
        )
    names = [verb.name for verb in game.verbs_by_use]
    if len(word) > 1 and (begun := next((name for name in names if name.startswith(fold(word))), "")):
        raise Misspelt(
            _("Unknown {what} “{word}”: did you mean “{near}”?", what=N_("command"), word=word, near=begun)
        )
    # Among the words of four languages, something would resemble any word at all.
    others = {name: verb for verb in names for name in typed_names(verb)}
    others |= {name: verb.name for name, verb in game.verbs_by_translation.items() if is_slip_for(word, name)}
    raise unknown(word, N_("command"), names, others)


def split_verb(game: Grammar, tokens: Sequence[Token]) -> tuple[Verb, Sequence[Token]]:
    """The verb that a line begins with, which may be several words in a translation, and the tokens after it."""
    first = f"{tokens[0].key}={tokens[0].text}" if tokens[0].key else tokens[0].text
    if verb := _own_verb(game, first):
        return verb, tokens[1:]
    for count in range(min(len(tokens), _MOST_WORDS_IN_A_VERB), 1, -1):
        words = [token.text for token in tokens[:count] if not (token.key or token.quoted)]
        if len(words) == count and (verb := game.verbs_by_translation.get(as_key(" ".join(words)))):
            return verb, tokens[count:]
    return find_verb(game, first), tokens[1:]


def _own_verb(game: Grammar, word: str) -> Verb | None:
    return game.verbs_by_name.get(fold(word)) or game.verbs_by_name.get(latin_twin(word))


def parse(game: Grammar, line: str, scene: Scene) -> Command:
    line = clean_line(line)
    if not (tokens := tokenize(line)):
        raise Refusal(_("The command is empty: type one, such as add goblin."))
    with game.terms():
        verb, after = split_verb(game, tokens)
        reader = _Reader(game.vocabulary(verb), scene)
        if verb.words and verb.words[-1].rest:
            reader.read_with_rest(line, after)
        elif line.count('"') % 2:
            raise Refusal(_("A double quote is left open: close it."))
        else:
            reader.read(after)
        command = reader.command()
        if not scene.legacy:
            misreadings.check_command(command, scene)
        return command


class _Reader:
    """Reads the tokens after the verb. A line from release 1.0.0 is read without the checks added since."""

    def __init__(self, vocabulary: Vocabulary, scene: Scene) -> None:
        self._vocabulary = vocabulary
        self._verb = vocabulary.verb
        self._scene = scene
        self._slots: dict[str, Filled] = {}
        self._values: dict[str, Value] = {}
        self._sheet: dict[str, Value] = {}
        self._adjustments: list[Adjustment] = []
        self._flags: set[str] = set()
        self._typed: dict[str, Typed] = {}
        self._texts: dict[str, str] = {}

    def command(self) -> Command:
        slots = self._slots.items()
        return Command(
            self._verb,
            self._values,
            frozenset(self._flags),
            self._typed,
            self._texts,
            {key: " ".join(word.text for word in filled.words) for key, filled in slots},
            frozenset(key for key, filled in slots if any(word.quoted for word in filled.words)),
            self._sheet,
            tuple(self._adjustments),
        )

    def read(self, tokens: Sequence[Token]) -> None:
        if len(tokens) > 1 and not self._scene.legacy:
            tokens = join_phrases(tokens, self._vocabulary, self._scene)
        if self._verb.initiative and not self._verb.words:
            tokens = list(self._with_names_joined(tokens))
        keyed = [token for token in tokens if token.key]
        self._read_words([token for token in tokens if token.key is None])
        for slot in self._verb.words:
            if slot.kind.is_free_name and slot.key in self._slots and not self._scene.legacy:
                misreadings.check_not_split(self._slots[slot.key].words, keyed, self._vocabulary)
                misreadings.check_free_name(self._slots[slot.key].words, self._vocabulary, self._scene)
        # Sides come first, since a side that is new may have its initiative typed.
        for token in sorted(keyed, key=lambda token: token.key != "side"):
            self._read_key(token.key or "", token.text)

    def read_with_rest(self, line: str, tokens: Sequence[Token]) -> None:
        *slots, rest = self._verb.words
        self._take(fill_slots(self._verb, slots, tokens[: len(slots)], self._scene))
        left = list(tokens[len(slots) :])
        while left and left[0].key and self._key(left[0].key):
            token = left.pop(0)
            if token.text and not self._scene.legacy:
                token = with_whole_value(token, left, self._vocabulary, self._scene)
            self._read_key(token.key or "", token.text)
        if left:
            self._values[rest.key] = rest.kind.read(line[left[0].start :], self._scene)
        else:
            fill_slots(self._verb, [rest], [], self._scene)

    def _key(self, name: str) -> Param | None:
        return self._vocabulary.own_key(name) if self._scene.legacy else self._vocabulary.key(name)

    def _take(self, slots: dict[str, Filled]) -> None:
        self._slots |= slots
        self._values |= {key: filled.value for key, filled in slots.items()}

    def _with_names_joined(self, tokens: Sequence[Token]) -> Iterator[Token]:
        """`start goblin 2=7` needs no quotes."""
        words: list[Token] = []
        for token in tokens:
            name = " ".join([*(word.text for word in words), token.key or ""])
            if token.key and words and self._scene.resolver.might_mean(name):
                yield Token(token.text, name, token.quoted, words[0].start, token.end)
                words = []
            elif token.key or self._vocabulary.own_flag(token):
                yield token
            else:
                words.append(token)
        yield from words

    def _read_words(self, words: Sequence[Token]) -> None:
        """A flag's word may also be a name (`add Hidden Blade`), so the readings are tried from the likeliest."""
        flags = {place: flag for place in range(len(words)) if (flag := self._flag_at(words, place))}
        trailing = [place for place in flags if all(later in flags for later in range(place, len(words)))]
        copies = [place for place, flag in flags.items() if flag == COPIES and not self._scene.legacy]
        refusals = []
        for places in dict.fromkeys(map(frozenset, (trailing + copies, flags, trailing[1:]))):
            try:
                others = [word for place, word in enumerate(words) if place not in places]
                self._take(fill_slots(self._verb, self._verb.words, others, self._scene))
            except Refusal as refusal:
                refusals.append((len(places), refusal))
                continue
            for place in places:
                self._read_flag(flags[place], words[place])
            return
        raise max(refusals, key=lambda tried: tried[0])[1]

    def _flag_at(self, words: Sequence[Token], place: int) -> str | None:
        word = words[place]
        if flag := self._vocabulary.own_flag(word):
            is_new = self._vocabulary.takes_a_free_name and flag not in ("hidden", "out")
            return None if self._scene.legacy and is_new and not re.fullmatch(".[0-9]+", word.text) else flag
        if self._scene.legacy or not (flag := self._vocabulary.flag(word)):
            return None
        names = (" ".join(it.text for it in words[start : place + 1]) for start in range(place + 1))
        return None if any(map(self._scene.resolver.is_whole_name, names)) else flag

    def _read_flag(self, flag: str, word: Token) -> None:
        if flag == COPIES:
            if flag in self._flags:
                raise Refusal(_("“{key}” is given twice: keep one.", key=flag))
            copies = copies_in(word.text) or 0
            self._values["copies"] = (
                copies if isinstance(copies, int) else DiceText().read(copies, self._scene)
            )
        self._flags.add(flag)

    def _read_key(self, key: str, text: str) -> None:
        if key[-1] in "+-" and (changed := self._key(key[:-1])):
            self._read_adjustment(changed, key, text)
            return
        param, rolls = self._meaning(key, text)
        if slot := self._place_called(rolls):
            self._take(fill_slots(self._verb, [slot], [Token(text, None, False, 0, 0)], self._scene))
            return
        if param and not text and not self._scene.legacy:
            misreadings.check_may_be_empty(param, self._scene)
        names = [param.key] if param else rolls
        if any(name in self._texts for name in names):
            raise Refusal(_("“{key}” is given twice: keep one.", key=key))
        self._texts |= dict.fromkeys(names, text)
        if param and param.sheet and not self._scene.legacy:
            field = self._scene.rules.fields_by_name[as_key(param.key)]
            misreadings.check_not_relative(field, text, self._verb.relative, self._scene)
        try:
            if param:
                self._read_value(param, text)
            else:
                self._typed |= dict.fromkeys(names, parse_typed(text))
        except Refusal as refusal:
            raise Refusal(_("{key}: {reason}", key=key, reason=refusal)) from None

    def _place_called(self, rolls: Sequence[str]) -> Param | None:
        """In `effect Ana prone rounds=3` there are no dice for `rounds` to be the result of, so it is the number."""
        empty = (slot for slot in self._verb.words if slot.optional and slot.key not in self._slots)
        return next((slot for slot in empty if slot.key in rolls), None)

    def _read_value(self, param: Param, text: str) -> None:
        value = param.kind.read(text, self._scene)
        namesakes = [other for other in self._verb.keys if other.key == param.key]
        if any(other.sheet for other in namesakes):
            self._sheet[param.key] = value
        if not param.sheet or len(namesakes) == 1:
            self._values[param.key] = value

    def _read_adjustment(self, param: Param, key: str, text: str) -> None:
        if not (self._verb.relative and param.sheet):
            raise Refusal(
                _(
                    "{key}= works only with set, on a value of the sheet: type {plain}=.",
                    key=key,
                    plain=key[:-1],
                )
            )
        self._adjustments.append(Adjustment(param.key, 1 if key.endswith("+") else -1, text))

    def _meaning(self, key: str, text: str) -> tuple[Param | None, list[str]]:
        """The key that is meant, or else the rolls whose result is being typed."""
        vocabulary = self._vocabulary
        if not (param := vocabulary.own_key(key)):
            if roll := vocabulary.roll(key):
                return None, [roll]
            if rolls := self._initiative_rolls(key):
                return None, rolls
            if not (param := self._key(key)):
                return None, [vocabulary.translated_roll(key) or self._refuse_key(key)]
        # A roll may also take a word in place of its result.
        is_a_result = param.key in self._verb.rolls and not text[:1].isalpha()
        return (None, [param.key]) if is_a_result else (param, [])

    def _initiative_rolls(self, key: str) -> list[str]:
        verb, scene = self._verb, self._scene
        if not verb.initiative:
            return []
        if scene.rules.turns.by_side:
            side = next((side for side in self._sides() if fold(side) == fold(key)), "") or side_aka(key)
            return [f"side:{side}"] if side else []
        if isinstance(name := self._values.get("name"), str):
            return [f"init:{fold(key)}"] if fold(name) in (fold(key), split_number(fold(key))[0]) else []
        try:
            handles = scene.resolver.find(key, several=True, out_too=not scene.legacy, hazard_too=True)
            return [f"init:{handle}" for handle in handles]
        except Refusal:
            if self._key(key) or self._vocabulary.translated_roll(key):
                return []
            raise

    def _sides(self) -> list[str]:
        return list(filter(None, [*Side().choices(self._scene), str(self._values.get("side", ""))]))

    def _refuse_key(self, key: str) -> str:
        verb = self._verb
        known = [*(param.key for param in verb.keys), *verb.rolls]
        if verb.initiative and self._scene.rules.turns.by_side:
            known += self._sides()
        if not known:
            raise Refusal(_("“{word}” is left over: type {usage}.", word=f"{key}=", usage=verb.usage()))
        labels = {self._vocabulary.key_on_screen(name): name for name in known}
        labels |= {translate(it.label): it.key for it in verb.keys if it.label}
        raise unknown(key, N_("key"), known, labels)

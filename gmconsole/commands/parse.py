"""A line of text, read as a command of one game."""

import re
from collections.abc import Iterator, Sequence
from itertools import product
from typing import TYPE_CHECKING

from gmconsole.commands.slots import fill_slots
from gmconsole.commands.tokens import Token, tokenize
from gmconsole.commands.verb import Command, Param, Verb
from gmconsole.dice import Typed, parse_typed
from gmconsole.engine.names import split_number
from gmconsole.engine.scene import Scene
from gmconsole.engine.schema.value_types import Name, Side, side_aka
from gmconsole.i18n import N_, Refusal, _, fold, translate, unknown
from gmconsole.i18n.keyboard_layouts import latin_twin
from gmconsole.i18n.text import UNPRINTABLE, is_slip_for
from gmconsole.model.limits import MAX_COMMAND
from gmconsole.model.state import Value

if TYPE_CHECKING:
    from gmconsole.commands.game import Game

_LONG_FLAG = 5
"""A slip in a shorter one is as likely to be a word in its own right."""
COPIES = "xN"
"""The flag that stands for `x2`, `x3` … Its number is read into the value `copies`."""
_COPIES = re.compile(r"[x×х*]([0-9]+)")


def clean_line(line: str) -> str:
    line = line.replace("\t", " ").strip()
    if len(line) > MAX_COMMAND:
        raise Refusal(_("The command is too long: keep it within {most} characters.", most=MAX_COMMAND))
    if found := UNPRINTABLE.search(line):
        code = f"U+{ord(found[0]):04X}"
        raise Refusal(
            _("The command holds the unprintable character {code}: type it again without.", code=code)
        )
    # "+goblin" is how the key and its name come out when typed in one go.
    return f"+ {line[1:]}" if re.match(r"\+\S", line) else line


def find_verb(game: "Game", word: str) -> Verb:
    verb = game.verbs_by_name.get(fold(word)) or game.verbs_by_name.get(latin_twin(word))
    if verb is None:
        raise unknown(word, N_("command"), (verb.name for verb in game.all_verbs))
    return verb


def find_key(verb: Verb, key: str) -> Param | None:
    wanted = fold(key).replace("-", "_")
    exact = (param for param in verb.keys if param.key == wanted)
    by_other_name = (
        param for param in verb.keys if wanted in (fold(aka).replace("-", "_") for aka in param.aka)
    )
    return next(exact, None) or next(by_other_name, None)


def find_flag(verb: Verb, token: Token) -> str | None:
    word = fold(token.text)
    if token.quoted or token.key:
        return None
    for flag in verb.flags:
        if _COPIES.fullmatch(word) if flag.key == COPIES else word in (flag.key, *map(fold, flag.aka)):
            return flag.key
    return None


def parse(game: "Game", line: str, scene: Scene) -> Command:
    line = clean_line(line)
    tokens = tokenize(line)
    if not tokens:
        raise Refusal(_("The command is empty: type one, such as add goblin."))
    verb = find_verb(game, line[: tokens[0].end] if tokens[0].key else tokens[0].text)
    reader = _Reader(verb, scene)
    if verb.words and verb.words[-1].rest:
        reader.read_with_rest(line, tokens[1:])
    else:
        if line.count('"') % 2:
            raise Refusal(_("A double quote is left open: close it."))
        reader.read(tokens[1:])
    return Command(verb, reader.values, frozenset(reader.flags), reader.typed, reader.texts)


class _Reader:
    def __init__(self, verb: Verb, scene: Scene) -> None:
        self._verb = verb
        self._scene = scene
        self.values: dict[str, Value] = {}
        self.flags: set[str] = set()
        self.typed: dict[str, Typed] = {}
        self.texts: dict[str, str] = {}

    def read(self, tokens: Sequence[Token]) -> None:
        if self._verb.initiative and not self._verb.words:
            tokens = list(self._with_names_joined(tokens))
        self._read_words([token for token in tokens if token.key is None])
        # Sides come first, since a side that is new may have its initiative typed.
        for token in sorted((token for token in tokens if token.key), key=lambda token: token.key != "side"):
            self._read_key(token.key or "", token.text)

    def read_with_rest(self, line: str, tokens: Sequence[Token]) -> None:
        *slots, rest = self._verb.words
        taken = len(slots)
        self.values |= fill_slots(self._verb, slots, tokens[:taken], self._scene)
        while taken < len(tokens) and find_key(self._verb, tokens[taken].key or ""):
            self._read_key(tokens[taken].key or "", tokens[taken].text)
            taken += 1
        if taken < len(tokens):
            self.values[rest.key] = rest.kind.read(line[tokens[taken].start :], self._scene)
        else:
            fill_slots(self._verb, [rest], [], self._scene)

    def _with_names_joined(self, tokens: Sequence[Token]) -> Iterator[Token]:
        """`start goblin 2=7` needs no quotes."""
        words: list[Token] = []
        for token in tokens:
            name = " ".join([*(word.text for word in words), token.key or ""])
            if token.key and words and self._scene.resolver.might_mean(name):
                yield Token(token.text, name, token.quoted, words[0].start, token.end)
                words = []
            elif token.key or find_flag(self._verb, token):
                yield token
            else:
                words.append(token)
        yield from words

    def _read_words(self, words: Sequence[Token]) -> None:
        """A flag's word may also be a name (`add Hidden Blade`), so the readings are tried from the likeliest."""
        self._check_slips(words)
        flags = [place for place, word in enumerate(words) if find_flag(self._verb, word)]
        trailing = [place for place in flags if all(later in flags for later in range(place, len(words)))]
        refusals = []
        for places in dict.fromkeys(map(tuple, (trailing, flags, trailing[1:]))):
            try:
                others = [word for place, word in enumerate(words) if place not in places]
                self.values |= fill_slots(self._verb, self._verb.words, others, self._scene)
            except Refusal as refusal:
                refusals.append((len(places), refusal))
                continue
            for place in places:
                self._read_flag(words[place])
            return
        raise max(refusals, key=lambda tried: tried[0])[1]

    def _check_slips(self, words: Sequence[Token]) -> None:
        """A name of several words would swallow a mistyped flag: `add Assassin hiden`."""
        if not any(isinstance(slot.kind, Name) and slot.kind.spans for slot in self._verb.words):
            return
        for word, flag in product(words[1:], self._verb.flags):
            if not word.quoted and len(flag.key) >= _LONG_FLAG and is_slip_for(word.text, flag.key):
                message = N_("“{word}” looks like “{near}”: type that, or put the whole name in quotes.")
                raise Refusal(_(message, word=word.text, near=flag.key))

    def _read_flag(self, word: Token) -> None:
        flag = find_flag(self._verb, word) or ""
        if flag == COPIES:
            if flag in self.flags:
                raise Refusal(_("“{key}” is given twice: keep one.", key=flag))
            self.values["copies"] = int(fold(word.text)[1:])
        self.flags.add(flag)

    def _read_key(self, key: str, text: str) -> None:
        param = find_key(self._verb, key)
        if param and param.key in self._verb.rolls and not text[:1].isalpha():
            param = None  # A roll may also take a word in place of its result.
        names = [param.key] if param else self._roll_names(key)
        if any(name in self.texts for name in names):
            raise Refusal(_("“{key}” is given twice: keep one.", key=key))
        self.texts |= dict.fromkeys(names, text)
        try:
            if param:
                self.values[param.key] = param.kind.read(text, self._scene)
            else:
                self.typed |= dict.fromkeys(names, parse_typed(text))
        except Refusal as refusal:
            raise Refusal(_("{key}: {reason}", key=key, reason=refusal)) from None

    def _roll_names(self, key: str) -> list[str]:
        verb, scene = self._verb, self._scene
        found = re.fullmatch(r"([a-z]+)([1-9][0-9]{0,3})?", fold(key))
        if found and found[1] in verb.rolls:
            return [found[1] if found[2] == "1" else found[0]]
        known = [*(param.key for param in verb.keys), *verb.rolls]
        if verb.initiative and scene.rules.turns.by_side:
            sides = [*Side().choices(scene), str(self.values.get("side", ""))]
            if side := next((side for side in sides if fold(side) == fold(key)), "") or side_aka(key):
                return [f"side:{side}"]
            known += filter(None, sides)
        elif verb.initiative and isinstance(name := self.values.get("name"), str):
            if fold(name) in (fold(key), split_number(fold(key))[0]):
                return [f"init:{fold(key)}"]
        elif verb.initiative:
            return [f"init:{handle}" for handle in scene.resolver.find(key, several=True)]
        if not known:
            raise Refusal(_("“{word}” is left over: type {usage}.", word=f"{key}=", usage=verb.usage()))
        raise unknown(key, N_("key"), known, {translate(it.label): it.key for it in verb.keys if it.label})

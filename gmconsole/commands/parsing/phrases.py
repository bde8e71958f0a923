"""Joining the words of a command that belong together although the GM put spaces between them.

`hp = 3`, `hit points=3`, `weapon=long sword`, `damage=2d6 + 3` and `x 3` each become one token.
"""

from collections.abc import Sequence
from itertools import pairwise, takewhile

from gmconsole.commands.parsing.tokens import Token
from gmconsole.commands.parsing.vocabulary import COPIES, Vocabulary
from gmconsole.commands.verb import Param
from gmconsole.engine.scene import Scene
from gmconsole.engine.schema.value_types import DiceText, Who
from gmconsole.i18n import Refusal, _, fold
from gmconsole.i18n.refusal import Unclear

_MOST_WORDS_IN_A_KEY = 6
_MOST_WORDS_IN_A_FLAG = 4
_MOST_WORDS_IN_A_VALUE = 24


def join_phrases(tokens: Sequence[Token], vocabulary: Vocabulary, scene: Scene) -> list[Token]:
    joined: list[Token] = []
    rest = _close_up_equals(tokens, vocabulary)
    while rest:
        token = rest.pop(0)
        if token.key is None:
            token = _with_whole_flag(token, rest, vocabulary)
        else:
            token = _with_whole_key(token, joined, vocabulary, scene)
            if _has_its_words(joined, vocabulary) or not _reads(token, vocabulary, scene):
                token = with_whole_value(token, rest, vocabulary, scene)
        joined.append(token)
    return _with_sign_joined(joined, vocabulary)


def _with_sign_joined(tokens: list[Token], vocabulary: Vocabulary) -> list[Token]:
    """In `count Ana arrows - 1`, the sign belongs to the number and not to the name."""
    slots = vocabulary.verb.words
    for place, (sign, number) in enumerate(pairwise(tokens) if slots and not slots[-1].kind.spans else ()):
        if (
            _is_bare(sign)
            and _is_bare(number)
            and fold(sign.text) in ("+", "-")
            and number.text[:1].isdigit()
        ):
            whole = sign._replace(text=sign.text + number.text, end=number.end)
            return [*tokens[:place], whole, *tokens[place + 2 :]]
    return tokens


def with_whole_value(token: Token, rest: list[Token], vocabulary: Vocabulary, scene: Scene) -> Token:
    """A `key=value` with as many of the next words as belong to its value. They are taken off `rest`."""
    words = list(takewhile(_is_bare, rest[:_MOST_WORDS_IN_A_VALUE]))
    if token.quoted or not words:
        return token
    key = _key_of(token, vocabulary)
    for count in range(len(words), 0, -1):
        text = " ".join(word.text for word in (token, *words[:count])).strip()
        is_known = any(_is_a_word_of_the_verb(word, key, vocabulary) for word in words[:count])
        if is_known and _reads(token, vocabulary, scene):
            continue
        if (count == 1 and not token.text) or (key and _is_one_value(key, token.text, text, scene)):
            del rest[:count]
            return token._replace(text=text, end=words[count - 1].end)
    return token


def _is_a_word_of_the_verb(word: Token, after: Param | None, vocabulary: Vocabulary) -> bool:
    """A flag or, after dice, a key: the `recharge` of `damage=3d6 recharge` is no label."""
    follows_dice = after is not None and isinstance(after.kind, DiceText)
    return bool(vocabulary.flag(word) or (follows_dice and vocabulary.key(word.text)))


def _is_one_value(key: Param, first_word: str, text: str, scene: Scene) -> bool:
    if not isinstance(key.kind, Who):
        return key.kind.knows_phrase(text, scene)
    if scene.resolver.is_exact(text) and scene.resolver.is_exact(first_word):
        raise Unclear(_("This can be read in two ways: use a handle, or put “{name}” in quotes.", name=text))
    return scene.resolver.is_whole_name(text)


def _close_up_equals(tokens: Sequence[Token], vocabulary: Vocabulary) -> list[Token]:
    takes_text = any(slot.kind.spans and not slot.kind.is_free_name for slot in vocabulary.verb.words)
    closed: list[Token] = []
    for token in tokens:
        word = closed[-1] if closed and _is_bare(closed[-1]) else None
        is_loose = token.key in ("+", "-") or (token.key is None and token.text.startswith("="))
        if word and is_loose and (not takes_text or vocabulary.key(word.text) or vocabulary.roll(word.text)):
            text = token.text if token.key else token.text[1:]
            closed[-1] = Token(text, word.text + (token.key or ""), token.quoted, word.start, token.end)
        else:
            closed.append(token)
    return closed


def _with_whole_flag(token: Token, rest: list[Token], vocabulary: Vocabulary) -> Token:
    words = list(takewhile(_is_bare, rest[: _MOST_WORDS_IN_A_FLAG - 1])) if _is_bare(token) else []
    if token.text in ("x", "×", "х") and words:
        copies = token._replace(text=token.text + words[0].text, end=words[0].end)
        if vocabulary.own_flag(copies) == COPIES:
            del rest[0]
            return copies
    for count in range(len(words), 0, -1):
        text = " ".join(word.text for word in (token, *words[:count]))
        phrase = token._replace(text=text, end=words[count - 1].end)
        if vocabulary.flag(phrase):
            del rest[:count]
            return phrase
    return token


def _with_whole_key(token: Token, before: list[Token], vocabulary: Vocabulary, scene: Scene) -> Token:
    """A `key=value` with those of the words before it that belong to its key. They are taken off `before`."""
    words = list(takewhile(_is_bare, reversed(before[-_MOST_WORDS_IN_A_KEY:])))[::-1]
    for count in range(len(words), 0, -1):
        name = " ".join([*(word.text for word in words[-count:]), token.key or ""])
        phrase = token._replace(key=name, start=words[-count].start)
        if not (_has_its_words(before[:-count], vocabulary) and (key := _key_of(phrase, vocabulary))):
            continue
        if _key_of(token, vocabulary):  # The words may end a name instead, as in `add Mad Max hp=9`.
            if not name.islower() or scene.resolver.is_whole_name(" ".join(word.text for word in words)):
                return token
            if vocabulary.takes_a_free_name and before[-count - 1] in words:
                message = _(
                    "“{words}” can be read in two ways: type {key}, or put the whole name in quotes.",
                    words=f"{name}=",
                    key=f"{key.key}=",
                )
                raise Unclear(message)
        del before[-count:]
        return phrase
    return token


def _has_its_words(tokens: Sequence[Token], vocabulary: Vocabulary) -> bool:
    """Whether these tokens are enough for the places that the verb must have filled."""
    needed = sum(not slot.optional for slot in vocabulary.verb.words)
    return sum(token.key is None for token in tokens) >= needed


def _reads(token: Token, vocabulary: Vocabulary, scene: Scene) -> bool:
    """Whether a `key=value` makes sense as it stands."""
    try:
        if key := _key_of(token, vocabulary):
            key.kind.read(token.text, scene)
    except Refusal:
        return False
    return True


def _key_of(token: Token, vocabulary: Vocabulary) -> Param | None:
    return vocabulary.key((token.key or "").rstrip("+-"))


def _is_bare(token: Token) -> bool:
    return token.key is None and not token.quoted

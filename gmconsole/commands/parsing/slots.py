"""Sharing a command's words out among its places, where a name may be several words without quotes."""

from collections.abc import Sequence
from typing import NamedTuple

from gmconsole.commands.parsing.tokens import Token
from gmconsole.commands.verb import Param, Verb
from gmconsole.engine.scene import Scene
from gmconsole.engine.schema.value_types import DiceText, Number, Who, translated_hint
from gmconsole.i18n import Refusal, _, nearest
from gmconsole.i18n.language import language
from gmconsole.i18n.refusal import Unclear
from gmconsole.i18n.text import is_slip_for
from gmconsole.model.state import Value

_MOST_WORDS_IN_A_NAME = 12
_SHORT_FLAG = 3
_BEFORE_A_PERSON = ("a", "al")
"""Spanish grammar demands one of these in `atacar a Grom`."""


class Incomplete(Refusal):
    """Nothing is wrong so far, but the command needs more."""


class Filled(NamedTuple):
    """What one place of a command was given."""

    value: Value
    words: Sequence[Token]


def fill_slots(verb: Verb, slots: Sequence[Param], words: Sequence[Token], scene: Scene) -> dict[str, Filled]:
    if not words:
        if missing := next((slot for slot in slots if not slot.optional), None):
            raise Incomplete(
                _(
                    "{what} is missing: type {usage}.",
                    what=translated_hint(missing.kind.hint),
                    usage=verb.usage(),
                )
            )
        return {}
    if not slots or (slots[0].quoted and not words[0].quoted):
        raise _left_over(verb, words[0])
    slot, later = slots[0], slots[1:]
    if isinstance(slot.kind, Who) and _is_a_preposition(words, scene):
        words = words[1:]
    refusals: list[tuple[bool, Refusal]] = []
    whole_name = ""
    for length in _lengths(slot, words, scene):
        text = " ".join(word.text for word in words[:length])
        read = False
        try:
            value = _read(verb, slot, words[:length], scene)
            read = True
            if not later and length < len(words):
                _check_comma(slot, text, words[length], scene)
            reading = {
                slot.key: Filled(value, words[:length]),
                **fill_slots(verb, later, words[length:], scene),
            }
        except Refusal as refusal:
            refusals.append((read, refusal))
            if read and isinstance(slot.kind, Who) and scene.resolver.is_exact(text):
                whole_name = whole_name or text
            continue
        if whole_name or _reads_shorter_too(verb, slots, words, length, scene):
            name = whole_name or text
            raise Unclear(
                _("This can be read in two ways: use a handle, or put “{name}” in quotes.", name=name)
            )
        return reading
    if slot.optional and later and later[0].quoted and words[0].quoted:
        return fill_slots(verb, later, words, scene)
    if slot.optional and isinstance(slot.kind, Number) and _nearest_extra(verb, words[0]):
        raise _left_over(verb, words[0])
    if isinstance(slot.kind, DiceText) and not later:  # The dice know best what is wrong with all the words.
        raise refusals[0][1]
    raise next((refusal for read, refusal in refusals if read), refusals[-1 if slot.kind.spans else 0][1])


def _is_a_preposition(words: Sequence[Token], scene: Scene) -> bool:
    """Whether the first word only leads in to a name. It never does where it could be a handle or a name."""
    if len(words) < 2 or words[0].quoted or words[0].text not in _BEFORE_A_PERSON:
        return False
    return not (scene.resolver.is_exact(words[0].text) or scene.resolver.might_mean(words[0].text))


def _read(verb: Verb, slot: Param, words: Sequence[Token], scene: Scene) -> Value:
    if len(words) == 1 and words[0].quoted:
        return slot.kind.read_quoted(words[0].text, scene)
    if not isinstance(slot.kind, DiceText):
        return slot.kind.read(" ".join(word.text for word in words), scene)
    # Other words after dice are a label, and in quotes any words are.
    texts = [words[0].text]
    for word in words[1:]:
        if not word.quoted and _is_meant_otherwise(word, verb):
            raise _left_over(verb, word)
        texts.append('"' + word.text.replace('"', '""') + '"' if word.quoted else word.text)
    return slot.kind.read(" ".join(texts), scene)


def _is_meant_otherwise(word: Token, verb: Verb) -> bool:
    """Whether a word is a mistyped flag, or a key without its `=`."""
    flags = (name for flag in verb.flags for name in (flag.key, *flag.aka) if len(name) > _SHORT_FLAG)
    is_a_slip = any(is_slip_for(word.text, name) for name in flags)
    return is_a_slip or any(word.text == key.key for key in verb.keys)


def _extras(verb: Verb) -> list[str]:
    return [*(flag.key for flag in verb.flags), *(f"{key.key}=" for key in verb.keys)]


def _lengths(slot: Param, words: Sequence[Token], scene: Scene) -> list[int]:
    """How many words the slot might take, the most first."""
    if slot.kind.spans:
        return list(range(len(words), 0, -1)) if len(words) < 40 else [len(words), 1]
    lengths = [1]
    for length in range(2, min(len(words), _MOST_WORDS_IN_A_NAME) + 1):
        if any(word.quoted for word in words[:length]):
            break
        text = " ".join(word.text for word in words[:length])
        if isinstance(slot.kind, Who):
            if scene.resolver.might_mean(text):
                lengths.insert(0, length)
        elif not scene.legacy and slot.kind.knows_phrase(text, scene):
            lengths.insert(0, length)
    return lengths


def _reads_shorter_too(
    verb: Verb, slots: Sequence[Param], words: Sequence[Token], length: int, scene: Scene
) -> bool:
    """Whether fewer words would name somebody else, and leave a command that makes sense as well."""
    if not isinstance(slots[0].kind, Who):
        return False
    meant = slots[0].kind.read(" ".join(word.text for word in words[:length]), scene)
    for shorter in range(1, length):
        try:
            other = slots[0].kind.read(" ".join(word.text for word in words[:shorter]), scene)
            fill_slots(verb, slots[1:], words[shorter:], scene)
        except Refusal:
            continue
        if other != meant:
            return True
    return False


def _check_comma(slot: Param, text: str, left_over: Token, scene: Scene) -> None:
    if language() == "es" and text in _BEFORE_A_PERSON:
        return
    if isinstance(slot.kind, Who) and slot.kind.several and left_over.text in scene.queue.order:
        raise Unclear(_("Several take commas between them: type {list}.", list=f"{text},{left_over.text}"))


def _nearest_extra(verb: Verb, word: Token) -> str | None:
    return nearest(word.text, _extras(verb))


def _left_over(verb: Verb, word: Token) -> Refusal:
    if near := _nearest_extra(verb, word):
        return Refusal(_("“{word}” is left over: did you mean “{near}”?", word=word.text[:40], near=near))
    return Refusal(_("“{word}” is left over: type {usage}.", word=word.text[:40], usage=verb.usage()))

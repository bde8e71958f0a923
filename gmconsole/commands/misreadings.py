"""Refusing a line that could be carried out, but probably not as the GM meant it."""

import re
from collections.abc import Sequence
from itertools import pairwise

from gmconsole.commands.tokens import Token
from gmconsole.commands.verb import Command
from gmconsole.commands.vocabulary import COPIES, Vocabulary
from gmconsole.engine.scene import Forbidden, Scene
from gmconsole.engine.schema.fields import Field
from gmconsole.engine.schema.value_types import ListOf, Number, side_aka
from gmconsole.i18n import Refusal, _, fold
from gmconsole.i18n.text import is_slip_for
from gmconsole.model.state import PARTY, SIDES

_LONG_FLAG = 5
"""A slip in a shorter flag is as likely to be a word in its own right."""
_SHORT_KEY = 3
_DICE = re.compile(r"[0-9]*[dкд][0-9]+([-+][0-9]+)?")
_MODIFIER = re.compile(r"[-+][0-9]+")
_SIDE_SENSITIVE_VERBS = ("damage", "heal")


def check_free_name(words: Sequence[Token], vocabulary: Vocabulary) -> None:
    """A name of several words must not swallow a flag, a key or dice: `add Assassin hiden`, `add Ana hp 9`."""
    if not vocabulary.verb.keys:
        return
    for word, following in pairwise([*words, None]):
        if (
            word
            and len(words) > 1
            and not word.quoted
            and (meant := _meant(word, following, words, vocabulary))
        ):
            raise Refusal(
                _(
                    "“{word}” looks like “{near}”: type that, or put the whole name in quotes.",
                    word=word.text,
                    near=meant,
                )
            )
    for word in words[1:]:
        # A sword or an ability may well be called "sword +1", but a combatant is not.
        is_a_modifier = vocabulary.verb.initiative and _MODIFIER.fullmatch(word.text)
        if not word.quoted and (is_a_modifier or _DICE.fullmatch(word.text)):
            raise Refusal(
                _(
                    "“{word}” would be part of the name: put its key before it, or the whole name in quotes.",
                    word=word.text,
                )
            )


def _meant(word: Token, following: Token | None, words: Sequence[Token], vocabulary: Vocabulary) -> str:
    """The command that a word of a name may have been meant as."""
    verb, text = vocabulary.verb, word.text
    if text.islower() and (flag := vocabulary.own_flag(word)):
        others = " ".join(other.text for other in words if other is not word)
        return f"{others} {flag}"
    if word is words[0]:
        return ""
    for known in verb.flags:
        counts = text.islower() or known.key == "hidden"
        if counts and known.key != COPIES and len(known.key) >= _LONG_FLAG and is_slip_for(text, known.key):
            return known.key
    name, colon, value = text.partition(":")
    if colon and value and (key := vocabulary.key(name)):
        return f"{key.key}={value}"
    if not text.islower():
        return ""
    # A longer key may well end a numbered name, as in `orc warrior 2`.
    is_short = len(text) <= _SHORT_KEY or "_" in text or text == "init"
    if is_short and following and following.text.isdigit() and (key := vocabulary.own_key(text)):
        return f"{key.key}={following.text}"
    is_a_side = fold(text) in SIDES or side_aka(text)
    return f"side={text}" if is_a_side and following is None and vocabulary.own_key("side") else ""


def check_not_split(words: Sequence[Token], tokens: Sequence[Token]) -> None:
    """A name does not go on after a key: in `add Ana weapon=sword shield`, the shield is no part of it."""
    for word, following in pairwise(words):
        if any(word.end <= token.start < following.start for token in tokens):
            raise Refusal(
                _(
                    "“{word}” is left over: join a list with commas, and put a value with spaces in quotes.",
                    word=following.text[:40],
                )
            )


def check_not_relative(field: Field, text: str, relative: bool, scene: Scene) -> None:
    """`max_hp=+3` and `skills=+axes` look like changes, but would replace the value."""
    is_list = isinstance(field.kind, ListOf) and not isinstance(field.kind.kind, Number)
    is_stock = field.role == "pool" or field.key in scene.rules.caps.values() or field.key.startswith("max_")
    signed = [part.strip() for part in text.split(",") if re.match(r"\s*[-+]\S", part)]
    if not signed or not (is_list or (is_stock and relative and signed[0].startswith("+"))):
        return
    values = {"key": field.key, "text": signed[0], "sign": signed[0][0], "value": signed[0][1:]}
    if relative:
        raise Refusal(
            _(
                "“{text}” is unclear: type {key}{sign}={value} to change it, or {key}={value} to set it.",
                **values,
            )
        )
    raise Refusal(_("“{text}” is unclear: type {key}={value}, with commas between several.", **values))


def check_patterns(command: Command, scene: Scene) -> None:
    """Where a slip is costly, a pattern other than `*` must not take in both the party and another side."""
    if not scene.resolver.patterns or "force" in command.flags:
        return
    texts = [command.texts.get("by", "")]
    if command.verb.name in _SIDE_SENSITIVE_VERBS:
        texts.append(command.spelling.get("who", ""))
    for pattern in (part.strip() for text in texts for part in text.split(",")):
        matched = [scene.state.combatants[handle] for handle in scene.resolver.patterns.get(pattern, ())]
        allies = [who.name for who in matched if who.side == PARTY]
        if pattern != "*" and 0 < len(allies) < len(matched):
            raise Forbidden(
                _(
                    "“{pattern}” takes in {names} of the party as well as others: type more of the name.",
                    pattern=pattern,
                    names=", ".join(allies),
                )
            )

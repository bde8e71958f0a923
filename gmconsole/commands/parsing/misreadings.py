"""Refusing a line that could be carried out, but probably not as the GM meant it."""

import re
from collections.abc import Sequence
from itertools import pairwise

from gmconsole.commands.parsing.slots import Incomplete
from gmconsole.commands.parsing.tokens import Token
from gmconsole.commands.parsing.vocabulary import COPIES, Vocabulary
from gmconsole.commands.verb import Command, Param
from gmconsole.engine.scene import Forbidden, Scene
from gmconsole.engine.schema.fields import Field
from gmconsole.engine.schema.tables import Row, name_to_type
from gmconsole.engine.schema.value_types import ListOf, Name, Number, Who, side_aka, translated_hint
from gmconsole.i18n import Refusal, _, fold
from gmconsole.i18n.names import answers_to, as_key, typed_name
from gmconsole.i18n.refusal import Unclear
from gmconsole.i18n.text import is_slip_for
from gmconsole.model.state import PARTY, SIDES

_LONG_FLAG = 5
"""A slip in a shorter flag is as likely to be a word in its own right."""
_SHORT_KEY = 3
_DICE = re.compile(r"[0-9]*[dкд][0-9]+([-+][0-9]+)?")
_MODIFIER_OR_CELL = re.compile(r"[-+][0-9]+|[0-9]+[,/][0-9]+")
_COUNTS = {"a": 1, "an": 1, "one": 1, "two": 2, "three": 3, "four": 4, "five": 5, "six": 6, "ten": 10}
_COUNTS |= {"un": 1, "una": 1, "dos": 2, "tres": 3, "cuatro": 4, "cinco": 5, "seis": 6, "diez": 10}
_CALLED = re.compile(r"(.+?) (?:as|named|called|como|llamad[oa]) (.+)")
_MOB_OF = re.compile(r"(\S+) (?:of|de|из) ([0-9]+ .+)")
_NEVER_RELATIVE_VERBS = ("init", "effect")
_SIDE_SENSITIVE_VERBS = ("damage", "heal")


def check_free_name(words: Sequence[Token], vocabulary: Vocabulary, scene: Scene) -> None:
    """A name of several words must not swallow a flag, a key or dice: `add Assassin hiden`, `add Ana hp 9`."""
    if any(word.quoted for word in words[:1]):
        return
    name = " ".join(word.text for word in words)
    if len(vocabulary.verb.words) > 1 and len(words) > 1 and words[0].text in ("to", "as"):
        raise _looks_like(name, name.partition(" ")[2])
    if not vocabulary.verb.keys:
        return
    if vocabulary.verb.initiative:
        _check_plain_speech(name, vocabulary, scene)
    for word, following in pairwise([*words, None]) if len(words) > 1 else ():
        if word and not word.quoted and (meant := _meant(word, following, words, vocabulary)):
            raise _looks_like(word.text, meant)
    if vocabulary.verb.initiative:
        _check_one_creature(name, scene)
    for before, word in pairwise(words):
        # A sword or an ability may well be called "sword +1", but a combatant is not.
        is_a_modifier = vocabulary.verb.initiative and (
            _MODIFIER_OR_CELL.fullmatch(word.text) or (before.text.isdigit() and word.text.isdigit())
        )
        if not word.quoted and (is_a_modifier or _DICE.fullmatch(word.text)):
            raise Refusal(
                _(
                    "“{word}” would be part of the name: put its key before it, or the whole name in quotes.",
                    word=word.text,
                )
            )


def _looks_like(word: str, near: str) -> Unclear:
    return Unclear(
        _("“{word}” looks like “{near}”: type that, or put the whole name in quotes.", word=word, near=near)
    )


def _check_plain_speech(name: str, vocabulary: Vocabulary, scene: Scene) -> None:
    """`add hazard Fire`, `add mob of 9 goblins` and `add troll as Boss` would each be one long name."""
    first, _space, rest = name.partition(" ")
    if rest and first.islower() and answers_to(first, "hazard"):
        line = f"{typed_name('add')} {name}"
        raise _looks_like(line, name)
    if (mob := _MOB_OF.fullmatch(name)) and answers_to(mob[1], "mob"):
        raise _looks_like(name, f"{mob[2]} {mob[1]}")
    if called := _CALLED.fullmatch(name):
        for creature, own in (called.groups(), called.groups()[::-1]):
            if scene.tables.find_translated("creatures", creature):
                raise _looks_like(name, f"{own} {vocabulary.key_on_screen('from')}={creature}")


def _check_one_creature(name: str, scene: Scene) -> None:
    """`add goblin and orc` and `add three goblins` would each bring one combatant with the default sheet."""

    def creature(text: str) -> Row | None:
        return scene.tables.find_translated("creatures", text) or scene.tables.near("creatures", text)

    first, _space, rest = name.partition(" ")
    if first in _COUNTS and rest and (row := creature(rest)):
        raise _looks_like(name, f"{name_to_type(row)} x{_COUNTS[first]}".removesuffix(" x1"))
    parts = [part for part in re.split(r", ?| and | y |(?:^| )[0-9]+x? ", name) if part.strip()]
    if len(parts) > 1 and (any if name.islower() else all)(creature(part.strip()) for part in parts):
        raise Unclear(_("“{text}” names several: type one command for each, or put it in quotes.", text=name))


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
        return f"{vocabulary.key_on_screen(key.key)}={value}"
    if (glued := re.fullmatch(r"([0-9]+)([a-z]{2,})", text)) and (key := vocabulary.own_key(glued[2])):
        return f"{key.key}={glued[1]}"
    if (glued := re.fullmatch(r"([a-z]{2,})([0-9]+)", text)) and vocabulary.key(glued[1]):
        return f"{glued[1]}={glued[2]}"
    # A longer key may well end a numbered name, as in `orc warrior 2` and `Orc Warrior 2`.
    is_short = len(text) <= _SHORT_KEY or "_" in text or text == "init"
    is_set_off = (is_short and not text.istitle()) or (text.islower() and not words[0].text.islower())
    if is_set_off and following and following.text.isdigit() and (key := vocabulary.key(text)):
        return f"{vocabulary.key_on_screen(key.key)}={following.text}"
    if not text.islower():
        return ""
    is_a_side = fold(text) in SIDES or side_aka(text)
    if is_a_side and following is None and vocabulary.own_key("side"):
        return f"{vocabulary.key_on_screen('side')}={text}"
    return ""


def check_not_split(words: Sequence[Token], tokens: Sequence[Token], vocabulary: Vocabulary) -> None:
    """A name does not go on after a key: in `add Ana weapon=sword shield`, the shield is no part of it."""
    for word, following in pairwise(words):
        if any(word.end <= token.start < following.start for token in tokens):
            if vocabulary.key(text := following.text):
                raise Refusal(_("“{word}” is left over: did you mean “{near}”?", word=text, near=f"{text}="))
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
        raise Unclear(
            _(
                "“{text}” is unclear: type {key}{sign}={value} to change it, or {key}={value} to set it.",
                **values,
            )
        )
    raise Unclear(_("“{text}” is unclear: type {key}={value}, with commas between several.", **values))


def check_may_be_empty(key: Param, scene: Scene) -> None:
    """`weapon=` empties the hand, but `hp=` would fill the pool again."""
    field = scene.rules.fields_by_name.get(as_key(key.key)) if key.sheet else None
    if field.role == "pool" if field else isinstance(key.kind, Who | Number):
        hint = translated_hint(key.kind.hint)
        raise Incomplete(_("{what} is missing: type {usage}.", what=hint, usage=f"{key.key}={hint}"))


def check_command(command: Command, scene: Scene) -> None:
    """The checks that need the whole command."""
    for slot in command.verb.words:
        if (text := command.spelling.get(slot.key, "")) and slot.key not in command.quoted:
            _check_word(command, slot, text, scene)
    is_rolled = isinstance(command.values.get("copies"), str) or _DICE.match(command.spelling.get("name", ""))
    if command.verb.name == "add" and "count" in command.typed and not is_rolled:
        raise _looks_like(f"count={command.texts['count']}", f"x{command.texts['count']}")
    if command.verb.name == "add" and "rounds" in command.typed and "for" not in command.values:
        raise _looks_like(f"rounds={command.texts['rounds']}", f"for={command.texts['rounds']}")
    _check_patterns(command, scene)


def _check_word(command: Command, slot: Param, text: str, scene: Scene) -> None:
    """A place that takes any word, such as an effect or a skill, must not take a number or a slip for one."""
    if isinstance(slot.kind, Number) and text.startswith("+") and command.verb.name in _NEVER_RELATIVE_VERBS:
        raise Unclear(_("“{text}” is unclear: type the whole number without a sign.", text=text))
    if not isinstance(slot.kind, Name) or slot.kind.spans:
        return
    known = [fold(it) for it in slot.kind.choices(scene)]
    if not known or fold(text) in known or slot.kind.knows_phrase(text, scene):
        return
    if text[0] in "+-" or text.isdigit():
        raise Refusal(_("“{word}” is left over: type {usage}.", word=text, usage=command.verb.usage()))
    if "," in text and any(fold(part) in known for part in text.split(",")):
        raise Unclear(_("“{text}” names several: type one command for each, or put it in quotes.", text=text))
    # A word cut short, as `curse` is beside `cursed`, is a word in its own right.
    for near in known:
        if len(near) >= _LONG_FLAG and is_slip_for(text, near) and not near.startswith(fold(text)):
            raise _looks_like(text, near)
    for key in command.verb.keys:
        if key.key == "vs" and key.kind.knows_phrase(text, scene):
            raise _looks_like(text, f"vs={text}")


def _check_patterns(command: Command, scene: Scene) -> None:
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

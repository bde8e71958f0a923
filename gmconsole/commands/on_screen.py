"""Commands that the screen proposes, with their verbs, keys and flags in the GM's language."""

from gmconsole.commands.game import Game
from gmconsole.commands.parsing.tokens import tokenize
from gmconsole.commands.parsing.vocabulary import Vocabulary
from gmconsole.commands.verb import CommandText
from gmconsole.i18n.names import typed_name
from gmconsole.model.state import PARTY


def line_on_screen(game: Game, line: str) -> str:
    """One of our own English lines, such as a verb's example."""
    words = [line[token.start : token.end] for token in tokenize(line)]
    if not words or not (verb := game.verbs_by_name.get(words.pop(0))):
        return line
    rest = ""
    with game.terms():
        if verb.words and (last := verb.words[-1]).rest:
            count = len(verb.words) - 1
            words, rest = words[:count], " ".join(words[count:])
            rest = line_on_screen(game, rest) if isinstance(last.kind, CommandText) else rest
        shown = [word_on_screen(game.vocabulary(verb), word) for word in words]
        return " ".join([typed_name(verb.name), *shown, rest]).strip()


def word_on_screen(vocabulary: Vocabulary, word: str) -> str:
    """A flag, the party, or a `key=value`. Use it within the terms of its game."""
    name, equals, value = word.partition("=")
    if equals:
        return f"{vocabulary.key_on_screen(name)}={typed_name(value) if value == PARTY else value}"
    is_ours = word == PARTY or any(flag.key == word for flag in vocabulary.verb.flags)
    return typed_name(word) if is_ours else word

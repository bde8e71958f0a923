"""An earlier step written out again, so that the GM has only to change what was wrong."""

from collections.abc import Sequence
from contextlib import suppress

from gmconsole.commands.amending.kept_dice import as_typed, rolls_of
from gmconsole.commands.game import Game
from gmconsole.commands.parsing.parser import split_verb
from gmconsole.commands.parsing.tokens import Token, tokenize
from gmconsole.commands.parsing.vocabulary import Vocabulary
from gmconsole.i18n import Refusal
from gmconsole.model.history import History
from gmconsole.model.step import Step


def redrafted(game: Game, step: Step, changes: str = "") -> str:
    """The step's last command, with the results typed at a prompt. Each `key=value` of `changes` replaces its own."""
    command = step.command.rpartition("\n")[2]
    with game.terms(), suppress(Refusal):
        vocabulary = game.vocabulary(split_verb(game, tokenize(command))[0])
        prompted = [
            f"{vocabulary.key_on_screen(name)}={typed}"
            for name, roll in rolls_of(step).items()
            if name.isalnum() and (typed := as_typed(roll)).numbers
        ]
        line = _with_keys(vocabulary, command, " ".join(prompted), overrule=False)
        return _with_keys(vocabulary, line, changes, overrule=True)
    return command


def whole_amendment(game: Game, history: History, line: str) -> str:
    """`amend 4 attack g1 dmg=9` for `amend 4 dmg=9`, which says only what is to change. Else nothing."""
    tokens = tokenize(line)
    if len(tokens) < 3 or not _is_a_step_number(tokens[1]) or not all(token.key for token in tokens[2:]):
        return ""
    with suppress(Refusal):
        place = history.place_of(int(tokens[1].text))
        if split_verb(game, tokens)[0].name == "amend" and place is not None:
            start = tokens[2].start
            return line[:start] + redrafted(game, history.in_force[place], line[start:])
    return ""


def _is_a_step_number(token: Token) -> bool:
    return token.text.isdecimal() and len(token.text) < 10


def _with_keys(vocabulary: Vocabulary, line: str, keys: str, overrule: bool) -> str:
    """`line` followed by `keys`. Where both have a key, in whatever language, `overrule` keeps the latter."""
    old, new = _by_key(vocabulary, line), _by_key(vocabulary, keys)
    if overrule:
        old = [(key, word) for key, word in old if not key or key not in dict(new)]
    else:
        new = [(key, word) for key, word in new if key not in dict(old)]
    return " ".join(word for _key, word in (*old, *new)) if new else line


def _by_key(vocabulary: Vocabulary, line: str) -> Sequence[tuple[str, str]]:
    """Each word, after the id of its key or roll if it has one."""

    def id_of(name: str) -> str:
        key = vocabulary.key(name)
        return vocabulary.roll(name) or (key.key if key else vocabulary.translated_roll(name) or name)

    return [
        (id_of(token.key) if token.key else "", line[token.start : token.end]) for token in tokenize(line)
    ]

"""Where a topic goes in a command, as told by the verb table."""

from gmconsole.commands.game import Game
from gmconsole.commands.parsing.parser import find_verb
from gmconsole.commands.parsing.tokens import tokenize
from gmconsole.commands.verb import Verb
from gmconsole.engine.schema.value_types import Either, Item, Kind, ListOf
from gmconsole.i18n import Refusal
from gmconsole.lookup.topic import Topic


def command_using(game: Game, table: str, word: str) -> str:
    """The start of the likeliest command for a row of that table: `attack with=axe `, `cast bolt `."""
    verbs = sorted(game.verbs, key=lambda verb: verb.name != "attack")
    for verb in (*verbs, game.verbs_by_name["set"]):
        if verb.words and _takes(verb.words[0].kind, table):
            return f"{verb.name} {word} "
        if key := _key_for(game, verb, table):
            return f"{verb.name} {key}={word} "
    return ""


def continued(game: Game, typed: str, topic: Topic) -> str:
    """A half-typed command with the topic put in, or nothing if it has no place there."""
    tokens = tokenize(typed)
    if not tokens or not topic.word:
        return ""
    try:
        verb = find_verb(game, tokens[0].text)
    except Refusal:
        return ""
    start = typed if typed.endswith(("=", ",", " ")) else f"{typed} "
    is_word = any(_takes(slot.kind, topic.table) for slot in verb.words)
    is_word = is_word or (topic.sort == "article" and topic.command == f"{verb.name} " and len(tokens) > 1)
    if topic.sort == "combatant" or is_word or typed.endswith(("=", ",")):
        return f"{start}{topic.word} "
    key = _key_for(game, verb, topic.table)
    return f"{start}{key}={topic.word} " if key else ""


def _key_for(game: Game, verb: Verb, table: str) -> str:
    fields = {field.label: field.kind for field in game.fields}
    return next((key.key for key in verb.keys if _takes(fields.get(key.summary, key.kind), table)), "")


def _takes(kind: Kind, table: str) -> bool:
    if isinstance(kind, Either):
        return any(_takes(one, table) for one in kind.kinds)
    if isinstance(kind, ListOf):
        return _takes(kind.kind, table)
    return isinstance(kind, Item) and kind.table == table

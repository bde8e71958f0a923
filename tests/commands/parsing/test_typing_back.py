"""Whatever the screen calls a verb, a key, a flag, a choice or a row, in any language, can be typed in any other."""

import pytest

from gmconsole.commands.on_screen import line_on_screen
from gmconsole.commands.parsing.parser import parse, split_verb
from gmconsole.commands.parsing.phrases import join_phrases
from gmconsole.commands.parsing.tokens import tokenize
from gmconsole.commands.parsing.vocabulary import COPIES
from gmconsole.engine.scene import Scene
from gmconsole.engine.schema.value_types import Choice, Item, ListOf, Word
from gmconsole.i18n import translate
from gmconsole.i18n.language import LANGUAGES, set_language
from gmconsole.i18n.names import as_key, typed_names
from tests.support.every_game import BUNDLED, STARTERS, installed  # noqa: F401
from tests.support.table import Table

pytestmark = [pytest.mark.parametrize("rules", [*BUNDLED, *STARTERS]), pytest.mark.usefixtures("installed")]


def in_each_language(game, names):
    """What `names` gives under each language. English is in use again afterwards."""
    found = []
    for code in LANGUAGES:
        set_language(code)
        with game.terms():
            found += names()
    set_language("en")
    return list(dict.fromkeys(found))


def scene_of(rules):
    fight = Table(rules, "add Zed").fight
    return fight.game, Scene(fight.game, fight.state, quiet=True)


def test_every_verb_answers_to_its_first_name_in_each_language(rules):
    game, _scene = scene_of(rules)
    wrong = [
        (verb.name, name)
        for verb in game.all_verbs
        for name in in_each_language(game, lambda verb=verb: typed_names(verb.name)[:1])
        if split_verb(game, tokenize(name))[0] is not verb
    ]
    assert wrong == []


def test_every_label_of_the_sheet_is_a_key(rules):
    game, scene = scene_of(rules)
    wrong = []
    for field in (field for field in game.fields if field.role != "reported"):
        for label in in_each_language(game, lambda field=field: [translate(field.label)]):
            command = parse(game, f"set Zed {label}+=1", scene)
            if [it.key for it in command.adjustments] != [field.key]:
                wrong.append((field.key, label, command.adjustments[0].key))
    assert wrong == []


def test_every_key_and_flag_answers_to_its_first_name_in_each_language(rules):
    game, scene = scene_of(rules)
    wrong = []
    for verb in game.all_verbs:
        words = game.vocabulary(verb)
        for key in (key for key in verb.keys if not key.label):
            for name in in_each_language(game, lambda key=key: typed_names(key.key)[:1]):
                with game.terms():
                    found = words.key(name)
                wrong += [(verb.name, key.key, name)] * (found.key != key.key and not found.sheet)
        for flag in (flag for flag in verb.flags if flag.key != COPIES):
            for name in in_each_language(game, lambda flag=flag: typed_names(flag.key)[:1]):
                with game.terms():
                    read = [words.flag(token) for token in join_phrases(tokenize(name), words, scene)]
                wrong += [(verb.name, flag.key, name)] * (read != [flag.key])
    assert wrong == []


def test_every_key_that_is_offered_is_read_as_itself(rules):
    game, _scene = scene_of(rules)

    def misread():
        for verb in game.all_verbs:
            words = game.vocabulary(verb)
            for key in verb.keys:
                (token,) = tokenize(f"{words.key_on_screen(key.key)}=1")
                if words.key(token.key or "") is not words.own_key(key.key):
                    yield verb.name, key.key, token.key

    assert in_each_language(game, misread) == []


def test_a_proposed_line_is_in_french_and_does_what_the_english_does(rules):
    set_language("fr")
    fight = Table(rules).fight
    line = line_on_screen(fight.game, "add Ana side=party hidden")
    assert line == "ajouter Ana camp=groupe caché"
    assert fight.execute(line).ok
    assert [(who.name, who.side, who.hidden) for who in fight.state.combatants.values()] == [
        ("Ana", "party", True)
    ]
    assert (
        line_on_screen(fight.game, "at 3 title Ambush at the party")
        == "programmer 3 titre Ambush at the party"
    )


def test_every_row_answers_to_its_label(rules):
    game, scene = scene_of(rules)
    wrong = []
    for table in game.all_tables.keys() - {"numbers", "sheets"}:
        for row in list(scene.tables.rows(table))[:80]:
            for label in in_each_language(game, lambda row=row: [str(row)]):
                with game.terms():
                    found = scene.tables.find_translated(table, label)
                wrong += [(table, row.id, label, found.id)] * (found.id != row.id)
    assert wrong == []


def test_every_value_on_a_sheet_can_be_set_as_it_is_shown(rules):
    game, scene = scene_of(rules)
    wrong = []
    for field in (field for field in game.fields if field.role != "reported"):
        kind = field.kind.kind if isinstance(field.kind, ListOf) else field.kind
        for choice in kind.choices(scene) if isinstance(kind, Choice | Item | Word) else ():
            for shown in in_each_language(game, lambda kind=kind, it=choice: [kind.show(it, scene)]):
                value = parse(game, f"set Zed {field.key}={shown}", scene).sheet[field.key]
                is_nothing = as_key(shown) == "none"
                wrong += [(field.key, shown, value)] * (value not in (choice, (choice,)) and not is_nothing)
    assert wrong == []

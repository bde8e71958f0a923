"""Bring the translation catalogs up to date with the source, and compile them.

    python -m tests.tools.messages [LANGUAGE ...] [core|FOLDER ...]

With no language it updates all of them, and with no folder the console's own catalog and every game's.
New messages are added untranslated to each `locale/LANGUAGE.po`, and those no longer used are dropped.
A message with the context `typed` is a word of the command language. Its translation is the list of words,
with ", " between them, that may be typed in its place.
"""

import ast
import io
import sys
from collections import Counter
from functools import cache
from pathlib import Path

from babel.messages import Catalog
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po, write_po

import gmconsole
from gmconsole.commands.parsing.vocabulary import COPIES
from gmconsole.engine.schema.fields import column_label
from gmconsole.engine.schema.value_types import HINT_WORD, Choice, Either, ListOf
from gmconsole.i18n.language import CATALOGS, LANGUAGES, PLACEHOLDER
from gmconsole.i18n.names import TYPED
from gmconsole.rules import registry
from gmconsole.rules.game_file.loading import game_from

PACKAGE = Path(gmconsole.__file__).parent
TRANSLATED = [code for code in LANGUAGES if code != "en"]
SINGULAR = {"_", "N_", "announce", "tell", "conclude", "confide", "explain", "forbid"}
PLURAL = {"ngettext", "plural"}
HEALTH_CHANGE = "{before} → {after} hp"
"""The engine's message, which each game translates with the word that its own sheet uses."""
IN_ENGLISH = {"fifth": ("creatures", "spells")}
"""The tables whose rows keep their English names and notes."""


def domains():
    """Each game's package has catalogs of its own, and `core` has the rest."""
    return ["core", *sorted(path.parent.name for path in PACKAGE.glob("rules/*/__init__.py"))]


@cache
def games_in(domain):
    games = [*map(registry.load, registry.game_ids())]
    games += [game_from(starter, registry.starter_text(starter)) for starter in registry.starter_ids()]
    return [game for game in games if game.catalogs == PACKAGE / "rules" / domain / "locale"]


def catalog_path(domain, code):
    return (CATALOGS if domain == "core" else PACKAGE / "rules" / domain / "locale") / f"{code}.po"


def source_files(domain):
    if domain != "core":
        return sorted((PACKAGE / "rules" / domain).rglob("*.py"))
    return sorted(set(PACKAGE.rglob("*.py")) - set(PACKAGE.glob("rules/*/**/*.py")))


def calls_in(path):
    """Each call that marks a message, with that message: a string, or a pair for a plural."""
    calls = (
        node for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))) if isinstance(node, ast.Call)
    )
    for call in sorted(calls, key=lambda call: (call.lineno, call.col_offset)):
        name = getattr(call.func, "id", None) or getattr(call.func, "attr", None)
        texts = [arg.value if isinstance(arg, ast.Constant) else None for arg in call.args[:2]]
        if name in PLURAL and len(texts) == 2 and all(texts):
            yield call, tuple(texts)
        elif name in SINGULAR and texts and isinstance(texts[0], str) and texts[0]:
            yield call, texts[0]


@cache
def messages(domain):
    """Every message of a domain, with the file that first has it."""
    found = {}
    for path in source_files(domain):
        for _call, message in calls_in(path):
            found.setdefault(message, path.relative_to(PACKAGE).as_posix())
    for game in games_in(domain):
        for message in filter(_has_words, _data_messages(game, domain)):
            found.setdefault(str(message), f"rules/{domain}")
    for word in _own_words(domain, _hints_of):
        found.setdefault(word, "commands/verb.py")
    # gettext knows a plural by its first form, so that one entry serves the plain message too.
    firsts = {message[0] for message in found if isinstance(message, tuple)}
    return {message: place for message, place in found.items() if message not in firsts}


def _has_words(text):
    return any(letter.isalpha() for letter in text)


def _data_messages(game, domain):
    """What a game keeps in its TOML files rather than in its code."""
    yield from (game.title, game.summary)
    if "hp" in game.fields_by_name:
        yield HEALTH_CHANGE
    yield from (text for field in game.fields for text in (field.label, field.group))
    for name, table in game.all_tables.items():
        yield from (table.label, *(column_label(game.fields, key) for key in table.columns))
        for row in () if name in IN_ENGLISH.get(domain, ()) else game.book.get(name, {}).values():
            yield from (row.label, row.word("note"), *(ability.name for ability in row.abilities))
    if domain != "game_file":  # Its pages are put together from messages in its code.
        yield from (rule[key] for rule in game.rule_pages() for key in ("title", "text"))
    yield from (text for article in game.articles() for text in (article.title, article.label, article.text))


@cache
def typed_words(domain):
    """The verbs, keys, flags and choices of a domain."""
    return _own_words(domain, _words_of)


def _own_words(domain, words_of):
    """Words that several games have belong to `core`."""
    by_domain = {it: {word for game in games_in(it) for word in words_of(game)} for it in domains()}
    counts = Counter(word for words in by_domain.values() for word in words)
    if domain == "core":
        return sorted(word for word, count in counts.items() if count > 1)
    return sorted(word for word in by_domain[domain] if counts[word] == 1)


def _hints_of(game):
    """The words in capitals that stand for a value in a line of usage."""
    params = (param for verb in game.all_verbs for param in (*verb.words, *verb.keys))
    return [word for param in params for word in HINT_WORD.findall(param.kind.hint)]


def _words_of(game):
    """A key with a label is left out, since it answers to the translations of that. A few have more names."""
    for verb in game.all_verbs:
        yield verb.name
        yield from (key.key for key in verb.keys if not key.label or key.key in ("hp", "max_hp", "ac"))
        yield from (flag.key for flag in verb.flags if flag.key != COPIES)
        yield from (word for param in (*verb.words, *verb.keys) for word in _choices_of(param.kind))
    yield from (word for field in game.fields for word in _choices_of(field.kind))


def _choices_of(kind):
    if isinstance(kind, Either | ListOf):
        for inner in kind.kinds if isinstance(kind, Either) else [kind.kind]:
            yield from _choices_of(inner)
    elif isinstance(kind, Choice):
        yield from (str(word) for word in kind.words if word not in kind.labels and not word.isdigit())


def read_catalog(domain, code):
    path = catalog_path(domain, code)
    return read_po(io.BytesIO(path.read_bytes()), locale=code) if path.exists() else Catalog(locale=code)


def updated(domain, code, others=()):
    """A message that has moved here from one of the `others` keeps its translation."""
    old = read_catalog(domain, code)
    new = Catalog(
        locale=code,
        project="gmconsole",
        header_comment=f"# gmconsole in {LANGUAGES[code]}. The translation is model-made.",
        fuzzy=False,
    )
    for message, place in messages(domain).items():
        new.add(message, _translation(message, None, old, *others), [(place, None)])
    for word in typed_words(domain):
        new.add(word, _translation(word, TYPED, old, *others), context=TYPED)
    return new


def _translation(message, context, *catalogs):
    found = (catalog.get(message, context) for catalog in catalogs)
    return next((it.string for it in found if it and it.id == message and not untranslated([it])), None)


def write(domain, code, catalog):
    path = catalog_path(domain, code)
    path.parent.mkdir(exist_ok=True)
    # Dates and template addresses in the header would only make the files differ from run to run.
    catalog.__class__ = _Undated
    with path.open("wb") as file:
        write_po(file, catalog, width=110)
    with path.with_suffix(".mo").open("wb") as file:
        write_mo(file, catalog)


class _Undated(Catalog):
    @property
    def mime_headers(self):
        kept = ("Language", "Plural-Forms", "MIME-Version", "Content-Type", "Content-Transfer-Encoding")
        return [header for header in Catalog.mime_headers.fget(self) if header[0] in kept]


def untranslated(catalog):
    def forms(message):
        return message.string if message.pluralizable else [message.string]

    return [message for message in catalog if message.id and not (message.string and all(forms(message)))]


def faults(message):
    """What is wrong with a translation's placeholders. A plural may do without its `{n}`."""
    english = message.id[-1] if message.pluralizable else message.id
    wanted, optional = set(PLACEHOLDER.findall(english)), {"n"} if message.pluralizable else set()
    for form in message.string if message.pluralizable else [message.string]:
        given = set(PLACEHOLDER.findall(form))
        yield from (f"{{{name}}} is missing" for name in wanted - optional - given)
        yield from (f"{{{name}}} has no value" for name in given - wanted - optional)


def main(arguments):
    if unknown := set(arguments) - {*TRANSLATED, *domains()}:
        sys.exit(f"Unknown: {', '.join(unknown)}. Choose from {', '.join([*TRANSLATED, *domains()])}.")
    for code in [it for it in TRANSLATED if it in arguments] or TRANSLATED:
        others = [read_catalog(domain, code) for domain in domains()]
        for domain in [it for it in domains() if it in arguments] or domains():
            catalog = updated(domain, code, others)
            write(domain, code, catalog)
            print(f"{domain} {code}: {len(untranslated(catalog))} of {len(catalog)} untranslated")


if __name__ == "__main__":
    main(sys.argv[1:])

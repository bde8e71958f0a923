"""Bring the translation catalogs up to date with the source, and compile them.

    python -m tests.tools.messages [core|GAME ...]

New messages are added untranslated to each `locale/LANGUAGE.po`, and those no longer used are dropped.
"""

import ast
import io
import sys
from functools import cache
from pathlib import Path

import tomli
from babel.messages import Catalog
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po, write_po

import gmconsole
from gmconsole.engine.schema.fields import column_label
from gmconsole.engine.schema.tables import make_tables
from gmconsole.i18n.language import CATALOGS, LANGUAGES
from gmconsole.rules import registry

PACKAGE = Path(gmconsole.__file__).parent
TRANSLATED = [code for code in LANGUAGES if code != "en"]
SINGULAR = {"_", "N_", "announce", "tell", "conclude", "confide", "explain", "forbid"}
PLURAL = {"ngettext", "plural"}


def domains():
    """Each game has catalogs of its own, and `core` has the rest."""
    return ["core", *sorted(path.parent.name for path in PACKAGE.glob("rules/*/__init__.py"))]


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
    if domain != "core":
        for message, name in _data_messages(PACKAGE / "rules" / domain):
            found.setdefault(message, f"rules/{domain}/{name}")
        game = registry.load(domain)
        for key in (key for table in game.all_tables.values() for key in table.columns):
            if (label := column_label(game.fields, key)) not in {field.label for field in game.fields}:
                found.setdefault(label, f"rules/{domain}/tables.toml")
    # gettext knows a plural by its first form, so that one entry serves the plain message too.
    firsts = {message[0] for message in found if isinstance(message, tuple)}
    return {message: place for message, place in found.items() if message not in firsts}


def _data_messages(folder):
    def read(name):
        return tomli.loads((folder / name).read_text(encoding="utf-8")) if (folder / name).exists() else {}

    for rows in make_tables(read("tables.toml")).values():
        for row in rows.values():
            yield from ((str(text), "tables.toml") for text in (row.label, row.word("note")) if text)
    for rule in read("lookup.toml").get("rule", ()):
        yield from ((rule[key], "lookup.toml") for key in ("title", "text"))


def read_catalog(domain, code):
    path = catalog_path(domain, code)
    return read_po(io.BytesIO(path.read_bytes()), locale=code) if path.exists() else Catalog(locale=code)


def updated(domain, code):
    old = read_catalog(domain, code)
    new = Catalog(
        locale=code,
        project="gmconsole",
        header_comment=f"# gmconsole in {LANGUAGES[code]}. The translation is model-made.",
        fuzzy=False,
    )
    for message, place in messages(domain).items():
        known = old.get(message if isinstance(message, str) else message[0])
        new.add(message, known.string if known and known.id == message else None, [(place, None)])
    return new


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


def main(wanted):
    for domain in wanted or domains():
        for code in TRANSLATED:
            catalog = updated(domain, code)
            write(domain, code, catalog)
            print(f"{domain} {code}: {len(untranslated(catalog))} of {len(catalog)} untranslated")


if __name__ == "__main__":
    main(sys.argv[1:])

"""Write the reference pages from the tables that the console itself uses.

python -m tests.tools.reference
"""

from pathlib import Path

from gmconsole.commands.common import common_verbs
from gmconsole.rules import registry
from gmconsole.tui.keymap import declared_bindings, default_keys, every_class
from gmconsole.tui.keys import label_of
from gmconsole.tui.screens.console.bindings import CONSOLE_BINDINGS

DOCS = Path(__file__).parents[2] / "docs"
MARK = "<!-- From here on this page is written by `python -m tests.tools.reference`. -->\n"
KEY_GROUPS = {
    "": "The console",
    "bar": "The command bar",
    "dice": "The prompt for real dice",
    "abilities": "The list of abilities",
    "pane": "Any pane",
    "queue": "The queue",
    "log": "The log",
    "map": "The map",
    "text": "Any line of text",
    "list": "Any list or page",
}


def code(text):
    return "`" + text.replace("|", "\\|") + "`"


def verb_row(verb, fields=()):
    extras = [
        f"{code(key.key + '=')} {key.summary}" for key in verb.keys if key.summary and key.key not in fields
    ]
    extras += [f"{code(flag.key)} {flag.summary}" for flag in verb.flags if flag.key != "force"]
    extras = [extra for extra in extras if not extra.startswith(("`by=`", "`mod=`"))]
    rolls = [f"Rolls: {', '.join(map(code, verb.rolls))}."] if verb.rolls else []
    letter = [f"Short: {code(verb.letter)}."] if verb.letter else []
    about = "<br>".join([" ".join([f"{verb.summary}.", *letter, *rolls]), *extras])
    return f"| {code(verb.usage(most_keys=12))} | {about} |"


def commands():
    games = [registry.load(path.stem) for path in sorted((DOCS / "games").glob("*.md"))]
    # These take their keys from each game's sheet, tables or options.
    general = {
        "add": "add NAME [from=ENTRY] [side=SIDE] [init=TOTAL] [key=value…] [xN] [hidden] [out]",
        "set": "set WHO key=value…",
        "weapon": "weapon NAME from=WEAPON [key=value…]",
        "option": "option NAME=VALUE",
        "init": "init WHO TOTAL",
    }
    lines = ["", "## In every game", "", "| command | does |", "|---|---|"]
    for verb in common_verbs(games[0], None):
        row = verb_row(verb, [field.key for field in games[0].fields] + list(games[0].option_defaults))
        usage = code(verb.usage(most_keys=12))
        lines.append(row.replace(usage, code(general[verb.name]), 1) if verb.name in general else row)
    for game in games:
        lines += ["", f"## [{game.title}](games/{game.id}.md)", "", "| command | does |", "|---|---|"]
        lines += [verb_row(verb) for verb in game.verbs]
        lines += [f"| {code(f'option {it.key}={it.kind.hint}')} | {it.summary}. |" for it in game.options]
    return "\n".join(lines) + "\n"


def keys():
    """A table for the console, and one for each other first part of the bindings' ids."""
    bindings = dict(CONSOLE_BINDINGS)
    for owner in sorted(every_class(), key=lambda it: (it.__module__, it.__name__)):
        for binding in declared_bindings(owner):
            bindings.setdefault(binding.id, binding)
    lines = []
    groups = dict.fromkeys([*KEY_GROUPS, *sorted(name.rpartition(".")[0] for name in bindings)])
    for group in groups:
        rows = [key_row(it) for name, it in bindings.items() if name.rpartition(".")[0] == group]
        if rows:
            heading = KEY_GROUPS.get(group, group.replace("_", " ").capitalize())
            lines += ["", f"## {heading}", "", "| key | does | action |", "|---|---|---|", *rows]
    return "\n".join(lines) + "\n"


def key_row(binding):
    labels = ", ".join(code(label_of(key)) for key in default_keys(binding))
    does = binding.tooltip or binding.description.capitalize()
    return f"| {labels or 'palette'} | {does} | {code(binding.id)} |"


def pages():
    """Each page as it should stand: what was written above the mark, and the tables below it."""
    for name, tables in (("commands.md", commands()), ("keys.md", keys())):
        written = (DOCS / name).read_text(encoding="utf-8").partition(MARK)[0]
        yield DOCS / name, written + MARK + tables


if __name__ == "__main__":
    for path, text in pages():
        path.write_text(text, encoding="utf-8")

"""Write the reference pages from the tables that the console itself uses.

python -m tests.tools.reference
"""

from pathlib import Path

from gmconsole.tui.keymap import declared_bindings, default_keys, every_class
from gmconsole.tui.keys import label_of
from gmconsole.tui.screens.console.bindings import CONSOLE_BINDINGS
from tests.tools.command_reference import commands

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
    for name, tables in (("commands.md", commands(DOCS)), ("keys.md", keys())):
        written = (DOCS / name).read_text(encoding="utf-8").partition(MARK)[0]
        yield DOCS / name, written + MARK + tables


if __name__ == "__main__":
    for path, text in pages():
        path.write_text(text, encoding="utf-8")

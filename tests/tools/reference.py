"""Write the reference pages from the tables that the console itself uses.

python -m tests.tools.reference
"""

from itertools import groupby
from pathlib import Path

from gmconsole.tui.keymap import declared_bindings, default_keys, every_class
from gmconsole.tui.keys import label_of
from gmconsole.tui.screens.console.bindings import CONSOLE_BINDINGS
from tests.tools.command_reference import commands

DOCS = Path(__file__).parents[2] / "docs"
MARK = "<!-- From here on this page is written by `python -m tests.tools.reference`. -->\n"
# Each heading of the page of keys, and the first parts of the ids of the bindings under it.
KEY_GROUPS = {
    "The console": ("",),
    "The command bar": ("bar",),
    "The panes": ("pane", "queue", "log"),
    "The map": ("map",),
    "The list of abilities": ("abilities",),
    "The prompt for real dice": ("dice",),
    "A game's form": ("form",),
    "The sheet editor": ("editor", "fields", "records", "record"),
    "Lookup": ("lookup",),
    "The odds and the simulator": ("odds", "simulate"),
    "The replay": ("replay",),
    "The summary": ("summary",),
    "The start screen": ("start", "offer"),
    "A new fight or game": ("new_fight", "options", "new_game"),
    "A campaign": ("campaign", "add_fight", "onward", "recap"),
    "The import": ("import",),
    "The players' view": ("share", "watch"),
    "The palette and the help": ("palette", "help"),
    "Any line of text": ("text", "prompt"),
    "Any list or page": ("list",),
}


def code(text):
    return "`" + text.replace("|", "\\|") + "`"


def keys():
    """A table under each heading. Neighbours that are described alike, such as up and down, share a row."""
    bindings = dict(CONSOLE_BINDINGS)
    for owner in sorted(every_class(), key=lambda it: (it.__module__, it.__name__)):
        for binding in declared_bindings(owner):
            bindings.setdefault(binding.id, binding)
    lines = []
    for heading, groups in KEY_GROUPS.items():
        names = [name for group in groups for name in bindings if name.rpartition(".")[0] == group]
        alike = groupby(map(bindings.pop, names), lambda it: it.tooltip or it.description.capitalize())
        lines += ["", f"## {heading}", "", "| key | does | action |", "|---|---|---|"]
        lines += [key_row(does, list(same)) for does, same in alike]
    assert not bindings, f"KEY_GROUPS has no heading for {', '.join(bindings)}"
    return "\n".join(lines) + "\n"


def key_row(does, bindings):
    labels = (", ".join(code(label_of(key)) for key in default_keys(it)) or "palette" for it in bindings)
    return f"| {'; '.join(labels)} | {does} | {'; '.join(code(it.id) for it in bindings)} |"


def pages():
    """Each page as it should stand: what was written above the mark, and the tables below it."""
    for name, tables in (("commands.md", commands(DOCS)), ("keys.md", keys())):
        written = (DOCS / name).read_text(encoding="utf-8").partition(MARK)[0]
        yield DOCS / name, written + MARK + tables


if __name__ == "__main__":
    for path, text in pages():
        path.write_text(text, encoding="utf-8")

"""A key press, read the same on any layout and in any terminal."""

from typing import NamedTuple

from gmconsole.i18n import N_, printable, translate
from gmconsole.i18n.keyboard_layouts import latin_twin

_KEYPAD = {"add": "+", "subtract": "-", "multiply": "*", "divide": "/", "decimal": ".", "equal": "="}
_SAME = {"ctrl+j": "enter", "ctrl+m": "enter", "ctrl+h": "backspace", "ctrl+i": "tab", "backtab": "shift+tab"}
_ARROWS = {"up": "↑", "down": "↓", "left": "←", "right": "→"}
_LABELS = {
    "enter": N_("Enter"),
    "escape": N_("Esc"),
    "space": N_("Space"),
    "delete": N_("Del"),
    "pageup": N_("PgUp"),
    "pagedown": N_("PgDn"),
    "shift+tab": N_("Shift+Tab"),
}


class Key(NamedTuple):
    name: str
    """For shortcuts: `enter`, `ctrl+p`, `space`, `+`, or a small Latin letter whatever the layout."""
    text: str = ""
    """For editors: what it types."""
    lines: tuple[str, ...] = ()
    """Of a paste: those that are not blank."""


def typed(character: str) -> Key:
    """
    >>> typed("Т")[:2]
    ('n', 'Т')
    """
    return Key("space" if character == " " else latin_twin(character), character)


def named(name: str) -> Key:
    return typed(name) if len(name) == 1 else Key(name, " " if name == "space" else "")


def pasted(text: str) -> Key:
    lines = tuple(printable(line) for line in text.splitlines() if line.strip())
    return Key("paste", " ".join(lines), lines)


def keys_of(name: str, character: str | None) -> list[Key]:
    """What Textual's key event stands for. Escape and a key hard on its heels arrive as one, with alt."""
    if name.startswith("alt+"):
        name = name.removeprefix("alt+")
        return [Key("escape"), *keys_of(name, character or (name if len(name) == 1 else None))]
    if name in _KEYPAD:
        return [typed(_KEYPAD[name])]
    if character and printable(character) == character and not name.startswith("ctrl+"):
        return [typed(letter) for letter in character]
    name = latin_twin(name)
    return [named(_SAME.get(name, name))]


def label_of(name: str) -> str:
    """
    >>> label_of("escape"), label_of("ctrl+p"), label_of("f2"), label_of("n")
    ('Esc', 'ctrl+p', 'F2', 'n')
    """
    if name in _LABELS:
        return translate(_LABELS[name])
    return _ARROWS.get(name) or (name if len(name) == 1 or "+" in name else name.capitalize())

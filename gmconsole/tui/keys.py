"""Key presses, read the same on every keyboard layout and in every terminal."""

import re
import string
from functools import cache

from textual.binding import Binding
from textual.events import Key, Paste

from gmconsole.i18n import N_, printable, translate
from gmconsole.i18n.keyboard_layouts import latin_twin

_KEYPAD = {"add": "+", "subtract": "-", "multiply": "*", "divide": "/", "decimal": ".", "equal": "="}
_TYPED = {"space": " ", **_KEYPAD}
_SAME = {
    **dict.fromkeys(("ctrl+j", "ctrl+m"), "enter"),
    **dict.fromkeys(("alt+backspace", "ctrl+backspace"), "ctrl+w"),
    **dict.fromkeys(("alt+left", "alt+b"), "ctrl+left"),
    **dict.fromkeys(("alt+right", "alt+f"), "ctrl+right"),
    "ctrl+h": "backspace",
    "ctrl+i": "tab",
    "backtab": "shift+tab",
}
# Windows reports a bare modifier as ctrl+@.
_NO_KEY = re.compile(
    r"(left|right)_(shift|control|alt|super|hyper|meta)|iso_level\d_shift|(caps|num|scroll)_lock|ctrl\+(@|at)$"
)
_CHORD = re.compile(r"\b(alt|super|hyper|meta)\+")
_ESCAPE_CODE = re.compile(r"\x1b\[[0-?]*[ -/]*[@-~]|\x1b\][^\x07\x1b\n]*(\x07|\x1b\\)")

ARROWS = {"up": "↑", "down": "↓", "left": "←", "right": "→"}
_LABELS = {
    "enter": N_("Enter"),
    "escape": N_("Esc"),
    "space": N_("Space"),
    "delete": N_("Del"),
    "backspace": N_("Backspace"),
    "home": N_("Home"),
    "end": N_("End"),
    "pageup": N_("PgUp"),
    "pagedown": N_("PgDn"),
    "shift+tab": N_("Shift+Tab"),
}


def normalised(event: Key) -> list[Key]:
    """What a key event stands for: nothing, one key, or one for each letter that an input method sent.

    A key that types something is named after the small Latin letter in its place, and keeps its character.

    >>> [(it.key, it.character) for it in normalised(Key("Т", "Т"))]
    [('n', 'Т')]
    """
    name = latin_twin(event.key)
    if name in _SAME:
        return [Key(_SAME[name], None)]
    if _NO_KEY.search(name) or _CHORD.search(name):
        return []
    text = _TYPED.get(name) or event.character or ""
    if text and printable(text) == text and "ctrl+" not in name:
        return [Key(key_name(letter), letter) for letter in text]
    return [Key(name, None)]


def as_plain_text(paste: Paste) -> Paste:
    """A paste without colour codes, and with no controls but line feeds and the tabs of a spreadsheet."""
    lines = _ESCAPE_CODE.sub("", paste.text).splitlines()
    return Paste("\n".join("\t".join(map(printable, line.split("\t"))) for line in lines))


@cache
def key_name(character: str) -> str:
    """Textual's name for the key of a character.

    >>> key_name("+"), key_name("Т"), key_name(" ")
    ('plus', 'n', 'space')
    """
    twin = latin_twin(character)[0]
    if twin == "," or twin.isspace():  # A binding's list of keys cannot spell these.
        return "comma" if twin == "," else "space"
    return next(iter(Binding.make_bindings([Binding(twin, "")]))).key


def character_of(name: str) -> str:
    """What the key of that name types, if anything."""
    return name if len(name) == 1 else _signs().get(name, "")


@cache
def _signs() -> dict[str, str]:
    return {key_name(sign): sign for sign in f"{string.punctuation} "}


def label_of(name: str) -> str:
    """A key as the footer and the help show it.

    >>> label_of("escape"), label_of("ctrl+p"), label_of("f2"), label_of("question_mark")
    ('Esc', 'ctrl+p', 'F2', '?')
    """
    if name in _LABELS:
        return translate(_LABELS[name])
    if "+" in name:
        *modifiers, key = name.split("+")
        return "+".join([*modifiers, ARROWS.get(key, key)])
    return ARROWS.get(name) or character_of(name) or name.capitalize()

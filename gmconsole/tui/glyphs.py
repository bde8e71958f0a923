"""ASCII mode. Screens draw with these signs freely, and each is swapped for a twin of one cell on the way out."""

_TWINS = {
    "╭╮╰╯┌┐└┘├┤┬┴┼": "+",
    "┏┓┗┛▐█▉▊▋▍▎■▰▄▀▌▗▖▝▘": "#",
    "─–—−▁▂": "-",
    "━═▃▅": "=",
    "│┃▏▕": "|",
    "·░▱∙⋅": ".",
    "▒": ":",
    "…≈": "~",
    "●•★": "*",
    "○◦◇□": "o",
    "◉◆▆▇▓": "@",
    "▸▶►→≥⇥": ">",
    "›": ")",
    "◂◀◄‹←≤⏎": "<",
    "↑▲▴△": "^",
    "↓▼▾✓": "v",
    "✗×†": "x",
    "╱◢÷": "/",
    "╲◣": "\\",
    "“”„«»": '"',
    "‘’": "'",
    "\u00a0\u202f": " ",
}
_TO_ASCII = {ord(sign): twin for signs, twin in _TWINS.items() for sign in signs}


def in_ascii(text: str) -> str:
    """Letters are left alone.

    >>> in_ascii("▸ Пётр ● ○")
    '> Пётр * o'
    """
    return text.translate(_TO_ASCII)


def meter(share: float, width: int, style: str = "accent") -> list[tuple[str, str]]:
    """A bar filled to `share`, from 0 to 1. It looks empty or full only when it is."""
    filled = round(share * width)
    filled = max(filled, 1) if share > 0 else 0
    filled = min(filled, width - 1) if share < 1 else width
    return [("━" * filled, style), ("·" * (width - filled), "border")]

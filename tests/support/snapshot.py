"""Snapshots: a screenshot stored as its text and a map of its colours, which is small and reads well in a diff.

UPDATE_SNAPSHOTS=1 stores what the tests now see. SNAPSHOT_PICTURES=FOLDER also writes the pictures there.
"""

import os
import re
import string
from html import unescape
from pathlib import Path

from rich.cells import cell_len

FOLDER = Path(__file__).parents[1] / "tui" / "snapshots"

# The size of a cell in Rich's SVG.
_CELL_WIDTH, _CELL_HEIGHT = 12.2, 24.4
_RULE = re.compile(r"\.terminal-\d+-(r\d+) \{ (.*?) \}")
_GROUND = re.compile(r'<rect fill="(#\w+)" x="([\d.]+)" y="([\d.]+)" width="([\d.]+)" height="24')
_TEXT = re.compile(r'<text class="terminal-\d+-(r\d+)" x="([\d.]+)" y="([\d.]+)"[^>]*>([^<]*)</text>')


def compare_with_snapshot(name, svg, width, height):
    if pictures := os.environ.get("SNAPSHOT_PICTURES"):
        Path(pictures).mkdir(parents=True, exist_ok=True)
        (Path(pictures) / f"{name}.svg").write_text(svg, encoding="utf-8")
    stored, seen = FOLDER / f"{name}.txt", _as_text(svg, width, height)
    if os.environ.get("UPDATE_SNAPSHOTS"):
        FOLDER.mkdir(exist_ok=True)
        stored.write_text(seen, encoding="utf-8", newline="\n")
    assert stored.exists(), f"There is no snapshot {name}: run with UPDATE_SNAPSHOTS=1, and look at it."
    if seen != (expected := stored.read_text(encoding="utf-8")):
        from difflib import unified_diff

        changes = "\n".join(unified_diff(expected.splitlines(), seen.splitlines(), lineterm="", n=1))
        raise AssertionError(f"{name} has changed; UPDATE_SNAPSHOTS=1 accepts that.\n{changes}")


def _as_text(svg, width, height):
    rules = dict(_RULE.findall(svg))
    letters = [[" "] * width for _ in range(height)]
    styles = [[""] * width for _ in range(height)]
    for colour, x, y, span in _GROUND.findall(svg):
        for column in range(_column(x), min(width, _column(x) + _column(span))):
            styles[_row(y)][column] = f"on {colour}"
    for rule, x, y, text in _TEXT.findall(svg):
        row, column = _row(y), _column(x)
        for letter in unescape(text).replace("\xa0", " ").rstrip("\n"):
            if letter != " " and column < width:
                letters[row][column : column + cell_len(letter)] = [letter, ""][: cell_len(letter)]
                styles[row][column] = f"{rules[rule].removeprefix('fill: ')} {styles[row][column]}"
            column += cell_len(letter)
    signs = " " + string.ascii_letters + string.digits + string.punctuation
    commonest = max(
        {it for row in styles for it in row} or {""}, key=lambda it: (sum(r.count(it) for r in styles), it)
    )
    legend = dict(zip(dict.fromkeys([commonest, *(it for row in styles for it in row)]), signs, strict=False))
    colour_map = ["".join(legend.get(it, "?") for it in row) for row in styles]
    lines = [*map("".join, letters), "", *colour_map, "", *(f"{sign} {it}" for it, sign in legend.items())]
    return "".join(f"{line.rstrip()}\n" for line in lines)


def _column(x):
    return round(float(x) / _CELL_WIDTH)


def _row(y):
    return int(float(y) // _CELL_HEIGHT)

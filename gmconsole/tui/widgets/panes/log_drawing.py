"""A line of the log as rows of a given width."""

from collections.abc import Sequence
from functools import lru_cache

from gmconsole.display.log import Line
from gmconsole.i18n import _
from gmconsole.tui.rows import Piece, Row, cells, styled, text_of, width_of, wrap

_INDENT = 4
_TIE = "\N{FIGURE SPACE}"


def rows_of_line(line: Line, width: int) -> Sequence[Row]:
    return _rows_of(tuple(line.spans), line.kind, width, _("against"))


@lru_cache(maxsize=512)
def _rows_of(spans: tuple[Piece, ...], kind: str, width: int, against: str) -> Sequence[Row]:
    """Cached, since most lines in sight were there before the last step too."""
    match kind:
        case "round":
            text = f" {text_of(spans)} "
            return [[("──", "border"), (text, "title"), ("─" * (width - 2 - cells(text)), "border")]]
        case "turn":
            return wrap([("▶ ", "accent"), *styled(spans, "strong")], width, 2)
        case "detail":
            return _keeping_faces([("  ", ""), *spans], width, against)
        case _:
            return _keeping_faces(spans, width, against)


def _keeping_faces(spans: Row, width: int, against: str) -> Sequence[Row]:
    """The faces between brackets stay on one row, if they fit on one."""
    if width_of(spans) <= width:
        return [spans]
    tied: list[Piece] = []
    start = None
    for span in spans:
        tied.append(span)
        if span[0] == "[":
            start = len(tied) - 1
        elif span[0] == "]" and start is not None and width_of(tied[start:]) <= width - _INDENT:
            tied[start:] = [(text.replace(" ", _TIE), style) for text, style in tied[start:]]
    return [
        [(text.replace(_TIE, " "), style) for text, style in row]
        for row in _by_clause(tied, width, f" {against} ")
    ]


def _by_clause(spans: Row, width: int, against: str) -> Sequence[Row]:
    """Break before “against”, a total or a dot, so that a roll stays whole; unless that takes more rows."""
    by_word = wrap(spans, width, _INDENT)
    joints = (" · ", against if any(text == against for text, _style in spans) else " = ")
    clauses: list[list[Piece]] = [[]]
    for span in spans:
        if span[0] in joints:
            clauses.append([])
        clauses[-1].append(span)
    if len(clauses) > 2 and width_of([*clauses[-2], *clauses[-1]]) <= width - _INDENT:
        clauses[-2:] = [[*clauses[-2], *clauses[-1]]]  # The outcome is not left alone on a row.
    rows = wrap(clauses[0], width, _INDENT)
    for (joint, style), *rest in clauses[1:]:
        if width_of([*rows[-1], (joint, style), *rest]) <= width:
            rows[-1] += [(joint, style), *rest]
        else:
            rows += wrap([(" " * _INDENT + joint.lstrip(" ·"), style), *rest], width, _INDENT)
    return rows if len(rows) <= len(by_word) else by_word

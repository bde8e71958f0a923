"""One roll as the log tells it: its dice, each face, what was added, and what it had to reach."""

import re
from collections.abc import Mapping

from gmconsole.dice import BadDice, Call, Roll, parse_dice
from gmconsole.dice.recorded import throw_again
from gmconsole.display.spans import Accent, Span, Style, filled, signed_parts
from gmconsole.i18n import _, translate
from gmconsole.model.events import Rolled

_LABEL = re.compile(r"\[([^][]*)\]")


def roll_spans(roll: Rolled) -> list[Span]:
    spans = [Span(translate(roll.label) + " ")]
    if roll.faces or roll.lump is not None or roll.finished:
        spans += [Span(_notation(roll.dice), "dice"), Span(" "), *_faces(roll)]
    elif roll.dice != "0" or not roll.mods:
        spans.append(Span(_("no dice") if roll.dice == "0" else _notation(roll.dice), "dice"))
    if roll.mods:
        leads = len(spans) == 1
        spans.append(Span(("" if leads else " ") + signed_parts(roll.mods, lead=leads), "quiet"))
    spans += [Span(" = ", "quiet"), Span(str(roll.total), "total")]
    if not roll.who and (split := _by_label(roll)):
        spans.append(Span(f" ({split})", "quiet"))
    if roll.vs:
        spans += _against(roll)
    if roll.anew:
        spans.append(Span(" " + _("(rolled anew)"), "forced"))
    return spans


def amounts_text(amounts: Mapping[str, int]) -> str:
    """
    >>> amounts_text({"slashing": 7, "fire": 4, "": 0})
    '7 slashing, 4 fire'
    """
    return ", ".join(f"{n} {translate(label)}".rstrip() for label, n in amounts.items() if label or n)


def _notation(dice: str) -> str:
    """The dice with their labels translated. An empty label matters only to the parser."""
    return _LABEL.sub(lambda found: f"[{translate(found[1])}]" if found[1] else "", dice)


def _faces(roll: Rolled) -> list[Span]:
    words: list[Span] = []
    if roll.finished:
        words.append(Span(_("typed total"), "typed"))
    elif roll.lump is not None or roll.typed:
        words.append(Span(_("typed"), "typed"))
    if roll.lump is not None:
        exploded = roll.faces and roll.dice.startswith("1o3")
        words.append(Span(f"{roll.lump}!", "exploded") if exploded else Span(str(roll.lump), "face"))
    for place, face in enumerate(roll.faces.split()):
        if place == roll.typed and words:
            words.append(Span(_("rolled"), "quiet"))
        words.append(Span(face.replace("^", "→"), _style_of(face)))
    spaced = [span for word in words for span in (Span(" "), word)][1:]
    return [Span("[", "quiet"), *spaced, Span("]", "quiet")]


def _style_of(face: str) -> Style | Accent:
    return "dropped" if "(" in face else "exploded" if "!" in face else "hit" if "*" in face else "face"


def _by_label(roll: Rolled) -> str:
    """What each label came to, if there are several and the faces tell."""
    if roll.name.startswith("dmg") or not roll.faces or not re.search(r'[\["]', roll.dice):
        return ""  # The line of whoever is hurt gives the labels of damage.
    try:
        call = Call(roll.name, parse_dice(roll.dice), "", mods=roll.mods)
        amounts = Roll(call, throw_again(call, roll.faces, roll.typed, roll.lump, lambda _sides: 1)).by_label
    except BadDice:
        return ""
    return amounts_text(amounts) if len(amounts) > 2 else ""


def _against(roll: Rolled) -> list[Span]:
    why = signed_parts(roll.vs) if len(roll.vs) > 1 else translate(next(iter(roll.vs)))
    values = {"n": Span(str(sum(roll.vs.values())), "total")}
    spans = filled(_("needs {n} or less") if roll.under else _("against {n}"), values, "quiet")
    return [Span(" "), *spans, *([Span(f" ({why})", "quiet")] if why else [])]

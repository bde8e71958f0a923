"""Labels of dice, such as `[fire]`: which text may be one, and how it is written.

A label is free text, so it must never hide something that was meant to change the roll.
"""

import re
from functools import lru_cache

from gmconsole.dice.limits import BadDice
from gmconsole.i18n import _, fold
from gmconsole.i18n.text import is_slip_for

ADVANTAGE = ("adv", "advantage", "ventaja", "avantage", "преимущество", "преимуществом")
DISADVANTAGE = ("dis", "disadv", "disadvantage", "desventaja", "desavantage", "помеха", "помехои")
"""Both are folded, as `fold` would leave them."""

_DICE = r"(?<![^\W\dx])[dкдw](?:\d|%|f\b)\S*"
_SIGNED_NUMBER = r"[-+—*×÷]\s*\d\S*|/\s*\d\S*|\S*[<>=]\s*\d\S*|\+"
_OPERATOR = r"\b(?:i?e|t|f|k[hl]?|[dp][hl]|r[ora]?|ir|mi|ma|min|max|c[sf]|[xх]o?)\d+\b|\b(?:k[hl]|d[hl])\b"
_IN_WORDS = (
    r"\b(?:times|[xх]|plus|minus|over|divided by|keep|drop|best|worst|reroll|explode|exploding|explodes|vs|dc"
    r"|min|max|mas|menos|por|entre|moins|fois|плюс|минус)"
    r"\.?\s?(?:on )?\d\S*|\b(?:keep|drop) (?:the )?(?:high|low)\w*"
    r"|\b(?:plus|minus|times|reroll(?:ing)?) (?:ones?|twos?|three|four|five|six|seven|eight|nine|ten)\b"
)
_ALONE = r"^\(?(?:double|crit|reroll|explode|explodes|exploding|highest|lowest|[kxх])\)?$"
_AT_THE_END = r"(?<![\w-])(?:half|halved|doubled|twice|mitad|moitie|пополам)(?=\)?$)"
_SUSPECT = re.compile("|".join((rf"\d*{_DICE}", _SIGNED_NUMBER, _OPERATOR, _IN_WORDS, _ALONE, _AT_THE_END)))
_EDGE_BEGINS = ("advant", "disad", "преим")
_SHORTEST_WITH_SLIPS = 7


@lru_cache(maxsize=1024)
def suspect_part(label: str) -> str:
    """The part of `label` that looks like dice, a signed number, an operator or advantage, if any does.

    >>> suspect_part("goblin 2"), suspect_part("times 3d6"), suspect_part("t7")
    ('', 'times 3d6', 't7')
    """
    found = _SUSPECT.search(fold(label))
    return found[0] if found else next(filter(_is_like_advantage, re.findall(r"\w+", fold(label))), "")


def _is_like_advantage(word: str) -> bool:
    """Whether it is a word for advantage or disadvantage, cut short or misspelt."""
    edges = ADVANTAGE + DISADVANTAGE
    if word in edges or word.startswith(_EDGE_BEGINS):
        return True
    return any(word[0] == it[0] and len(it) >= _SHORTEST_WITH_SLIPS and is_slip_for(word, it) for it in edges)


def checked_label(label: str) -> str:
    if not (part := suspect_part(label)):
        return label
    if re.match(r"vs|dc", part):
        message = _("“{part}” would only be a label: to roll against a number type vs=N.", part=part[:40])
    elif _is_like_advantage(part):
        message = _(
            "“{part}” would only be a label: type adv or dis by itself, or put the label in quotes.",
            part=part[:40],
        )
    else:
        message = _(
            "Cannot read “{part}” as part of the dice: write them like 2d6+3 or 4d6kh3, or put a label in quotes.",
            part=part[:40],
        )
    raise BadDice(message)


def written_label(label: str) -> str:
    """In square brackets, or in quotes where those would not be read back."""
    if re.search(r"[][]", label) or label != " ".join(label.split()) or suspect_part(label):
        return '"' + label.replace('"', '""') + '"'
    return f"[{label}]"

"""Damage as stat blocks print it: "7 (1d8 + 3) slashing damage plus 3 (1d6) fire damage"."""

import re

from gmconsole.rules.fifth.stat_blocks.prose import Prose
from gmconsole.rules.fifth.stat_blocks.vocabulary import DAMAGE_TYPE, pattern
from gmconsole.rules.kit import Value

_DICE = r"[0-9]{1,3} d [0-9]{1,3}(?: [-+—] [0-9]{1,3}(?:d[0-9]{1,3})?){0,3}"
AMOUNT = rf"(?:(?:[0-9]{{1,4}} )?\( {_DICE} \)|{_DICE}|[0-9]{{1,4}})"
_TERM = pattern(
    rf" (?P<amount>{AMOUNT}) (?:magical )?(?P<type>{DAMAGE_TYPE})?(?P<choice> or {DAMAGE_TYPE})?"
    r"(?(type)(?: damage|(?= (?:[.,]|$|plus\b)))| damage)"
)
_PLUS = pattern(rf" [,—]? (?:plus|and|\+)(?= {AMOUNT})")
_OR = pattern(rf" [,—]? or(?= {AMOUNT})")
_WITH_ADVANTAGE = pattern(r" if (?:the attack roll had|it had) advantage(?: on the attack roll)?")
_WHEN_BLOODIED = pattern(r" if the [\w\s]{1,30}? (?:is bloodied|has half (?:of )?its hit points or fewer)")
_QUALIFIED = pattern(r" \b(?:if|when|while|against|to|at|for|every|each|per|unless)\b")
_REST_OF_CLAUSE = re.compile(r"[^,.—]*")
_SCANNED = re.compile(
    r"\b(?P<average>[0-9]{1,3}) ?\((?P<count>[0-9lISO]{1,2})d(?P<sides>[0-9]{1,2})(?P<bonus> ?[-+] ?[0-9]{1,3})?\)"
)
_DIGITS = str.maketrans("lISO", "1150")
_IN_MELEE = pattern(r" in melee")


def with_dice_mended(text: str) -> str:
    """A scanner reads 1 as l and 5 as S. The digits are put back only where the printed average proves them.

    >>> with_dice_mended("45 (l0d8), 99 (l0d8)")
    '45 (10d8), 99 (l0d8)'
    """

    def mended(found: re.Match[str]) -> str:
        count = int(found["count"].translate(_DIGITS))
        average = count * (int(found["sides"]) + 1) // 2 + int((found["bonus"] or "0").replace(" ", ""))
        return found[0].translate(_DIGITS) if average == int(found["average"]) else found[0]

    return _SCANNED.sub(mended, text)


def amount_of(printed: str) -> str:
    """
    >>> amount_of("7 (1d8 + 3)"), amount_of("1")
    ('1d8+3', '1')
    """
    return printed.rpartition("(")[2].replace(" ", "").replace("—", "-").removesuffix(")").lower()


def read_damage(prose: Prose, key: str, *, of_attack: bool = False) -> dict[str, Value]:
    """The damage that comes next, under `key`. Dice that depend on something unknown are left to the GM."""
    start = prose.place
    first = _read_term(prose)
    if not first:
        return {}
    prose.take(_IN_MELEE)
    if prose.peek(_QUALIFIED):
        prose.place = start
        return {}
    keys, terms, bloodied = dict[str, Value](), [first], ""
    while True:
        start = prose.place
        is_added = prose.take(_PLUS)
        term = (is_added or prose.take(_OR)) and _read_term(prose)
        if not term:
            prose.place = start
            break
        if of_attack and is_added and prose.take(_WITH_ADVANTAGE):
            keys["advantage_damage"] = term
        elif of_attack and not is_added and prose.take(_WHEN_BLOODIED):
            bloodied = term
        elif is_added and not prose.peek(_QUALIFIED):
            terms.append(term)
        else:
            prose.take(_REST_OF_CLAUSE)
            prose.leave(prose.text[start : prose.place])
    if bloodied:
        keys["bloodied_damage"] = "+".join([bloodied, *terms[1:]])
    return {key: "+".join(terms), **keys}


def _read_term(prose: Prose) -> str:
    found = prose.take(_TERM)
    if found is None:
        return ""
    if found["choice"]:
        prose.leave(f"{found['choice']} damage")
    return amount_of(found["amount"]) + (f"[{found['type'].lower()}]" if found["type"] else "")

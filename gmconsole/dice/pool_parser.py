"""Reading one pool of dice with its modifiers, such as `4d6ro1kh3`."""

import re

from attrs import evolve

from gmconsole.dice.limits import BadDice
from gmconsole.dice.notation import RANKS, Condition, Dice, Pool, within_limits
from gmconsole.dice.scanner import Scanner, pattern
from gmconsole.i18n import _

D = "[dкдw]"
"""The letter for "dice" in English, Russian and German."""
_NUMBER = r"\d{1,9}(?!\d)"
_WORD_ENDS = r"(?![^\W\d])"
_TARGET_DIE = pattern(
    rf"1\s*[oо]\s*3\s*{D}\s*(?P<sides>{_NUMBER}) (?:\s*(?P<rank>[lh]){_WORD_ENDS})? (?:\s*!)?"
)
_DICE = pattern(rf"(?P<count>{_NUMBER})?\s*{D}\s*(?P<sides>{_NUMBER}|%|(?<!\s)f|f{_WORD_ENDS})")
_SIDES = {"%": 100, "00": 100, "f": 3}
_EXPLODE = pattern(r"!")
_KEEP = pattern(
    rf"""(?P<verb>[kd])(?P<end>[hl]) (?:\s*(?P<n>{_NUMBER})|(?!\d)(?:{_WORD_ENDS}|(?=ro|rr|mi)))
      | (?P<short_verb>k\s*|(?<!\s)d)(?P<short_n>{_NUMBER})
      | -\s*(?P<dash_end>[hl])(?!\w)
      | (?P<long_verb>keep|drop)\s+(?:the\s+)?(?:(?P<n_before>{_NUMBER})\s+)?
        (?P<long_end>high|low)(?:est|er)?\b (?:\s+(?P<n_after>{_NUMBER}))?"""
)
_CONDITION = rf"(?P<comparison><=|>=|<|>|≤|≥|)\s*(?P<number>-?{_NUMBER})"
_REROLL = pattern(rf"r(?P<how>[or]?)\s*(?!(?<=\s)\d){_CONDITION} ")
_SPACED_REROLL = pattern(rf"r(?P<how>[or])\s+{_CONDITION}")
_MINIMUM = pattern(rf"mi\s*(?P<number>{_NUMBER})")
_SUCCESS = pattern(rf"(?=[<>≤≥]){_CONDITION}")


def read_pool(scanner: Scanner, more: int | None = None) -> Pool | None:
    """The pool that comes next, if one does.

    A formula's pool has `more` dice than are written. It may be empty, and keeps as many as it has.
    """
    if found := scanner.take(_TARGET_DIE):
        return Pool(3, int(found["sides"]), explodes=True, rank=RANKS.index((found["rank"] or "").lower()))
    if not (found := scanner.take(_DICE)):
        return None
    count, sides = int(found["count"] or 1), found["sides"].lower()
    if not found["count"] and sides in ("66", "666"):
        return Pool(len(sides), 6, kind="digits")
    pool = Pool(count, _SIDES.get(sides) or int(sides), kind="fate" if sides == "f" else "")
    if more is not None:
        pool = evolve(pool, count=max(0, count + more))
    while modified := _with_next_modifier(pool, scanner, computed=more is not None):
        pool = modified
    return pool if more is not None and not (pool.count and pool.sides) else _checked(pool)


def _with_next_modifier(pool: Pool, scanner: Scanner, computed: bool) -> Pool | None:
    if not pool.explodes and scanner.take(_EXPLODE):
        if found := scanner.sees(_SUCCESS):
            raise BadDice(
                _(
                    "“!{test}” can be read in two ways: to count successes with exploding dice, type {dice}.",
                    test=found[0],
                    dice=evolve(pool, explodes=True, success=_condition(found)),
                )
            )
        return evolve(pool, explodes=True)
    if not pool.keep and (found := scanner.take(_KEEP)):
        return evolve(pool, keep=_kept(pool.count, found, computed))
    if not pool.reroll and (found := scanner.take(_REROLL) or scanner.take(_SPACED_REROLL)):
        once = evolve(pool, reroll=_condition(found), reroll_once=True)
        always = evolve(once, reroll_once=False)
        if not found["how"]:
            raise BadDice(
                _(
                    "“{part}” can be read in two ways: type {once} to reroll once, or {always} until it differs.",
                    part=found[0],
                    once=once,
                    always=always,
                )
            )
        return once if found["how"].lower() == "o" else always
    if pool.minimum is None and (found := scanner.take(_MINIMUM)):
        return evolve(pool, minimum=int(found["number"]))
    if not pool.success and (found := scanner.take(_SUCCESS)):
        return evolve(pool, success=_condition(found))
    return None


def _condition(found: re.Match[str]) -> Condition:
    return Condition(found["comparison"].replace("≤", "<=").replace("≥", ">="), int(found["number"]))


def _kept(count: int, found: re.Match[str], computed: bool) -> int:
    """`Pool.keep` for any of the ways to say "keep" or "drop"."""
    keeps = (found["verb"] or found["short_verb"] or found["long_verb"] or "d").lower().startswith("k")
    end = (found["end"] or found["dash_end"] or found["long_end"] or ("h" if keeps else "l")).lower()
    number = int(found["n"] or found["short_n"] or found["n_before"] or found["n_after"] or 1)
    direction = 1 if end.startswith("h") else -1
    if computed:
        return direction * max(1, min(number, count)) if keeps else -direction * max(1, count - number)
    if keeps and not 1 <= number <= count:
        raise BadDice(_("Cannot keep {keep} of {count} dice: keep 1 to {count}.", keep=number, count=count))
    if not keeps and not 1 <= number < count:
        raise BadDice(
            _(
                "Cannot drop {drop} of {count} dice: drop at least one, and leave one.",
                drop=number,
                count=count,
            )
        )
    return direction * number if keeps else -direction * (count - number)


def _checked(pool: Pool) -> Pool:
    within_limits(Dice((pool,)))
    if pool.explodes and (pool.kind or (pool.success and pool.keep)):
        raise BadDice(_("{dice} cannot explode: leave out the “!”.", dice=evolve(pool, explodes=False)))
    reroll = None if pool.reroll_once else pool.reroll
    if reroll and reroll.holds(pool.faces[0]) and reroll.holds(pool.faces[-1]):
        raise BadDice(_("{dice} would be rerolled for ever: leave a face that stands.", dice=pool))
    if pool.minimum is not None and pool.minimum >= pool.faces[-1] + (not pool.explodes):
        raise BadDice(_("The least face of {dice} is too high for that die: lower it.", dice=pool))
    return pool

"""Reading a dice expression into its tree.

    sum     = product {("+" | "-") product}
    product = factor {("*" | "x" | "/") factor}
    factor  = {"+" | "-"} (pool | number | number "(" sum ")" | "(" sum ")" | ("max" | "min") "(" sum {"," sum} ")")

A label may follow any factor, and covers the terms of its sum since the last label.
"""

import re
from functools import lru_cache
from typing import Literal

from attrs import evolve

from gmconsole.dice.bounds import bounds
from gmconsole.dice.common import d20
from gmconsole.dice.labels import ADVANTAGE, DISADVANTAGE, checked_label
from gmconsole.dice.limits import (
    MAX_BONUS,
    MAX_DEPTH,
    MAX_OPERATIONS,
    MAX_PRODUCT,
    MAX_REPEATS,
    MAX_TEXT,
    BadDice,
    too_large,
)
from gmconsole.dice.notation import Dice, Operation, Pool, within_limits
from gmconsole.dice.pool_parser import D, read_pool
from gmconsole.dice.scanner import Scanner, pattern
from gmconsole.i18n import _, fold

_FACTOR_STARTS = rf"(?=[-+\s(]{{0,40}}(?:\d|{D}(?:\d|%|f\b)|m(?:ax|in)\s*\())"
_REPEATS = pattern(rf"(?P<times>\d{{1,9}})\s*(?:\#|[xх](?=.*(?:{D}\s*[0-9%f]|adv|dis)))")
_SIGN = pattern(rf"[-+] | (?:plus|minus)\b{_FACTOR_STARTS}")
_TIMES = pattern(rf"[*×/÷] | [xх]{_FACTOR_STARTS}")
_NUMBER = pattern(r"\d{1,9}(?!\d)")
_FUNCTION = pattern(r"(?P<name>max|min)\s*\(")
_OPEN, _CLOSE, _COMMA = pattern(r"\("), pattern(r"\)"), pattern(",")
_PRINTED_DICE = pattern(rf"\((?=\s*\d*\s*{D}\s*[0-9%])")
_BRACKETED_LABEL = pattern(r"\[(?P<text>[^][]*)\]")
_QUOTED_LABEL = pattern(r'"(?P<text>(?:[^"]|"")*+)"')
_WORD = pattern(r"(?:(?:with|con|avec|с)\s+)?(?P<word>[^\W\d_]+)(?![\w'’])")
_LABEL_STARTS = pattern(r"[^-+*×/÷!<>=≤≥%.,)\]\d]")
_LABEL_ENDS = rf"""["\[] | [+*×]{_FACTOR_STARTS} | (?<=\s)(?:[-/÷]|plus\b|minus\b){_FACTOR_STARTS}"""
_LABEL_WORD = pattern(rf"(?:(?!{_LABEL_ENDS})\S)+")
_LABEL_WORD_IN_BRACKETS = pattern(rf"(?:(?!{_LABEL_ENDS}|[,)])\S)+")


@lru_cache(maxsize=2048)
def parse_dice(text: str) -> Dice:
    """Read the whole text, or refuse it.

    >>> str(parse_dice("2К6 − 1")), str(parse_dice("1d8 + 3 slashing + 2d6 fire"))
    ('2d6-1', '1d8+3[slashing]+2d6[fire]')
    """
    scanner = Scanner(text)
    if found := scanner.sees(_REPEATS):
        raise BadDice(
            _("“{part}” repeats a roll, which only the roll command does: multiply with *.", part=found[0])
        )
    return _Parser(scanner).whole()


def parse_repeated(text: str) -> tuple[int, Dice]:
    """Dice that may begin with a number of rolls, as `6x4d6k3` and `6#4d6k3` do."""
    scanner = Scanner(text)
    found = scanner.take(_REPEATS)
    times = int(found["times"]) if found else 1
    if not 1 <= times <= MAX_REPEATS:
        raise BadDice(_("Cannot roll {times} times: give 1 to {most}.", times=times, most=MAX_REPEATS))
    return times, parse_dice(text[scanner.position :])


@lru_cache(maxsize=2048)
def parse_computed(text: str, more_dice: int = 0) -> Dice:
    """Dice whose numbers came from formulas, with `more_dice` in the first pool. An empty pool counts as 0."""
    return _Parser(Scanner(text), more_dice).whole()


class _Parser:
    def __init__(self, scanner: Scanner, more_dice: int | None = None) -> None:
        self._more_dice = more_dice
        self._scanner = scanner
        self._depth = 0
        self._operations = 0
        self._advantage = self._disadvantage = False

    def whole(self) -> Dice:
        if len(self._scanner.text) > MAX_TEXT:
            raise BadDice(_("The dice are too long: keep them within {most} characters.", most=MAX_TEXT))
        implied = self._take_advantage() and not re.search(rf"(?i){D}\s*[0-9%]", self._scanner.text)
        if implied:  # `adv +5` is a roll of a d20.
            self._scanner = Scanner("1d20 " + self._scanner.text[self._scanner.position :])
        dice = self._sum()
        if not self._scanner.at_end:
            raise self._scanner.unreadable()
        return within_limits(self._with_advantage(dice) if self._advantage or self._disadvantage else dice)

    def _sum(self) -> Dice:
        terms: list[Dice] = []
        covered, negative = 0, False
        while True:
            term, label = self._product()
            terms.append(-term if negative else term)
            if label:
                terms[covered:] = [it.labelled(label) for it in terms[covered:]]
            if label is not None or term.labels:
                covered = len(terms)
            if not (sign := self._take_operator(_SIGN)):
                return within_limits(terms[0].followed_by(*terms[1:]))
            negative = sign in ("-", "minus")

    def _product(self) -> tuple[Dice, str | None]:
        product, label = self._factor(), self._label()
        while symbol := self._take_operator(_TIMES):
            product = self._operation("/" if symbol in "/÷" else "*", [product, self._factor()])
            label = self._label() if label is None else label
        return product, label

    def _take_operator(self, operator: re.Pattern[str]) -> str:
        """The operator that comes next. One that ends the text is left, to be named in the refusal."""
        start = self._scanner.position
        found = self._scanner.take(operator)
        if found and self._scanner.at_end:
            self._scanner.position = start
            return ""
        return found[0].lower() if found else ""

    def _factor(self) -> Dice:
        negative = False
        while sign := self._take_operator(_SIGN):
            negative ^= sign in ("-", "minus")
        factor = self._unsigned_factor()
        return -factor if negative else factor

    def _unsigned_factor(self) -> Dice:
        scanner = self._scanner
        if pool := read_pool(scanner, self._more_dice):
            self._more_dice = None if self._more_dice is None else 0
            return Dice((pool,) if pool.count and pool.sides else ())
        if found := scanner.take(_NUMBER):
            if scanner.take(_PRINTED_DICE):
                return _as_printed(int(found[0]), self._in_brackets()[0])
            return within_limits(Dice((), int(found[0])))
        if found := scanner.take(_FUNCTION):
            operands = self._in_brackets(several=True)
            if len(operands) < 2:
                raise BadDice(
                    _("{name}(…) chooses among several rolls: put commas between them.", name=found["name"])
                )
            return self._operation("max" if found["name"].lower() == "max" else "min", operands)
        if scanner.take(_OPEN):
            return self._in_brackets()[0]
        scanner.position = 0
        raise scanner.unreadable()

    def _in_brackets(self, several: bool = False) -> list[Dice]:
        self._depth += 1
        if self._depth > MAX_DEPTH:
            raise BadDice(_("The brackets go too deep: use {most} levels at most.", most=MAX_DEPTH))
        sums = [self._sum()]
        while several and self._scanner.take(_COMMA):
            sums.append(self._sum())
        if not self._scanner.take(_CLOSE):
            raise (
                BadDice(_("A bracket is left open: close it."))
                if self._scanner.at_end
                else self._scanner.unreadable()
            )
        self._depth -= 1
        return sums

    def _operation(self, symbol: Literal["*", "/", "max", "min"], operands: list[Dice]) -> Dice:
        self._operations += 1
        if self._operations > MAX_OPERATIONS:
            raise BadDice(
                _("The roll has too much arithmetic: use {most} operations at most.", most=MAX_OPERATIONS)
            )
        labels = dict.fromkeys(label for operand in operands for label in operand.labels)
        if len(labels) > 1:
            raise BadDice(
                _("Dice with different labels cannot share “{symbol}”: give each its own.", symbol=symbol)
            )
        operation = Operation(symbol, tuple(operand.relabelled(lambda _label: "") for operand in operands))
        if symbol == "/" and bounds(operands[1])[0] <= 0 <= bounds(operands[1])[1]:
            raise BadDice(_("{dice} may divide by zero: change the divisor.", dice=str(operation)[:40]))
        has_dice = any(operand.pools for operand in operands)
        dice = Dice((operation,)) if has_dice else Dice((), operation.apply([it.bonus for it in operands]))
        largest = int(max(map(abs, bounds(dice, explosions=False))))
        if largest > (most := MAX_PRODUCT if has_dice else MAX_BONUS):
            raise too_large(largest, most)
        return dice.labelled(next(iter(labels), ""))

    def _label(self) -> str | None:
        """The label that comes next, if one does. `[]` is an empty one, which only ends what a later one covers."""
        scanner = self._scanner
        self._take_advantage()
        if found := scanner.take(_QUOTED_LABEL):
            label = scanner.as_typed(found, "text").replace('""', '"')
        elif found := scanner.take(_BRACKETED_LABEL):
            label = checked_label(" ".join(scanner.as_typed(found, "text").split()))
        elif not (label := self._bare_label()):
            return None
        self._take_advantage()
        return label

    def _bare_label(self) -> str:
        scanner = self._scanner
        words: list[str] = []
        if not scanner.after_space or not scanner.sees(_LABEL_STARTS) or scanner.sees(_TIMES):
            return ""
        while True:
            self._take_advantage()
            if not (found := scanner.take(_LABEL_WORD_IN_BRACKETS if self._depth else _LABEL_WORD)):
                return checked_label(" ".join(words))
            words.append(scanner.as_typed(found))

    def _take_advantage(self) -> bool:
        start = self._scanner.position
        while (found := self._scanner.sees(_WORD)) and fold(found["word"]) in ADVANTAGE + DISADVANTAGE:
            self._scanner.take(_WORD)
            self._advantage |= fold(found["word"]) in ADVANTAGE
            self._disadvantage |= fold(found["word"]) in DISADVANTAGE
        return self._scanner.position > start

    def _with_advantage(self, dice: Dice) -> Dice:
        places = [place for place, term in enumerate(dice.pools) if evolve(term, label="") == Pool(1, 20)]
        if len(places) != 1:
            raise BadDice(
                _("Advantage and disadvantage need one plain d20: for other dice use max(2d6,2d6) or min(…).")
            )
        terms = list(dice.pools)
        terms[places[0]] = evolve(
            d20(self._advantage, self._disadvantage).pools[0], label=terms[places[0]].label
        )
        return evolve(dice, pools=tuple(terms))


def _as_printed(average: int, dice: Dice) -> Dice:
    """The dice of `12 (2d6 + 5)`. The number must be their average, or it may have been meant to multiply."""
    if abs(sum(bounds(dice, explosions=False)) / 2 - average) > 1:
        raise BadDice(
            _(
                "{number} is not the average of {dice}: type the dice alone, or {number}*({dice}) to multiply.",
                number=average,
                dice=str(dice)[:40],
            )
        )
    return dice

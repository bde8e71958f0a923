"""A search as it was typed, taken apart into words and conditions such as `cr 2`."""

import operator
import re
import unicodedata
from collections.abc import Container
from fractions import Fraction
from typing import NamedTuple

from gmconsole.i18n import fold
from gmconsole.lookup.vocabulary import words_of
from gmconsole.lookup.word_forms import stems_of

_MOST_WORDS = 8
_COMPARISONS = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge}
_NUMBER = r"[0-9]{1,6}(?:/[1-9][0-9]{0,2}|\.[0-9]{1,3})?"
_CONDITION = re.compile(rf"([^\W\d]+) ?(<=|>=|[<>=:])? ?({_NUMBER})(?: ?- ?({_NUMBER})|(\+))?(?!\S)")


class Word(NamedTuple):
    text: str
    """Folded."""
    stems: frozenset[str]


class Condition(NamedTuple):
    """A figure of a row that must be within bounds."""

    name: str
    sign: str
    number: Fraction
    up_to: Fraction | None

    def holds(self, value: Fraction) -> bool:
        if self.up_to is not None:
            return self.number <= value <= self.up_to
        return bool(_COMPARISONS.get(self.sign, operator.eq)(value, self.number))


class Query(NamedTuple):
    words: list[Word]
    conditions: list[Condition]


def read_query(text: str, figures: Container[str]) -> Query:
    """`figures` are the names under which topics have numbers. After any other word, a number is a word too."""
    conditions = []

    def take(found: re.Match[str]) -> str:
        if fold(found[1]) not in figures:
            return found[0]
        sign = ">=" if found[5] else found[2] or "="
        conditions.append(Condition(fold(found[1]), sign, Fraction(found[3]), as_figure(found[4] or "")))
        return ""

    rest = _CONDITION.sub(take, unicodedata.normalize("NFC", text[:200]).lower())
    typed = re.findall(r"[^\W_]+", rest)[:_MOST_WORDS]
    return Query([Word(word, stems_of(it)) for it in typed for word in words_of(it)], conditions)


def as_figure(text: str) -> Fraction | None:
    """
    >>> as_figure("1/4"), as_figure("undead")
    (Fraction(1, 4), None)
    """
    return Fraction(text) if re.fullmatch(_NUMBER, text) else None

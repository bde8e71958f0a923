"""The limits of a roll, and the refusal that bad dice get."""

from gmconsole.i18n import Refusal, _

MAX_DICE = 1_000
MAX_SIDES = 10_000
MAX_EXPLOSIONS = 1_000
MAX_REROLLS = 10_000
MAX_BONUS = 1_000_000
MAX_PRODUCT = MAX_DICE * MAX_SIDES
MAX_REPEATS = 100
MAX_DEPTH = 20
MAX_OPERATIONS = 50
MAX_TEXT = 4_000
"""Twice a command's length, since dice can be printed longer than they were typed."""


class BadDice(Refusal):
    """Dice that cannot be read or thrown, or a typed result that they cannot show."""


def too_large(number: int, most: int = MAX_BONUS) -> BadDice:
    return BadDice(_("{number} is too large: keep it within {most}.", number=number, most=most))

"""Dice: their notation, throwing them, and where a roll's faces come from."""

from gmconsole.dice.bounds import bounds
from gmconsole.dice.common import d20, pool_of, target_die
from gmconsole.dice.distribution import mean_of
from gmconsole.dice.limits import BadDice
from gmconsole.dice.notation import Dice, Pool
from gmconsole.dice.parser import parse_dice, parse_repeated
from gmconsole.dice.roll import Call, Parts, Roll, summed
from gmconsole.dice.sources import Seeded, Source, Stream, WithTyped
from gmconsole.dice.throw import Throw, throw
from gmconsole.dice.typed import Typed, parse_typed

__all__ = [
    "BadDice",
    "Call",
    "Dice",
    "Parts",
    "Pool",
    "Roll",
    "Seeded",
    "Source",
    "Stream",
    "Throw",
    "Typed",
    "WithTyped",
    "bounds",
    "d20",
    "mean_of",
    "parse_dice",
    "parse_repeated",
    "parse_typed",
    "pool_of",
    "summed",
    "target_die",
    "throw",
]

"""Dice: their notation, throwing them, and where a roll's faces come from."""

from gmconsole.dice.notation import BadDice, Dice, Pool, parse_dice, pool_of, target_die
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
    "parse_dice",
    "parse_typed",
    "pool_of",
    "summed",
    "target_die",
    "throw",
]

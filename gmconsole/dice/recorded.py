"""A roll as a save records it (the text of its dice and faces), and throwing the same faces again."""

import re

from gmconsole.dice.limits import BadDice
from gmconsole.dice.lump import from_first_term, from_lump
from gmconsole.dice.notation import Dice, Pool
from gmconsole.dice.parser import parse_dice
from gmconsole.dice.roll import Call
from gmconsole.dice.throw import Draw, Throw, drawn_by, throw_faces

FACES = re.compile(r"(?:(?:-?[0-9]{1,5}(?:\^[0-9]{1,5})?\*?!?|\(-?[0-9]{1,5}\))(?: |$))*")
"""What `Throw.marked` writes."""


def faces_of(marked: str) -> list[int]:
    """
    >>> faces_of("(2) 6! 1^2 -1 8*")
    [2, 6, 1, -1, 8]
    """
    return [int(face) for face in re.findall(r"(?<![\^0-9])-?[0-9]+", marked)]


def typed_numbers(faces: str, typed: int, lump: int | None) -> tuple[int, ...]:
    """What the GM typed for a roll that was not a finished total. It is empty if the console rolled."""
    return tuple(faces_of(faces)[:typed]) if lump is None else (lump,)


def same_dice(notation: str, dice: Dice) -> bool:
    """Whether both pick up the same dice, so that the faces of the one can serve the other."""

    def picked_up(it: Dice) -> list[range]:
        return [pool.faces for pool in it.all_pools for _die in range(pool.count)]

    try:
        return picked_up(parse_dice(notation)) == picked_up(dice)
    except BadDice:
        return False


def throw_again(call: Call, faces: str, typed: int, lump: int | None, draw: Draw) -> Throw:
    """The recorded faces under the dice of `call`. Any more that those need are drawn."""
    left = faces_of(faces)[::-1]

    def next_face(pool: Pool) -> int:
        return max(pool.faces[0], min(left.pop(), pool.faces[-1])) if left else drawn_by(draw)(pool)

    if lump is not None and call.has_extras and len(call.dice.pools) > 1:
        return from_first_term(call.dice, lump, next_face)
    if lump is not None:
        return from_lump(call.dice, lump, lambda sides: next_face(Pool(1, sides)))
    again = throw_faces(call.dice, next_face)
    again.typed = min(typed, len(again.faces))
    return again

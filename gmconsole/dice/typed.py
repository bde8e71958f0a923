"""Results of real dice, as the GM types them: faces, one number, or a finished total."""

import re
from typing import NamedTuple

from gmconsole.dice.limits import MAX_BONUS, BadDice, too_large
from gmconsole.dice.lump import check_lump, from_first_term, from_lump
from gmconsole.dice.notation import Dice, Pool
from gmconsole.dice.roll import Call
from gmconsole.dice.throw import Draw, Throw, drawn_by, throw_faces
from gmconsole.i18n import N_, _, fold, ngettext


class Typed(NamedTuple):
    numbers: tuple[int, ...]
    finished: bool = False

    def __str__(self) -> str:
        return ("=" if self.finished else "") + ",".join(map(str, self.numbers))


def parse_typed(text: str) -> Typed:
    """Read what follows `hit=`. A percentile `00` is 100, and Fate dice may be given as `+,-,0,+`.

    >>> parse_typed("4,8,3").numbers, parse_typed("=17").finished
    ((4, 8, 3), True)
    """
    plain = fold(text)
    finished = plain.startswith("=")
    parts = re.split(r"\s*,\s*|\s+", plain.removeprefix("=").strip())
    if len(parts) > 1 and set(parts) <= set("+-0"):
        parts = [part if part == "0" else f"{part}1" for part in parts]
    if not all(re.fullmatch(r"[-+]?[0-9]{1,9}", part) for part in parts) or (finished and len(parts) > 1):
        raise BadDice(
            _(
                "Cannot read “{text}” as a roll: give faces (4,8,3), their sum (15) or a total (=17).",
                text=text,
            )
        )
    numbers = tuple(100 if part == "00" else int(part) for part in parts)
    if finished and abs(numbers[0]) > MAX_BONUS:
        raise too_large(numbers[0])
    return Typed(numbers, finished)


def read_call(call: Call, typed: Typed, draw: Draw, name: str = "") -> Throw:
    """The throw that `typed` describes. With extra dice, one number is the roll proper, and the extras are drawn."""
    name = name or call.key
    if call.has_extras and len(call.dice.pools) > 1 and len(typed.numbers) == 1 and not typed.finished:
        check_lump(name, Dice(call.dice.pools[:1]), typed.numbers[0])
        return from_first_term(call.dice, typed.numbers[0], drawn_by(draw))
    return read_typed(name, call.dice, typed, draw)


def read_typed(name: str, dice: Dice, typed: Typed, draw: Draw) -> Throw:
    """The throw that `typed` describes. Rerolls and explosions that it leaves out are drawn."""
    first = typed.numbers[0]
    if typed.finished:
        return Throw(finished=first)
    alone = dice.all_pools[0] if len(dice.all_pools) == 1 else None
    is_a_face = alone and alone.count == 1 and (first <= alone.sides or not alone.explodes)
    if len(typed.numbers) > 1 or is_a_face:
        return _from_faces(name, dice, typed.numbers, draw)
    check_lump(name, dice, first)
    return from_lump(dice, first, draw)


def _from_faces(name: str, dice: Dice, faces: tuple[int, ...], draw: Draw) -> Throw:
    values = {"name": name, "dice": Dice(dice.pools), "given": len(faces)}
    needed = len(dice.first_throw)
    if len(faces) < needed:
        raise BadDice(
            ngettext(
                "{name} is {dice}: type {n} face or the sum, not {given} faces.",
                "{name} is {dice}: type {n} faces or their sum, not {given} faces.",
                needed,
                **values,
            )
        )
    left = list(reversed(faces))

    def next_face(pool: Pool) -> int:
        face = left.pop() if left else drawn_by(draw)(pool)
        if face in pool.faces:
            return face
        if pool.kind == "fate":
            message = N_("A Fate die shows -1, 0 or 1, not {face}: for a finished total type {name}==N.")
        else:
            message = N_("A d{sides} shows 1 to {sides}, not {face}: for a finished total type {name}==N.")
        raise BadDice(_(message, name=name, sides=pool.sides, face=face))

    result = throw_faces(dice, next_face)
    if left:
        raise BadDice(
            ngettext(
                "{name} is {dice}, which takes {n} face here, not {given}: leave out the rest.",
                "{name} is {dice}, which takes {n} faces here, not {given}: leave out the rest.",
                len(result.faces),
                **values,
            )
        )
    result.typed = len(faces)
    return result

"""Results of real dice, as the GM types them: faces, one number, or a finished total."""

import re
from typing import NamedTuple

from attrs import evolve

from gmconsole.dice.notation import MAX_BONUS, MAX_EXPLOSIONS, BadDice, Dice, Pool
from gmconsole.dice.throw import Draw, Throw, throw
from gmconsole.i18n import _, fold, ngettext


class Typed(NamedTuple):
    numbers: tuple[int, ...]
    finished: bool = False

    def __str__(self) -> str:
        return ("=" if self.finished else "") + ",".join(map(str, self.numbers))


def parse_typed(text: str) -> Typed:
    """Read what follows `hit=`. A percentile `00` is 100.

    >>> parse_typed("4,8,3").numbers, parse_typed("=17").finished
    ((4, 8, 3), True)
    """
    plain = fold(text)
    finished = plain.startswith("=")
    parts = re.split(r"\s*,\s*|\s+", plain.removeprefix("=").strip())
    if not all(re.fullmatch(r"[-+]?[0-9]{1,9}", part) for part in parts) or (finished and len(parts) > 1):
        raise BadDice(
            _(
                "Cannot read “{text}” as a roll: give faces (4,8,3), their sum (15) or a total (=17).",
                text=text,
            )
        )
    numbers = tuple(100 if part == "00" else int(part) for part in parts)
    if finished and abs(numbers[0]) > MAX_BONUS:
        raise BadDice(_("{number} is too large: keep it within {most}.", number=numbers[0], most=MAX_BONUS))
    return Typed(numbers, finished)


def read_typed(name: str, dice: Dice, typed: Typed, draw: Draw) -> Throw:
    """The throw that `typed` describes. Follow-ups that it leaves out are drawn."""
    first = typed.numbers[0]
    if typed.finished:
        return Throw(finished=first)
    alone = dice.pools[0] if len(dice.pools) == 1 else None
    is_a_face = alone and alone.count == 1 and (first <= alone.sides or not alone.explodes)
    if len(typed.numbers) > 1 or is_a_face:
        return _from_faces(name, dice, typed.numbers, draw)
    _check_lump(name, dice, first)
    return from_lump(dice, first, draw)


def from_lump(dice: Dice, lump: int, draw: Draw) -> Throw:
    target = _lone_target_die(dice)
    follow_up = throw(dice, draw) if target and lump == target.sides else Throw()
    return evolve(follow_up, natural=lump + follow_up.natural, lump=lump)


def lump_range(dice: Dice) -> tuple[int | None, int | None]:
    """The least and the most that one typed number can be; None where the dice explode without end."""
    if target := _lone_target_die(dice):
        return 1, target.sides
    least = sum(pool.counted * (1 if pool.sign > 0 else -pool.sides) for pool in dice.pools)
    most = sum(pool.counted * (pool.sides if pool.sign > 0 else -1) for pool in dice.pools)
    endless = {pool.sign for pool in dice.pools if pool.explodes}
    return None if -1 in endless else least, None if 1 in endless else most


def _lone_target_die(dice: Dice) -> Pool | None:
    pools = dice.pools
    return pools[0] if len(pools) == 1 and pools[0].rank is not None and pools[0].sign > 0 else None


def _check_lump(name: str, dice: Dice, lump: int) -> None:
    least, most = lump_range(dice)
    reach = sum(pool.sides * (pool.count + MAX_EXPLOSIONS) for pool in dice.pools)
    values = {"name": name, "number": lump, "dice": Dice(dice.pools), "least": least, "most": most}
    if least is not None and most is not None and not least <= lump <= most:
        raise BadDice(
            _(
                "{dice} shows {least} to {most}, not {number}: for a finished total type {name}=={number}.",
                **values,
            )
        )
    alone = dice.pools[0] if len(dice.pools) == 1 else None
    # An exploding die never stops on its highest face.
    unfinished = (
        alone and alone.explodes and alone.rank is None and alone.counted == 1 and not lump % alone.sides
    )
    too_low = least is not None and lump < least
    if unfinished or too_low or (most is not None and lump > most) or abs(lump) > reach:
        raise BadDice(
            _("{dice} cannot come to {number}: for a finished total type {name}=={number}.", **values)
        )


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

    def next_face(sides: int) -> int:
        face = left.pop() if left else draw(sides)
        if not 1 <= face <= sides:
            raise BadDice(
                _(
                    "A d{sides} shows 1 to {sides}, not {face}: for a finished total type {name}==N.",
                    name=name,
                    sides=sides,
                    face=face,
                )
            )
        return face

    result = throw(dice, next_face)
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

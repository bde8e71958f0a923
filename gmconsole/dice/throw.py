"""Throwing dice: which faces are drawn, and which of them count."""

from collections.abc import Callable

from attrs import Factory, define

from gmconsole.dice.notation import MAX_EXPLOSIONS, BadDice, Dice, Pool
from gmconsole.i18n import _

Draw = Callable[[int], int]
"""Gives the face of one die with so many sides."""


@define
class Throw:
    """What lies on the table."""

    natural: int = 0
    """The dice that count, summed, before any modifier."""
    faces: list[int] = Factory(list)
    """In the order rolled, follow-ups last."""
    dropped: list[int] = Factory(list)
    """Places in `faces`, as is `exploded`."""
    exploded: list[int] = Factory(list)
    typed: int = 0
    """How many of the faces, from the first, came from real dice."""
    lump: int | None = None
    """One number, called out in place of the first faces."""
    finished: int | None = None
    """A total called out with everything added."""

    def marked(self) -> str:
        """The faces as one string: `(2)` was dropped and `6!` exploded."""
        dropped, exploded = set(self.dropped), set(self.exploded)
        return " ".join(
            f"({face})" if place in dropped else f"{face}!" if place in exploded else str(face)
            for place, face in enumerate(self.faces)
        )


def throw(dice: Dice, draw: Draw) -> Throw:
    """
    >>> faces = iter([6, 2, 1])
    >>> throw(Dice((Pool(2, 6, explodes=True),)), lambda sides: next(faces)).marked()
    '6! 2 1'
    """
    result = Throw(faces=[draw(pool.sides) for pool in dice.pools for _die in range(pool.count)])
    first = 0
    for pool in dice.pools:
        places = range(first, first + pool.count)
        if pool.rank is not None:
            value = _target_die(pool, places, result, draw)
        elif pool.keep or (pool.explodes and pool.sides in result.faces):
            value = _summed(pool, places, result, draw)
        else:
            value = sum(result.faces[first : places.stop])
        result.natural += pool.sign * value
        first = places.stop
    return result


def _target_die(pool: Pool, places: range, result: Throw, draw: Draw) -> int:
    value = 0
    while True:
        kept = sorted(places, key=result.faces.__getitem__)[pool.rank or 0]
        result.dropped += [place for place in places if place != kept]
        value += result.faces[kept]
        if result.faces[kept] < pool.sides:
            return value
        _explode(result, kept)
        places = range(len(result.faces), len(result.faces) + pool.count)
        result.faces += [draw(pool.sides) for _place in places]


def _summed(pool: Pool, places: range, result: Throw, draw: Draw) -> int:
    faces = result.faces
    chains = [[place] for place in places]
    for chain in chains:
        while pool.explodes and faces[chain[-1]] == pool.sides:
            _explode(result, chain[-1])
            chain.append(len(faces))
            faces.append(draw(pool.sides))
    if pool.keep:
        chains.sort(key=lambda chain: sum(faces[place] for place in chain), reverse=pool.keep > 0)
        result.dropped += [place for chain in chains[pool.counted :] for place in chain]
    return sum(faces[place] for chain in chains[: pool.counted] for place in chain)


def _explode(result: Throw, place: int) -> None:
    if len(result.exploded) >= MAX_EXPLOSIONS:
        raise BadDice(_("The dice exploded more than {most} times: roll fewer of them.", most=MAX_EXPLOSIONS))
    result.exploded.append(place)

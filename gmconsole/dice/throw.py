"""Throwing dice: which faces are drawn, and which of them count."""

from collections.abc import Callable, Iterable, Iterator, Sequence

from attrs import Factory, define

from gmconsole.dice.limits import MAX_EXPLOSIONS, MAX_REROLLS, BadDice
from gmconsole.dice.notation import Condition, Dice, Pool, Term
from gmconsole.i18n import _

Draw = Callable[[int], int]
"""Gives the face of one die with so many sides, from 1 up."""
NextFace = Callable[[Pool], int]
"""Gives the face of one more die of a pool."""


@define
class Throw:
    """What lies on the table."""

    natural: int = 0
    """What the dice come to, before the bonus and any modifier."""
    faces: list[int] = Factory(list)
    """In the order rolled, with rerolls and explosions last."""
    dropped: list[int] = Factory(list)
    """Places in `faces`, as is `exploded`."""
    exploded: list[int] = Factory(list)
    typed: int = 0
    """How many of the faces, from the first, came from real dice."""
    lump: int | None = None
    """One number, called out in place of the first faces."""
    finished: int | None = None
    """A total called out with everything added."""
    terms: Sequence[int] = ()
    """The value of each term, where there are several and the faces tell."""
    marks: dict[int, str] | None = None
    """By place: `*` for a success, and `^2` for a face that counts as 2."""

    def mark(self, place: int, mark: str) -> None:
        self.marks = self.marks or {}
        self.marks[place] = self.marks.get(place, "") + mark

    def marked(self) -> str:
        """The faces as one string: `(2)` was dropped or rerolled, `6!` exploded, and the rest is in `marks`."""
        dropped, exploded, marks = set(self.dropped), set(self.exploded), self.marks or {}
        return " ".join(
            f"({face})" if place in dropped else f"{face}{marks.get(place, '')}{'!' * (place in exploded)}"
            for place, face in enumerate(self.faces)
        )


def drawn_by(draw: Draw) -> NextFace:
    return lambda pool: draw(pool.sides) - (2 if pool.kind == "fate" else 0)


def throw(dice: Dice, draw: Draw) -> Throw:
    """
    >>> faces = iter([6, 2, 1])
    >>> throw(Dice((Pool(2, 6, explodes=True),)), lambda sides: next(faces)).marked()
    '6! 2 1'
    """
    return throw_faces(dice, drawn_by(draw))


def throw_faces(dice: Dice, next_face: NextFace) -> Throw:
    """Every die is thrown once, in the order written. Then each pool in turn takes its further faces."""
    pools = dice.all_pools
    result = Throw(0, [next_face(pool) for pool in pools for _die in range(pool.count)])
    values, first = [], 0
    for pool in pools:
        values.append(pool_value(pool, range(first, first + pool.count), result, next_face))
        first += pool.count
    remaining = iter(values)
    result.terms = [_value(term, remaining) for term in dice.pools]
    result.natural = sum(result.terms)
    return result


def pool_value(pool: Pool, places: range, result: Throw, next_face: NextFace) -> int:
    """What a pool comes to, before its sign. Its first faces are at `places`, and it adds any further ones."""
    if pool.rank is not None:
        return _target_die(pool, places, result, next_face)
    faces = result.faces[places.start : places.stop]
    if pool.kind == "digits":
        return int("".join(map(str, faces)))
    if pool.keep or pool.reroll or pool.minimum is not None or (pool.explodes and pool.sides in faces):
        return _modified(pool, places, result, next_face)
    if not pool.success:
        return sum(faces)
    return _successes(pool.success, zip(places, faces, strict=True), result)


def _value(term: Term, of_pools: Iterator[int]) -> int:
    if isinstance(term, Pool):
        return term.sign * next(of_pools)
    sums = [operand.bonus + sum(_value(it, of_pools) for it in operand.pools) for operand in term.operands]
    return term.sign * term.apply(sums)


def _target_die(pool: Pool, places: range, result: Throw, next_face: NextFace) -> int:
    value = 0
    while True:
        kept = sorted(places, key=result.faces.__getitem__)[pool.rank or 0]
        result.dropped += [place for place in places if place != kept]
        value += result.faces[kept]
        if result.faces[kept] < pool.sides:
            return value
        _explode(result, kept)
        places = range(len(result.faces), len(result.faces) + pool.count)
        result.faces += [next_face(pool) for _place in places]


def _modified(pool: Pool, places: range, result: Throw, next_face: NextFace) -> int:
    dice = [_one_die(pool, place, result, next_face) for place in places]
    if pool.keep:
        dice.sort(key=lambda die: sum(die.values()), reverse=pool.keep > 0)
        result.dropped += [place for die in dice[pool.counted :] for place in die]
        del dice[pool.counted :]
    if not pool.success:
        return sum(sum(die.values()) for die in dice)
    return _successes(pool.success, (counted for die in dice for counted in die.items()), result)


def _successes(success: Condition, faces: Iterable[tuple[int, int]], result: Throw) -> int:
    """Mark and count those that pass, of faces that each come with their place."""
    passed = [place for place, face in faces if success.holds(face)]
    for place in passed:
        result.mark(place, "*")
    return len(passed)


def _one_die(pool: Pool, place: int, result: Throw, next_face: NextFace) -> dict[int, int]:
    """What the faces of one die count as, by place: one face, or several if it explodes."""
    faces = result.faces
    while pool.reroll and pool.reroll.holds(faces[place]):
        if len(result.dropped) >= MAX_REROLLS:
            raise BadDice(
                _("The dice were rerolled more than {most} times: reroll fewer faces.", most=MAX_REROLLS)
            )
        result.dropped.append(place)
        place = len(faces)
        faces.append(next_face(pool))
        if pool.reroll_once:
            break
    die = {place: faces[place]}
    if pool.minimum is not None and faces[place] < pool.minimum:
        die[place] = pool.minimum
        result.mark(place, f"^{pool.minimum}")
    while pool.explodes and faces[place] == pool.sides:
        _explode(result, place)
        place = len(faces)
        faces.append(next_face(pool))
        die[place] = faces[place]
    return die


def _explode(result: Throw, place: int) -> None:
    if len(result.exploded) >= MAX_EXPLOSIONS:
        raise BadDice(_("The dice exploded more than {most} times: roll fewer of them.", most=MAX_EXPLOSIONS))
    result.exploded.append(place)

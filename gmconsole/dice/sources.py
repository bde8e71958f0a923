"""Where faces come from. None of them touches the global random state."""

from collections.abc import Mapping
from random import Random
from typing import Protocol

from gmconsole.dice.notation import Pool
from gmconsole.dice.roll import Call, Roll
from gmconsole.dice.throw import Draw, Throw, pool_value, throw, throw_faces
from gmconsole.dice.typed import Typed, read_call


class Source(Protocol):
    def roll(self, call: Call) -> Roll: ...

    def knows(self, name: str) -> bool:
        """Whether a result was given for this roll."""
        return False


def _draw_from(generator: Random) -> Draw:
    # `random()` is the one method whose sequence Python promises to keep between versions.
    random = generator.random
    return lambda sides: int(random() * sides) + 1


class Seeded(Source):
    """Each roll is a function of the seed and its own name, so deciding a command again gives the same dice."""

    def __init__(self, seed: str) -> None:
        self._seed = seed

    def draw_for(self, call: Call) -> Draw:
        return _draw_from(Random(f"{self._seed}/{call.name}"))

    def roll(self, call: Call) -> Roll:
        return Roll(call, throw(call.dice, self.draw_for(call)))


class Stream(Source):
    """One seeded generator for roll after roll: quicker, where nothing is decided twice."""

    def __init__(self, seed: str) -> None:
        self._generator = Random(seed)

    def roll(self, call: Call) -> Roll:
        pools = call.dice.pools
        if len(pools) != 1 or type(pool := pools[0]) is not Pool or pool.kind or call.has_extras:
            return Roll(call, throw_faces(call.dice, self._next_face))
        random, sides = self._generator.random, pool.sides
        faces = [int(random() * sides) + 1 for _die in range(pool.count)]
        thrown = Throw(sum(faces), faces)
        if not pool.is_plain:
            thrown.natural = pool.sign * pool_value(pool, range(pool.count), thrown, self._next_face)
        return Roll(call, thrown)

    def _next_face(self, pool: Pool) -> int:
        return int(self._generator.random() * pool.sides) + (-1 if pool.kind == "fate" else 1)


class WithTyped(Source):
    """Real dice where the GM typed them, and the console's for the rest."""

    def __init__(self, typed: Mapping[str, Typed], console: Seeded) -> None:
        self._typed = typed
        self._console = console

    def knows(self, name: str) -> bool:
        return name in self._typed

    def answers(self, call: Call) -> Typed | None:
        return (
            self._in_series(call) if call.series else self._typed.get(call.name, self._typed.get(call.alias))
        )

    def roll(self, call: Call) -> Roll:
        if (typed := self.answers(call)) is None:
            return self._console.roll(call)
        return Roll(call, read_call(call, typed, self._console.draw_for(call)))

    def _in_series(self, call: Call) -> Typed | None:
        name, _mark, count = call.name.partition("#")
        typed, place = (
            (self._typed[call.name], 0)
            if call.name in self._typed
            else (self._typed.get(name), int(count or 1) - 1)
        )
        if typed is None or place >= len(typed.numbers):
            return None
        return Typed(typed.numbers[place : place + 1], typed.finished)

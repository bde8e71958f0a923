"""Rule 1: cells, distance and sight, finding everyone a place, and closing in."""

from collections.abc import Container, Iterator
from itertools import count
from typing import cast

from gmconsole.rules.kit import PARTY, Cell, Fighter, Refusal, Scene, _, plural


def cell_of(who: Fighter) -> Cell:
    if not (cell := who.sheet.get("at")):
        raise Refusal(_("{who} is in the Underworld, off the grid: bring them back with set.", who=who))
    return cast("Cell", cell)


def written(cell: Cell) -> str:
    return f"{cell[0]},{cell[1]}"


def distance(one: Cell, other: Cell) -> int:
    return max(abs(one[0] - other[0]), abs(one[1] - other[1]))


def between(who: Fighter, other: Fighter) -> int:
    return 0 if who is other else distance(cell_of(who), cell_of(other))


def ring(centre: Cell, radius: int) -> list[Cell]:
    """The cells at exactly that distance, clockwise from the top left."""
    x, y = centre
    along = range(-radius, radius)
    return [
        *((x + step, y - radius) for step in along),
        *((x + radius, y + step) for step in along),
        *((x - step, y + radius) for step in along),
        *((x - radius, y - step) for step in along),
    ] or [centre]


def occupants(scene: Scene, but: Fighter | None = None) -> dict[Cell, Fighter]:
    taken = {who.sheet["at"]: who for who in scene.everyone if who is not but}
    taken.pop("", None)
    return cast("dict[Cell, Fighter]", taken)


def check_free(cell: Cell, taken: dict[Cell, Fighter]) -> None:
    if cell in taken:
        raise Refusal(_("{who} stands on {cell}: choose a free cell.", who=taken[cell], cell=written(cell)))


def check_sees(who: Fighter, cells: int) -> None:
    if cells > who["p"]:
        message = plural(
            "Out of sight: {n} cell, and {who} sees {sight}.",
            "Out of sight: {n} cells, and {who} sees {sight}.",
        )
        who.scene.forbid(message, rule=1, who=who, n=cells, sight=who["p"])


def arrive(who: Fighter) -> None:
    """Those who join together on one cell spread out around it."""
    taken = occupants(who.scene, but=who)
    if not who.numbers("at"):
        _stand_near(who, _home(who, taken), taken)
    elif (other := taken.get(cell_of(who))) and not other.before.health:
        _stand_near(who, cell_of(who), taken)
    else:
        check_free(cell_of(who), taken)


def come_back(who: Fighter) -> None:
    """One who has no cell returns to where it died, or else to its side."""
    taken, fell = occupants(who.scene), who.numbers("fell_at")
    _stand_near(who, (fell[0], fell[1]) if fell else _home(who, taken), taken)
    who.mark(fell_at=(), killer="", looted=0)


def _home(who: Fighter, taken: dict[Cell, Fighter]) -> Cell:
    """Beside the first of its side. A new side stands apart: the party to the left, any other to the right."""
    if allies := [cell for cell, other in taken.items() if other.side == who.side]:
        return allies[0]
    if not taken:
        return 0, 0
    x, y = min(taken) if who.side == PARTY else max(taken, key=lambda cell: cell[0])
    return x + _rear(who) * who.scene.number("apart"), y


def _rear(who: Fighter) -> int:
    return -1 if who.side == PARTY else 1


def _stand_near(who: Fighter, centre: Cell, taken: Container[Cell]) -> None:
    def abreast_then_behind(cell: Cell) -> tuple[bool, int, int, int]:
        back, down = (cell[0] - centre[0]) * _rear(who), cell[1] - centre[1]
        return back < 0, abs(back), abs(down), -down

    who.set(at=min(next(_free_rings(centre, taken)), key=abreast_then_behind))


def _free_rings(centre: Cell, taken: Container[Cell]) -> Iterator[list[Cell]]:
    for radius in count():
        if free := [cell for cell in ring(centre, radius) if cell not in taken]:
            yield free


def step_toward(who: Fighter, goal: Cell, wanted: int, steps: int) -> Cell | None:
    """The free cell within `steps` that brings it nearest to the `wanted` distance, if any brings it nearer."""
    here, taken = cell_of(who), occupants(who.scene)
    far = distance(here, goal)
    for radius in range(max(wanted, far - steps), far):
        free = (cell for cell in _around(here, steps, goal, radius) if cell not in taken)
        if cell := min(free, key=lambda cell: (distance(cell, here), _offset(cell, goal)), default=None):
            return cell
    return None


def _around(here: Cell, steps: int, goal: Cell, radius: int) -> list[Cell]:
    """The cells at `radius` from the goal that are within `steps` of here."""
    if radius <= steps:
        return [cell for cell in ring(goal, radius) if distance(cell, here) <= steps]
    reachable = (cell for taken in range(1, steps + 1) for cell in ring(here, taken))
    return [cell for cell in reachable if distance(cell, goal) == radius]


def _offset(cell: Cell, goal: Cell) -> int:
    return abs(cell[0] - goal[0]) + abs(cell[1] - goal[1])

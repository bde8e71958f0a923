"""The order of a round: by rank, with mobs together, hazards in their places, and the GM's own moves kept.

After `order`, the fight's mark `placed` lists those who keep their places until their initiative is rolled again.
"""

from collections.abc import Callable, Iterable, Sequence
from itertools import accumulate

from gmconsole.engine import mobs
from gmconsole.engine.fighter import Fighter
from gmconsole.engine.scene import Scene
from gmconsole.engine.turns.base import with_hazards
from gmconsole.model.events import Ordered

Rank = Callable[[Fighter], tuple[int, ...]]
Group = list[Fighter]
_ENDS = {"first": 1, "last": -1}


def sort(scene: Scene, rank: Rank) -> None:
    """The higher rank goes first, and the order of joining settles ties."""
    groups = mobs.grouped(with_hazards(scene))
    if placed := _placed(scene):
        place = {handle: index for index, handle in enumerate(scene.queue.order)}
        ordered = sorted((it for it in groups if it[0].handle in placed), key=lambda it: place[it[0].handle])
        rest = [it for it in groups if it[0].handle not in placed]
    else:
        ordered = sorted(
            (it for it in groups if not it[0].hazard), key=lambda it: _key(it, rank), reverse=True
        )
        rest = [it for it in groups if it[0].hazard]
    for group in rest:
        ordered.insert(_best_place([_is_ahead(other, group, rank) for other in ordered]), group)
    _record(scene, [who.handle for group in ordered for who in group])


def move(who: Fighter, other: Fighter, after: bool) -> None:
    """Put `who` next to `other`. A mob moves, and is moved past, as one."""
    scene = who.scene
    moving, beside = ([member.handle for member in mobs.members(it)] for it in (who, other))
    order = [handle for handle in scene.queue.order if handle not in moving]
    place = order.index(beside[-1]) + 1 if after else order.index(beside[0])
    _record(scene, [*order[:place], *moving, *order[place:]])
    scene.mark(placed=tuple(scene.state.combatants))


def release(scene: Scene, fighters: Iterable[Fighter]) -> None:
    """Let these be placed by their rank again."""
    if placed := _placed(scene):
        placed -= {who.handle for who in fighters}
        kept = [who for who in with_hazards(scene) if who.handle in placed]
        scene.mark(placed=tuple(who.handle for who in kept) if any(not who.hazard for who in kept) else "")


def end_of(who: Fighter) -> int:
    """1 for a hazard that goes first, -1 for one that goes last, and 0 for anyone else."""
    return _ENDS.get(str(who.marks.get("place")), 0) if who.hazard else 0


def _placed(scene: Scene) -> set[str]:
    placed = scene.state.marks.get("placed")
    return set(map(str, placed)) if isinstance(placed, tuple) else set()


def _key(group: Group, rank: Rank) -> tuple[bool, tuple[int, ...]]:
    """A mob goes at the pace of its slowest member who is up."""
    if len(group) == 1:
        return group[0].initiative is not None, rank(group[0])
    return min(_key([who], rank) for who in [who for who in group if who.up] or group)


def _is_ahead(other: Group, group: Group, rank: Rank) -> bool:
    """Whether `other`, which has its place, goes before `group`. A hazard loses ties."""
    one, new = other[0], group[0]
    if end_of(one) or end_of(new):
        return end_of(one) >= end_of(new)
    if (one.hazard or new.hazard) and one.initiative == new.initiative:
        return new.hazard
    return _key(other, rank) >= _key(group, rank)


def _best_place(ahead: Sequence[bool]) -> int:
    """The place that leaves the fewest on the wrong side, given which of those in line should go before.

    >>> _best_place([True, True, False]), _best_place([False, False, True])
    (2, 0)
    """
    gains = accumulate((1 if is_ahead else -1 for is_ahead in ahead), initial=0)
    return max((gain, place) for place, gain in enumerate(gains))[1]


def _record(scene: Scene, order: Sequence[str]) -> None:
    if tuple(order) != scene.queue.order:
        scene.record(Ordered(tuple(order)))

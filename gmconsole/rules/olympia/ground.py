"""Rules 11 and 16: what falls to the ground, and who takes it."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from gmconsole.rules.kit import N_, Cell, Fighter, Refusal, Row, Scene, _, hands
from gmconsole.rules.olympia import grid


class Lying(NamedTuple):
    cell: Cell
    item: str
    owner: str
    """The handle of the one from whom it fell."""
    spoil: bool
    """It fell at their death, and so is loot."""


def lying(scene: Scene) -> list[Lying]:
    kept = scene.state.marks.get("ground", ())
    parts = (str(it).split(",", 4) for it in kept) if isinstance(kept, tuple) else ()
    return [Lying((int(x), int(y)), item, owner, how == "spoil") for x, y, owner, how, item in parts]


def _lay(scene: Scene, things: Iterable[Lying]) -> None:
    parts = ((grid.written(it.cell), it.owner, "spoil" if it.spoil else "thrown", it.item) for it in things)
    scene.mark(ground=tuple(map(",".join, parts)))


def named(scene: Scene, item: str) -> Row | str:
    """An item's row if the game knows it, and otherwise the GM's own word."""
    return scene.tables.find("weapons", item) or scene.tables.find("wear", item) or item


def drop(who: Fighter, items: Sequence[str], around: Cell, rule: int) -> None:
    """The first falls on a random free cell beside `around`, and the others on the next ones round."""
    scene, spoil = who.scene, who.status == "dead"
    taken = grid.occupants(scene)
    cells = [cell for cell in grid.ring(around, 1) if cell not in taken] or [around]
    first = cells.index(scene.pick("fall", N_("where it falls"), cells, rule))
    fallen = [
        Lying(cells[place % len(cells)], item, who.handle, spoil) for place, item in enumerate(items, first)
    ]
    for it in fallen:
        scene.log.conclude(
            "{item} on {cell}", rule, who=who, item=named(scene, it.item), cell=grid.written(it.cell)
        )
    _lay(scene, [*lying(scene), *fallen])


def within_reach(who: Fighter) -> list[Lying]:
    return [it for it in lying(who.scene) if grid.distance(it.cell, grid.cell_of(who)) <= 1]


def pick_up(who: Fighter) -> None:
    """A weapon goes to an empty hand or among the weapons carried, and anything else to the bag."""
    scene, near = who.scene, within_reach(who)
    if not near:
        raise Refusal(_("Nothing lies on or beside the cell of {who}: move closer first.", who=who))
    scene.log.announce("{who} picks up", rule=11, who=who)
    for it in near:
        scene.log.conclude("{item}", who=who, item=named(scene, it.item))
        if not (weapon := scene.tables.find("weapons", it.item)):
            who.set(bag=(*who.words("bag"), it.item))
        elif hands.in_hand(who) == hands.UNARMED:
            hands.take(who, weapon)
        else:
            who.set(weapon=(*who.words("weapon"), weapon.id))
    _lay(scene, [it for it in lying(scene) if it not in near])


def loot(who: Fighter, dead: Fighter) -> None:
    scene = who.scene
    if dead.status != "dead":
        raise Refusal(_("{who} is alive: only the dead can be looted.", who=dead))
    if dead["looted"]:
        raise Refusal(_("{who} has been looted already: nothing more is left.", who=dead))
    if dead.word("killer") != who.handle:
        scene.forbid(
            "{who} did not kill {target}, and the loot is the killer's.", rule=16, who=who, target=dead
        )
    scene.log.announce("{who} loots {target}", rule=16, who=who, target=dead)
    fallen = [it for it in lying(scene) if it.spoil and it.owner == dead.handle]
    spoils = [it.item for it in fallen]
    for item in spoils:
        scene.log.conclude("{item}", who=who, item=named(scene, item))
    if spoils:
        who.set(bag=(*who.words("bag"), *spoils))
        _lay(scene, [it for it in lying(scene) if it not in fallen])
    else:
        scene.log.conclude("nothing to take")
    dead.mark(looted=1)

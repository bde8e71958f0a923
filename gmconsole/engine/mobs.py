"""Mobs: combatants who roll one initiative and take one turn together."""

from collections import Counter
from collections.abc import Iterable
from itertools import count

from gmconsole.engine.fighter import Fighter
from gmconsole.engine.scene import Scene
from gmconsole.i18n import N_, Term, fold
from gmconsole.model.events import Event, Hurt, Struck
from gmconsole.model.state import PARTY

_MOST_FOES_TOLD = 3


def members(who: Fighter) -> list[Fighter]:
    """The mob of `who` in the order of joining, or just `who` if it is in none."""
    return [other for other in who.scene.everyone if other.mob == who.mob] if who.mob else [who]


def grouped(fighters: Iterable[Fighter]) -> list[list[Fighter]]:
    """One list for each mob and for each loner, in the order in which they first appear."""
    groups: dict[str | Fighter, list[Fighter]] = {}
    for who in fighters:
        groups.setdefault(who.mob or who, []).append(who)
    return list(groups.values())


def leader(group: list[Fighter]) -> Fighter:
    """The member who stands for a group: the first who is up, or else the first who is alive."""
    if len(group) == 1:
        return group[0]
    return min(group, key=lambda who: (not who.up, who.status == "dead"))


def acting(scene: Scene) -> list[Fighter]:
    """The one whose turn it is or, in a mob's turn, each member who can still use it."""
    if not scene.queue.turn:
        return []
    holder = scene[scene.queue.turn]
    if not holder.mob:
        return [holder]
    return [
        who
        for who in members(holder)
        if who.up and scene.queue.is_open(who.handle) and not any(effect.skip for effect in who.effects)
    ]


def new_name(scene: Scene, name: str) -> str:
    """The name for a new mob. A second mob of kobolds is "kobold (2)"."""
    taken = {fold(who.mob) for who in scene.everyone}
    names = (f"{name} ({number})" if number > 1 else name for number in count(1))
    return next(it for it in names if fold(it) not in taken)


def tell_the_toll(scene: Scene, events: Iterable[Event]) -> None:
    """Under a sum that folds these events away, say how each of the party has fared, and any few others."""
    taken: Counter[str] = Counter()
    for event in events:
        if isinstance(event, Hurt):
            taken[event.who] += event.amount
        elif isinstance(event, Struck):
            taken[event.target] += 0
    struck = (scene[handle] for handle in taken if handle in scene.state.combatants)
    harmed = [who for who in struck if taken[who.handle] or _new_effects(who)]
    are_few = sum(who.side != PARTY for who in harmed) <= _MOST_FOES_TOLD
    for who in harmed:
        if are_few or who.side == PARTY:
            stage = Term(N_("dead") if who.status == "dead" else scene.rules.health(who).word)
            scene.log.explain("{who}: {n} damage in all · {stage}", who=who, n=taken[who.handle], stage=stage)
            for name in _new_effects(who):
                scene.log.write("{effect}", "verdict", False, 0, {"effect": Term(name)})
    if not are_few and (rest := sum(taken[who.handle] for who in harmed if who.side != PARTY)):
        scene.log.explain("the foes: {n} damage in all", n=rest)


def _new_effects(who: Fighter) -> list[str]:
    borne = {effect.name for effect in who.before.effects}
    return [effect.name for effect in who.effects if effect.name not in borne]

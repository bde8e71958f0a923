"""An attack by several: who strikes whom, and the sum that stands for the single blows in the log."""

from collections.abc import Callable, Sequence

from attrs import evolve

from gmconsole.commands.act import Act
from gmconsole.dice import BadDice
from gmconsole.engine import mobs
from gmconsole.engine.ability_use import follow_hits
from gmconsole.engine.fighter import Fighter
from gmconsole.engine.scene import Forbidden, Scene
from gmconsole.i18n import Refusal, plural
from gmconsole.model.events import Event, Hurt, Struck

_Attack = Callable[[Act, Fighter], None]
"""Carries out the command for one attacker."""
_SUM = plural("{n} attack, {hits} hit, {damage} damage", "{n} attacks, {hits} hit, {damage} damage")
_PASSED_OVER = plural("{n} other could not attack", "{n} others could not attack")


def by_the_next_member(act: Act, mob: list[Fighter], attack_alone: _Attack) -> None:
    """The first member who has an action left attacks."""
    refusals = []
    for who in mob:
        try:
            with act.scene.all_or_nothing():
                attack_alone(act, who)
        except Forbidden as refusal:
            refusals.append(refusal)
        else:
            return
    raise refusals[0]


def in_turn(act: Act, attackers: list[Fighter], attack_alone: _Attack) -> None:
    """The attackers go in the order of the queue, and stop when every target has fallen."""
    scene, first_event = act.scene, len(act.scene.events)
    place = {handle: index for index, handle in enumerate(scene.queue.order)}
    members = sorted(attackers, key=lambda who: place[who.handle])
    named = act.several("target")
    # Those who were down from the start are attacked only if nobody else was named, and then to the death.
    targets = [who for who in named if who.up] or list(named)
    fallen = ("dead",) if targets and targets[0].status == "down" else ("down", "dead")
    refusals: list[Refusal] = []
    for who in members:
        if refusal := _attack_one_of(act, who, targets, attack_alone):
            refusals.append(refusal)
            scene.log.confide("{who} cannot attack and is passed over", who=who)
            continue
        targets[:] = [it for it in targets if it.status not in fallen and it.handle in scene.state.combatants]
        if named and not targets:
            break
    if len(refusals) == len(members):
        raise refusals[0]
    if _sum_up(scene, members, scene.events[first_event:]) and refusals:
        scene.log.explain(_PASSED_OVER, n=len(refusals))


def _attack_one_of(act: Act, who: Fighter, targets: list[Fighter], attack_alone: _Attack) -> Refusal | None:
    """Attack the first of `targets` that `who` can reach, which then goes to the back of the line."""
    scene, refusals = act.scene, []
    choices: Sequence[Fighter | None] = [*targets] or [None]
    for target in choices:
        values = {**act.command.values, "target": f"@{target.handle}"} if target else act.command.values
        try:
            with scene.all_or_nothing(), scene.rules.turns.turn_aside(who):
                attack_alone(Act(scene, evolve(act.command, values=values), act.entry_source), who)
                follow_hits(scene)
        except BadDice:
            raise
        except Forbidden as refusal:
            return refusal
        except Refusal as refusal:
            refusals.append(refusal)
            continue
        if target:
            targets.remove(target)
            targets.append(target)
        return None
    return refusals[0]


def _sum_up(scene: Scene, members: Sequence[Fighter], events: Sequence[Event]) -> bool:
    """Fold the blows away under their sum. False if only one attacked, so that nothing is summed."""
    handles = {who.handle for who in members}
    blows = [it for it in events if isinstance(it, Struck) and it.who in handles]
    if len({it.who for it in blows}) < 2:
        return False
    wounds = [it for it in events if isinstance(it, Hurt) and it.by in handles]
    hits, damage = sum(it.landed for it in blows), sum(it.amount for it in wounds)
    scene.log.write(_SUM, "sum", False, 0, {"n": len(blows), "hits": hits, "damage": damage})
    mobs.tell_the_toll(scene, [*blows, *wounds])
    return True

"""What `attack` is in every game, by one attacker or by several. Each game supplies the rules of a single blow."""

from collections.abc import Callable, Sequence

from attrs import evolve

from gmconsole.commands.act import Act, check_alive
from gmconsole.commands.verb import FORCE, MOD, Flag, Param, Verb
from gmconsole.dice import BadDice
from gmconsole.engine import mobs
from gmconsole.engine.ability_use import follow_hits
from gmconsole.engine.fighter import Fighter
from gmconsole.engine.hands import WEAPON
from gmconsole.engine.scene import Forbidden, Scene
from gmconsole.engine.schema.value_types import Who
from gmconsole.engine.turns.base import check_able
from gmconsole.i18n import N_, Refusal, _, plural
from gmconsole.model.events import Event, Hurt, Struck
from gmconsole.model.state import Value

Strike = Callable[[Act, Fighter, Fighter], None]
"""Resolves an attack by the first fighter on the second, once both are known to be fit for it."""
_Attack = Callable[[Act, Fighter], None]

WITH = Param("with", WEAPON, N_("the weapon, if not the usual one"))
_BY = Param(
    "by",
    Who(several=True, hazard_too=True),
    N_("who attacks; several attack in turn, and deal their blows round several targets"),
)
_SUM = plural("{n} attack, {hits} hit, {damage} damage", "{n} attacks, {hits} hit, {damage} damage")
_PASSED_OVER = plural("{n} other could not attack", "{n} others could not attack")


class _Targets(Who):
    """One target reads as `@HANDLE`, as a game's rules expect it, and only several as a tuple."""

    def read(self, text: str, scene: Scene) -> Value:
        handles = super().read(text, scene)
        return handles[0] if isinstance(handles, tuple) and len(handles) == 1 else handles


def attack_verb(
    strike: Strike,
    *,
    keys: tuple[Param, ...] = (),
    flags: tuple[Flag, ...] = (),
    rolls: tuple[str, ...] = ("hit", "dmg"),
    aka: tuple[str, ...] = (),
    rule: int = 0,
    usual_target: Callable[[Fighter], Fighter] | None = None,
    needs_no_turn: Callable[[Fighter, Fighter], bool] = lambda attacker, target: False,
) -> Verb:
    """With `usual_target`, which may refuse, TARGET can be left out."""

    def target_of(act: Act, attacker: Fighter) -> Fighter:
        return usual_target(attacker) if usual_target and "target" not in act else act.who("target")

    def attack_alone(act: Act, attacker: Fighter) -> None:
        if attacker.hazard:
            raise Refusal(_("{who} is a hazard and has no attack: give it an ability to use.", who=attacker))
        target = target_of(act, attacker)
        if target is attacker:
            raise Refusal(_("{who} is the one attacking: name another target.", who=attacker))
        check_able(attacker)
        if act.scene.running and not needs_no_turn(attacker, target):
            act.scene.rules.turns.check_may_act(attacker)
        strike(act, attacker, check_alive(target))

    def attack(act: Act) -> None:
        if _names_a_group(act, "by"):
            _attack_in_turn(act, act.several("by"), attack_alone)
            return
        mob = _acting_mob(act)
        if mob and _names_a_group(act, "target"):
            _attack_in_turn(act, mob, attack_alone)
        elif act.words("target"):
            text = act.command.spelling["target"]
            raise Refusal(_("“{text}” means several combatants: name just one here.", text=text))
        elif mob:
            _attack_by_the_next_member(act, mob, attack_alone)
        else:
            attack_alone(act, act.named_actor())

    return Verb(
        "attack",
        N_("Attack someone, by the rules of the game"),
        attack,
        words=(Param("target", _Targets(several=True, hint="TARGET"), optional=usual_target is not None),),
        keys=(_BY, WITH, MOD, *keys),
        flags=(*flags, FORCE),
        rolls=rolls,
        letter="a",
        aka=aka,
        example="attack g2",
        rule=rule,
    )


def _names_a_group(act: Act, key: str) -> bool:
    if key not in act:
        return False
    text = act.command.texts.get(key) or act.command.spelling.get(key, "")
    return bool(act.words(key)[1:]) or act.scene.resolver.is_group(text)


def _acting_mob(act: Act) -> list[Fighter]:
    """The members who can act, if the command names no attacker and it is a mob's turn."""
    if "by" in act or not (actor := act.named_actor()).mob or actor.handle != act.scene.queue.turn:
        return []
    return mobs.acting(act.scene)


def _attack_by_the_next_member(act: Act, mob: list[Fighter], attack_alone: _Attack) -> None:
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


def _attack_in_turn(act: Act, attackers: list[Fighter], attack_alone: _Attack) -> None:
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

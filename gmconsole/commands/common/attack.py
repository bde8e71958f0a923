"""What `attack` is in every game, by one attacker or by several. Each game supplies the rules of a single blow."""

from collections.abc import Callable

from gmconsole.commands.act import Act, check_alive
from gmconsole.commands.common import group_attack
from gmconsole.commands.verb import FORCE, MOD, Flag, Param, Verb
from gmconsole.engine import mobs
from gmconsole.engine.fighter import Fighter
from gmconsole.engine.hands import WEAPON
from gmconsole.engine.scene import Scene
from gmconsole.engine.schema.value_types import Who
from gmconsole.engine.turns.base import check_able
from gmconsole.i18n import N_, Refusal, _
from gmconsole.model.state import Value

Strike = Callable[[Act, Fighter, Fighter], None]
"""Resolves an attack by the first fighter on the second, once both are known to be fit for it."""

WITH = Param("with", WEAPON, N_("the weapon, if not the usual one"))
_BY = Param(
    "by",
    Who(several=True, hazard_too=True),
    N_("who attacks; several attack in turn, and deal their blows round several targets"),
)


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
            group_attack.in_turn(act, act.several("by"), attack_alone)
            return
        attacker = act.named_actor()
        mob = _acting_mob(act, attacker)
        if mob and _names_a_group(act, "target"):
            group_attack.in_turn(act, mob, attack_alone)
        elif act.words("target"):
            handles = [who.handle for who in act.several("target")]
            raise act.scene.resolver.too_many(act.command.spelling["target"], handles)
        elif mob:
            group_attack.by_the_next_member(act, mob, attack_alone)
        else:
            attack_alone(act, attacker)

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


def _acting_mob(act: Act, actor: Fighter) -> list[Fighter]:
    """The members who can act, if the command names no attacker and it is a mob's turn."""
    scene, turn = act.scene, act.scene.queue.turn
    if not actor.mob or "by" in act or not turn or scene[turn].mob != actor.mob:
        return []
    # An amendment that fells or spares some members moves the marker off the one who held it.
    is_for_the_mob = actor.handle == turn or not actor.up or _names_a_group(act, "target")
    return mobs.acting(scene) if is_for_the_mob else []

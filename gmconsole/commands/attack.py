"""What `attack` and `check` are in every game. Each game supplies the rules of a single blow."""

from collections.abc import Callable

from gmconsole.commands.act import Act, check_alive
from gmconsole.commands.verb import FORCE, MOD, VS, WHO, Flag, Param, Verb
from gmconsole.dice import BadDice
from gmconsole.engine.fighter import Fighter
from gmconsole.engine.hands import WEAPON
from gmconsole.engine.schema.value_types import Kind, Who
from gmconsole.engine.turns.base import check_able
from gmconsole.i18n import N_, Refusal, _, fold

Strike = Callable[[Act, Fighter, Fighter], None]
"""Resolves an attack by the first fighter on the second, once both are known to be fit for it."""

WITH = Param("with", WEAPON, N_("the weapon, if not the usual one"))
_BY = Param("by", Who(several=True), N_("who attacks; several attack in turn, until the target falls"))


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
        target = target_of(act, attacker)
        if target is attacker:
            raise Refusal(_("{who} is the one attacking: name another target.", who=attacker))
        check_able(attacker)
        if act.scene.running and not needs_no_turn(attacker, target):
            act.scene.rules.turns.check_may_act(attacker)
        strike(act, attacker, check_alive(target))

    def attack(act: Act) -> None:
        if _is_a_group(act):
            _attack_in_turn(act, attack_alone)
        else:
            attack_alone(act, act.named_actor())

    return Verb(
        "attack",
        N_("Attack someone, by the rules of the game"),
        attack,
        words=(Param("target", Who(hint="TARGET"), optional=usual_target is not None),),
        keys=(_BY, WITH, MOD, *keys),
        flags=(*flags, FORCE),
        rolls=rolls,
        letter="a",
        aka=aka,
        example="attack g2",
        rule=rule,
    )


def _is_a_group(act: Act) -> bool:
    if "by" not in act:
        return False
    members, text = act.several("by"), fold(act.command.texts["by"])
    return len(members) > 1 or "*" in text or text == fold(members[0].side) != fold(members[0].name)


def _attack_in_turn(act: Act, attack_alone: Callable[[Act, Fighter], None]) -> None:
    scene = act.scene
    members = sorted(act.several("by"), key=lambda who: scene.queue.order.index(who.handle))
    target = act.who("target") if "target" in act else None
    fallen = ("dead",) if target and target.status == "down" else ("down", "dead")
    refusals = []
    for who in members:
        try:
            with scene.all_or_nothing(), scene.rules.turns.turn_aside(who):
                attack_alone(act, who)
        except BadDice:
            raise
        except Refusal as refusal:
            refusals.append(refusal)
            scene.log.confide("{who} cannot attack and is passed over", who=who)
            continue
        if target and target.status in fallen:
            return
    if len(refusals) == len(members):
        raise refusals[0]


def check_verb(
    roll: Callable[[Act, Fighter], None],
    stat: Kind,
    skill: Kind | None = None,
    *,
    keys: tuple[Param, ...] = (VS,),
    flags: tuple[Flag, ...] = (),
    example: str = "",
    rule: int = 0,
) -> Verb:
    """`roll` finds the words under `stat` and `skill`, makes the roll named `roll`, and calls `Act.report`."""

    def check(act: Act) -> None:
        who = act.who()
        if not who.out:
            check_able(who)
        roll(act, who)

    words = (WHO, Param("stat", stat), *([Param("skill", skill, optional=True)] if skill else []))
    summary = N_("Roll a check; it costs no action")
    return Verb(
        "check", summary, check, words, (*keys, MOD), (*flags, FORCE), ("roll",), example=example, rule=rule
    )

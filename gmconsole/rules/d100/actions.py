"""Rules 14 and 15: picking up a weapon and shoving, each in place of the round's attack."""

from gmconsole.rules.d100 import rolls, steps, wounds
from gmconsole.rules.kit import (
    BY,
    FORCE,
    MOD,
    N_,
    TARGET,
    Act,
    Effect,
    Param,
    Refusal,
    Verb,
    _,
    action_verb,
    effects,
    hands,
)


def _pickup(act: Act) -> None:
    who = act.actor()
    if "weapon" not in act and not who.words("dropped"):
        raise Refusal(_("{who} has dropped nothing: name the weapon that lies within reach.", who=who))
    weapon = act.scene.tables.row("weapons", act.word("weapon") or who.words("dropped")[-1])
    steps.spend_action(who)
    hands.pick_up(who, weapon, "dropped")
    act.log.announce("{who} picks up: {weapon}", rule=14, who=who, weapon=weapon)


def _shove(act: Act) -> None:
    """Brawl against brawl. The wider margin wins, and a tie is the target's."""
    scene, who = act.scene, act.actor()
    target = act.opponent(who)
    if wounds.is_helpless(target):
        raise Refusal(_("{who} is helpless already: attack with finish.", who=target))
    steps.spend_action(who)
    act.log.announce("{who} shoves {target}", rule=15, who=who, target=target)
    push, footing = rolls.chance(who, "brawl", {N_("GM"): act["mod"]}), rolls.chance(target, "brawl")
    roll = rolls.roll_under(who, "roll", N_("roll"), push, rule=(15,))
    answer = rolls.roll_under(target, "opp", N_("brawl"), footing, rule=(15,))
    to_beat = rolls.needed(scene, footing) - (rolls.needed(scene, push) - roll.total)
    wins = answer.reaches(to_beat + 1)
    scene.result = (roll.total, wins)
    if not wins:
        act.log.tell("{who} stands firm", rule=15, who=target)
    else:
        act.log.tell("{who} is pinned, and cannot defend", rule=15, who=target)
        rounds = scene.number("pinned-rounds")
        effects.begin(target, Effect(str(wounds.PINNED), rounds, until="round", needs=who.handle))


VERBS = (
    action_verb(
        "pickup",
        N_("Take up the weapon last dropped, or another within reach, in place of the attack"),
        _pickup,
        Param("weapon", hands.WEAPON, optional=True),
        aka=("ramasser",),
        example="pickup rifle",
        rule=14,
    ),
    Verb(
        "shove",
        N_("Pin someone against a wall or the ground, in place of the attack"),
        _shove,
        (TARGET,),
        (BY, MOD),
        (FORCE,),
        ("roll", "opp"),
        aka=("pousser",),
        example="shove g2",
        rule=15,
    ),
)

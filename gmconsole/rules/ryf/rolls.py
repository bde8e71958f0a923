"""Rules 1 to 4: the target die, and checks."""

from gmconsole.rules.kit import (
    N_,
    Act,
    Call,
    Fighter,
    Flag,
    Number,
    Param,
    Parts,
    Roll,
    Term,
    check_verb,
    counts_actions,
    target_die,
)
from gmconsole.rules.ryf.sheet import ATTRIBUTE, LABELS, SKILL, scores

EDGE = Flag("edge", N_("keep the next die up"), ("ventaja",))
DIFFICULTY = Param("vs", Number(), N_("the number to reach"), aka=("dificultad",))
LOWEST = -1


def is_wounded(who: Fighter) -> bool:
    return who["hp"] <= who["physique"]


def is_splitting(who: Fighter) -> bool:
    return bool(who["split"]) and counts_actions(who)


def call(
    who: Fighter, name: str, label: str, mods: Parts, *, trained: bool = True, edge: bool = False
) -> Call:
    """Rules 1 and 9: which of the three dice is kept. The log says why, if it is not the middle one."""
    log, steps = who.scene.log, 0
    if is_splitting(who):
        log.explain("{who} has split the turn, and keeps the lowest die", rule=9, who=who)
        return who.call(name, target_die(LOWEST), label, mods)
    if edge:
        log.explain("{who} has the edge: one die up", rule=1, who=who)
        steps += 1
    if is_wounded(who):
        log.explain("{who} is wounded: one die down", rule=(1, 21), who=who)
        steps -= 1
    if not trained:
        log.explain("{who} is untrained: one die down", rule=1, who=who)
        steps -= 1
    return who.call(name, target_die(steps), label, mods)


def skill_call(who: Fighter, name: str, attribute: str, skill: str) -> Call:
    """A roll that the rules ask of someone, which the GM's `edge` and `mod` do not touch."""
    return call(who, name, LABELS[skill], scores(who, attribute, skill), trained=who[skill] > 0)


def own_call(act: Act, who: Fighter, attribute: str, skill: str = "", mods: Parts | None = None) -> Call:
    """The `roll` of the one who acts."""
    added = {**scores(who, attribute, skill), **(mods or {}), N_("GM"): act["mod"]}
    edge = "edge" in act or bool(skill == "power" and who["edge"])
    return call(who, "roll", N_("roll"), added, trained=not skill or who[skill] > 0, edge=edge)


def burden(who: Fighter) -> Parts:
    return {N_("encumbrance"): -who["encumbrance"]}


def burden_on(who: Fighter, attribute: str) -> Parts:
    """Rule 4: encumbrance hinders agility, but only outside a fight."""
    return burden(who) if attribute == "agility" and not who.scene.running else {}


def kept_a_one(who: Fighter, roll: Roll) -> bool:
    """Rule 3: a kept 1 fails, whatever is added to it."""
    if not roll.shows(1):
        return False
    if not who.scene.quiet:
        who.scene.log.conclude(N_("fumble") if _is_a_fumble(who, roll) else N_("a kept 1"), rule=3)
    return True


def _is_a_fumble(who: Fighter, roll: Roll) -> bool:
    if roll.call.dice == target_die(1):
        return True
    if roll.throw.lump is not None:  # Only the kept die was called out.
        return False
    next_up = sorted(roll.throw.faces)[1 if roll.call.dice == target_die(LOWEST) else 2]
    return next_up <= who.scene.number("fumble")


def succeeds(who: Fighter, roll: Roll, difficulty: int) -> bool:
    return not kept_a_one(who, roll) and roll.reaches(difficulty)


def attempt(act: Act, who: Fighter, asked: Call, difficulty: int, rule: int) -> bool:
    """Roll against a difficulty, as the result of the command."""
    roll = act.scene.roll(asked, vs={"": difficulty}, rule=rule)
    success = succeeds(who, roll, difficulty)
    act.report(roll, success)
    return success


def contest(act: Act, who: Fighter, asked: Call, answer: Call, rule: int) -> bool:
    """An opposed roll, as the result of the command. A tie goes to the one who answers."""
    roll = act.scene.roll(asked, opposed_by=answer, rule=rule)
    other = act.scene.roll(answer, opposing=True)
    success = not kept_a_one(who, roll) and roll.compare(other) > 0
    act.report(roll, success)
    return success


def _check(act: Act, who: Fighter) -> None:
    attribute, skill = act.word("stat"), act.word("skill")
    act.log.announce("{who} checks {what}", rule=4, who=who, what=Term(LABELS[skill or attribute]))
    is_a_power = skill == "power" and who["burdened"]
    asked = own_call(act, who, attribute, skill, burden(who) if is_a_power else burden_on(who, attribute))
    if "vs" in act:
        attempt(act, who, asked, act["vs"], rule=4)
    else:
        roll = act.scene.roll(asked, rule=4)
        act.report(roll, False if kept_a_one(who, roll) else None)


CHECK = check_verb(
    _check,
    ATTRIBUTE,
    SKILL,
    keys=(DIFFICULTY,),
    flags=(EDGE,),
    example="check Ana agility stealth vs=15",
    rule=4,
)

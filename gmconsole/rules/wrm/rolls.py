"""Rules 1 and 2: the attribute roll, behind every check, attack and spell."""

from gmconsole.rules.kit import (
    N_,
    Act,
    Dice,
    Either,
    Fighter,
    Item,
    Number,
    Param,
    Parts,
    Roll,
    Term,
    check_verb,
    pool_of,
    summed,
)
from gmconsole.rules.wrm import fate, wounds
from gmconsole.rules.wrm.sheet import ATTRIBUTE, SKILL


def dice_and_modifiers(who: Fighter, attribute: str, skill: str) -> tuple[Dice, Parts]:
    """The skill adds its bonus, and only with it does the die explode."""
    number, skilled = who.scene.number, skill in who.words("skills")
    mods = {attribute: who[attribute]}
    if skilled:
        mods[skill] = mods.get(skill, 0) + number("skill")
    if wounds.is_serious(who):
        mods[N_("serious wounds")] = number("serious-wounds")
    return pool_of(1, number("die"), explodes=skilled), mods


def attribute_roll(
    act: Act, who: Fighter, name: str, label: str, throw: tuple[Dice, Parts], vs: Parts | None, rule: int
) -> Roll:
    """`throw` as the sheet gives it, with what the command adds: fate and the GM's modifier."""
    dice, mods = throw
    bought = fate.spend_on_roll(who) if "fate" in act else 0
    call = who.call(name, dice, label, summed(mods, {N_("fate"): bought, N_("GM"): act["mod"]}))
    rules = (rule, 1, 2, 8 if "serious wounds" in mods else 0, 11 if bought else 0)
    return act.scene.roll(call, vs=vs, rule=rules)


def _difficulty(act: Act) -> Parts | None:
    if named := act.row("vs", "difficulties"):
        return {named.label: named["value"]}
    return {"": act["vs"]} if "vs" in act else None


def _check(act: Act, who: Fighter) -> None:
    attribute, skill, vs = act.word("stat"), act.word("skill"), _difficulty(act)
    act.log.announce("{who} checks {what}", rule=1, who=who, what=Term(skill or attribute))
    roll = attribute_roll(act, who, "roll", N_("roll"), dice_and_modifiers(who, attribute, skill), vs, 1)
    act.report(roll, roll.reaches(sum(vs.values())) if vs else None)


_VS = Param(
    "vs",
    Either(Number(), Item("difficulties", N_("difficulty"), "LEVEL")),
    N_("the number to reach, or a difficulty by name"),
    aka=("nd",),
)
CHECK = check_verb(
    _check,
    ATTRIBUTE,
    SKILL,
    keys=(_VS,),
    flags=(fate.FLAG,),
    example="check Ana rogue awareness vs=9",
    rule=1,
)

"""Rules 1 to 3: pools of d6, and what modifies them."""

from gmconsole.rules.kit import N_, Act, Call, Dice, Fighter, Parts, Term, check_verb, pool_of
from gmconsole.rules.pyramid.sheet import ATTRIBUTE, LABELS, SKILL


def pool(who: Fighter, *keys: str) -> Parts:
    return {LABELS[key]: who[key] for key in keys if key}


def dice_of(who: Fighter, dice: Parts) -> Dice:
    return pool_of(max(1, sum(dice.values())), who.scene.number("die"))


def modified(who: Fighter, dice: Parts, mods: Parts) -> tuple[Dice, Parts]:
    """Rules 2 and 3: the worst wound joins the modifiers, which add points or, by option, dice."""
    mods = {N_("wound"): who["modifier"], **mods}
    if who.scene.option("modifiers") == "dice":
        return dice_of(who, {"pool": sum(dice.values()), "modifiers": sum(mods.values())}), {}
    return dice_of(who, dice), mods


def call(who: Fighter, name: str, label: str, dice: Parts, mods: Parts) -> Call:
    thrown, added = modified(who, dice, mods)
    return who.call(name, thrown, label, added)


def _check(act: Act, who: Fighter) -> None:
    stat, skill = act.word("stat"), act.word("skill")
    act.log.announce("{who} checks {what}", rule=1, who=who, what=Term(LABELS[skill or stat]))
    asked = call(who, "roll", N_("roll"), pool(who, stat, skill), {N_("GM"): act["mod"]})
    roll = act.scene.roll(asked, vs={"": act["vs"]} if "vs" in act else None, rule=(1, 2, 3))
    act.report(roll, roll.reaches(act["vs"]) if "vs" in act else None)


CHECK = check_verb(_check, ATTRIBUTE, SKILL, example="check Anna agility vs=10", rule=1)

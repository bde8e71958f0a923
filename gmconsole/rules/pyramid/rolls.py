"""Rules 1 to 3: pools of d6, and what modifies them."""

from gmconsole.rules.kit import N_, Act, Call, Dice, Fighter, Parts, Term, check_verb, pool_of, summed
from gmconsole.rules.pyramid.sheet import ATTRIBUTE, LABELS, SKILL


def pool(who: Fighter, *keys: str) -> Parts:
    return {LABELS[key]: who[key] for key in keys if key}


def dice_of(who: Fighter, dice: Parts) -> Dice:
    return pool_of(max(1, sum(dice.values())), who.scene.number("die"))


def modified(who: Fighter, dice: Parts, mods: Parts, effects_on: str = "") -> tuple[Dice, Parts]:
    """Rules 2 and 3: the worst wound joins the modifiers, which add points or, by option, dice."""
    mods = summed({N_("wound"): who["modifier"], **mods}, who.from_effects(effects_on))
    if who.scene.option("modifiers") == "points":
        return dice_of(who, dice), mods
    for name, amount in mods.items():
        if amount:
            who.scene.log.explain(
                "{who}: {n} to the pool ({why})", rule=2, who=who, n=f"{amount:+}", why=Term(name)
            )
    return dice_of(who, {"pool": sum(dice.values()), "modifiers": sum(mods.values())}), {}


def call(who: Fighter, name: str, label: str, dice: Parts, mods: Parts, effects_on: str = "") -> Call:
    thrown, added = modified(who, dice, mods, effects_on)
    return who.call(name, thrown, label, added)


def _check(act: Act, who: Fighter) -> None:
    stat, skill = act.word("stat"), act.word("skill")
    act.log.announce("{who} checks {what}", rule=1, who=who, what=Term(LABELS[skill or stat]))
    asked = call(who, "roll", N_("roll"), pool(who, stat, skill), {N_("GM"): act["mod"]})
    roll = act.scene.roll(asked, vs={"": act["vs"]} if "vs" in act else None, rule=(1, 2, 3))
    act.report(roll, roll.reaches(act["vs"]) if "vs" in act else None)


CHECK = check_verb(_check, ATTRIBUTE, SKILL, example="check Anna agility vs=10", rule=1)

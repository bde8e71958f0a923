"""Rules 11 and 12: what goes wrong on a fumble."""

from gmconsole.rules.d100 import sheet, wounds
from gmconsole.rules.kit import (
    N_,
    Act,
    Call,
    Choice,
    Effect,
    Fighter,
    Param,
    Refusal,
    Row,
    Who,
    _,
    check_alive,
    effects,
    hands,
    pool_of,
)

KEYS = (
    Param("mishap", Choice("other"), N_("on a fumble: the mishap die, or other to rule on it yourself")),
    Param("bystander", Who(), N_("on a fumble: who is hit by mistake, if not someone at random")),
)


def check_bystander(act: Act, attacker: Fighter, target: Fighter) -> None:
    """Before any roll, so that a refusal gives no die away."""
    if "bystander" in act and check_alive(act.who("bystander")) in (attacker, target):
        raise Refusal(_("A bystander is neither the attacker nor the target: name someone else."))


def suffer(act: Act, who: Fighter, target: Fighter, weapon: Row, n: str) -> None:
    if sheet.is_bare_handed(weapon):
        _fall(who, n)
    elif act.word("mishap") == "other":
        act.log.tell("What goes wrong for {who} is up to the GM", rule=12, who=who)
    else:
        _mishap(act, who, target, weapon, n)


def _call(who: Fighter, name: str, label: str, n: str) -> Call:
    """The command's first fumble answers to the bare name too, whichever blow it came on."""
    is_first = not any(made.startswith(name) for made in who.scene.rolls)
    dice = pool_of(1, who.scene.number(f"{name}-die"))
    return Call(name + n, dice, label, who.handle, alias=name if is_first else "")


def _fall(who: Fighter, n: str) -> None:
    scene = who.scene
    scene.log.tell("{who} falls, and loses the next round", rule=11, who=who)
    who.hurt(scene.roll(_call(who, "fall", N_("fall"), n), rule=11).total)
    effects.begin(who, Effect(str(wounds.FALLEN), scene.number("fallen-rounds"), until="round", skip=True))


def _mishap(act: Act, who: Fighter, target: Fighter, weapon: Row, n: str) -> None:
    scene = act.scene
    roll = scene.roll(_call(who, "mishap", N_("mishap"), n), rule=12)
    worst = roll.reaches(scene.number("mishap-bystander") + 1)
    goes_astray = not worst and roll.reaches(scene.number("mishap-breaks") + 1)
    if goes_astray and (bystander := _bystander(act, who, target, n)):
        act.log.tell("{who} hits {bystander} by mistake", rule=12, who=who, bystander=bystander)
        wounds.deal(who, bystander, weapon, n)
        return
    hands.lose(who, weapon)
    if worst and weapon["firearm"]:
        act.log.tell("{who}'s weapon explodes: {weapon}", rule=12, who=who, weapon=weapon)
        wounds.deal(who, who, weapon, n)
    else:
        act.log.tell("{who}'s weapon breaks: {weapon}", rule=12, who=who, weapon=weapon)


def _bystander(act: Act, who: Fighter, target: Fighter, n: str) -> Fighter | None:
    if "bystander" in act:
        return act.who("bystander")
    others = [other for other in act.scene.everyone if other.up and other not in (who, target)]
    return act.scene.pick(f"bystander{n}", N_("bystander"), others, rule=12) if others else None

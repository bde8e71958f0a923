"""Rules 7, 8 and 12: hit points, serious wounds and rest."""

from gmconsole.rules.kit import (
    N_,
    SEVERAL,
    YEAR_IN_DAYS,
    Act,
    Fighter,
    Flag,
    Health,
    Number,
    Param,
    Stage,
    Verb,
    health_in_points,
    plural,
)
from gmconsole.rules.wrm.sheet import ATTRIBUTES


def _below_half(who: Fighter) -> int:
    """The most hit points at which a wound is serious."""
    return (who["max_hp"] * who.scene.number("serious-below") - 1) // 100


def is_serious(who: Fighter) -> bool:
    return who.scene.option("serious_wounds") == "on" and who["hp"] <= _below_half(who)


def health(who: Fighter) -> Health:
    top = max(0, _below_half(who))
    if who.scene.option("serious_wounds") == "on":
        worse = Stage(N_("seriously wounded"), top, f"{who.scene.number('serious-wounds'):+}")
    else:
        worse = Stage(N_("badly hurt"), top)
    stages = (Stage(N_("hurt"), who["max_hp"] - 1), worse, Stage(N_("dying"), 0))
    return health_in_points(who["hp"], who["max_hp"], stages, N_("unhurt"))


def _heals_in_a_day(act: Act, who: Fighter) -> int:
    if "strenuous" in act:
        act.log.explain("strenuous days heal {n} each", rule=12, who=who, n=act.scene.number("strenuous-day"))
        return act.scene.number("strenuous-day")
    best = max(ATTRIBUTES, key=lambda it: who[it.key])
    act.log.explain(
        "a day heals {n}, for {attribute}", rule=12, who=who, n=who[best.key], attribute=best.label
    )
    if "herbalism" not in act:
        return who[best.key]
    act.log.conclude("and {n} more with a herbalist's care", who=who, n=act.scene.number("herbalism"))
    return who[best.key] + act.scene.number("herbalism")


def _rest(act: Act) -> None:
    days = act["days"] or 1
    for who in act.patients():
        act.log.announce(plural("{who} rests for {n} day", "{who} rests for {n} days"), 12, who=who, n=days)
        act.scene.rules.heal(who, days * _heals_in_a_day(act, who))
        if who.gain("mana", who["max_mana"]):
            act.log.tell("{who}'s mana is back to {n}", rule=12, who=who, n=who["mana"])
        who.settle()


REST = Verb(
    "rest",
    N_("Each day heals the highest attribute, and mana comes back"),
    _rest,
    (SEVERAL,),
    (Param("days", Number(1, YEAR_IN_DAYS), N_("how many days; one if left out"), aka=("días",)),),
    (
        Flag("herbalism", N_("under a herbalist's care"), ("herbalismo",)),
        Flag("strenuous", N_("days with a fight, a chase or the like"), ("extenuante", "extenuantes")),
    ),
    aka=("descanso", "descansar"),
    example="rest party days=2",
    rule=12,
)

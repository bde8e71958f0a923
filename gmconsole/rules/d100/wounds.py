"""Rules 5 and 13: damage, grave wounds and rest."""

from gmconsole.rules.d100.sheet import armour_points
from gmconsole.rules.kit import (
    N_,
    SEVERAL,
    YEAR_IN_WEEKS,
    Act,
    Fighter,
    Health,
    Number,
    Param,
    Row,
    Stage,
    Status,
    Verb,
    health_in_points,
    plural,
)

KNOCKED_OUT = N_("knocked-out")
FALLEN = N_("fallen")
PINNED = N_("pinned")


def _grave_at(who: Fighter) -> int:
    return who["max_hp"] * who.scene.number("grave-wounds") // 100


def is_grave(who: Fighter) -> bool:
    return who["hp"] <= _grave_at(who)


def is_helpless(who: Fighter) -> bool:
    """Rule 16: open to a finishing blow."""
    return who.status == "down" or any(who.effect(name) for name in (FALLEN, PINNED))


def status(who: Fighter) -> Status:
    if who["hp"] <= 0:
        return "dead"
    if who.effect(KNOCKED_OUT):
        return "down"
    return "wounded" if is_grave(who) else "ok"


def health(who: Fighter) -> Health:
    stages = (
        Stage(N_("hurt"), who["max_hp"] - 1),
        Stage(N_("gravely wounded"), _grave_at(who)),
        Stage(N_("dead"), 0),
    )
    return health_in_points(who["hp"], who["max_hp"], stages, N_("unhurt"))


def deal(attacker: Fighter, victim: Fighter, weapon: Row, n: str, past_armour: bool = False) -> None:
    """Rule 5: the weapon's damage, less the victim's armour."""
    roll = attacker.scene.roll(attacker.call(f"dmg{n}", weapon.dice("damage"), N_("damage")), rule=5)
    victim.hurt(
        roll.total, None if victim is attacker else attacker, 0 if past_armour else armour_points(victim)
    )


def _rest(act: Act) -> None:
    weeks = act["weeks"] or 1
    for who in act.patients():
        act.log.announce(
            plural("{who} rests for {n} week", "{who} rests for {n} weeks"), 13, who=who, n=weeks
        )
        act.scene.rules.heal(who, weeks * act.scene.number("week-of-rest"))
        who.settle()


REST = Verb(
    "rest",
    N_("Each week heals a few hit points"),
    _rest,
    (SEVERAL,),
    (Param("weeks", Number(1, YEAR_IN_WEEKS), N_("how many weeks; one if left out")),),
    example="rest party weeks=2",
    rule=13,
)

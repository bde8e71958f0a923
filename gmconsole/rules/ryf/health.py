"""Rules 21 to 24: wounds, and getting strength back."""

from gmconsole.rules.kit import (
    FORCE,
    MOD,
    N_,
    SEVERAL,
    WHO,
    YEAR_IN_DAYS,
    Act,
    Fighter,
    Flag,
    Health,
    Number,
    Param,
    Stage,
    Status,
    Term,
    Verb,
    health_in_points,
    plural,
    pool_of,
)
from gmconsole.rules.ryf import rolls
from gmconsole.rules.ryf.sheet import LABELS


class _Points(Number):
    hint = "POINTS"


def dies_at(who: Fighter) -> int:
    return who["max_hp"] - max(1, who["physique"]) * who.scene.number("death-per-physique")


def status(who: Fighter) -> Status:
    if who["hp"] <= dies_at(who):
        return "dead"
    return "down" if who["hp"] <= 0 else "wounded" if rolls.is_wounded(who) else "ok"


def stages(who: Fighter) -> Health:
    most, death = who["max_hp"], dies_at(who)
    ladder = (
        Stage(N_("hurt"), max(most - 1, death)),
        Stage(N_("wounded"), max(who["physique"], death), N_("low die")),
        Stage(N_("unconscious"), max(0, death)),
        Stage(N_("dead"), death),
    )
    return health_in_points(who["hp"], most, ladder, N_("unhurt"))


def _regain(who: Fighter, pool: str, amount: int) -> None:
    before, label = who[pool], Term(LABELS[pool])
    who.gain(pool, amount)
    who.scene.log.tell("{pool}: {before} → {after}", who=who, pool=label, before=before, after=who[pool])
    who.settle()


def _breather(act: Act) -> None:
    """Rule 22: it gives back only what the fight took."""
    scene = act.scene
    if scene.queue.phase != "over":
        scene.forbid(
            "A breather comes straight after the end of a fight: use rest, or end this one.", rule=22
        )
    for who in act.patients():
        if who["breathed"]:
            scene.forbid("{who} has had a breather since the fight: use rest.", rule=22, who=who)
        act.log.announce("{who} takes a breather", rule=22, who=who)
        roll = scene.roll(who.call("roll", pool_of(1, scene.number("breather-die")), N_("healing")), rule=22)
        if roll.total > who["bled"]:
            act.log.conclude("the fight took only {n}", who=who, n=who["bled"])
        _regain(who, "hp", min(roll.total, who["bled"]))
        who.mark(breathed=1)


def _rest(act: Act) -> None:
    days = act["days"] or 1
    points = days * act.scene.number("good-rest" if "good" in act else "rest")
    for who in act.patients():
        act.log.announce(N_("{who} rests well") if "good" in act else N_("{who} rests"), rule=23, who=who)
        if days > 1:
            act.log.conclude(plural("{n} night", "{n} nights"), n=days)
        for pool in ("hp", "energy"):
            if who[pool] < who[f"max_{pool}"]:
                _regain(who, pool, points)
        who.mark(meditated=0)


def _meditate(act: Act) -> None:
    scene, who = act.scene, act.who()
    if who.status in ("down", "dead"):
        scene.forbid("{who} is in no state to meditate: heal them first.", rule=24, who=who)
    if who["meditated"]:
        scene.forbid("{who} has tried to meditate today: a rest starts a new day.", rule=24, who=who)
    who.mark(meditated=1)
    minutes = act["points"] * scene.number("minutes-per-mana")
    act.log.announce("{who} meditates · {n} min", rule=24, who=who, n=minutes)
    calm = rolls.attempt(act, who, rolls.own_call(act, who, "mind"), scene.number("meditate"), rule=24)
    if "interrupted" in act:
        act.log.tell("{who} is interrupted, and gains nothing", rule=24, who=who)
    elif calm:
        _regain(who, "mana", act["points"])


VERBS = (
    Verb(
        "breather",
        N_("After a fight, once: get back some of the hp that it took"),
        _breather,
        (SEVERAL,),
        flags=(FORCE,),
        rolls=("roll",),
        aka=("aliento", "recobrar-el-aliento"),
        example="breather party",
        rule=22,
    ),
    Verb(
        "rest",
        N_("A night's sleep gives back hp and energy, and starts a new day"),
        _rest,
        (SEVERAL,),
        (Param("days", Number(1, YEAR_IN_DAYS), N_("how many days; one if left out"), aka=("días",)),),
        flags=(Flag("good", N_("sheltered, clean and unbroken"), ("resguardado",)),),
        aka=("descansar", "descanso"),
        example="rest party good",
        rule=23,
    ),
    Verb(
        "meditate",
        N_("Once a day: try to get back mana"),
        _meditate,
        (WHO, Param("points", _Points(1, 9999))),
        (MOD,),
        (
            Flag("interrupted", N_("the calm is broken, and nothing is gained"), ("interrumpida",)),
            rolls.EDGE,
            FORCE,
        ),
        ("roll",),
        aka=("meditar", "meditación"),
        example="meditate Ana 3",
        rule=24,
    ),
)

"""Rules 16 and 17: weeks of rest, under a doctor's care."""

from gmconsole.rules.kit import (
    FORCE,
    N_,
    SEVERAL,
    YEAR_IN_WEEKS,
    Act,
    Number,
    Param,
    Verb,
    plural,
)
from gmconsole.rules.pyramid import wounds


def _treat(act: Act) -> None:
    for who in act.patients():
        who.mark(treated=1)
        act.log.announce("{who} is treated by a doctor", rule=17, who=who)


def _rest(act: Act) -> None:
    weeks = act["weeks"] or 1
    for who in act.patients():
        if wounds.pyramid_of(who).worst(who) and not who["treated"]:
            act.scene.forbid("{who} needs a doctor before resting: use treat.", rule=17, who=who)
        act.log.announce(
            plural("{who} rests for {n} week", "{who} rests for {n} weeks"), rule=16, who=who, n=weeks
        )
        wounds.pyramid_of(who).mend(who, weeks, rule=16)
        who.settle()


VERBS = (
    Verb(
        "treat",
        N_("A doctor sees to someone, so that rest can heal them"),
        _treat,
        (SEVERAL,),
        aka=("врач",),
        rule=17,
    ),
    Verb(
        "rest",
        N_("Each week makes every wound one level lighter"),
        _rest,
        (SEVERAL,),
        (Param("weeks", Number(1, YEAR_IN_WEEKS), N_("how many weeks; one if left out")),),
        (FORCE,),
        aka=("выздоровление",),
        example="rest party weeks=2",
        rule=16,
    ),
)

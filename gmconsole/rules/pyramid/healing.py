"""Rules 16 and 17: weeks of rest, under a doctor's care."""

from gmconsole.rules.kit import FORCE, N_, SEVERAL, Act, Fighter, Number, Param, Refusal, Verb, _, plural
from gmconsole.rules.pyramid import wounds

_WEEKS_IN_A_YEAR = 52


def _living(act: Act) -> list[Fighter]:
    for who in act.several():
        if who.status == "dead":
            raise Refusal(_("{who} is dead and cannot be healed: bring them back with set.", who=who))
    return act.several()


def _treat(act: Act) -> None:
    for who in _living(act):
        who.mark(treated=1)
        act.log.announce("{who} is treated by a doctor", rule=17, who=who)


def _rest(act: Act) -> None:
    weeks = act["weeks"] or 1
    for who in _living(act):
        if wounds.worst(who) and not who["treated"]:
            act.scene.forbid("{who} needs a doctor before resting: use treat.", rule=17, who=who)
        act.log.announce(
            plural("{who} rests for {n} week", "{who} rests for {n} weeks"), rule=16, who=who, n=weeks
        )
        wounds.mend(who, weeks, rule=16)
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
        (Param("weeks", Number(1, _WEEKS_IN_A_YEAR), N_("how many weeks; one if left out")),),
        (FORCE,),
        aka=("выздоровление",),
        example="rest party weeks=2",
        rule=16,
    ),
)

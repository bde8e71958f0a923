"""Rule 11: points of fate, spent on a roll or on the blow that has just put their owner down."""

from gmconsole.rules.kit import FORCE, N_, WHO, Act, Fighter, Flag, Refusal, Verb, _

FLAG = Flag("fate", N_("spend a point of fate for a bonus"))


def spend_on_roll(who: Fighter) -> int:
    _spend(who)
    return who.scene.number("fate")


def note_blow(who: Fighter, damage: int) -> None:
    who.mark(felled_from=who["hp"] if damage >= who["hp"] else 0)


def forget_blow(who: Fighter) -> None:
    who.mark(felled_from=0)


def can_be_saved(who: Fighter) -> bool:
    return who.status == "down" and who["felled_from"] > 0


def _spend(who: Fighter) -> None:
    if not who["fate"]:
        who.scene.forbid("{who} has no fate left.", rule=11, who=who)
    who.spend("fate")
    who.scene.log.tell("{who} spends a point of fate: {n} left", rule=11, who=who, n=who["fate"])


def _turn_aside(act: Act) -> None:
    who = act.who()
    if not can_be_saved(who):
        raise Refusal(
            _("No blow has just put {who} down: for a bonus, add fate to an attack, check or spell.", who=who)
        )
    act.log.announce("Fate turns the blow aside from {who}", rule=11, who=who)
    _spend(who)
    act.scene.rules.heal(who, who["felled_from"])
    who.settle()


FATE = Verb(
    "fate",
    N_("Spend a point of fate to turn the blow that just put someone down into a miss"),
    _turn_aside,
    (WHO,),
    flags=(FORCE,),
    example="fate Ana",
    rule=11,
)

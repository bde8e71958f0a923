"""Leaving the fight, for a while or for good, and coming back."""

from gmconsole.commands.act import Act
from gmconsole.commands.common import secrets
from gmconsole.commands.common.turns import TURN_ROLLS
from gmconsole.commands.verb import ANY_SEVERAL, Param, Verb
from gmconsole.engine.fighter import Fighter
from gmconsole.engine.ruleset import RuleSet
from gmconsole.engine.schema.value_types import Who
from gmconsole.engine.turns.base import is_present
from gmconsole.i18n import N_, Refusal, _

_OUT_TOO = Param("who", Who(several=True, out_too=True, hazard_too=True))


def remove(act: Act) -> None:
    # The one who acts goes last, so that the turn cannot pass to another who is leaving.
    for who in sorted(act.several(), key=lambda who: who.handle == act.scene.queue.turn):
        if is_present(who):
            act.log.announce("{who} is removed", who=who)
            act.scene.rules.turns.dismiss(who)


def out(act: Act) -> None:
    named = act.several()
    if all(who.out for who in named):
        raise Refusal(_("{who} is out already: use back to bring them in.", who=named[0]))
    for who in named:
        if not who.out:
            who.out = True
            act.log.announce("{who} is out of the fight", who=who)


def back(act: Act) -> None:
    named = act.several()
    if not any(who.out for who in named):
        raise Refusal(_("{who} is not out: use out to take them out.", who=named[0]))
    for who in named:
        if who.out:
            _bring_back(who)


def enter(act: Act) -> None:
    named = act.several()
    if not any(who.out or who.hidden for who in named):
        raise Refusal(_("{who} is in the fight and in sight already.", who=named[0]))
    for who in named:
        if who.out and not who.hidden:
            _bring_back(who)
        who.out = False
        secrets.show(who, keep_alias="masked" in act)


def _bring_back(who: Fighter) -> None:
    who.out = False
    who.scene.log.announce("{who} is back in the fight", who=who)


def verbs(rules: RuleSet) -> tuple[Verb, ...]:
    return (
        Verb(
            "remove",
            N_("Take someone off the list for good"),
            remove,
            (ANY_SEVERAL,),
            rolls=(*TURN_ROLLS, *rules.turns.rolls),
            initiative=True,
        ),
        Verb(
            "out",
            N_("Someone flees, surrenders or waits: still listed, but with no turns"),
            out,
            (ANY_SEVERAL,),
        ),
        Verb("back", N_("Someone who was out returns"), back, (_OUT_TOO,)),
        Verb(
            "enter",
            N_("Someone who waited unseen joins in: back and reveal in one"),
            enter,
            (_OUT_TOO,),
            flags=(secrets.MASKED,),
            example="enter Guard*",
        ),
    )

"""Starting the fight, passing the turn, changing the order, and ending."""

from attrs import evolve

from gmconsole.commands.act import Act
from gmconsole.commands.verb import ANY_ONE, ANY_SEVERAL, FORCE, Param, Verb
from gmconsole.engine.ruleset import RuleSet
from gmconsole.engine.schema.value_types import Choice, Side, Who
from gmconsole.engine.turns.base import Turns
from gmconsole.engine.turns.chosen import Chosen
from gmconsole.engine.turns.sides import Sides
from gmconsole.i18n import N_

TURN_ROLLS = ("recharge", "sv", "bleed", "dmg", "roll", "rounds")
"""What may be rolled as a turn begins or ends, or by a scheduled command."""


def start(act: Act) -> None:
    turns = act.scene.rules.turns
    if isinstance(turns, Sides):
        turns.choose_first(act.scene, act.word("first"))
    turns.start(act.scene)


def next_turn(act: Act) -> None:
    turns = act.scene.rules.turns
    if isinstance(turns, Chosen) and "who" in act:
        turns.pass_to(act.who())
    else:
        turns.next(act.scene)


def end(act: Act) -> None:
    act.scene.rules.turns.end(act.scene)


def turn(act: Act) -> None:
    act.scene.rules.turns.give(act.who())


def delay(act: Act) -> None:
    act.scene.rules.turns.delay(act.scene)


def init(act: Act) -> None:
    turns = act.scene.rules.turns
    for who in act.several():
        act.log.confide(
            "{who} gets initiative {total}",
            who=who,
            total=turns.initiative_kind.show(act["total"], act.scene),
        )
        turns.set_initiative(who, act["total"])


def order(act: Act) -> None:
    who, other, after = act.who(), act.who("other"), act.word("place") == "after"
    act.scene.rules.turns.reorder(who, other, after)
    message = N_("{who} now goes after {other}") if after else N_("{who} now goes before {other}")
    act.log.confide(message, who=who, other=other)


START = Verb("start", N_("Roll initiative and begin the fight"), start, rolls=TURN_ROLLS, initiative=True)
_NEXT = Verb("next", N_("Pass the turn to the next one who is up"), next_turn, initiative=True, letter="n")


def _start_verb(turns: Turns) -> Verb:
    if not isinstance(turns, Sides):
        return START
    return evolve(
        START,
        summary=N_("Roll for each side, or name the first, and begin the fight"),
        keys=(Param("first", Side(), N_("the side that goes first, with no roll")),),
        example="start first=party",
        rule=turns.initiative_rule,
    )


def _next_verb(turns: Turns) -> Verb:
    if not isinstance(turns, Chosen):
        return _NEXT
    return evolve(
        _NEXT,
        summary=N_("Pass the turn to someone who has not yet acted in this round"),
        words=(evolve(ANY_ONE, optional=True),),
        flags=(FORCE,),
        initiative=False,
        example="next g2",
    )


def verbs(rules: RuleSet) -> tuple[Verb, ...]:
    turns = rules.turns
    rolls = (*TURN_ROLLS, *turns.rolls)
    return (
        Verb(
            "init",
            N_("Set someone's initiative; before start, in place of the roll"),
            init,
            (ANY_SEVERAL, Param("total", turns.initiative_kind)),
        ),
        evolve(_start_verb(turns), rolls=rolls),
        evolve(_next_verb(turns), rolls=rolls),
        Verb(
            "turn",
            N_("Let someone take this round's turn now; the one interrupted resumes after"),
            turn,
            (ANY_ONE,),
            flags=(FORCE,),
            rolls=rolls,
            letter="t",
        ),
        Verb(
            "delay",
            N_("The one who acts passes for now, and resumes on turn or last"),
            delay,
            flags=(FORCE,),
            rolls=rolls,
        ),
        Verb(
            "order",
            N_("Move someone in the order, until initiative is next rolled"),
            order,
            (
                ANY_ONE,
                Param("place", Choice(N_("before"), N_("after"))),
                Param("other", Who(hint="OTHER", hazard_too=True)),
            ),
            example="order Bo before Ana",
        ),
        Verb("end", N_("End the fight"), end),
    )

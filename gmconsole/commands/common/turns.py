"""Starting, passing the turn, and ending."""

from gmconsole.commands.act import Act
from gmconsole.commands.verb import FORCE, SEVERAL, WHO, Param, Verb
from gmconsole.engine.ruleset import RuleSet
from gmconsole.i18n import N_


def start(act: Act) -> None:
    act.scene.rules.turns.start(act.scene)


def next_turn(act: Act) -> None:
    act.scene.rules.turns.next(act.scene)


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


START = Verb("start", N_("Roll initiative and begin the fight"), start, initiative=True)


def verbs(rules: RuleSet) -> tuple[Verb, ...]:
    total = Param("total", rules.turns.initiative_kind)
    return (
        Verb(
            "init", N_("Set someone's initiative; before start, in place of the roll"), init, (SEVERAL, total)
        ),
        START,
        Verb("next", N_("Pass the turn to the next one who is up"), next_turn, initiative=True, letter="n"),
        Verb(
            "turn",
            N_("Let someone take this round's turn now; the one interrupted resumes after"),
            turn,
            (WHO,),
            flags=(FORCE,),
            letter="t",
        ),
        Verb(
            "delay", N_("The one who acts passes for now, and resumes on turn or last"), delay, flags=(FORCE,)
        ),
        Verb("end", N_("End the fight"), end),
    )

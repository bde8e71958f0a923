"""Keeping a combatant, or just its name, from the players."""

from gmconsole.commands.act import Act
from gmconsole.commands.verb import ANY_SEVERAL, Flag, Param, Verb
from gmconsole.engine.fighter import Fighter
from gmconsole.engine.schema.value_types import Name
from gmconsole.i18n import N_, Refusal, _, fold

MASKED = Flag("masked", N_("it keeps its alias"))


class _Alias(Name):
    spans = True


def hide(act: Act) -> None:
    named = act.several()
    if all(who.hidden for who in named):
        raise Refusal(_("{who} is hidden already: use reveal to show them.", who=named[0]))
    for who in named:
        if not who.hidden:
            who.hidden = True
            act.log.confide("{who} is hidden from the players", who=who)


def reveal(act: Act) -> None:
    named, masked = act.several(), "masked" in act
    if not any(who.hidden or (who.alias and not masked) for who in named):
        raise Refusal(_("{who} is not hidden: use hide to hide them.", who=named[0]))
    for who in named:
        show(who, keep_alias=masked)


def show(who: Fighter, keep_alias: bool) -> None:
    """Let the players see `who`, under its true name unless it keeps its alias."""
    if who.hidden:
        who.scene.log.announce("{who} appears", who=who)
    elif who.alias and not keep_alias:
        who.scene.log.announce("{alias} turns out to be {who}", who=who, alias=who.alias)
    who.hidden = False
    who.alias = who.alias if keep_alias else ""


def alias(act: Act) -> None:
    name = act.word("name")
    for who in act.several():
        if fold(name) == fold(who.name):
            raise Refusal(_("That is the true name of {who}: give another, or use reveal.", who=who))
        who.alias = name
        act.log.confide("The players know {who} as “{alias}”", who=who, alias=name)
    if hidden := [who for who in act.several() if who.hidden]:
        act.log.explain(
            "to show it under that name, type {command}", command=f"enter {hidden[0].handle} masked"
        )


VERBS = (
    Verb("hide", N_("Keep someone from the players' view"), hide, (ANY_SEVERAL,)),
    Verb(
        "reveal",
        N_("Show someone to the players, under the true name"),
        reveal,
        (ANY_SEVERAL,),
        flags=(MASKED,),
    ),
    Verb(
        "alias",
        N_("Give someone another name in the players' view, until reveal"),
        alias,
        (ANY_SEVERAL, Param("name", _Alias())),
        example='alias g2 "Hooded figure"',
    ),
)

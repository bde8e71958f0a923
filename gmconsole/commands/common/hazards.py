"""Hazards: a lair or a rockfall, which has a turn but is nobody's target or ally."""

from contextlib import suppress

from gmconsole.commands.act import Act
from gmconsole.commands.verb import Flag, Param, Verb
from gmconsole.engine import entries
from gmconsole.engine.names import new_names
from gmconsole.engine.ruleset import RuleSet
from gmconsole.engine.schema.duration import Duration
from gmconsole.engine.schema.value_types import Choice, Either, Name
from gmconsole.engine.views import hours
from gmconsole.i18n import N_, Refusal, _
from gmconsole.i18n.names import typed_name

_FIRST_OR_LAST = Choice(N_("first"), N_("last"), what=N_("place"))


class _HazardName(Name):
    spans = True


def hazard(act: Act) -> None:
    scene, turns = act.scene, act.scene.rules.turns
    place, total = act.word("init"), act.value("init")
    if turns.has_clock and not act["every"]:
        raise Refusal(_("Say how often it acts: type hazard NAME every=2h."))
    if not turns.has_clock and "init" not in act:
        raise Refusal(_("Say when it acts: type {usage}.", usage=_with_a_place(act)))
    entries.check_room(scene, 1)
    (name,) = new_names(scene.state, act.word("name"), None)
    who = entries.admit_hazard(scene, name, "hidden" in act, "out" in act)
    who.mark(place=str(place), every=act["every"])
    act.log.announce("{who} joins as a hazard", who=who)
    if turns.has_clock:
        act.log.explain("it acts every {time}", time=hours(act["every"]))
    elif place:
        act.log.explain(
            N_("it acts first in every round") if place == "first" else N_("it acts last in every round")
        )
    else:
        act.log.explain("it acts on initiative {n}, and loses ties", n=total)
    turns.admit(scene, [who], total if isinstance(total, int) else None)


def _with_a_place(act: Act) -> str:
    """The command as it should have been typed. A last word such as `20` or `first` was meant as the place."""
    kind = act.command.verb.keys[0].kind
    name, _space, last = act.word("name").rpartition(" ")
    verb, key = typed_name("hazard"), typed_name("init")
    if name:
        with suppress(Refusal):
            return f"{verb} {name} {key}={typed_name(str(kind.read(last, act.scene)))}"
    return f"{verb} {act.word('name')} {key}={kind.hint_on_screen()}"


def verb(rules: RuleSet) -> Verb:
    turns = rules.turns
    if turns.has_clock:
        keys: tuple[Param, ...] = (
            Param("every", Duration(), N_("the time from one of its turns to the next")),
            Param("init", turns.initiative_kind, N_("the time of its first turn; at once if left out")),
        )
        example = "hazard Rockfall every=6h"
    elif turns.has_totals and not turns.by_side:
        keys = (Param("init", Either(turns.initiative_kind, _FIRST_OR_LAST), N_("its place in every round")),)
        example = "hazard Rockfall init=10"
    else:
        keys = (Param("init", _FIRST_OR_LAST, N_("its place in every round")),)
        example = "hazard Rockfall init=last"
    return Verb(
        "hazard",
        N_("Add a lair or a rockfall: it has a turn and abilities, but is never a target"),
        hazard,
        (Param("name", _HazardName()),),
        keys,
        (Flag("hidden", N_("the players do not see it")), Flag("out", N_("it waits in the wings"))),
        example=example,
    )

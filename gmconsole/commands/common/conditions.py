"""Putting effects on combatants, and taking them off."""

from gmconsole.commands.act import Act
from gmconsole.commands.verb import SEVERAL, Flag, Param, Verb
from gmconsole.engine import effects
from gmconsole.engine.scene import Scene
from gmconsole.engine.schema.value_types import Choice, Name, Number, Who
from gmconsole.i18n import N_, Refusal, Term, _, fold, plural, translate, unknown
from gmconsole.model.state import Effect

USUAL = (
    N_("prone"),
    N_("stunned"),
    N_("burning"),
    N_("bleeding"),
    N_("poisoned"),
    N_("blinded"),
    N_("grappled"),
    N_("frightened"),
    N_("slowed"),
    N_("hasted"),
    N_("blessed"),
    N_("cursed"),
    N_("marked"),
    N_("invisible"),
    N_("asleep"),
    N_("paralysed"),
)


class _Borne(Name):
    def choices(self, scene: Scene) -> list[str]:
        return list(dict.fromkeys(it.name for who in scene.state.combatants.values() for it in who.effects))


class _Condition(_Borne):
    def choices(self, scene: Scene) -> list[str]:
        return list(dict.fromkeys([*map(translate, USUAL), *super().choices(scene)]))


class _Rounds(Number):
    hint = "ROUNDS"

    def read(self, text: str, scene: Scene) -> int:
        if text.isalpha():
            raise Refusal(
                _("“{text}” is no number of rounds: put a name of several words in quotes.", text=text[:40])
            )
        return super().read(text, scene)


def effect(act: Act) -> None:
    name, rounds = act.word("name"), act["rounds"] or None
    new = Effect(
        name,
        rounds,
        "start" if act.word("until") == "start" else "end",
        act.who("of").handle if "of" in act else "",
        attack=act["attack"],
        defence=act["defence"],
        bleed=act["bleed"],
        skip="skip" in act,
    )
    anchor = {"anchor": act.who("of")} if "of" in act else {}
    powers = [f"{key}={act[key]}" for key in ("attack", "defence", "bleed") if act[key]] + ["skip"] * new.skip
    for who in act.several():
        if rounds:
            message = plural("{who}: {effect} for {n} round", "{who}: {effect} for {n} rounds")
            act.log.announce(message, 0, who=who, effect=Term(name), n=rounds, **anchor)
        else:
            act.log.announce("{who}: {effect}", 0, who=who, effect=Term(name), **anchor)
        if powers:
            act.log.explain("{changes}", who=who, changes=" ".join(powers))
        effects.begin(who, new)


def clear(act: Act) -> None:
    bearers, wanted = act.several(), fold(act.word("name"))
    borne = [(who, it) for who in bearers for it in who.effects]
    ending = [(who, it) for who, it in borne if wanted in (fold(it.name), fold(translate(it.name)))]
    if not ending:
        raise unknown(act.word("name"), N_("effect"), (it.name for _who, it in borne))
    for who, it in ending:
        effects.run_out(who, it)


VERBS = (
    Verb(
        "effect",
        N_("Put a condition on someone, for some rounds or until cleared"),
        effect,
        (SEVERAL, Param("name", _Condition()), Param("rounds", _Rounds(1, 9999), optional=True)),
        (
            Param("until", Choice("end", "start"), N_("whether it ends as a turn ends or as it starts")),
            Param("of", Who(), N_("whose turns count, if not the bearer's")),
            Param("attack", Number(-999, 999), N_("added to the bearer's attacks")),
            Param("defence", Number(-999, 999), N_("added to the bearer's defence"), aka=("defense",)),
            Param("bleed", Number(0), N_("damage as each of the bearer's turns starts")),
        ),
        (Flag("skip", N_("the bearer loses those turns")),),
        letter="e",
        example="effect g2 prone 2",
    ),
    Verb("clear", N_("End a condition"), clear, (SEVERAL, Param("name", _Borne())), example="clear g2 prone"),
)

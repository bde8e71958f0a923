"""Putting effects on combatants, and taking effects, counters and abilities off."""

from collections.abc import Iterable

from gmconsole.commands.act import Act
from gmconsole.commands.common.check import CheckText, require_verdict
from gmconsole.commands.verb import ANY_SEVERAL, Flag, Param, Verb
from gmconsole.dice import parse_dice
from gmconsole.engine import abilities, counters, effects
from gmconsole.engine.effect_keys import COMMON_KEYS, effect_from, with_duration
from gmconsole.engine.fighter import Fighter
from gmconsole.engine.ruleset import RuleSet
from gmconsole.engine.scene import Scene
from gmconsole.engine.schema.duration import Duration
from gmconsole.engine.schema.fields import Field
from gmconsole.engine.schema.value_types import Choice, Kind, Name, Number, Switch, Who
from gmconsole.i18n import N_, Refusal, Term, _, fold, translate, unknown
from gmconsole.i18n.names import answers_to
from gmconsole.model.state import Effect, Value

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
_MOST_ROUNDS = 99_999


class Condition(Name):
    """Any name. A usual condition is kept under its English name, in whatever language it is typed."""

    def read(self, text: str, scene: Scene) -> str:
        name = super().read(text, scene)
        return name if scene.legacy or name.lower() in USUAL else self._usual(name, scene) or name

    def knows_phrase(self, text: str, scene: Scene) -> bool:
        return bool(self._usual(text, scene))

    def _usual(self, text: str, scene: Scene) -> str:
        return next(
            (str(it) for it in scene.rules.condition_names(scene) or USUAL if answers_to(text, it)), ""
        )

    def choices(self, scene: Scene) -> list[str]:
        usual = scene.rules.condition_names(scene) or USUAL
        borne = (it.name for who in scene.state.combatants.values() for it in who.effects if not it.summons)
        return list(dict.fromkeys([*map(translate, usual), *borne]))


class NumberOrDice(Number):
    """A number, or dice that are rolled when they are needed."""

    hint = "N|DICE"

    def read(self, text: str, scene: Scene) -> Value:  # type: ignore[override]
        if fold(text).lstrip("+-").isdecimal():
            return super().read(text, scene)
        return str(parse_dice(text))


class Rounds(NumberOrDice):
    """Rounds, dice for them or, in a game with a clock, a span, which reads as minutes and `m`."""

    hint = "ROUNDS"

    def __init__(self) -> None:
        super().__init__(1, _MOST_ROUNDS)

    def read(self, text: str, scene: Scene) -> Value:  # type: ignore[override]
        if text.isalpha():
            raise Refusal(
                _("“{text}” is no number of rounds: put a name of several words in quotes.", text=text[:40])
            )
        try:
            minutes = Duration().read(text, scene)
        except Refusal:
            minutes = 0
        if not minutes:
            return super().read(text, scene)
        if not scene.rules.turns.has_clock:
            raise Refusal(_("This game has no clock: give “{text}” as a number of rounds.", text=text[:40]))
        return f"{minutes}m"


class _Clearable(Name):
    spans = True

    def choices(self, scene: Scene) -> list[str]:
        return list(dict.fromkeys(it.name for who in scene.state.combatants.values() for it in who.effects))

    def offers(self, scene: Scene, who: Fighter | None) -> Iterable[tuple[str, str]]:
        if who is None:
            return [(name, "") for name in self.choices(scene)]
        kinds = ((who.effects, _("effect")), (who.counters, _("counter")), (who.abilities, _("ability")))
        return [(record.name, kind) for records, kind in kinds for record in records]


def effect(act: Act) -> None:
    scene, name = act.scene, act.word("name")
    keys = {key: value for key, value in act.command.values.items() if key not in ("who", "name")}
    keys |= dict.fromkeys(act.command.flags, 1)
    if "needs" in act and not act.who("needs").up:
        raise Refusal(
            _("{who} is not up, so the effect would end at once: leave out needs=.", who=act.who("needs"))
        )
    if "ends" in act:
        require_verdict(act.several()[0], "ends", act.word("ends"))
    keys = dict(with_duration(scene, keys))
    wanted = [(who, effect_from(name, keys, who)) for who in act.several()]
    immune = [who for who, new in wanted if scene.rules.is_immune(who, new)]
    if len(immune) == len(wanted):
        scene.forbid("{who} is immune to that: {what}.", who=immune[0], what=Term(wanted[0][1].name))
    for who, new in wanted:
        if who in immune and not scene.forced:
            act.log.confide("{who} is immune: {what}", who=who, what=Term(new.name))
        else:
            effects.impose(who, new)


def clear(act: Act) -> None:
    """An effect of that name comes first, unless a flag asks for a counter or an ability."""
    bearers, name, only = act.several(), act.word("name"), act.one_of("counter", "ability")
    ending = [] if only else [(who, it) for who in bearers for it in who.effects if _is_called(it, name, who)]
    for who, it in ending:
        effects.run_out(who, it)
    if ending:
        return
    counting = [who for who in bearers if only != "ability" and counters.find(who, name)]
    able = [who for who in bearers if only != "counter" and abilities.find(who, name)]
    if counting and able:
        raise Refusal(
            _("“{name}” is both a counter and an ability: add the word counter or ability.", name=name)
        )
    if not counting and not able:
        known = (
            it.name
            for who in bearers
            for records in (who.effects, who.counters, who.abilities)
            for it in records
        )
        raise unknown(name, only or N_("effect"), known)
    for who in counting:
        who.counters = tuple(it for it in who.counters if it is not counters.find(who, name))
    for who in able:
        who.abilities = tuple(it for it in who.abilities if it is not abilities.find(who, name))
    for who in counting or able:
        act.log.confide("{who} no longer has {what}", who=who, what=name)


def _is_called(effect: Effect, name: str, who: Fighter) -> bool:
    if fold(name) == fold(effect.name) or answers_to(name, effect.name):
        return True
    condition = who.scene.rules.condition(who.scene, name)
    return condition is not None and condition[0] == effect.name


def as_params(fields: Iterable[Field]) -> tuple[Param, ...]:
    """Those of a game's keys for `effect` or `ability` that take a value."""
    return tuple(
        Param(it.key, it.kind, it.label, aka=it.aka) for it in fields if not isinstance(it.kind, Switch)
    )


def as_flags(fields: Iterable[Field]) -> tuple[Flag, ...]:
    return tuple(Flag(it.key, it.label, it.aka) for it in fields if isinstance(it.kind, Switch))


def effect_keys(rules: RuleSet, check: Verb | None, someone: Kind) -> tuple[Param, ...]:
    """The keys that describe an effect. `someone` reads those that name a combatant."""
    common = (
        Param("until", Choice("end", "start"), N_("whether it ends as a turn ends or as it starts")),
        Param("of", someone, N_("whose turns count, if not the bearer's")),
        Param("attack", Number(-999, 999), N_("added to the bearer's attacks")),
        Param("defence", Number(-999, 999), N_("added to the bearer's defence"), aka=("defense",)),
        Param("bleed", NumberOrDice(0), N_("damage as each of the bearer's turns starts")),
        Param("regen", Number(0), N_("healing as each of the bearer's turns starts")),
        Param("ends", CheckText(check), N_("the check that may end it as each of the bearer's turns ends")),
        Param("needs", someone, N_("it ends when this one is down, dead or gone")),
    )
    keys = {param.key: param for param in (*common, *as_params(rules.effect_keys))}
    adding = (
        it for it in rules.fields if it.key in rules.adjustable_keys and it.key not in (*keys, *COMMON_KEYS)
    )
    summary = N_("added to that number of the sheet")
    return (*keys.values(), *(Param(it.key, Number(), summary, aka=it.aka, label=it.label) for it in adding))


def effect_flags(rules: RuleSet) -> tuple[Flag, ...]:
    return (
        Flag("skip", N_("the bearer loses those turns")),
        Flag("secret", N_("the players do not see it")),
        *as_flags(rules.effect_keys),
    )


def verbs(rules: RuleSet, check: Verb | None) -> tuple[Verb, ...]:
    keys = (
        key
        for key in effect_keys(rules, check, Who(hazard_too=True))
        if key.key not in ("who", "name", "rounds")
    )
    return (
        Verb(
            "effect",
            N_("Put a condition on someone, for some rounds or until cleared"),
            effect,
            (ANY_SEVERAL, Param("name", Condition()), Param("rounds", Rounds(), optional=True)),
            tuple(keys),
            effect_flags(rules),
            rolls=("rounds",),
            letter="e",
            example="effect g2 prone 2",
        ),
        Verb(
            "clear",
            N_("End a condition, or remove a counter or an ability"),
            clear,
            (ANY_SEVERAL, Param("name", _Clearable())),
            flags=(
                Flag("counter", N_("remove the counter of that name")),
                Flag("ability", N_("remove the ability of that name")),
            ),
            example="clear g2 prone",
        ),
    )

"""Defining an ability, in a command or in one of the GM's files."""

from collections.abc import Iterable

from gmconsole.commands.act import Act
from gmconsole.commands.common.check import CheckText, require_verdict
from gmconsole.commands.common.conditions import (
    Condition,
    Rounds,
    as_flags,
    as_params,
    effect_flags,
    effect_keys,
)
from gmconsole.commands.common.health import ARMOUR, HALF, Amount, DamageAmount
from gmconsole.commands.verb import ANY_SEVERAL, Param, Verb
from gmconsole.engine import abilities, counters
from gmconsole.engine.ability_use import OWN_KEYS
from gmconsole.engine.effect_keys import TARGET, USER
from gmconsole.engine.fighter import Fighter
from gmconsole.engine.ruleset import RuleSet
from gmconsole.engine.scene import Scene
from gmconsole.engine.schema.fields import find_field
from gmconsole.engine.schema.value_types import Choice, Kind, Name, Number, Switch, Text, Who, as_text
from gmconsole.i18n import N_, Refusal, Term, _, fold, unknown
from gmconsole.i18n.text import quote
from gmconsole.model.state import Ability, Value, Values

_NEEDS = {"half": "save", "armour": "damage"}
"""Keys that mean nothing without another."""


class _AbilityName(Name):
    spans = True


class _Cost(Kind):
    hint = "POOL:N"

    def read(self, text: str, scene: Scene) -> str:
        pool, colon, amount = text.rpartition(":")
        if not colon or not pool.strip():
            raise Refusal(_("Cannot read “{text}”: write it as {form}.", text=text[:40], form=self.hint))
        field = find_field(pool, scene)
        name = field.key if field and isinstance(field.kind, Number) else Name().read(pool, scene)
        return f"{name}:{Number(1).read(amount, scene)}"

    def choices(self, scene: Scene) -> Iterable[str]:
        counted = (it.name for who in scene.state.combatants.values() for it in who.counters)
        return [f"{name}:1" for name in dict.fromkeys((*counted, *sorted(scene.rules.counters)))]


class _Conditions(Condition):
    hint = "NAME,…"

    def read(self, text: str, scene: Scene) -> str:
        return ",".join(Condition().read(name, scene) for name in text.split(","))


class _Someone(Kind):
    """The user, the target, or another by name. An ability travels between fights, and a handle does not."""

    hint = "user|target|WHO"

    def read(self, text: str, scene: Scene) -> str:
        try:
            return Choice(str(USER), str(TARGET)).read(text, scene)
        except Refusal:
            return scene[str(Who(hazard_too=True).read(text, scene))].name

    def choices(self, scene: Scene) -> Iterable[str]:
        return (str(USER), str(TARGET))


def define(act: Act) -> None:
    name = act.word("name")
    keys = {key: value for key, value in act.command.values.items() if key not in ("who", "name")}
    keys |= {flag.key: 1 for flag in act.command.verb.flags if flag.key in act.command.flags}
    _check_together(keys, act.scene.rules)
    for who in act.several():
        own = {key: str(USER) for key in ("of", "needs") if keys.get(key) == who.name}
        ability = Ability(name, {**keys, **own})
        _check_for(who, ability)
        known = abilities.find(who, name) is not None
        abilities.put(who, ability)
        message = (
            N_("{who}: {ability} is defined anew") if known else N_("{who} has a new ability: {ability}")
        )
        act.log.confide(message, who=who, ability=Term(name))
        act.log.explain("{keys}", who=who, keys=as_typed(ability.keys, act.command.verb))


def as_typed(keys: Values, verb: Verb) -> str:
    """The keys of an ability as they would follow its name in a command."""
    flags = {flag.key for flag in verb.flags}
    return " ".join(key if key in flags else f"{key}={quote(as_text(value))}" for key, value in keys.items())


def checked_ability(verb: Verb, ability: Ability, scene: Scene) -> Ability:
    """An ability from a file, with each key read as the `ability` command would read it."""
    params = {fold(name): param for param in verb.keys for name in (*param.aka, param.key)}
    flags = {fold(name): flag for flag in verb.flags for name in (*flag.aka, flag.key)}
    keys: dict[str, Value] = {}
    try:
        for key, value in ability.keys.items():
            if flag := flags.get(fold(key)):
                keys |= {flag.key: 1} if Switch().read(as_text(value), scene) else {}
            elif (param := params.get(fold(key))) is None:
                raise unknown(key, N_("key"), (*params, *flags))
            elif isinstance(param.kind, _Someone):  # Whoever it names has yet to join.
                keys[param.key] = Name().read(as_text(value), scene)
            else:
                keys[param.key] = param.kind.read(as_text(value), scene)
        _check_together(keys, scene.rules)
        return Ability(Name().read(ability.name, scene), keys, ability.used, ability.spent)
    except Refusal as refusal:
        raise Refusal(_("{key}: {reason}", key=ability.name, reason=refusal)) from None


def _check_together(keys: Values, rules: RuleSet) -> None:
    if not keys:
        raise Refusal(_('Say what the ability does, with keys such as damage=2d6, heal=1d8 or text="…".'))
    own = (*OWN_KEYS, *(field.key for field in rules.ability_keys), *rules.shared_keys)
    for key in keys:
        needed = _NEEDS.get(key) if key in own else "effect"
        if needed and needed not in keys:
            message = N_("“{key}” means nothing without {other}=: add that, or leave it out.")
            raise Refusal(_(message, key=key, other=needed))


def _check_for(who: Fighter, ability: Ability) -> None:
    pool, _amount = abilities.cost_of(ability)
    if pool and counters.amount(who, pool) is None:
        message = N_(
            "{who} has no pool or counter “{pool}”: make one first with count, or choose from {choices}."
        )
        known = (*(it.name for it in who.counters), *sorted(who.scene.rules.counters))
        raise Refusal(_(message, who=who, pool=pool, choices=", ".join(known) or "-"))
    who.scene.rules.check_ability(who, ability)
    for key in ("check", "save", "ends"):
        if key in ability.keys:
            require_verdict(who, key, str(ability.keys[key]))


def ability_verb(rules: RuleSet, check: Verb | None) -> Verb:
    own = (
        Param("damage", DamageAmount(), N_("damage to each target, rolled once for all")),
        Param("heal", Amount(), N_("healing for each target, rolled once for all")),
        Param("save", CheckText(check), N_("the check by which each target may avoid it")),
        Param("check", CheckText(check), N_("the check that the user must pass first")),
        Param("effect", _Conditions(), N_("the condition put on each target that does not save")),
        Param("rounds", Rounds(), N_("how long that condition lasts")),
        Param("cost", _Cost(), N_("the pool or counter that it spends, and how much")),
        Param("uses", Number(1, 9999), N_("how many times it can be used between rests")),
        Param("recharge", Number(1, 6), N_("once used, it comes back when a d6 shows this or more")),
        Param("action", Choice("none", *rules.actions), N_("what it takes, if not what an attack takes")),
        Param("on", Choice("hit"), N_("it follows each attack of its owner's that lands")),
        Param("text", Text(), N_("what the console does not apply; it is shown on use")),
    )
    flags = (ARMOUR, HALF, *as_flags(rules.ability_keys), *effect_flags(rules))
    keys = {param.key: param for param in (*own, *as_params(rules.ability_keys))}
    taken = ("who", "name", *keys, *(flag.key for flag in flags))
    return Verb(
        "ability",
        N_("Give someone a breath, a spell, a potion or a venom, or define it anew"),
        define,
        (ANY_SEVERAL, Param("name", _AbilityName())),
        (*keys.values(), *(key for key in effect_keys(rules, check, _Someone()) if key.key not in taken)),
        flags,
        example="ability g2 flask damage=2d6 uses=1",
    )

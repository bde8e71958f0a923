"""The game's verbs beside `attack` and `use`."""

import re

from attrs import evolve as replace

from gmconsole.rules.fifth import (
    actions,
    casting,
    concentration,
    d20,
    health,
    legendary_resistance,
    rest,
    spells,
    using,
)
from gmconsole.rules.fifth.sheet import DAMAGE_TYPE, SCORE, TESTED
from gmconsole.rules.kit import (
    BY,
    FORCE,
    MOD,
    N_,
    SEVERAL,
    TARGETS,
    WHO,
    Act,
    Amount,
    Call,
    Check,
    Choice,
    Fighter,
    Item,
    Number,
    Param,
    Refusal,
    Scene,
    Term,
    Text,
    Verb,
    _,
    ability_use,
    action_verb,
    check_alive,
    check_verb,
    counters,
)

_SLOTS = re.compile("slots [1-9]")


class _SpellName(Item):
    spans = True


class _Overrule(Choice):
    def read(self, text: str, scene: Scene) -> str:
        try:
            return super().read(text, scene)
        except Refusal:
            DAMAGE_TYPE.read(text, scene)  # A word that is no type is refused as that.
            message = N_(
                "Cannot place “{word}”: type an amount and its type, as in 9 fire or 9[fire]+4[cold]."
            )
            raise Refusal(_(message, word=text[:40])) from None


def _with_dc(verb: Verb) -> Verb:
    """`dc=` is this game's word for `vs=`."""
    keys = tuple(replace(it, aka=(*it.aka, "dc")) if it.key == "vs" else it for it in verb.keys)
    return replace(verb, keys=keys)


def _test(act: Act, who: Fighter, saving: bool) -> None:
    scene, outer = act.scene, act.scene.attempt
    difficulty = vs if isinstance(vs := act.value("vs"), int) else None
    check = Check(act.word("stat"), vs=difficulty, mod=act["mod"], saving=saving)
    edge = d20.Edge([N_("GM")] * ("adv" in act), [N_("GM")] * ("dis" in act))
    attempt = d20.roll_check(who, check, "roll", N_("roll"), edge)
    if attempt.roll:
        act.report(attempt.roll, attempt.success, rule=1)
    elif outer:
        outer.success = False
    else:
        scene.result = (0, False)
    if attempt.success is False and not outer:
        legendary_resistance.offer(who)


def _cast(act: Act) -> None:
    who, spell = act.named_actor(), act.scene.tables.row("spells", act.word("spell"))
    level = act["level"] if "level" in act else spell["level"]
    if level < spell["level"] or (level and not spell["level"]):
        raise Refusal(
            _(
                "{spell} is of level {n}: leave out level=, or give one that fits.",
                spell=spell,
                n=spell["level"],
            )
        )
    if "type" in act and not spell.word("types"):
        raise Refusal(_("{spell} has no choice of type: leave out type=.", spell=spell))
    known = (it for it in who.abilities if it.keys.get("spell") == spell.id and "effect" not in it.keys)
    own = min(known, key=lambda it: ("action" in it.keys, not it.ready), default=None)
    if own and "level" not in act:
        level = int(str(own.keys.get("level", level)))
    if "level" in act and casting.is_under_way(who, spell):
        concentration.end(who)
    act.actor(any_time=casting.action_of(who, spell, own) in actions.ANY_TIME)
    chosen = spells.Casting(spell, level, act.word("type"), act["dc"] or None)
    casting.cast(who, chosen, act.several("targets"), using.circumstances(act), own)


def _temp(act: Act) -> None:
    patients = act.patients()
    amount = ability_use.rolled_amount(act.scene, Call("dmg", act.dice("amount"), N_("temporary hp")))
    for who in patients:
        health.give_temporary(who, amount)


def _stabilize(act: Act) -> None:
    dying = [who for who in act.several() if health.is_dying(who)]
    if not dying:
        raise Refusal(_("{who} is not dying: name someone at 0 hit points.", who=act.several()[0]))
    for who in dying:
        health.stabilize(who)


def _dodge(act: Act) -> None:
    who = act.actor()
    actions.spend(who, "")
    act.log.announce("{who} uses {what}", rule=7, who=who, what=Term("dodge"))
    ability_use.apply(who, "dodge", {"effect": "dodge"}, [who])


def _concentrate(act: Act) -> None:
    who = check_alive(act.who())
    if "name" in act:
        act.log.confide("{who} concentrates on {what}", rule=8, who=who, what=act.word("name"))
        concentration.end(who)
        who.mark(concentration=act.word("name"))
    elif who.word("concentration"):
        concentration.end(who)
    else:
        raise Refusal(_("{who} is not concentrating: name what they begin to concentrate on.", who=who))


def adapted(verb: Verb) -> Verb:
    if verb.name == "effect":  # Only here can an effect be refused, over an immunity.
        return replace(verb, flags=(*verb.flags, FORCE))
    if verb.name == "count":
        return _with_usual_refills(verb)
    return _with_damage_types(verb) if verb.name == "damage" else verb


def _with_usual_refills(count: Verb) -> Verb:
    """The common `count`. New spell slots come back at a long rest, and legendary actions on their owner's turn."""

    def run(act: Act) -> None:
        name = act.word("name")
        new = [who for who in act.several() if not counters.find(who, name) and "refill" not in act]
        count.carry_out(act)
        for who in new:
            counter = counters.find(who, name)
            if counter and counter.value and _SLOTS.fullmatch(counters.name_key(name)):
                counters.put(who, replace(counter, refill="rest", full=counter.value))
            elif counter and counter.value and counters.name_key(name) == actions.LEGENDARY:
                counters.put(who, replace(counter, refill="turn", full=counter.value))

    return replace(count, run=run)


def _with_damage_types(damage: Verb) -> Verb:
    """The common `damage`. `force` is a type of damage here, so it overrules only as a word after the type."""

    def run(act: Act) -> None:
        act.scene.forced = "force" in act
        damage.carry_out(act)

    force = Param("force", _Overrule("force"), FORCE.summary, optional=True)
    flags = (
        *(flag for flag in damage.flags if flag.key not in ("force", "armour")),
        using.CRIT,
        using.MAGICAL,
    )
    return replace(
        damage, run=run, words=(*damage.words, force), flags=flags, example="damage g1 9 fire", rule=5
    )


_EDGES = (using.ADV, using.DIS)
_CHECK = check_verb(
    lambda act, who: _test(act, who, False), TESTED, flags=_EDGES, example="check Ana stealth vs=12", rule=1
)
_SAVE = replace(
    check_verb(lambda act, who: _test(act, who, True), SCORE, flags=_EDGES, needs_to_be_up=False, rule=1),
    name="save",
    summary=N_("Roll a saving throw, for one or for several"),
    example="save Ana dex vs=13",
)
VERBS = (
    _with_dc(_CHECK),
    _with_dc(_SAVE),
    Verb(
        "cast",
        N_("Cast a spell, with the caster's numbers and slots"),
        _cast,
        (Param("spell", _SpellName("spells", N_("spell"), "SPELL")), TARGETS),
        (
            BY,
            Param("level", Number(0, 9), N_("the level of the slot")),
            Param("type", DAMAGE_TYPE, N_("the type of damage, where the spell offers a choice")),
            Param("dc", Number(1, 99), N_("the DC of its save, if not the caster's")),
            MOD,
            using.COVER_KEY,
        ),
        (*_EDGES, using.CRIT, FORCE),
        using.ROLLS,
        example="cast fire-bolt g2",
        rule=10,
    ),
    Verb(
        "temp",
        N_("Give temporary hit points; the higher number stands"),
        _temp,
        (SEVERAL, Param("amount", Amount())),
        rolls=("dmg",),
        example="temp Ana 5",
        rule=5,
    ),
    Verb(
        "stabilize",
        N_("Someone dying stops making death saves"),
        _stabilize,
        (SEVERAL,),
        aka=("stabilise",),
        rule=6,
    ),
    Verb(
        "resist",
        N_("Spend a Legendary Resistance to make a failed save a success"),
        lambda act: legendary_resistance.resist(act.who()),
        (WHO,),
        flags=(FORCE,),
        rolls=("conc",),
        rule=9,
    ),
    action_verb("dodge", N_("Take the Dodge action, until the next turn"), _dodge, rule=7),
    Verb(
        "concentrate",
        N_("Begin to concentrate on something or, without a name, stop"),
        _concentrate,
        (WHO, Param("name", Text(), optional=True)),
        flags=(FORCE,),
        rule=8,
    ),
    rest.REST,
)

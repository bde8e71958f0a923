"""The game's verbs beside `attack` and `use`."""

from attrs import evolve as replace

from gmconsole.commands.common.health import Amount
from gmconsole.commands.common.use import TARGETS
from gmconsole.engine.ability_use import rolled_amount
from gmconsole.engine.checks import Check
from gmconsole.engine.effect_keys import effect_from
from gmconsole.rules.fifth import actions, concentration, d20, health, spells, traits, using
from gmconsole.rules.fifth.sheet import DAMAGE_TYPE, SCORE, TESTED
from gmconsole.rules.kit import (
    BY,
    FORCE,
    MOD,
    N_,
    SEVERAL,
    WHO,
    Act,
    Call,
    Choice,
    Damage,
    Fighter,
    Item,
    Number,
    Param,
    Refusal,
    Term,
    Text,
    Verb,
    _,
    abilities,
    ability_use,
    action_verb,
    check_alive,
    check_verb,
    effects,
)


class _SpellName(Item):
    spans = True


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
    if "level" in act and spells.is_under_way(who, spell):
        concentration.end(who)
    act.actor(any_time=spells.action_of(who, spell, own) in actions.ANY_TIME)
    casting = spells.Casting(spell, level, act.word("type"), act["dc"] or None)
    spells.cast(who, casting, act.several("targets"), using.circumstances(act), own)


def _temp(act: Act) -> None:
    patients = act.patients()
    amount = rolled_amount(act.scene, Call("dmg", act.dice("amount"), N_("temporary hp")))
    for who in patients:
        health.give_temporary(who, amount)


def _stabilize(act: Act) -> None:
    dying = [who for who in act.several() if health.is_dying(who)]
    if not dying:
        raise Refusal(_("{who} is not dying: name someone at 0 hit points.", who=act.several()[0]))
    for who in dying:
        health.stabilize(who)


def _resist(act: Act) -> None:
    """Rule 9: put back what the failed save cost, and deal what a success would have."""
    who = act.who()
    if (trait := traits.find(who, "legendary-resistance")) is None:
        raise Refusal(_("{who} has no Legendary Resistance: undo the step, or amend its save.", who=who))
    if not who["failed_save"]:
        raise Refusal(_("{who} has not just failed a save: type resist straight after one.", who=who))
    act.log.announce("{who} uses {what}", rule=9, who=who, what=Term(trait.name))
    abilities.pay(who, trait)
    ending, before = (*who.words("suffered"), who.word("would_end")), who.numbers("health_before")
    spared = dict(
        zip((kind.strip("-") for kind in who.words("spared_types")), who.numbers("spared"), strict=True)
    )
    traits.forget_save(who)
    for effect in who.effects:
        if effect.name in ending and effect in who.effects:
            effects.run_out(who, effect)
    if before and before != (who["hp"], who["temp_hp"]):
        who.mark(killed=0)
        act.scene.rules.move_hp(who, before[0])
        who.set(temp_hp=before[1])
        who.settle()
    if spared:
        who.take(Damage(spared, magical=True))


def _dodge(act: Act) -> None:
    who = act.actor()
    actions.spend(who, "")
    effects.impose(who, effect_from("dodge", {}, who))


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


def _rest(act: Act) -> None:
    patients, long = act.patients(), act.word("length") == "long"
    if "heal" in act and long:
        raise Refusal(_("A long rest heals everything: leave out heal=."))
    for who in patients:
        act.log.announce(
            N_("{who} takes a long rest") if long else N_("{who} takes a short rest"), 11, who=who
        )
        if not who["hp"]:
            act.log.explain("One who is at 0 hit points gains nothing from it", 11, who=who)
        elif long:
            who.set(temp_hp=0, exhaustion=max(0, who["exhaustion"] - 1))
            health.heal(who, who["max_hp"])
            who.settle()
        elif "heal" in act:
            ability_use.mend(
                [who], rolled_amount(act.scene, who.call("dmg", act.dice("heal"), N_("hit dice")))
            )


def rested(act: Act) -> None:
    """Rule 11: only a long rest brings back uses and slots."""
    for who in act.several():
        concentration.end(who)
        if act.word("length") == "long" and who["hp"]:
            effects.rest(who)
        else:
            effects.end_those_in_rounds(who)
            for ability in who.abilities:
                if ability.spent:
                    abilities.put(who, replace(ability, spent=False))


def adapted(verb: Verb) -> Verb:
    if verb.name == "effect":  # Only here can an effect be refused, over an immunity.
        return replace(verb, flags=(*verb.flags, FORCE))
    return _with_damage_types(verb) if verb.name == "damage" else verb


def _with_damage_types(damage: Verb) -> Verb:
    """The common `damage`. `force` is a type of damage here, so it overrules only as a word after the type."""

    def run(act: Act) -> None:
        assert damage.run is not None
        act.scene.forced = "force" in act
        for who in act.several():
            traits.forget_save(who)
        damage.run(act)

    force = Param("force", Choice("force"), FORCE.summary, optional=True)
    flags = (
        *(flag for flag in damage.flags if flag.key not in ("force", "armour")),
        using.CRIT,
        using.MAGICAL,
    )
    return replace(
        damage, run=run, words=(*damage.words, force), flags=flags, example="damage g1 9 fire", rule=5
    )


_EDGES = (using.ADV, using.DIS)
_SAVE = check_verb(lambda act, who: _test(act, who, True), SCORE, flags=_EDGES, needs_to_be_up=False, rule=1)
VERBS = (
    check_verb(
        lambda act, who: _test(act, who, False),
        TESTED,
        flags=_EDGES,
        example="check Ana stealth vs=12",
        rule=1,
    ),
    replace(
        _SAVE,
        name="save",
        summary=N_("Roll a saving throw, for one or for several"),
        example="save Ana dex vs=13",
    ),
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
        _resist,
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
    Verb(
        "rest",
        N_("Take a short or a long rest"),
        _rest,
        (SEVERAL, Param("length", Choice("short", "long"))),
        (Param("heal", Amount(), N_("the hit dice that each spends in a short rest")),),
        rolls=("dmg",),
        example="rest party long",
        rule=11,
    ),
)

"""Rules 9 and 10: spells, and the mana that they cost."""

from gmconsole.rules.kit import (
    BY,
    FORCE,
    MOD,
    N_,
    Act,
    Damage,
    Fighter,
    Item,
    Number,
    Param,
    Parts,
    Refusal,
    Row,
    Verb,
    Who,
    _,
    ability_use,
    check_alive,
)
from gmconsole.rules.wrm import actions, blows, fate, rolls, sheet


def burden(who: Fighter) -> Parts:
    """What armour and shield add to the cost of every spell."""
    return {row.label: row["mana"] for row in sheet.worn(who)}


def cost_of(caster: Fighter, circle: Row, enhancements: int) -> int:
    each = -(-circle["mana"] * caster.scene.number("enhancement-cost") // 100)
    return circle["mana"] + enhancements * each + sum(burden(caster).values())


def heals(spell: Row) -> bool:
    return spell.word("effect") == "healing"


def _targets(act: Act, caster: Fighter, spell: Row) -> list[Fighter]:
    targets = act.several("target") or ([caster] if heals(spell) else [])
    if not targets:
        raise Refusal(_("This spell needs a target: type cast {spell} TARGET.", spell=spell.id))
    if len(targets) > 1 and not spell["several"]:
        raise Refusal(_("This spell takes one target ({spell}): name just one.", spell=spell))
    return [check_alive(who) for who in targets]


def _cast(act: Act) -> None:
    scene, caster, enhancements = act.scene, act.actor(), act["enhance"]
    spell = scene.tables.row("spells", act.word("spell"))
    circle = scene.tables.row("circles", f"circle-{spell['circle']}")
    targets, cost = _targets(act, caster, spell), cost_of(caster, circle, enhancements)
    if not caster["mage"]:
        raise Refusal(_("{who} has mage 0 and cannot cast: raise it with set.", who=caster))
    actions.spend_turn_on_spell(caster)
    if cost > caster["mana"]:
        scene.forbid(
            "The spell costs {cost} mana, and {who} has {n}.", rule=9, who=caster, cost=cost, n=caster["mana"]
        )
    _announce(act, caster, spell, targets, cost)
    ability_use.count_use(caster, str(spell.label))
    scene.next_blow()
    vs: Parts = {
        circle.label: circle["difficulty"],
        N_("enhanced"): enhancements * scene.number("enhancement-difficulty"),
    }
    throw = rolls.dice_and_modifiers(caster, "mage", "thaumaturgy")
    works = rolls.attribute_roll(act, caster, "roll", N_("casting"), throw, vs, 9).reaches(sum(vs.values()))
    _give_verdict(act, caster, spell, targets, works)
    if works:
        before = caster["mana"]
        caster.spend("mana", cost)
        act.log.tell("{who}: {before} → {after} mana", 9, who=caster, before=before, after=caster["mana"])
        bonus: Parts = {N_("enhanced"): enhancements * spell["enhancement"]}
        (_heal if heals(spell) else _harm)(act, caster, spell, targets, bonus)
        ability_use.sum_up(caster, str(spell.label), targets)


def _announce(act: Act, caster: Fighter, spell: Row, targets: list[Fighter], cost: int) -> None:
    if len(targets) == 1:
        act.log.announce("{who} casts on {target} · {spell}", 9, who=caster, target=targets[0], spell=spell)
    else:
        act.log.announce("{who} casts on several · {spell}", 9, who=caster, spell=spell)
    act.log.explain("costs {n} mana if it works", rule=9, who=caster, n=cost)
    for row in sheet.worn(caster):
        if row["mana"]:
            act.log.conclude("{n} of it for {kit}", who=caster, n=row["mana"], kit=row)


def _give_verdict(act: Act, caster: Fighter, spell: Row, targets: list[Fighter], works: bool) -> None:
    if heals(spell):
        act.log.conclude(N_("success") if works else N_("failure"), rule=10)
        return
    for target in targets:
        if len(targets) > 1:
            act.log.tell("{who} → {target}", 10, who=caster, target=target)
        act.scene.struck(caster, target, works, rule=10)


def _harm(act: Act, caster: Fighter, spell: Row, targets: list[Fighter], bonus: Parts) -> None:
    call = caster.call("dmg", spell.dice("amount").exploding(), N_("damage"), bonus)
    damage = blows.damage_of(act, caster, act.scene.roll(call, rule=10))
    ability_use.inflict(
        ability_use.Harm(Damage({"": damage}, caster, str(spell.label), magical=True)), targets
    )


def _heal(act: Act, caster: Fighter, spell: Row, targets: list[Fighter], bonus: Parts) -> None:
    amount = act.scene.roll(caster.call("dmg", spell.dice("amount"), N_("healing"), bonus), rule=10).total
    for target in targets:
        target.mark(killed=0)  # Only `force` lets the dead be a target.
    ability_use.mend(targets, max(0, amount))


CAST = Verb(
    "cast",
    N_("Cast a spell; it takes the turn, and mana if it works"),
    _cast,
    (
        Param("spell", Item("spells", N_("spell"), "SPELL")),
        Param("target", Who(several=True, hint="TARGET"), optional=True),
    ),
    (Param("enhance", Number(0, 99), N_("enhancements: each is harder, dearer and stronger")), BY, MOD),
    (fate.FLAG, FORCE),
    ("roll", "dmg"),
    aka=("lanzar", "hechizo"),
    example="cast lightning-bolt g2 enhance=1",
    rule=9,
)

"""Rules 6 and 7: hitting, and damage."""

from gmconsole.rules.kit import (
    N_,
    Act,
    Dice,
    Fighter,
    Number,
    Param,
    Parts,
    Refusal,
    Roll,
    Row,
    _,
    attack_verb,
    hands,
    summed,
)
from gmconsole.rules.wrm import actions, fate, rolls


def wielded(who: Fighter, weapon: Row) -> Row:
    """A creature with `damage` on its sheet has a natural attack in place of bare hands."""
    if weapon.id != hands.UNARMED or not who.word("damage"):
        return weapon
    natural = {"name": N_("natural attack"), "attribute": "warrior", "damage": who.word("damage")}
    return Row("weapons", weapon.id, natural)


def aim(who: Fighter, weapon: Row) -> tuple[Dice, Parts]:
    dice, mods = rolls.dice_and_modifiers(who, weapon.word("attribute"), weapon.word("skill"))
    return dice, summed(mods, who.from_effects("attack"))


def damage_of(act: Act, who: Fighter, roll: Roll, halved: bool = False) -> int:
    """Rule 7: whatever lands does some harm."""
    damage, least = roll.total, act.scene.number("least-damage")
    if halved and not roll.finished:
        damage //= 2
        act.log.conclude("halved to {n}", rule=7, who=who, n=damage)
    if damage < least:
        act.log.conclude("at least {n}", rule=7, who=who, n=least)
    return max(least, damage)


def _range_penalty(act: Act, weapon: Row) -> int:
    yards, reach = act["range"], weapon["range"]
    if not yards:
        return 0
    if not reach:
        raise Refusal(_("That is no missile weapon ({weapon}): leave out range=.", weapon=weapon))
    if yards > reach:
        raise Refusal(
            _(
                "Out of range: {yards} yards, and the most is {n} ({weapon}).",
                yards=yards,
                n=reach,
                weapon=weapon,
            )
        )
    return act.scene.number("long-range") if yards * 100 >= reach * act.scene.number("long-range-from") else 0


def _attack(act: Act, attacker: Fighter, target: Fighter) -> None:
    scene, chosen = act.scene, act.row("with", "weapons") or hands.held(attacker)
    hands.check_carries(attacker, chosen)
    weapon = wielded(attacker, chosen)
    vs: Parts = {N_("defence"): target["defence"], N_("long range"): _range_penalty(act, weapon)}
    actions.spend_attack(attacker)
    actions.shoot(attacker, weapon)
    act.log.announce("{who} attacks {target} · {weapon}", rule=6, who=attacker, target=target, weapon=weapon)
    n = scene.next_blow()
    roll = rolls.attribute_roll(act, attacker, f"hit{n}", N_("hit"), aim(attacker, weapon), vs, rule=6)
    landed = roll.reaches(sum(vs.values()))
    scene.struck(attacker, target, landed)
    if landed:
        dice = weapon.dice("damage").exploding()
        roll = scene.roll(attacker.call(f"dmg{n}", dice, N_("damage")), rule=(7, 2))
        target.hurt(damage_of(act, attacker, roll, bool(weapon["halved"])), attacker)


ATTACK = attack_verb(
    _attack,
    keys=(Param("range", Number(0, 99999), N_("the distance in yards, for a missile"), aka=("distancia",)),),
    flags=(fate.FLAG,),
    aka=("atacar", "golpear", "disparar", "apuñalar"),
    rule=6,
)

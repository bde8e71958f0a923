"""Rules 8 to 12: hitting, dodging, blocking and damage."""

from gmconsole.dice import bounds
from gmconsole.rules.kit import (
    BY,
    FORCE,
    MOD,
    N_,
    TARGET,
    Act,
    Call,
    Fighter,
    Flag,
    Parts,
    Refusal,
    Row,
    Verb,
    _,
    attack_verb,
    hands,
)
from gmconsole.rules.pyramid import rolls
from gmconsole.rules.pyramid.actions import spend_action
from gmconsole.rules.pyramid.wounds import pyramid_of


def hit_pool(who: Fighter, skill: str) -> Parts:
    return rolls.pool(who, "agility", skill)


def dodge_pool(who: Fighter) -> Parts:
    return rolls.pool(who, "agility", "martial")


def block_pool(who: Fighter) -> Parts:
    weapon = hands.held(who)
    skill = "martial" if _is_missile(weapon) else weapon.word("skill")
    return rolls.pool(who, "agility", skill if who[skill] > who["martial"] else "martial")


def damage_of(who: Fighter, weapon: Row) -> tuple[Parts, Parts]:
    """Rule 12: the pool and the points of a blow's damage. The option `weapons` says which the weapon adds to."""
    strength = rolls.pool(who, "strength")
    added: Parts = {N_("weapon"): weapon["dice"]}
    return (strength, added) if who.scene.option("weapons") == "points" else ({**strength, **added}, {})


def has_arrows_for(who: Fighter, weapon_id: str) -> bool:
    return who.given("arrows") != 0 or who.scene.tables.row("weapons", weapon_id).word("missile") != "shot"


def _is_missile(weapon: Row) -> bool:
    return weapon.word("missile") in ("shot", "thrown")


def _attack(act: Act, attacker: Fighter, target: Fighter) -> None:
    weapon = act.row("with", "weapons") or hands.held(attacker)
    hands.check_carries(attacker, weapon)
    if weapon.id not in (hands.UNARMED, hands.in_hand(attacker)):
        act.scene.forbid(
            "{weapon} is not in {who}'s hand, and draw takes the action.", rule=5, who=attacker, weapon=weapon
        )
    if not has_arrows_for(attacker, weapon.id):
        act.scene.forbid("{who} has no arrows left.", rule=5, who=attacker)
    spend_action(attacker)
    if weapon.word("missile") == "shot" and attacker["arrows"]:
        attacker.spend("arrows")
    act.log.announce("{who} attacks {target} · {weapon}", rule=8, who=attacker, target=target, weapon=weapon)
    _blow(act, attacker, target, weapon, weapon.word("skill"), _is_missile(weapon))
    if weapon.word("missile") == "thrown":
        _let_go(attacker, weapon)


def _throw(act: Act) -> None:
    thrower = act.actor()
    target = act.opponent(thrower)
    if (weapon := hands.held(thrower)).id == hands.UNARMED:
        raise Refusal(_("{who} has nothing in hand to throw: draw something first.", who=thrower))
    spend_action(thrower)
    act.log.announce("{who} throws at {target} · {weapon}", rule=5, who=thrower, target=target, weapon=weapon)
    _blow(act, thrower, target, weapon, "throwing", missile=True)
    _let_go(thrower, weapon)


def _let_go(who: Fighter, weapon: Row) -> None:
    hands.lose(who, weapon)
    who.mark(thrown=(*who.words("thrown"), weapon.id))


def _blow(act: Act, attacker: Fighter, target: Fighter, weapon: Row, skill: str, missile: bool) -> None:
    scene, n = act.scene, act.scene.next_blow()
    defence = _choose_defence(act, target, weapon, missile)
    pool, points = damage_of(attacker, weapon)
    harm = attacker.call(f"dmg{n}", rolls.dice_of(attacker, pool), N_("damage"), points)
    _warn_if_harmless(target, harm)
    in_ambush = attacker["ambush"] and scene.running and scene.queue.round == 1
    mods: Parts = {N_("ambush"): scene.number("ambush") if in_ambush else 0, N_("GM"): act["mod"]}
    aim = rolls.call(attacker, f"hit{n}", N_("hit"), hit_pool(attacker, skill), mods, "attack")
    rules = (8, 7 if in_ambush else 0, 3 if attacker["modifier"] else 0)
    if defence == "undefended":
        needed = scene.number("undefended")
        roll = scene.roll(aim, vs={N_("undefended"): needed}, rule=(*rules, 10))
        lead = 1 if roll.reaches(needed) else -1
    else:
        answer = _defence_call(target, defence, n)
        lead = scene.roll(aim, opposed_by=answer, rule=rules).compare(
            scene.roll(answer, opposing=True, rule=9)
        )
    weakened = lead == 0 and defence == "block"
    if lead <= 0 and not weakened:
        scene.struck(
            attacker, target, False, {"dodge": N_("dodged"), "block": N_("blocked")}.get(defence, ""), rule=10
        )
        if defence == "block" and (weapon.id != hands.UNARMED or scene.option("blocking") == "any"):
            _wear_guard(target)
        return
    scene.struck(attacker, target, True, N_("the block only weakens it") if weakened else "", rule=10)
    roll = scene.roll(harm, rule=12)
    damage = roll.total * scene.number("weakened") // 100 if weakened else roll.total
    if weakened:
        act.log.conclude("weakened to {n}", rule=10, who=attacker, n=damage)
    target.hurt(damage, attacker, target["armour"])


def _warn_if_harmless(target: Fighter, harm: Call) -> None:
    if target["armour"] and not target.scene.quiet:
        most = int(bounds(harm.dice)[1]) + sum(harm.mods.values())
        if most - target["armour"] < pyramid_of(target).thresholds[0]:
            message = N_("at most {n} damage, which cannot wound through armour {armour}")
            target.scene.log.explain(message, 12, who=target, n=most, armour=target["armour"])


def _can_block(who: Fighter, weapon: Row) -> bool:
    """With the option `blocking=like`, only a martial artist meets a weapon with bare hands."""
    is_bare = hands.in_hand(who) == hands.UNARMED and not who["martial"]
    return not (is_bare and weapon.id != hands.UNARMED and who.scene.option("blocking") == "like")


def _choose_defence(act: Act, target: Fighter, weapon: Row, missile: bool) -> str:
    """Rules 9 and 11: the larger pool unless the GM says otherwise, for one who is still able to defend."""
    scene, chosen = act.scene, act.one_of("dodge", "block", "undefended")
    if chosen == "block" and missile:
        raise Refusal(_("A missile cannot be blocked: let the target dodge."))
    if chosen == "block" and not _can_block(target, weapon):
        raise Refusal(_("{who} cannot block a weapon with bare hands: let them dodge.", who=target))
    if chosen == "undefended" or target.status in ("down", "dead"):
        return "undefended"
    if scene.option("defence") == "action" and scene.running:
        if target["acted"] and not (chosen and scene.forced):
            act.log.tell("{who} has no action left to defend with", rule=11, who=target)
            return "undefended"
        target.mark(acted=1)
    blocks_better = not missile and sum(block_pool(target).values()) > sum(dodge_pool(target).values())
    return chosen or ("block" if blocks_better and _can_block(target, weapon) else "dodge")


def _defence_call(target: Fighter, defence: str, n: str) -> Call:
    label, dice = (
        (N_("dodge"), dodge_pool(target)) if defence == "dodge" else (N_("block"), block_pool(target))
    )
    return rolls.call(target, f"def{n}", label, dice, {}, "defence")


def _wear_guard(who: Fighter) -> None:
    """An improvised weapon breaks after a few blocks."""
    weapon = hands.held(who)
    if not weapon["blocks"]:
        return
    worn = f"blocks:{weapon.id}"
    who.mark(**{worn: (who[worn] + 1) % weapon["blocks"]})
    if not who[worn]:
        who.scene.log.tell("{who}'s weapon breaks: {weapon}", rule=9, who=who, weapon=weapon)
        hands.lose(who, weapon)


_DEFENCES = (
    Flag("dodge", N_("the target dodges"), ("увернуться", "уклонение", "пригнуться", "отскочить")),
    Flag("block", N_("the target blocks"), ("блок", "блокировать")),
    Flag("undefended", N_("the target does not defend")),
)
_ROLLS = ("hit", "def", "dmg")
ATTACK = attack_verb(
    _attack, flags=_DEFENCES, rolls=_ROLLS, aka=("ударить", "выстрелить", "атака", "удар"), rule=8
)
THROW = Verb(
    "throw",
    N_("Throw whatever is in hand at someone"),
    _throw,
    (TARGET,),
    (BY, MOD),
    (*_DEFENCES, FORCE),
    _ROLLS,
    aka=("бросить",),
    rule=5,
)

"""Rules 15 to 19, which the option `advanced` switches off: flanks, two weapons, riders, disarming, ambush."""

from gmconsole.engine.turns.base import check_able
from gmconsole.rules.kit import (
    BY,
    FORCE,
    MOD,
    N_,
    TARGET,
    Act,
    Call,
    Fighter,
    Param,
    Refusal,
    Row,
    Scene,
    Verb,
    Who,
    _,
    check_alive,
    hands,
    pool_of,
)
from gmconsole.rules.ryf import rolls, weapons
from gmconsole.rules.ryf.turns import pay


def in_play(scene: Scene) -> bool:
    return scene.option("advanced") == "on"


def require(scene: Scene, word: str) -> None:
    if not in_play(scene):
        raise Refusal(
            _("“{word}” is one of the advanced rules: allow them with option advanced=on.", word=word)
        )


def joins_crossfire(shooter: Fighter, target: Fighter) -> bool:
    """Rule 15: note a shot, and say whether someone else has shot at the target in this round."""
    scene = shooter.scene
    if not scene.running:
        return False
    earlier = target.words("shot_by") if target["shot_in"] == scene.queue.round else ()
    others = [handle for handle in earlier if handle != shooter.handle]
    target.mark(shot_in=scene.queue.round, shot_by=(*others[-1:], shooter.handle))
    return bool(others) and in_play(scene)


def two_weapons(who: Fighter) -> list[Row]:
    """Rule 16: the first two that are carried, both light, in light armour."""
    pair = [who.scene.tables.row("weapons", weapon) for weapon in who.words("weapon")[:2]]
    if len(pair) < 2 or not all(weapon["light"] and not weapons.shoots(weapon) for weapon in pair):
        raise Refusal(_("The first two weapons of {who} must both be light: attack without dual.", who=who))
    armour, most = who.item("armour", "armour"), who.scene.number("dual-encumbrance")
    if armour and armour["encumbrance"] > most:
        raise Refusal(_("The armour of {who} is too heavy for two weapons: attack without dual.", who=who))
    return pair


def is_riding(who: Fighter) -> bool:
    mount = who.other("mount")
    return mount is not None and mount.up and in_play(who.scene)


def riders_of(mount: Fighter) -> list[Fighter]:
    scene, link = mount.scene, f"@{mount.handle}"
    named = (scene[handle] for handle, it in scene.state.combatants.items() if it.sheet.get("mount") == link)
    return [who for who in named if is_riding(who) and who.status != "dead" and not who.out]


def rides_well(who: Fighter) -> bool:
    """Rule 17: the roll before a rider's attack, and after an attack on the mount."""
    scene, difficulty = who.scene, who.scene.number("ride")
    roll = scene.roll(rolls.skill_call(who, "ride", "agility", "ride"), vs={"": difficulty}, rule=17)
    success = rolls.succeeds(who, roll, difficulty)
    scene.log.conclude(N_("success") if success else N_("failure"))
    return success


def keep_the_saddle(rider: Fighter, mount: Fighter, attacker: Fighter) -> None:
    if rides_well(rider):
        return
    scene = rider.scene
    scene.log.tell("{who} is thrown from the saddle", rule=17, who=rider)
    rider.set(mount="")
    dice = pool_of(1, scene.number("fall-die")).exploding()
    rider.hurt(scene.roll(rider.call("fall", dice, N_("fall")), rule=17).total, attacker)
    if mount.up:
        mount.out = True
        scene.log.tell("{who} bolts, and is out of the fight", rule=17, who=mount)


def has_ambushed(who: Fighter, target: Fighter) -> bool:
    return target.handle in who.words("ambushed") and in_play(who.scene)


def spring_ambush(who: Fighter, target: Fighter) -> bool:
    """Rule 19: whether this attack is the free one, which is then used up."""
    if not has_ambushed(who, target):
        return False
    who.mark(ambushed=tuple(handle for handle in who.words("ambushed") if handle != target.handle))
    return True


def _disarm(act: Act) -> None:
    require(act.scene, "disarm")
    who = act.actor()
    target = act.opponent(who)
    if (weapon := hands.held(target)).id == hands.UNARMED:
        raise Refusal(_("{who} holds no weapon: attack them instead.", who=target))
    pay(who, major=1)
    act.log.announce("{who} tries to disarm {target}", rule=18, who=who, target=target)
    asked = rolls.own_call(act, who, "physique", "melee")
    if rolls.contest(act, who, asked, rolls.skill_call(target, "opp", "physique", "melee"), rule=18):
        hands.lose(target, weapon)
        target.mark(dropped=(*target.words("dropped"), weapon.id))
        act.log.tell("{who} drops: {weapon}", rule=18, who=target, weapon=weapon)


def _ambush(act: Act) -> None:
    """Each of several ambushers rolls once, and so does each of their targets."""
    scene = act.scene
    require(scene, "ambush")
    sneaks, targets = act.several("by") or [act.named_actor()], act.several("target")
    for who in sneaks:
        check_able(who)
        if who in targets:
            raise Refusal(_("{who} is the one attacking: name another target.", who=who))
    pairs = [(who, check_alive(target)) for who in sneaks for target in targets]
    if len(pairs) > 1:
        won = _sneak_together(act, sneaks, targets)
    else:
        act.log.announce("{who} sneaks up on {target}", rule=19, who=sneaks[0], target=targets[0])
        won = (
            pairs if rolls.contest(act, sneaks[0], _stealth(act, sneaks[0]), _notice(targets[0]), 19) else []
        )
    for who, target in won:
        who.mark(ambushed=tuple(dict.fromkeys((*who.words("ambushed"), target.handle))))
        act.log.explain("{who} has a free attack on {target}, with surprise", rule=19, who=who, target=target)


def _sneak_together(act: Act, sneaks: list[Fighter], targets: list[Fighter]) -> list[tuple[Fighter, Fighter]]:
    """Each ambusher with each target whose roll it beats."""
    scene, quiet = act.scene, {}
    for who in sneaks:
        act.log.announce("{who} sneaks up", rule=19, who=who)
        roll = scene.roll(_stealth(act, who), rule=19)
        if not rolls.kept_a_one(who, roll):
            quiet[who] = roll
    answers = {}
    for target in targets:
        act.log.announce("{who} keeps watch", rule=19, who=target)
        answers[target] = scene.roll(_notice(target), rule=19)
    return [(who, it) for who, roll in quiet.items() for it in targets if roll.compare(answers[it]) > 0]


def _stealth(act: Act, who: Fighter) -> Call:
    return rolls.own_call(act, who, "agility", "stealth", rolls.burden_on(who, "agility"))


def _notice(who: Fighter) -> Call:
    return rolls.skill_call(who, "opp", "perception", "notice")


VERBS = (
    Verb(
        "disarm",
        N_("Major: knock the weapon from someone's hand"),
        _disarm,
        (TARGET,),
        (BY, MOD),
        (rolls.EDGE, FORCE),
        ("roll", "opp"),
        aka=("desarmar",),
        example="disarm g2",
        rule=18,
    ),
    Verb(
        "ambush",
        N_("At any time: sneak up on someone, to win a free attack"),
        _ambush,
        (Param("target", Who(several=True, hint="TARGET")),),
        (Param("by", Who(several=True), N_("who lies in ambush")), MOD),
        (rolls.EDGE, FORCE),
        ("roll", "opp"),
        aka=("emboscada", "emboscar"),
        example="ambush g2 by=Ana",
        rule=19,
    ),
)

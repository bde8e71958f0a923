"""Rules 11 to 14: blows, shots and damage."""

from gmconsole.rules.kit import (
    N_,
    Act,
    Fighter,
    Flag,
    Parts,
    Refusal,
    Roll,
    Row,
    _,
    attack_verb,
    hands,
    summed,
)
from gmconsole.rules.ryf import advanced, distance, rolls, weapons
from gmconsole.rules.ryf.actions import check_not_dropped
from gmconsole.rules.ryf.turns import pay

_ADVANCED_FLAGS = (
    Flag("flank", N_("the target faces several attackers, in melee or at range"), ("rodear", "flanco")),
    Flag("behind", N_("from behind"), ("espalda", "por-la-espalda")),
    Flag("surprise", N_("the target is unaware"), ("sorpresa",)),
    Flag("dual", N_("a blow with each of two light weapons"), ("dos-armas",)),
)
_NOT_READY = N_(
    "{who} has too few actions to ready that weapon and attack: draw or reload now, and attack later."
)
_RULE_OF = {
    N_("aim"): 10,
    N_("flank"): 15,
    N_("surprise"): 15,
    N_("two weapons"): 16,
    N_("mounted"): 17,
}


def _attack(act: Act, attacker: Fighter, target: Fighter) -> None:
    for flag in _ADVANCED_FLAGS:
        if flag.key in act:
            advanced.require(act.scene, flag.key)
    wielded = _wielded(act, attacker)
    shot = weapons.shoots(wielded[0]) and "engaged" not in act
    if not shot and ("range" in act or "cover" in act):
        raise Refusal(
            _("Only a shot has range or cover: leave them out, or attack with a weapon that shoots.")
        )
    needed: Parts = {N_("defence"): target["defence"]}
    if shot:
        needed = distance.difficulty(act, wielded[0], target)
    free = advanced.spring_ambush(attacker, target)
    if not free:
        cost = weapons.readying(attacker, wielded[0], shot)
        pay(attacker, 1 + cost["major"], 0 if "dual" in act else cost["minor"], _NOT_READY)
    _ready(attacker, wielded[0], shot)
    if weapons.shoots(wielded[0]) and not shot:
        wielded = [act.scene.tables.row("weapons", weapons.IMPROVISED)]
    _announce(attacker, target, wielded[0], shot)
    if weapons.shoots(wielded[0]):
        weapons.fire(attacker, wielded[0])
    _strike(act, attacker, target, wielded, needed, _situation(act, attacker, target, shot, free))


def _wielded(act: Act, who: Fighter) -> list[Row]:
    if "dual" in act:
        if "with" in act:
            raise Refusal(_("{one} and {other} rule each other out: keep one.", one="dual", other="with="))
        return advanced.two_weapons(who)
    weapon = act.row("with", "weapons") or hands.held(who)
    if weapon.id == weapons.SHIELD:
        advanced.require(act.scene, "with=shield")
        if not who.word("shield"):
            raise Refusal(_("{who} has no shield to strike with: choose another weapon.", who=who))
    elif weapons.must_be_drawn(who, weapon):
        check_not_dropped(who, weapon.id)
        hands.check_carries(who, weapon)
    return [weapon]


def _ready(who: Fighter, weapon: Row, shot: bool) -> None:
    if weapons.must_be_drawn(who, weapon):
        hands.draw(who, weapon)
        who.scene.log.announce("{who} draws: {weapon}", rule=7, who=who, weapon=weapon)
    if shot and weapons.is_empty(who, weapon):
        weapons.reload(who, weapon)
        who.scene.log.announce("{who} reloads: {weapon}", rule=7, who=who, weapon=weapon)


def _announce(attacker: Fighter, target: Fighter, weapon: Row, shot: bool) -> None:
    log = attacker.scene.log
    if shot:
        log.announce(
            "{who} shoots at {target} · {weapon}", rule=12, who=attacker, target=target, weapon=weapon
        )
    elif weapon.id == hands.UNARMED and attacker.word("damage"):
        log.announce("{who} attacks {target}", rule=11, who=attacker, target=target)
    else:
        log.announce("{who} attacks {target} · {weapon}", rule=11, who=attacker, target=target, weapon=weapon)


def _situation(act: Act, attacker: Fighter, target: Fighter, shot: bool, free: bool) -> Parts:
    """Rules 10, 15 and 16: the modifiers that hold for the whole attack."""
    number, mods = act.scene.number, dict[str, int]()
    if shot and attacker["aiming"]:
        mods[N_("aim")] = number("aim")
        attacker.mark(aiming=0)
    if (shot and advanced.joins_crossfire(attacker, target)) or "flank" in act:
        mods[N_("flank")] = number("flank")
    if free or "behind" in act or "surprise" in act:
        mods[N_("surprise")] = number("surprise")
    if "dual" in act:
        mods[N_("two weapons")] = number("dual")
    return {**mods, N_("GM"): act["mod"]}


def _strike(
    act: Act, attacker: Fighter, target: Fighter, wielded: list[Row], needed: Parts, mods: Parts
) -> None:
    # One roll to ride serves both blows, and a blow may rest only on the fighters: hence the mark.
    attacker.mark(steady=int(advanced.is_riding(attacker) and advanced.rides_well(attacker)))
    for place, weapon in enumerate(wielded):
        if place and target.status == "dead":
            break
        if place:
            _announce(attacker, target, weapon, shot=False)
        riders = advanced.riders_of(target)
        _blow(act, attacker, target, weapon, needed, mods)
        for rider in riders:
            advanced.keep_the_saddle(rider, target, attacker)
    attacker.mark(steady=0)


def _blow(act: Act, attacker: Fighter, target: Fighter, weapon: Row, needed: Parts, mods: Parts) -> None:
    scene, n = act.scene, act.scene.next_blow()
    bonus, trained = weapons.bonus(attacker, weapon)
    if attacker["steady"]:
        mods = {N_("mounted"): scene.number("mounted"), **mods}
    added = summed({**bonus, **mods}, attacker.from_effects("attack"))
    asked = rolls.call(attacker, f"hit{n}", N_("hit"), added, trained=trained, edge="edge" in act)
    rules = [12 if weapons.shoots(weapon) else 11, 13 if "engaged" in act else 0]
    roll = scene.roll(asked, vs=needed, rule=rules + [_RULE_OF[mod] for mod in _RULE_OF if mod in mods])
    difficulty = sum(needed.values())
    landed = rolls.succeeds(attacker, roll, difficulty)
    scene.struck(attacker, target, landed)
    if landed:
        dice = weapons.damage(attacker, weapon, _extra_dice(attacker, roll, difficulty))
        damage = scene.roll(attacker.call(f"dmg{n}", dice, N_("damage")), rule=14)
        target.hurt(damage.total, attacker, target["absorption"])


def _extra_dice(attacker: Fighter, roll: Roll, difficulty: int) -> int:
    """Rule 14: a die for a margin of ten or, by option, for each full ten."""
    scene = attacker.scene
    margin = scene.number("margin")
    if scene.option("margin") == "per-ten":
        extra = roll.judge(lambda total: (total - difficulty) // margin)
    else:
        extra = int(roll.reaches(difficulty + margin))
    if extra:
        scene.log.conclude("a wide margin adds to the damage", rule=14)
    return extra


ATTACK = attack_verb(
    _attack,
    keys=(distance.RANGE, distance.COVER),
    flags=(
        rolls.EDGE,
        Flag("engaged", N_("a shooter in melee strikes with the weapon instead"), ("trabado", "melee")),
        *_ADVANCED_FLAGS,
    ),
    rolls=("hit", "dmg", "ride", "fall"),
    aka=("atacar", "ataque", "golpear", "disparar"),
    rule=11,
    needs_no_turn=advanced.has_ambushed,
)

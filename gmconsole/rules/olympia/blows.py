"""Rules 6 to 11: the opposed roll, and attacks with a weapon."""

from gmconsole.rules.kit import (
    N_,
    Act,
    Damage,
    Fighter,
    Parts,
    Refusal,
    Row,
    Term,
    _,
    attack_verb,
    check_verb,
    hands,
    summed,
)
from gmconsole.rules.olympia import grid, ground, turns
from gmconsole.rules.olympia.sheet import CHARACTERISTIC, LABELS, dice_of, wielding

Score = tuple[str, int]
"""What a roll is called, and its number of dice."""


def melee_defence(who: Fighter) -> Score:
    """Rule 8: the better of melee and agility."""
    return (N_("parry"), who["cc"]) if who["cc"] >= who["agi"] else (N_("dodge"), who["agi"])


def ranged_defence(who: Fighter) -> Score:
    """Rule 9: three parts of the better of the two, and one of the other."""
    better, share = max(who["cc"], who["agi"]), who.scene.number("better-share")
    return N_("dodge"), (share * better + (100 - share) * min(who["cc"], who["agi"])) // 100


def defence_mods(who: Fighter) -> Parts:
    return summed({N_("malus"): -who["malus"]}, who.from_effects("defence"))


def range_penalty(who: Fighter, cells: int) -> int:
    return -who.scene.number("range-penalty") * max(0, cells - who.scene.number("free-cells"))


def needed_to_carry(who: Fighter, cells: int) -> int:
    """Rule 10: the least `hit`, its penalty included, with which a shot gets there."""
    reading = who.scene.option("reach")
    needed = who.scene.number("carry") * (cells if reading == "distance" else cells - 1) // 100 + 1
    return needed + range_penalty(who, cells) if reading == "literal" else needed


def can_shoot(who: Fighter, weapon: Row) -> bool:
    return weapon.word("kind") == "thrown" or (weapon.word("kind") == "missile" and who["ammo"] > 0)


def contest(
    act: Act,
    attacker: Fighter,
    target: Fighter,
    attack: Score,
    defence: Score,
    rule: int,
    mods: Parts | None = None,
    least: tuple[int, str, int] | None = None,
) -> bool:
    """Rules 6 and 7. `least` is a total that `hit` needs to be answered at all, with the verdict and rule below it."""
    scene, n = act.scene, act.scene.next_blow()
    mods = summed(mods or {}, attacker.from_effects("attack"), {N_("GM"): act["mod"]})
    aim = attacker.call(f"hit{n}", dice_of(attacker, attack[1]), attack[0], mods)
    answer = target.call(f"def{n}", dice_of(target, defence[1]), defence[0], defence_mods(target))
    hit = scene.roll(aim, opposed_by=answer, rule=(rule, 6))
    if least and not hit.reaches(least[0]):
        scene.struck(attacker, target, False, verdict=least[1], rule=least[2])
        return False
    landed = hit.compare(scene.roll(answer, opposing=True)) >= 0
    scene.struck(attacker, target, landed)
    _learn_and_tire(attacker, target, landed)
    return landed


def _learn_and_tire(attacker: Fighter, target: Fighter, landed: bool) -> None:
    scene = attacker.scene
    if landed:
        learner, malus = attacker, scene.number("malus-hit")
        xp = max(1, scene.number("xp-hit") - (attacker["rank"] - target["rank"]))
    else:
        learner, malus, xp = target, scene.number("malus-miss"), scene.number("xp-miss")
    target.gain("malus", malus)
    learner.gain("xp", xp)
    scene.log.tell("{who}: malus +{n}", rule=7, who=target, n=malus)
    scene.log.conclude("{who}: experience +{n}", rule=7, who=learner, n=xp)


def wound(attacker: Fighter, target: Fighter, damage: int, spell: str = "") -> None:
    """What lands always hurts."""
    log, least = attacker.scene.log, attacker.scene.number("least-damage")
    if damage < least:
        log.explain("a blow that lands does at least {n}", who=attacker, target=target, n=least)
    target.take(Damage({"": max(least, damage)}, attacker, str(spell), magical=bool(spell)))


def _attack(act: Act, attacker: Fighter, target: Fighter) -> None:
    weapon = act.row("with", "weapons") or hands.held(attacker)
    hands.check_carries(attacker, weapon)
    cells = grid.between(attacker, target)
    grid.check_sees(attacker, cells)
    _check_suits(target, weapon, cells)
    turns.begin_attack(attacker, target)
    if weapon.id not in (hands.UNARMED, hands.in_hand(attacker)):
        hands.draw(attacker, weapon)
    if cells == 1:
        _strike(act, attacker, target, weapon)
    else:
        _shoot(act, attacker, target, weapon, cells)


def _check_suits(target: Fighter, weapon: Row, cells: int) -> None:
    is_melee = weapon.word("kind") == "melee"
    if cells == 1 and not is_melee:
        raise Refusal(_("No use in contact: {weapon}. Step back, or attack with=unarmed.", weapon=weapon))
    if cells > 1 and is_melee:
        raise Refusal(
            _("Not in contact: {target} is at distance {n}, so move closer or shoot.", target=target, n=cells)
        )


def _strike(act: Act, attacker: Fighter, target: Fighter, weapon: Row) -> None:
    act.log.announce("{who} attacks {target} · {weapon}", rule=8, who=attacker, target=target, weapon=weapon)
    attack = N_("melee"), wielding(attacker, weapon, "cc")
    if contest(act, attacker, target, attack, melee_defence(target), rule=8):
        f, e = wielding(attacker, weapon, "f"), target["e"]
        act.log.explain("damage: {f} strength -{e} endurance", rule=8, who=attacker, target=target, f=f, e=e)
        wound(attacker, target, f - e)


def _shoot(act: Act, attacker: Fighter, target: Fighter, weapon: Row, cells: int) -> None:
    if weapon.word("kind") == "missile":
        if not attacker["ammo"]:
            act.scene.forbid("{who} has no ammunition: give some with set and ammo=.", rule=11, who=attacker)
        attacker.spend("ammo")
    act.log.announce("{who} attacks {target} · {weapon}", rule=9, who=attacker, target=target, weapon=weapon)
    needed, aimed_at = needed_to_carry(attacker, cells), grid.cell_of(target)
    act.log.conclude("distance {cells} needs {n}", rule=10, who=attacker, cells=cells, n=needed)
    mods: Parts = {N_("range"): range_penalty(attacker, cells)}
    attack, least = (N_("shooting"), attacker["ct"]), (needed, N_("falls short"), 10)
    if contest(act, attacker, target, attack, ranged_defence(target), 9, mods, least):
        f, e, gap = attacker["f"], target["e"], cells - 1
        act.log.explain(
            "damage: {f} strength -{e} endurance -{gap} range",
            9,
            who=attacker,
            target=target,
            f=f,
            e=e,
            gap=gap,
        )
        wound(attacker, target, f - e - gap)
    if weapon.word("kind") != "thrown":
        return
    if cells <= act.scene.number("comes-back"):
        act.log.tell("Back in the hand of {who}: {weapon}", rule=11, who=attacker, weapon=weapon)
    else:
        hands.lose(attacker, weapon)
        act.log.tell("{who} is left unarmed", rule=11, who=attacker)
        ground.drop(attacker, [weapon.id], aimed_at, rule=11)


def _check(act: Act, who: Fighter) -> None:
    stat = act.word("stat")
    act.log.announce("{who} checks {what}", rule=6, who=who, what=Term(LABELS[stat]))
    call = who.call("roll", dice_of(who, who[stat]), N_("roll"), {N_("GM"): act["mod"]})
    roll = act.scene.roll(call, vs={"": act["vs"]} if "vs" in act else None, rule=6)
    act.report(roll, roll.reaches(act["vs"]) if "vs" in act else None)


ROLLS = ("hit", "def")
ATTACK = attack_verb(_attack, rolls=ROLLS, aka=("attaquer", "tirer"), rule=6)
CHECK = check_verb(_check, CHARACTERISTIC, example="check Lia agi vs=18", rule=6)

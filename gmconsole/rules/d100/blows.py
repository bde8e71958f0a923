"""Rules 5, 8 to 10 and 16: an attack, its modifiers, and what a critical brings."""

from gmconsole.dice import bounds
from gmconsole.rules.d100 import defences, fumbles, intentions, rolls, sheet, steps, wounds
from gmconsole.rules.kit import (
    N_,
    Act,
    Effect,
    Fighter,
    Flag,
    Item,
    Number,
    Param,
    Parts,
    Refusal,
    Row,
    _,
    attack_verb,
    effects,
    hands,
    plural,
)


def chance_to_hit(who: Fighter, weapon: Row, *mods: Parts) -> Parts:
    return rolls.chance(who, weapon.word("skill"), who.from_effects("attack"), *mods)


def _range_band(act: Act, weapon: Row) -> Row | None:
    if "range" not in act:
        return None
    metres, base = act["range"], weapon["range"]
    if not base:
        raise Refusal(_("That is no missile weapon ({weapon}): leave out range=.", weapon=weapon))
    bands = sorted(act.scene.rules.book["ranges"].values(), key=lambda band: band["up_to"])
    for band in bands:
        if metres * 100 <= base * band["up_to"]:
            return band
    most = base * bands[-1]["up_to"] // 100
    raise Refusal(
        _("Out of range: {metres} m, and the most is {n} ({weapon}).", metres=metres, n=most, weapon=weapon)
    )


def _circumstances(act: Act, weapon: Row) -> Parts:
    """Rule 8."""
    rows = (_range_band(act, weapon), act.row("light", "light"), act.row("cover", "cover"))
    return {row.label: row["modifier"] for row in rows if row}


def _finishing_bonus(act: Act, target: Fighter) -> int:
    if not wounds.is_helpless(target):
        act.scene.forbid("{who} is not knocked out, fallen or pinned: attack without finish.", 16, who=target)
    return act.scene.number("finishing-blow")


def _advise(act: Act, target: Fighter, weapon: Row) -> None:
    """What the GM should know before the roll, in the live line."""
    armour, most = sheet.armour_points(target), bounds(weapon.dice("damage"))[1]
    if armour and most <= armour:
        message = N_("at most {n} damage, which cannot wound through armour {armour}")
        act.log.explain(message, 5, who=target, n=int(most), armour=armour)
    if wounds.is_helpless(target):
        act.log.explain("{who} is helpless: add finish for a finishing blow", 16, who=target)


def _attack(act: Act, attacker: Fighter, target: Fighter) -> None:
    weapon = act.row("with", "weapons") or hands.held(attacker)
    hands.check_carries(attacker, weapon)
    fumbles.check_bystander(act, attacker, target)
    circumstances = _circumstances(act, weapon)
    if "finish" in act:
        circumstances = {**circumstances, N_("helpless target"): _finishing_bonus(act, target)}
    steps.spend_attack(attacker)
    act.log.announce("{who} attacks {target} · {weapon}", rule=5, who=attacker, target=target, weapon=weapon)
    if weapon.id not in (hands.UNARMED, hands.in_hand(attacker)):
        hands.draw(attacker, weapon)
    if "finish" not in act and not act.scene.quiet:
        _advise(act, target, weapon)
    defence = defences.choose(act, target, weapon)
    chance = chance_to_hit(attacker, weapon, circumstances, {N_("GM"): act["mod"]})
    outcome = _blow(act, attacker, target, weapon, chance, defence, free=False)
    if outcome != "critical" or target.status == "dead":
        return
    if sheet.is_bare_handed(weapon):
        _knock_out(target)
        return
    carries_on = ("critical", "hit") if act.scene.option("chain") == "hit" else ("critical",)
    while outcome in carries_on and target.status not in ("down", "dead"):
        act.log.announce("{who} gets a free attack on {target}", rule=10, who=attacker, target=target)
        outcome = _blow(act, attacker, target, weapon, chance, defence, free=True)


def _blow(
    act: Act, attacker: Fighter, target: Fighter, weapon: Row, chance: Parts, defence: str, free: bool
) -> str:
    """Gives `critical` or `hit` if it landed."""
    scene, n = act.scene, act.scene.next_blow(chained=free)
    critical, needed, fumble = scene.number("critical"), rolls.needed(scene, chance), scene.number("fumble")

    def outcome_of(total: int) -> str:
        if total <= critical:
            return "critical"
        return "fumble" if total >= fumble else "hit" if total <= needed else "miss"

    rules: tuple[int, ...] = (
        5,
        8 if any(key in act for key in ("range", "light", "cover")) else 0,
        10 if free else 0,
    )
    rules += (16,) if "finish" in act else ()
    outcome = rolls.roll_under(attacker, f"hit{n}", N_("hit"), chance, rules).judge(outcome_of)
    if outcome == "fumble":
        scene.struck(attacker, target, False, N_("fumble"), rule=11 if sheet.is_bare_handed(weapon) else 12)
        fumbles.suffer(act, attacker, target, weapon, n)
        return outcome
    if outcome == "critical":
        act.log.conclude("critical", rule=9 if sheet.is_bare_handed(weapon) else 10)
    elif outcome == "hit" and defence:
        act.log.conclude("success")
    if outcome != "miss" and defence and defences.cancels(target, defence, n):
        scene.struck(attacker, target, False, N_("dodged") if defence == "dodge" else N_("parried"))
        return "miss"
    scene.struck(attacker, target, outcome != "miss")
    if outcome != "miss":
        wounds.deal(attacker, target, weapon, n, past_armour="finish" in act)
    return outcome


def _knock_out(who: Fighter) -> None:
    """Rule 9: for whole rounds after this one."""
    base = who.scene.number("knock-out")
    rounds = max(1, base - who["endurance"])
    message = plural("{who} is knocked out for {n} round", "{who} is knocked out for {n} rounds")
    who.scene.log.tell(message, rule=9, who=who, n=rounds)
    who.scene.log.conclude("{base} less endurance {n}", who=who, base=base, n=who["endurance"])
    effects.begin(who, Effect(str(wounds.KNOCKED_OUT), rounds, until="round"))


ATTACK = attack_verb(
    _attack,
    keys=(
        Param("range", Number(0, 999999), N_("the distance in metres, for a missile"), aka=("portée",)),
        Param("light", Item("light", N_("light"), "dim|dark"), N_("poor light"), aka=("luminosité",)),
        Param(
            "cover", Item("cover", N_("cover"), "half|heavy"), N_("the target's cover"), aka=("couverture",)
        ),
        *fumbles.KEYS,
    ),
    flags=(
        *defences.FLAGS,
        Flag(
            "finish",
            N_("a finishing blow on the helpless: easier, and past armour"),
            ("helpless", "coup-de-grâce", "achever"),
        ),
    ),
    rolls=("hit", "def", "dmg", "fall", "mishap"),
    aka=("attaquer", "attaque"),
    rule=5,
    usual_target=intentions.declared_target,
)

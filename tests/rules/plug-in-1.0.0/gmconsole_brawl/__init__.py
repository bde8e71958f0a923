"""Tavern Brawl: 2d6 and brawn against guard, one action a turn."""

from gmconsole.rules import kit
from gmconsole.rules.kit import N_, Act, Field, Fighter, hands

TWO_DICE = kit.parse_dice("2d6")
TABLES = {"weapons": kit.Table(N_("Weapons"), {"damage": kit.DiceText()}, required=("damage",))}


class ByWits(kit.Rounds):
    def initiative(self, who: Fighter) -> tuple[kit.Dice, kit.Parts]:
        return TWO_DICE, {N_("wits"): who["wits"]}

    def refill(self, who: Fighter) -> None:
        who.mark(acted=0)


def spend_action(who: Fighter) -> None:
    if kit.counts_actions(who):
        if who["acted"]:
            who.scene.forbid("{who} has already acted this turn.", who=who)
        who.mark(acted=1)


def punch(act: Act, attacker: Fighter, target: Fighter) -> None:
    scene, weapon = act.scene, act.row("with", "weapons") or hands.held(attacker)
    hands.check_carries(attacker, weapon)
    spend_action(attacker)
    act.log.announce("{who} swings at {target} · {weapon}", who=attacker, target=target, weapon=weapon)
    n = scene.next_blow()
    mods = {N_("brawn"): attacker["brawn"], N_("GM"): act["mod"], **attacker.from_effects("attack")}
    aim = attacker.call(f"hit{n}", TWO_DICE, N_("hit"), mods)
    landed = scene.roll(aim, vs={N_("guard"): target["guard"]}, rule=1).reaches(target["guard"])
    scene.struck(attacker, target, landed)
    if landed:
        damage = scene.roll(attacker.call(f"dmg{n}", weapon.dice("damage"), N_("damage")))
        target.hurt(damage.total, attacker)


def duck(act: Act) -> None:
    spend_action(who := act.actor())
    act.log.announce("{who} ducks", rule=2, who=who)
    kit.effects.begin(who, kit.Effect(N_("ducking"), rounds=1, until="start", defence=3))


def check(act: Act, who: Fighter) -> None:
    stat = act.word("stat")
    call = who.call("roll", TWO_DICE, N_("roll"), {stat: who[stat], N_("GM"): act["mod"]})
    roll = act.scene.roll(call)
    act.report(roll, roll.reaches(act["vs"]) if "vs" in act else None)


class TavernBrawl(kit.Game):
    title = N_("Tavern Brawl")
    summary = N_("Fists, stools and 2d6")
    fields = (
        Field("brawn", N_("brawn")),
        Field("wits", N_("wits")),
        Field("guard", N_("guard"), role="derived"),
        Field("max_hp", N_("full health"), kit.Number(1)),
        Field("hp", N_("health"), role="pool", cap="max_hp", vital=True),
        hands.IN_HAND,
        hands.weapons_field(),
    )
    tables = TABLES
    turns = ByWits()
    verbs = (
        kit.attack_verb(punch, rule=1),
        kit.check_verb(check, kit.Choice("brawn", "wits")),
        kit.Verb("duck", N_("Get behind a table"), duck, keys=(kit.BY,), flags=(kit.FORCE,), rule=2),
    )

    def derive(self, who: Fighter) -> dict[str, kit.Value | kit.Parts]:
        guard = who.given_or("guard", {N_("base"): who.scene.number("guard"), N_("wits"): who["wits"]})
        return {"guard": {**guard, **who.from_effects("defence")}, "in_hand": hands.in_hand(who)}

    def status(self, who: Fighter) -> kit.Status:
        return "ok" if who["hp"] else "down"

    def health(self, who: Fighter) -> kit.Health:
        most = who["max_hp"]
        stages = [kit.Stage(N_("bruised"), most - 1), kit.Stage(N_("reeling"), most // 2)]
        return kit.health_in_points(who["hp"], most, [*stages, kit.Stage(N_("out cold"), 0)], N_("fresh"))

    def tactic(self, who: Fighter, enemy: Fighter) -> str | None:
        return None if who["acted"] else f"attack {enemy.handle}"

"""Rules 6 and 7: dodging and parrying, at the price of the round's attack."""

from gmconsole.rules.d100 import rolls, sheet, steps, wounds
from gmconsole.rules.kit import N_, Act, Fighter, Flag, Parts, Refusal, Row, Term, _, hands

FLAGS = (
    Flag("dodge", N_("the target dodges, and gives up its attack"), ("esquive", "esquiver")),
    Flag("parry", N_("the target parries, and gives up its attack"), ("parade", "parer")),
)


def choose(act: Act, target: Fighter, weapon: Row) -> str:
    """A defence that cannot be made is a refusal if the GM typed it, and is passed over if it was declared."""
    flagged = act.one_of("dodge", "parry")
    defence = flagged or _declared(target)
    if not defence:
        return ""
    impossible = _why_no_parry(target, weapon) if defence == "parry" else ""
    unable = _why_unable(target)
    if flagged and impossible:
        raise Refusal(_(impossible, who=target))
    if flagged and unable:
        act.scene.forbid(unable, rule=6, who=target)
    elif impossible or unable:
        act.log.explain(
            "{who}'s declared defence is not possible: {defence}", (6, 7), who=target, defence=Term(defence)
        )
        return ""
    if act.scene.running:
        target.mark(defended=1)
    act.log.tell(
        N_("{who} tries to dodge") if defence == "dodge" else N_("{who} tries to parry"), 6, who=target
    )
    return defence


def chance(who: Fighter, defence: str) -> Parts:
    return rolls.chance(who, "dodge" if defence == "dodge" else "melee", who.from_effects("defence"))


def cancels(target: Fighter, defence: str, n: str) -> bool:
    parts = chance(target, defence)
    roll = rolls.roll_under(target, f"def{n}", Term(defence), parts, rule=(6, 7))
    return rolls.succeeds(target.scene, roll, parts)


def can_parry(who: Fighter) -> bool:
    held = hands.held(who)
    return not sheet.is_missile(held) and not sheet.is_bare_handed(held)


def _declared(who: Fighter) -> str:
    if steps.intention(who) in ("dodge", "parry"):
        return steps.intention(who)
    return "" if who["attacked"] else who.word("fallback")


def _why_no_parry(who: Fighter, against: Row) -> str:
    if sheet.is_missile(against) and who.scene.option("parry_missiles") == "off":
        return N_("A missile cannot be parried: let {who} dodge.")
    return "" if can_parry(who) else N_("{who} has no melee weapon in hand to parry with: dodge instead.")


def _why_unable(who: Fighter) -> str:
    if who.status in ("down", "dead"):
        return N_("{who} is down and cannot defend.")
    if who.effect(wounds.FALLEN):
        return N_("{who} has fallen and cannot defend.")
    if who.effect(wounds.PINNED):
        return N_("{who} is pinned and cannot defend.")
    return N_("{who} has already attacked this round, and cannot defend.") if who["attacked"] else ""

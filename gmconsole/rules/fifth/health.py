"""Rules 5 and 6: resistances, temporary hit points, and dying."""

from collections.abc import Iterable

from gmconsole.rules.fifth import concentration, condition_changes, conditions, d20, traits
from gmconsole.rules.fifth.keys import listed
from gmconsole.rules.fifth.sheet import DAMAGE_TYPES
from gmconsole.rules.kit import (
    N_,
    PARTY,
    Check,
    Damage,
    Effect,
    Fighter,
    Health,
    Refusal,
    Stage,
    Status,
    Term,
    Track,
    _,
    effects,
    health_in_points,
)

MARKS = ("successes", "failures", "stabilized")
DRAINED = N_("drained")
_TO_DECIDE = 3
"""Death saves of one kind."""
_DEATH_DC = 10
_FORTITUDE_DC = 5
_DEADLY_EXHAUSTION = 6


def status(who: Fighter) -> Status:
    hp = who["hp"]
    if who["exhaustion"] >= _DEADLY_EXHAUSTION:
        return "dead"
    if hp <= 0:
        return "down" if _makes_death_saves(who) and who["failures"] < _TO_DECIDE else "dead"
    return "wounded" if 2 * hp <= who["max_hp"] else "ok"


def is_dying(who: Fighter) -> bool:
    return who.status == "down" and not who["stabilized"]


def health(who: Fighter) -> Health:
    most = who["max_hp"]
    at_zero = (N_("stable") if who["stabilized"] else N_("dying")) if _makes_death_saves(who) else N_("dead")
    stages = (Stage(N_("hurt"), most - 1), Stage(N_("bloodied"), most // 2), Stage(at_zero, 0))
    return health_in_points(who["hp"], most, stages, N_("unhurt"))


def tracks(who: Fighter) -> Iterable[Track]:
    if not is_dying(who):
        return ()
    return Track(_("successes"), who["successes"], _TO_DECIDE, True), Track(
        _("failures"), who["failures"], _TO_DECIDE
    )


def resist(who: Fighter, damage: Damage) -> Damage:
    """Each type is stopped by immunity, or else halved by resistance and then doubled by vulnerability."""
    if who.abilities:
        traits.absorb(who, damage)
    if not (who.effects or who.words("resist") or who.words("immune") or who.words("vulnerable")):
        return damage
    immune, resisted, vulnerable = (
        conditions.defences(who, key) for key in ("immune", "resist", "vulnerable")
    )
    parts = {}
    for kind, amount in damage.parts.items():
        names = (kind, "all") if damage.magical else (kind, "all", f"{kind}-nonmagical")
        if any(name in immune for name in names):
            amount = _adjusted(who, N_("Immune to {type}: {before} → {after}"), kind, amount, 0)
        else:
            if any(name in resisted for name in names):
                amount = _adjusted(who, N_("Resists {type}: {before} → {after}"), kind, amount, amount // 2)
            if any(name in vulnerable for name in names):
                amount = _adjusted(
                    who, N_("Vulnerable to {type}: {before} → {after}"), kind, amount, amount * 2
                )
        parts[kind] = amount
    if (
        damage.parts.get("")
        and (resisted or vulnerable or immune.keys() & {*DAMAGE_TYPES})
        and "all" not in resisted
    ):
        who.scene.log.explain("The damage has no type, so no resistance counts", rule=5)
    return damage._replace(parts=parts)


def _adjusted(who: Fighter, message: str, kind: str, before: int, after: int) -> int:
    who.scene.log.explain(
        message, rule=5, who=who, type=Term(kind or N_("damage")), before=before, after=after
    )
    return after


def wound(who: Fighter, amount: int, damage: Damage) -> None:
    if who.abilities:
        traits.note_damage(who, damage)
    hp, left = who["hp"], _past_temporary_points(who, amount)
    if left and hp == 0:
        _hurt_at_zero(who, left, damage.critical)
    elif left >= hp > 0:
        _drop(who, left - hp, amount, damage)
    elif left:
        who.scene.rules.move_hp(who, hp - left)
    if who.effects:
        condition_changes.end_fragile(who)
    if damage.by and damage.source:
        _drain(who, damage.by, damage)
    who.settle(damage.by)
    if who.status in ("down", "dead"):
        concentration.end(who)
    else:
        concentration.test(who, amount)


def heal(who: Fighter, amount: int) -> None:
    was_down = not who["hp"]
    who.scene.rules.move_hp(who, min(who["max_hp"], who["hp"] + amount))
    if was_down and who["hp"]:
        stop_dying(who)
        who.scene.log.explain("{who} lies prone until standing up", rule=6, who=who)


def give_temporary(who: Fighter, amount: int) -> None:
    """They do not add up: the higher number stands."""
    before = who["temp_hp"]
    who.set(temp_hp=max(before, amount))
    message = (
        N_("{who} keeps {n} temporary hp, which is more")
        if before > amount
        else N_("{who} has {n} temporary hp")
    )
    who.scene.log.announce(message, rule=5, who=who, n=who["temp_hp"])


def stop_dying(who: Fighter, stable: bool = False) -> None:
    who.mark(successes=0, failures=0, stabilized=int(stable))


def stabilize(who: Fighter) -> None:
    stop_dying(who, stable=True)
    who.scene.log.announce("{who} is stable", rule=6, who=who)


def roll_death_save(who: Fighter) -> None:
    scene = who.scene
    scene.log.announce("{who} makes a death save", rule=6, who=who)
    call = d20.call_for(who, "death", N_("death save"), ("saves", "death_save"), {}, d20.Edge())
    roll = scene.roll(call, vs={N_("DC"): _DEATH_DC}, rule=6)
    if roll.shows(20):
        heal(who, 1)
    elif roll.shows(1):
        _fail(who, 2)
    elif not roll.reaches(_DEATH_DC):
        _fail(who, 1)
    else:
        who.mark(successes=who["successes"] + 1)
        scene.log.conclude("success {n} of 3", rule=6, who=who, n=who["successes"])
        if who["successes"] >= _TO_DECIDE:
            stabilize(who)
    who.settle()


def _makes_death_saves(who: Fighter) -> bool:
    return who.side == PARTY and not any(effect.summons for effect in who.effects)


def _past_temporary_points(who: Fighter, amount: int) -> int:
    if not (temporary := who["temp_hp"]):
        return amount
    who.spend("temp_hp", amount)
    who.scene.log.conclude(
        "{before} → {after} temporary hp", 5, who=who, before=temporary, after=who["temp_hp"]
    )
    return max(0, amount - temporary)


def _fail(who: Fighter, failures: int) -> None:
    who.mark(failures=min(_TO_DECIDE, who["failures"] + failures), stabilized=0)
    who.scene.log.conclude("failure {n} of 3", rule=6, who=who, n=who["failures"])


def _hurt_at_zero(who: Fighter, amount: int, critical: bool) -> None:
    if amount >= who["max_hp"]:
        _die_of_massive_damage(who)
    else:
        _fail(who, 2 if critical else 1)


def _drop(who: Fighter, beyond: int, taken: int, damage: Damage) -> None:
    if _refuses_to_fall(who, taken, damage):
        who.scene.rules.move_hp(who, 1)
        return
    who.scene.rules.move_hp(who, 0)
    if _makes_death_saves(who) and beyond >= who["max_hp"]:
        _die_of_massive_damage(who)


def _drain(who: Fighter, by: Fighter, damage: Damage) -> None:
    """Some damage lowers the maximum too, until a long rest. With none left, the victim dies."""
    keys = next((it.keys for it in by.abilities if it.name == damage.source), {})
    amount = sum(damage.parts.get(kind, 0) for kind in listed(keys, "drains"))
    if amount >= who["max_hp"]:
        who.mark(killed=1)
    elif amount and (who["hp"] or _makes_death_saves(who)):
        before, earlier = who["max_hp"], who.effect(DRAINED)
        lost = amount - (earlier.adds.get("max_hp", 0) if earlier else 0)
        who.scene.log.tell(
            "{who} is drained: maximum {before} → {after} hp", who=who, before=before, after=before - amount
        )
        effects.begin(who, Effect(str(DRAINED), adds={"max_hp": -lost}))


def _die_of_massive_damage(who: Fighter) -> None:
    who.scene.log.conclude("massive damage", rule=6, who=who)
    who.mark(killed=1)


def _refuses_to_fall(who: Fighter, taken: int, damage: Damage) -> bool:
    """Undead Fortitude, which neither radiant damage nor a critical hit allows."""
    trait = traits.find(who, "undead-fortitude")
    if trait is None or damage.critical or damage.parts.get("radiant"):
        return False
    check = Check("con", vs=_FORTITUDE_DC + taken, saving=True)
    stands = bool(d20.roll_check(who, check, "sv", N_("fortitude")).success)
    who.scene.log.conclude(N_("{trait} holds") if stands else N_("{trait} fails"), trait=Term(trait.name))
    return stands


def exhaust(who: Fighter, effect: Effect) -> None:
    """Exhaustion is a number of the sheet, so an effect of that name becomes one more level."""
    if effect.rounds:
        raise Refusal(_("Exhaustion has levels, not rounds: leave out the number, or set exhaustion=N."))
    who.effects = tuple(it for it in who.effects if it != effect)
    before = who["exhaustion"]
    who.set(exhaustion=min(_DEADLY_EXHAUSTION, before + 1))
    who.scene.log.conclude("{before} → {after}", rule=7, who=who, before=before, after=who["exhaustion"])
    who.settle()

"""Rule 1: the d20 test behind every check, save and attack."""

from collections.abc import Sequence

from attrs import Factory, define

from gmconsole.rules.fifth import conditions, legendary_resistance, traits
from gmconsole.rules.fifth.keys import listed
from gmconsole.rules.fifth.sheet import LABELS, SAVES, SCORES, modifier, score_behind
from gmconsole.rules.kit import (
    N_,
    Attempt,
    Call,
    Check,
    Fighter,
    Parts,
    Roll,
    Term,
    d20,
    effects,
    parse_dice,
    summed,
)

CONCENTRATION_ROLL = "conc"
_EXHAUSTION = -2
_BONUS_KEYS = {"attacks": "attack", "saves": "saves", "checks": "checks"}


@define
class Edge:
    """The causes of advantage and of disadvantage. One of each cancels any number of the other."""

    advantage: list[str] = Factory(list)
    disadvantage: list[str] = Factory(list)

    @property
    def is_advantage(self) -> bool:
        return bool(self.advantage) and not self.disadvantage


def call_for(who: Fighter, name: str, label: str, kinds: Sequence[str], mods: Parts, edge: Edge) -> Call:
    """A d20 with all that effects and exhaustion do to it. `kinds` begins with attacks, saves or checks."""
    extras = []
    for effect, keys in conditions.powers_on(who):
        for causes, key, flag in (
            (edge.advantage, "advantage", "adv"),
            (edge.disadvantage, "disadvantage", "dis"),
        ):
            if any(kind in kinds for kind in listed(keys, key)) or (flag in keys and kinds[0] == "attacks"):
                causes.append(effect)
        bonus = keys.get(_BONUS_KEYS[kinds[0]])
        if isinstance(bonus, int):
            mods = summed(mods, {effect: bonus})
        elif bonus:
            extras.append((parse_dice(str(bonus)), effect))
    if exhaustion := who["exhaustion"]:
        mods = summed(mods, {N_("exhaustion"): _EXHAUSTION * exhaustion})
    _explain(who, edge)
    call = who.call(name, d20(bool(edge.advantage), bool(edge.disadvantage)), label, mods)
    for dice, effect in extras:
        call = call.with_extra(dice, effect)
    return call


def use_up(who: Fighter, *powers: str) -> None:
    """End the effects that last for one roll, and that have changed this one by one of those powers."""
    for effect in who.effects:
        keys = conditions.powers_of(effect)
        if "once" in keys and any(power in keys for power in powers):
            effects.run_out(who, effect)


def roll_check(who: Fighter, check: Check, name: str, label: str, edge: Edge | None = None) -> Attempt:
    """A check or a save. One that a condition fails outright is not rolled."""
    scene, edge = who.scene, edge or Edge()
    key = f"{check.stat}_save" if check.saving and check.stat in SCORES else check.stat
    vs: Parts = {N_("DC"): check.vs} if isinstance(check.vs, int) else {}
    attempt = Attempt(name, label, vs=vs)
    if name == CONCENTRATION_ROLL:
        what = Term(who.word("concentration"))
        scene.log.announce("{who} saves to keep concentrating on {what}", rule=8, who=who, what=what)
    elif key in SAVES:
        scene.log.announce("{who} saves with {what}", rule=1, who=who, what=Term(SCORES[score_behind(key)]))
    else:
        scene.log.announce("{who} checks {what}", rule=1, who=who, what=Term(LABELS[key]))
    if failing := next((it for it, keys in conditions.powers_on(who) if key in listed(keys, "fails")), ""):
        scene.log.explain("{why}: it fails without a roll", rule=7, who=who, why=Term(failing))
        attempt.success = False
    else:
        if key in SAVES and check.magical and (trait := traits.find(who, "magic-resistance")):
            edge.advantage.append(trait.name)
        attempt.roll = roll = _roll(who, key, attempt, check.mod, edge)
        attempt.success = roll.reaches(check.vs) if isinstance(check.vs, int) else None
    if key in SAVES and name != CONCENTRATION_ROLL:  # It must not hide the save that led to the damage.
        legendary_resistance.note_save(who, attempt.success, check.ends)
    return attempt


def _roll(who: Fighter, key: str, attempt: Attempt, mod: int, edge: Edge) -> Roll:
    kinds = ("saves", key) if key in SAVES else ("checks", f"{score_behind(key)}_check")
    mods: Parts = {LABELS[key]: modifier(who, key) if key in SCORES else who[key], N_("GM"): mod}
    call = call_for(who, attempt.name, attempt.label, kinds, mods, edge)
    scene, outer = who.scene, who.scene.attempt
    scene.attempt = outer if attempt.name == "roll" else attempt  # The odds tell a save by it.
    try:
        roll = scene.roll(call, vs=attempt.vs, rule=1)
    finally:
        scene.attempt = outer
    if key not in SAVES and (helped := who.effect("help")):
        effects.run_out(who, helped)
    return roll


def _explain(who: Fighter, edge: Edge) -> None:
    log = who.scene.log
    for cause in edge.advantage:
        log.explain("Advantage: {why}", rule=(1, 7), who=who, why=Term(cause))
    for cause in edge.disadvantage:
        log.explain("Disadvantage: {why}", rule=(1, 7), who=who, why=Term(cause))
    if edge.advantage and edge.disadvantage:
        log.explain("They cancel out: one d20", rule=1, who=who)

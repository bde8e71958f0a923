"""Using an ability: its check, its dice, the targets' saves, and what comes of them."""

from collections.abc import Sequence

from attrs import frozen

from gmconsole.dice import Call, parse_dice
from gmconsole.engine import abilities, effects, mobs
from gmconsole.engine.checks import SAVE, Check, numbered
from gmconsole.engine.damage import Damage, rolled_parts
from gmconsole.engine.effect_keys import WHILE, effect_from, with_duration
from gmconsole.engine.fighter import Fighter
from gmconsole.engine.scene import Scene
from gmconsole.i18n import N_, Term, plural
from gmconsole.model.events import AbilityUsed, Hurt, Struck
from gmconsole.model.state import Ability, Effect, Values

OWN_KEYS = (
    *("cost", "uses", "recharge", "action", "check", "damage", "armour", "heal"),
    *("save", "half", "effect", "on", "text"),
)
"""The keys of an ability that say nothing about its effect."""
_MOST_TOLD_APART = 5
_SUM = plural(
    "{who} uses {ability} on {n} target, {fallen} down", "{who} uses {ability} on {n} targets, {fallen} down"
)
_LASTING_KEYS = ("rounds", "until", "of", "needs", "secret")


@frozen
class Harm:
    """What threatens each target of a blast or an ability."""

    damage: Damage | None = None
    armour: bool = False
    save: Check | None = None
    half: bool = False
    user: Fighter | None = None
    keys: Values | None = None
    """Those of the ability, for its effects."""


def use(who: Fighter, ability: Ability, targets: Sequence[Fighter], mod: int = 0) -> None:
    """Pay for an ability and resolve it. Whose turn it is has been checked."""
    scene = who.scene
    announce(who, ability.name, targets, ability.keys)
    take_action(who, ability)
    abilities.pay(who, ability)
    apply(who, ability.name, ability.keys, targets, mod)
    show_text(scene, ability.keys)
    sum_up(who, ability.name, targets)


def announce(who: Fighter, name: str, targets: Sequence[Fighter], keys: Values | None = None) -> None:
    """With its `keys`, the line says so if the ability is about to harm its own user."""
    log, ability = who.scene.log, Term(name)
    count_use(who, name)
    if len(targets) == 1 and targets[0] is not who:
        log.announce("{who} uses {ability} on {target}", who=who, ability=ability, target=targets[0])
    elif keys and list(targets) == [who] and ("damage" in keys or "save" in keys):
        log.announce("{who} uses {ability} on themselves", who=who, ability=ability)
    else:
        log.announce("{who} uses {what}", who=who, what=ability)


def sum_up(who: Fighter, name: str, targets: Sequence[Fighter]) -> None:
    """A blast on a crowd is one line in the log, which opens to show each roll."""
    if len(targets) > _MOST_TOLD_APART and not who.scene.quiet:
        fallen = sum(it.before.up and not it.up for it in targets)
        values = {"who": who, "ability": Term(name), "n": len(targets), "fallen": fallen}
        who.scene.log.write(_SUM, "sum", False, 0, values)
        events = who.scene.events
        start = max(place for place, it in enumerate(events) if type(it) is AbilityUsed)
        mobs.tell_the_toll(who.scene, [it for it in events[start:] if type(it) is Hurt])


def count_use(who: Fighter, name: str) -> None:
    """Record a use for the summary, with no line in the log."""
    who.scene.record(AbilityUsed(who.handle, name))


def take_action(who: Fighter, ability: Ability) -> None:
    scene, action = who.scene, str(ability.keys.get("action", ""))
    if action != "none" and scene.running and not who.hazard and scene.rules.turns.counts_actions(who):
        scene.rules.spend_action(who, action)


def show_text(scene: Scene, keys: Values) -> None:
    if text := keys.get("text"):
        scene.log.explain("Not applied: {text}", text=text)


def apply(
    who: Fighter,
    name: str,
    keys: Values,
    targets: Sequence[Fighter],
    mod: int = 0,
    rider: bool = False,
    save_mod: int = 0,
) -> None:
    """Resolve the keys of an ability. A `rider` follows a hit, and is not a blow of its own."""
    scene = who.scene
    offensive = not rider and any(key in keys for key in ("damage", "save"))
    if "check" in keys and not _passes(who, Check.parse(str(keys["check"]))._replace(mod=mod), rider):
        if offensive:
            scene.events += [Struck(who.handle, it.handle, False, unopposed=True) for it in targets]
        return
    damage = None
    magical = "magical" in keys
    if "damage" in keys:
        call = who.call("extra" if rider else "dmg", parse_dice(str(keys["damage"])), N_("damage"))
        damage = Damage(rolled_parts(scene, call), who, name, magical=magical)
    save = None
    if "save" in keys:
        save = Check.parse(str(keys["save"]))._replace(mod=save_mod, saving=True, magical=magical)
    harm = Harm(damage, "armour" in keys, save, "half" in keys, who, keys)
    affected = inflict(harm, targets, is_a_blow=offensive)
    if "heal" in keys:
        call = who.call("extra" if rider else "dmg", parse_dice(str(keys["heal"])), N_("healing"))
        mend(affected, amount := rolled_amount(scene, call))
        if not rider:
            scene.result = scene.result or (amount, None)


def inflict(harm: Harm, targets: Sequence[Fighter], is_a_blow: bool = False) -> list[Fighter]:
    """Roll every target's save, and then deal the damage and the effects. Gives those who did not save."""
    saved = [_saves(harm, target, place, is_a_blow) for place, target in enumerate(targets)]
    affected = [target for target, safe in zip(targets, saved, strict=True) if not safe]
    keys = with_duration(affected[0].scene, harm.keys) if affected and harm.keys else {}
    for target, safe in zip(targets, saved, strict=True):
        _suffer(harm, target, safe, [] if safe else _effects_on(target, keys, harm.user))
    return affected


def _suffer(harm: Harm, target: Fighter, safe: bool, imposed: Sequence[Effect]) -> None:
    rules, sheet = target.scene.rules, target.sheet
    whole, spared = harm.damage, rules.halved(harm.damage) if harm.damage and harm.half else None
    if spared and harm.save and rules.evades(target, harm.save):
        whole, spared = spared, None
    if damage := spared if safe else whole:
        target.take(damage, rules.armour(target) if harm.armour else 0)
    new = []
    for effect in imposed:
        if target.status == "dead" or (WHILE in effect.keys and not target.effect(str(effect.keys[WHILE]))):
            break
        if rules.is_immune(target, effect):
            target.scene.log.explain("{who} is immune: {what}", who=target, what=Term(effect.name))
        else:
            new += [] if target.effect(effect.name) else [effect]
            effects.impose(target, effect, "detail")
    if harm.save and not safe:
        rules.failed_save(target, sheet, spared, new)


def mend(patients: Sequence[Fighter], amount: int) -> None:
    for who in patients:
        who.scene.log.announce("{who} is healed", who=who)
        who.scene.rules.heal(who, amount)
        who.settle()


def rolled_amount(scene: Scene, call: Call) -> int:
    """The total of an amount, which is never negative. A plain number is not rolled."""
    return max(0, scene.roll(call).total if call.dice.pools else call.added)


def follow_hits(scene: Scene) -> None:
    """Let the abilities with `on=hit` follow the hits that have landed since this was last called."""
    landed, scene.landed = scene.landed, []
    for who, target in landed:
        for ability in who.abilities:
            if ability.keys.get("on") == "hit":
                follow_hit(who, ability, target)


def follow_hit(who: Fighter, ability: Ability, target: Fighter, keys: Values | None = None) -> None:
    """`keys` stand in for the ability's own, this once."""
    if target.status != "dead" and abilities.can_pay(who, ability):
        who.scene.log.tell("{ability} follows the hit", who=who, ability=Term(ability.name))
        count_use(who, ability.name)
        abilities.pay(who, ability)
        apply(who, ability.name, keys or ability.keys, [target], rider=True)
        show_text(who.scene, ability.keys)


def _passes(who: Fighter, check: Check, rider: bool) -> bool:
    scene = who.scene
    attempt = scene.rules.roll_check(who, check, "roll", N_("roll"))
    scene.log.conclude(N_("success") if attempt.success else N_("failure"))
    if attempt.roll and not rider and not scene.quiet:
        scene.result = (attempt.roll.total, bool(attempt.success))
    return bool(attempt.success)


def _saves(harm: Harm, target: Fighter, place: int, is_a_blow: bool) -> bool:
    scene = target.scene
    safe = bool(harm.save and scene.rules.roll_check(target, harm.save, numbered("sv", place), SAVE).success)
    verdict = N_("makes the save") if safe else N_("fails the save")
    if is_a_blow and harm.user:
        scene.events.append(
            Struck(harm.user.handle, target.handle, not safe, verdict, unopposed=not harm.save)
        )
    elif harm.save:
        scene.log.conclude(verdict)
    return safe


def _effects_on(target: Fighter, keys: Values, user: Fighter | None) -> list[Effect]:
    if "effect" not in keys:
        return []
    rules = target.scene.rules
    if rules.escapes(target, keys):
        target.scene.log.explain(
            "It does not take on {who}: {what}", who=target, what=Term(str(keys["effect"]))
        )
        return []
    ignored = (*OWN_KEYS, *(field.key for field in rules.ability_keys))
    name, *others = str(keys["effect"]).split(",")
    first = effect_from(name, keys, target, user, ignored)
    # The first does the bleeding and the repeating of saves for all, so that neither comes twice.
    kept = (*_LASTING_KEYS, *rules.shared_keys)
    lasting = {key: value for key, value in keys.items() if key in kept and key != "regen"}
    if first.ends or first.name in rules.leading_conditions:
        lasting[WHILE] = first.name
    return [first, *(effect_from(other, lasting, target, user) for other in others)]

"""Rule 10: casting a spell, from its slot to what it does to each target."""

from collections import Counter
from collections.abc import Sequence

from gmconsole.rules.fifth import actions, attacks, concentration, health
from gmconsole.rules.fifth.attacks import Circumstances
from gmconsole.rules.fifth.keys import listed
from gmconsole.rules.fifth.sheet import modifier
from gmconsole.rules.fifth.spells import Casting, beams_of, grown, is_only_logged, keys_of
from gmconsole.rules.kit import (
    N_,
    Ability,
    Damage,
    Dice,
    Fighter,
    Refusal,
    Row,
    Term,
    Values,
    _,
    abilities,
    ability_use,
    check_alive,
    check_curable,
    counters,
    effects,
    parse_dice,
    rolled_parts,
)


def cast_ability(
    who: Fighter, ability: Ability, targets: Sequence[Fighter], how: Circumstances, action: str | None = None
) -> None:
    """A spell on a sheet. One with `uses` or a `cost` of its own spends no slot."""
    keys = ability.keys
    spell = who.scene.tables.find("spells", str(keys["spell"]))
    if spell is None:
        spell = Row(
            "spells",
            str(keys["spell"]),
            {"name": ability.name, "text": _("the console does not know this spell")},
        )
    level = keys.get("level")
    casting = Casting(spell, level if isinstance(level, int) else spell["level"], action=action)
    cast(who, casting, targets, how, ability)
    ability_use.show_text(who.scene, keys)


def action_of(who: Fighter, spell: Row, ability: Ability | None = None) -> str:
    action = spell.word("again" if is_under_way(who, spell) else "action")
    return (
        str(ability.keys["action"]) if ability and "action" in ability.keys else action.removeprefix("action")
    )


def is_under_way(who: Fighter, spell: Row) -> bool:
    """Whether `who` is concentrating on a spell that can strike again, which then costs no slot."""
    return bool(spell.word("again")) and who.word("concentration") == spell.label


def cast(
    who: Fighter,
    casting: Casting,
    targets: Sequence[Fighter],
    how: Circumstances,
    ability: Ability | None = None,
) -> None:
    scene, spell = who.scene, casting.spell
    targets = _checked_targets(who, spell, targets)
    again, action = is_under_way(who, spell), casting.action or action_of(who, spell, ability)
    ability_use.count_use(who, str(spell.label))
    if again:
        casting = casting._replace(level=who["spell_level"] or casting.level)
        scene.log.announce("{who} brings {spell} to bear again, with no slot", 10, who=who, spell=spell)
    elif casting.level > spell["level"]:
        scene.log.announce(
            "{who} casts {spell} at level {level}", 10, who=who, spell=spell, level=str(casting.level)
        )
    else:
        scene.log.announce("{who} casts {spell}", 10, who=who, spell=spell)
    actions.spend(who, action, ability)
    if not again:
        _pay(who, casting, ability)
    _resolve(who, casting, targets, how)
    if spell["concentration"] and spell.word("effect") and targets:
        concentration.end_if_idle(who)
    if text := spell.word("text"):
        scene.log.explain("Not applied: {text}", 10, text=Term(text))
    elif is_only_logged(spell):
        scene.log.explain("The console only logs this spell", 10)
    if spell.word("damage"):
        ability_use.sum_up(who, str(spell.label), targets)


def _checked_targets(who: Fighter, spell: Row, targets: Sequence[Fighter]) -> list[Fighter]:
    if spell["self"] and any(target is not who for target in targets):
        raise Refusal(_("{spell} is cast on oneself: leave out the targets.", spell=spell))
    harmful = (
        any(spell.word(key) for key in ("damage", "save", "spell_attack"))
        or "hunted" in spell.values
        or spell["most_hp"]
    )
    if not targets and harmful and ("hunted" in spell.values or not (spell.word("again") or spell["area"])):
        raise Refusal(_("{spell} needs a target: name one after the spell.", spell=spell))
    if spell.word("special") == "revives":
        if not targets or any(target.status != "dead" for target in targets):
            raise Refusal(_("{spell} is for the dead: name one who is.", spell=spell))
        return list(targets)
    check = check_curable if spell.word("heal") else check_alive
    return [check(target) for target in targets or ([] if harmful else [who])]


def _pay(who: Fighter, casting: Casting, ability: Ability | None) -> None:
    spell, slot = casting.spell, f"slots_{casting.level}"
    if ability:
        abilities.pay(who, ability)
    has_own_price = ability and ability.keys.keys() & {"uses", "cost", "recharge"}
    if not has_own_price and counters.find(who, slot):
        abilities.spend(who, slot, 1, spell.label)
    elif not has_own_price and casting.level and any(it.name.startswith("slots") for it in who.counters):
        who.scene.log.explain("{who} has no counter {name}, so no slot is spent", 10, who=who, name=slot)
    if spell["concentration"]:
        concentration.end(who)
        concentration.begin(who, str(spell.label))
        who.mark(spell_level=casting.level if spell.word("again") else 0)


def _resolve(who: Fighter, casting: Casting, targets: list[Fighter], how: Circumstances) -> None:
    spell, keys = casting.spell, keys_of(who, casting)
    name, special = str(spell.label), spell.word("special")
    if not targets:
        return
    if "to_hit" in keys:
        _attack(who, casting, Ability(name, keys), targets, how)
        return
    if how.crit and spell["follows_hit"]:
        keys, how = attacks.with_dice_doubled(keys), how._replace(crit=False)
    cover = attacks.bonus_to_saves(who, name, keys, how)
    if special == "darts":
        _throw_darts(who, casting, parse_dice(str(keys["damage"])), targets)
        return
    targets = [target for target in targets if _prepare(who, spell, target, keys)]
    if "hunted" in keys:
        _lift_mark(who, name)
    if spell["armour_base"]:
        for target in targets:
            ability_use.apply(
                who, name, {**keys, "least_ac": spell["armour_base"] + modifier(target, "dex")}, [target]
            )
    elif "temp" in keys:
        amount = ability_use.rolled_amount(
            who.scene, who.call("dmg", parse_dice(str(keys["temp"])), N_("temporary hp"))
        )
        for target in targets:
            health.give_temporary(target, amount)
    elif targets:
        ability_use.apply(who, name, keys, targets, save_mod=cover)


def _lift_mark(who: Fighter, spell: str) -> None:
    """A hunter's mark or a hex lies on one creature, and moves to the next."""
    for bearer, effect in effects.borne(who.scene):
        if effect.keys.get("spell") == spell and effect.needs == who.handle:
            effects.run_out(bearer, effect)


def _prepare(who: Fighter, spell: Row, target: Fighter, keys: Values) -> bool:
    """Do what needs no roll. False if the spell has nothing more to do to this target."""
    scene, special = who.scene, spell.word("special")
    for effect in target.effects:
        if effect.name in listed(spell.values, "cures"):
            effects.run_out(target, effect)
    if special == "revives":
        target.mark(killed=0)
    if special == "heals-all" or (special == "revives" and "heal" not in keys):
        ability_use.mend([target], target["max_hp"])
    if special == "stabilizes" and health.is_dying(target):
        health.stabilize(target)
    if special == "revives" and "heal" in keys:
        health.stop_dying(target)
    if not spell["most_hp"]:
        return True
    is_weak = target["hp"] <= spell["most_hp"]
    if special == "kills" and is_weak:
        scene.struck(who, target, True, unopposed=True)
        target.set(hp=0)
        target.kill(who)
    elif special != "kills" and not is_weak:
        scene.log.explain(
            "{who} has more than {n} hp, and is not affected", 10, who=target, n=spell["most_hp"]
        )
    return is_weak != (special == "kills")


def _attack(
    who: Fighter, casting: Casting, ability: Ability, targets: list[Fighter], how: Circumstances
) -> None:
    beams = beams_of(who, casting)
    if len(targets) > beams:
        raise Refusal(
            _("{spell} has no more than {n} for its targets: name fewer.", spell=casting.spell, n=beams)
        )
    statuses = {target: target.status for target in targets}
    for beam in range(beams):
        # A ray is not spent on someone whom an earlier one has felled.
        standing = [it for it in targets if it.up or it.status == statuses[it]]
        if not standing:
            who.scene.log.explain("Every target has fallen, so the rest is not rolled", 10)
            return
        target = targets[beam % len(targets)]
        target = target if target in standing else standing[0]
        before = target["hp"] + target["temp_hp"]
        attacks.attack(who, target, ability, how if beam == 0 else how._replace(crit=False))
        drained = (before - target["hp"] - target["temp_hp"]) // 2
        if casting.spell.word("special") == "drains" and drained:
            ability_use.mend([who], drained)


def _throw_darts(who: Fighter, casting: Casting, dart: Dice, targets: list[Fighter]) -> None:
    scene, darts = who.scene, beams_of(who, casting)
    if len(targets) > darts:
        raise Refusal(
            _("{spell} has no more than {n} for its targets: name fewer.", spell=casting.spell, n=darts)
        )
    for target, count in Counter(targets[place % len(targets)] for place in range(darts)).items():
        scene.struck(who, target, True, unopposed=True)
        parts = rolled_parts(scene, who.call("dmg", grown(dart, dart, count - 1), N_("damage")))
        target.take(Damage(parts, who, str(casting.spell.label), magical=True))

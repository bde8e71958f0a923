"""Rule 10: casting a spell with the caster's numbers."""

from collections import Counter
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import tomli
from attrs import evolve as replace

from gmconsole.rules.fifth import actions, attacks, concentration, health
from gmconsole.rules.fifth.attacks import Circumstances
from gmconsole.rules.fifth.keys import EFFECT_KEYS, listed
from gmconsole.rules.fifth.sheet import SCORE, caster_level, modifier
from gmconsole.rules.kit import (
    N_,
    Ability,
    Choice,
    Damage,
    Dice,
    DiceText,
    Fighter,
    Number,
    Refusal,
    Row,
    Switch,
    Table,
    Term,
    Text,
    Value,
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

_ACTION = Choice("action", "bonus", "reaction", "none")
EFFECT_COLUMNS = {
    "effect": Text(),
    "rounds": Number(1, 99_999),
    "until": Choice("end", "start"),
    "of": Choice("user", "target"),
    "bleed": DiceText(),
    **dict.fromkeys(("ac", "regen", "dex_save", "perception", "stealth"), Number()),
    **{field.key: field.kind for field in EFFECT_KEYS if field.key not in ("spell", "magical")},
}
TABLE = Table(
    N_("Spells"),
    {
        "level": Number(0, 9),
        "action": _ACTION,
        "again": _ACTION,
        "spell_attack": Choice(N_("melee"), N_("ranged")),
        "save": SCORE,
        **dict.fromkeys(("damage", "heal", "temp", "per_level"), DiceText()),
        **dict.fromkeys(("beams", "armour_base", "most_hp"), Number(1, 999)),
        **dict.fromkeys(
            ("half", "area", "self", "adds_mod", "repeats_save", "scales", "follows_hit"), Switch()
        ),
        "special": Choice("darts", "drains", "heals-all", "kills", "raises-max", "revives", "stabilizes"),
        **dict.fromkeys(("types", "cures", "text"), Text()),
        **EFFECT_COLUMNS,
    },
    ("level",),
    search=("level",),
)
_CANTRIP_STEPS = (5, 11, 17)


@cache
def load_table() -> dict[str, dict[str, Any]]:
    return tomli.loads(Path(__file__).with_name("spells.toml").read_text(encoding="utf-8"))


class Casting(NamedTuple):
    spell: Row
    level: int
    damage_type: str = ""
    dc: int | None = None
    action: str | None = None
    """What it takes, if not the spell's or the ability's own action."""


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


def is_only_logged(spell: Row) -> bool:
    return spell.columns.keys() <= {"level", "action", "concentration"}


def keys_of(who: Fighter, casting: Casting) -> Values:
    """The spell as the keys of an ability, with the caster's numbers."""
    spell = casting.spell
    keys: dict[str, Value] = {
        key: value for key, value in spell.columns.items() if key in EFFECT_COLUMNS and value
    }
    keys["magical"] = 1
    if spell.word("effect"):
        keys = {
            "of": "user",
            "spell": str(spell.label),
            **keys,
            **({"needs": "user"} if spell["concentration"] else {}),
        }
        if "resist" not in keys and spell.word("types") and not spell.word("damage"):
            keys["resist"] = _chosen_type(casting)
    if score := spell.word("save"):
        keys["save"] = f"{score}:{casting.dc or who['spell_dc']}"
        keys |= {"half": 1} if spell["half"] else {}
    if spell["repeats_save"]:  # Without a first save, the later ones are of Constitution.
        keys["ends"] = f"{score or 'con'}:{casting.dc or who['spell_dc']}"
    if reach := spell.word("spell_attack"):
        keys |= {"to_hit": who["spell_attack"], **({"ranged": 1} if reach == "ranged" else {})}
    for key in ("damage", "heal", "temp"):
        if spell.word(key):
            keys[key] = str(_amount(who, casting, key))
    if spell.word("special") == "raises-max":
        keys["max_hp"] = parse_dice(str(keys["heal"])).bonus
    return keys


def beams_of(who: Fighter, casting: Casting) -> int:
    spell = casting.spell
    return spell["beams"] + _steps(who, casting) if spell["beams"] else 1


def _steps(who: Fighter, casting: Casting) -> int:
    """How many times the spell grows: by the slot's level, or for a cantrip by the caster's."""
    if casting.spell["level"]:
        return casting.level - casting.spell["level"]
    return sum(caster_level(who) >= level for level in _CANTRIP_STEPS)


def _amount(who: Fighter, casting: Casting, key: str) -> Dice:
    spell = casting.spell
    dice = spell.dice(key)
    more = spell.dice(key) if spell["scales"] else spell.dice("per_level")
    dice = _grown(dice, more, _steps(who, casting))
    if spell["adds_mod"]:
        dice += Dice((), who["spell_mod"])
    usual = _chosen_type(casting) if spell.word("types") else next(iter(dice.labels), "")
    return dice.labelled(usual) if key == "damage" else dice


def _grown(dice: Dice, more: Dice, times: int) -> Dice:
    """`dice` with `more` added so many times, each to the dice of its own type."""
    more = more.labelled(next(iter(dice.labels), ""))
    for _time in range(times):
        dice += more
    in_order = sorted(dice.pools, key=lambda term: (*dice.labels, "").index(term.label))
    return sum((Dice((term,)) for term in in_order), replace(dice, pools=()))


def _chosen_type(casting: Casting) -> str:
    types = listed(casting.spell.values, "types")
    if casting.damage_type and casting.damage_type not in types:
        choices = ", ".join(map(_, types))
        raise Refusal(
            _("{spell} cannot be of that type: choose from {choices}.", spell=casting.spell, choices=choices)
        )
    return casting.damage_type or types[0]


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
        parts = rolled_parts(scene, who.call("dmg", _grown(dart, dart, count - 1), N_("damage")))
        target.take(Damage(parts, who, str(casting.spell.label), magical=True))

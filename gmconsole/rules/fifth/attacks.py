"""Rules 3 and 7: one attack roll, its damage, and what rides on it."""

from typing import NamedTuple

from gmconsole.rules.fifth import conditions, d20, traits
from gmconsole.rules.fifth.keys import OCCASIONS
from gmconsole.rules.fifth.sheet import SIZES, modifier
from gmconsole.rules.kit import (
    N_,
    PARTY,
    Ability,
    Damage,
    Dice,
    Fighter,
    Parts,
    Refusal,
    Term,
    Value,
    Values,
    _,
    ability_use,
    counters,
    parse_dice,
    rolled_parts,
    summed,
)

COVER = {"half": 2, "three-quarters": 5}
UNARMED = N_("unarmed strike")


class Circumstances(NamedTuple):
    """What the GM says about an attack."""

    adv: bool = False
    dis: bool = False
    cover: str = ""
    mod: int = 0
    crit: bool = False
    ranged: bool | None = None
    """None leaves it to the ability."""
    magical: bool = False


def bonus_to_saves(who: Fighter, name: str, keys: Values, how: Circumstances) -> int:
    """For what makes no attack roll: cover helps a Dexterity save, and all other circumstances are refused."""
    covers = str(keys.get("save", "")).startswith("dex")
    if how != Circumstances(cover=how.cover if covers else ""):
        raise Refusal(_("{ability} makes no attack roll: leave out what would change one.", ability=name))
    if how.cover:
        who.scene.log.explain("Cover adds {n} to the save", rule=3, n=COVER[how.cover])
    return COVER.get(how.cover, 0)


def with_dice_doubled(keys: Values) -> Values:
    """Damage that comes with a critical hit is doubled too, unless a save stands between."""
    if "damage" not in keys or "save" in keys:
        return keys
    return {**keys, "damage": str(parse_dice(str(keys["damage"])).doubled())}


def unarmed_strike(who: Fighter) -> Ability:
    strength = modifier(who, "str")
    keys: Values = {"to_hit": strength + who["proficiency"], "damage": f"{max(0, 1 + strength)}[bludgeoning]"}
    return Ability(str(UNARMED), keys)


def attack(who: Fighter, target: Fighter, ability: Ability, how: Circumstances) -> None:
    scene, keys = who.scene, ability.keys
    suffix = scene.next_blow()
    ranged = "ranged" in keys if how.ranged is None else how.ranged
    if who.effects and (charm := who.effect("charmed")) and conditions.holder_of(charm, who) == target.handle:
        scene.forbid("{who} is charmed by {target}.", rule=7, who=who, target=target)
    scene.log.announce(
        "{who} attacks {target} · {weapon}", 3, who=who, target=target, weapon=Term(ability.name)
    )
    if ability.name == UNARMED and who.side == PARTY and not any("to_hit" in it.keys for it in who.abilities):
        if scene.dice.knows("dmg") and not _damage_may_have_dice(who, target):
            message = N_(
                "{who} has no attack on the sheet for dmg= to belong to: type damage {handle} and the amount."
            )
            raise Refusal(_(message, who=who, handle=target.handle))
        scene.log.explain("No attack is on the sheet: type damage for what a player rolls", rule=3)
    edge = _edge(who, target, ability, ranged, how)
    lands, critical = _roll_to_hit(who, target, keys, how, edge, "hit" + suffix)
    helpless = lands and not critical and not ranged and conditions.cause(target, "helpless")
    critical = critical or bool(helpless)
    scene.struck(who, target, lands, N_("critical hit") if critical else "", rule=3)
    scene.landed.clear()  # Riders are told apart by attack, so they follow from here.
    if helpless:
        scene.log.explain("{why}: every melee hit is critical", rule=7, who=target, why=Term(helpless))
    dice = _damage_dice(who, target, keys, ranged, edge.is_advantage) if lands else None
    if who.effects or target.effects:
        d20.use_up(who, "adv", "dis", "advantage", "disadvantage", "attack")
        d20.use_up(target, "against")
    if dice is None:
        return
    if dice.pools or dice.bonus:
        call = who.call("dmg" + suffix, dice.doubled() if critical else dice, N_("damage"))
        magical = how.magical or "magical" in keys
        if (
            scene.quiet
            and dice.pools
            and len(dice.labels) > 1
            and "drains" not in keys
            and not _minds_types(target)
        ):
            # Exact odds then branch on the total alone, and not on each type's share of it.
            parts: Parts = {dice.labels[0]: max(0, scene.roll(call).total)}
        else:
            parts = rolled_parts(scene, call)
        target.take(Damage(parts, who, ability.name, critical, magical))
    _follow(who, target, ability, critical)


def _damage_may_have_dice(who: Fighter, target: Fighter) -> bool:
    """Whether an effect may add dice to an unarmed strike."""
    return any(it.keys.keys() & {"extra_damage", "hunted"} for it in (*who.effects, *target.effects))


def _minds_types(who: Fighter) -> bool:
    if who.effects or any(map(who.words, ("resist", "immune", "vulnerable"))):
        return True
    return any(traits.find(who, trait) for trait in ("regeneration", "absorption", "undead-fortitude"))


def armour_class(who: Fighter) -> Parts:
    if not who.effects:
        return {N_("AC"): who["ac"]}
    worn = who["ac"] - who.added("ac")
    parts = summed({N_("AC"): worn}, who.from_effects("defence"))
    for effect in who.effects:
        least = effect.keys.get("least_ac")
        raised = least - worn if isinstance(least, int) and least > worn else 0
        worn += raised
        parts = summed(parts, {effect.name: raised + effect.adds.get("ac", 0)})
    return parts


def _edge(who: Fighter, target: Fighter, ability: Ability, ranged: bool, how: Circumstances) -> d20.Edge:
    edge = d20.Edge([N_("GM")] * how.adv, [N_("GM")] * how.dis)
    for name, keys in conditions.powers_on(target):
        against = keys.get("against")
        if against == "adv" or (against == "near" and not ranged):
            edge.advantage.append(name)
        elif against:
            edge.disadvantage.append(name)
    if (
        who.effects
        and (grapple := who.effect("grappled"))
        and conditions.holder_of(grapple, who) not in ("", target.handle)
    ):
        edge.disadvantage.append(grapple.name)
    for source in (ability, traits.find(who, "frenzy")):
        if source and "adv_if" in source.keys and _holds(occasion := str(source.keys["adv_if"]), who, target):
            edge.advantage.append(OCCASIONS[occasion] if source is ability else source.name)
    if not who.scene.quiet and not edge.advantage and (trait := traits.find(who, "pack-tactics")):
        who.scene.log.explain("{trait}: add adv if an ally is beside the target", trait=Term(trait.name))
    return edge


def _holds(occasion: str, who: Fighter, target: Fighter) -> bool:
    if occasion == "target-hurt":
        return target["hp"] < target["max_hp"]
    if occasion == "target-held":
        grapple = target.effect("grappled")
        return grapple is not None and conditions.holder_of(grapple, target) == who.handle
    return who.status == "wounded" if occasion == "bloodied" else who.scene.queue.round == 1


def _roll_to_hit(
    who: Fighter, target: Fighter, keys: Values, how: Circumstances, edge: d20.Edge, name: str
) -> tuple[bool, bool]:
    """Whether it lands, and whether as a 20."""
    scene = who.scene
    mods = summed({N_("to hit"): int(str(keys["to_hit"])), N_("GM"): how.mod}, who.from_effects("attack"))
    call = d20.call_for(who, name, N_("hit"), ("attacks",), mods, edge)
    if how.crit and not scene.dice.knows(name):
        return True, True
    defence = armour_class(target)
    if how.cover:
        defence = {**defence, N_("cover"): COVER[how.cover]}
    roll = scene.roll(call, vs=defence, rule=3)
    if roll.shows(20) or (how.crit and roll.finished):
        return True, True
    if how.crit and not roll.by_console:
        raise Refusal(_("crit means a 20, and {name}= shows none: keep one of the two.", name=name))
    return how.crit or (not roll.shows(1) and roll.reaches(sum(defence.values()))), how.crit


def _damage_dice(who: Fighter, target: Fighter, keys: Values, ranged: bool, advantage: bool) -> Dice:
    """All the attack's dice, in printed order, and then those of effects."""
    bloodied = who.status == "wounded" and "bloodied_damage" in keys
    dice = parse_dice(str(keys.get("bloodied_damage" if bloodied else "damage", 0)))
    more: list[tuple[str, Value]] = []
    if advantage and "advantage_damage" in keys:
        more.append((N_("advantage"), keys["advantage_damage"]))
    for name, powers in conditions.powers_on(who):
        more += [
            (name, powers[key]) for key in ("extra_damage", *["melee_damage"] * (not ranged)) if key in powers
        ]
    for effect in target.effects:
        if "hunted" in effect.keys and conditions.holder_of(effect, target) == who.handle:
            more.append((effect.name, effect.keys["hunted"]))
    for why, added in more:
        who.scene.log.explain("{why} adds {dice} to the damage", rule=3, who=who, why=Term(why), dice=added)
        dice += parse_dice(str(added)).labelled(next(iter(dice.labels), ""))
    return dice


def _follow(who: Fighter, target: Fighter, ability: Ability, critical: bool) -> None:
    """The attack's own save and effect, and then the abilities that follow a hit."""
    keys = ability.keys
    if target.status != "dead" and ("save" in keys or "effect" in keys):
        rider = {key: value for key, value in keys.items() if key not in ("damage", "check")}
        rider |= {"damage": keys["save_damage"]} if "save_damage" in keys else {}
        ability_use.apply(who, ability.name, rider, [target], rider=True)
    ability_use.show_text(who.scene, keys)
    for other in who.abilities:
        if "on" in other.keys:
            follows = counters.name_key(str(other.keys.get("with", ability.name)))
            if follows == counters.name_key(ability.name):
                ability_use.follow_hit(
                    who, other, target, with_dice_doubled(other.keys) if critical else None
                )


def is_too_large(who: Fighter, keys: Values) -> bool:
    largest = Term(str(keys.get("max_size", SIZES[-1])))
    return SIZES.index(Term(who.word("size"))) > SIZES.index(largest)

"""The traits that apply by themselves."""

from gmconsole.rules.fifth import conditions
from gmconsole.rules.fifth.keys import listed
from gmconsole.rules.kit import Ability, Check, Damage, Effect, Fighter, Term, effects

MARKS = ("no_regeneration",)


def find(who: Fighter, trait: str) -> Ability | None:
    for ability in who.abilities:
        if ability.keys.get("trait") == trait:
            return ability
    return None


def begin_innate_effect(who: Fighter) -> None:
    """Some creatures are always invisible or blurred."""
    if (trait := find(who, "innate")) and "effect" in trait.keys:
        keys = {key: value for key, value in trait.keys.items() if key in ("against", "text")}
        effects.begin(who, Effect(str(trait.keys["effect"]), keys=keys))


def evades(who: Fighter, save: Check) -> bool:
    trait = find(who, "evasion")
    if trait is None or save.stat not in ("dex", "dex_save") or conditions.cause(who, "incapacitated"):
        return False
    who.scene.log.explain(
        "{who} has {trait}: half damage, or none after a save", who=who, trait=Term(trait.name)
    )
    return True


def absorb(who: Fighter, damage: Damage) -> None:
    """Damage of one type, to which `who` is immune, heals it instead."""
    trait = find(who, "absorption")
    if trait and (amount := sum(damage.parts.get(kind, 0) for kind in listed(trait.keys, "absorbs"))):
        _heal(who, amount, trait)


def note_damage(who: Fighter, damage: Damage) -> None:
    """Some types of damage stop regeneration for a turn."""
    trait = find(who, "regeneration")
    if trait and any(damage.parts.get(kind) for kind in listed(trait.keys, "unless")):
        who.mark(no_regeneration=1)


def regenerate(who: Fighter) -> None:
    trait = find(who, "regeneration")
    if trait is None or not who.up:
        return
    if who["no_regeneration"]:
        who.scene.log.confide("{who} does not regenerate this turn", who=who)
        who.mark(no_regeneration=0)
    elif who["hp"] < who["max_hp"]:
        _heal(who, int(str(trait.keys.get("regen", 0))), trait)


def remind(who: Fighter, moment: str) -> None:
    """Tell the GM of the abilities that fall due at this moment, but whose targets only the GM knows."""
    for ability in who.abilities:
        if ability.keys.get("remind") == moment:
            log, name = who.scene.log, Term(ability.name)
            log.confide("Remember: {who} has {ability}", who=who, ability=name)
            if text := ability.keys.get("text"):
                log.explain("{text}", text=text)


def _heal(who: Fighter, amount: int, trait: Ability) -> None:
    who.scene.log.announce("{who} heals from an effect: {effect}", who=who, effect=Term(trait.name))
    who.scene.rules.heal(who, amount)
    who.settle()

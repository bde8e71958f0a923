"""The traits that apply by themselves, and what Legendary Resistance needs to remember of a failed save."""

from collections.abc import Sequence

from gmconsole.rules.fifth.keys import listed
from gmconsole.rules.kit import Ability, Damage, Effect, Fighter, Term

MARKS = ("no_regeneration", "failed_save", "would_end", "suffered", "health_before", "spared", "spared_types")
_FORGOTTEN = dict.fromkeys(MARKS[1:], "")


def find(who: Fighter, trait: str) -> Ability | None:
    for ability in who.abilities:
        if ability.keys.get("trait") == trait:
            return ability
    return None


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
        who.scene.log.announce("{who} heals from an effect: {effect}", who=who, effect=Term(trait.name))
        who.scene.rules.heal(who, int(str(trait.keys.get("regen", 0))))
        who.settle()


def note_save(who: Fighter, success: bool | None, would_end: str) -> None:
    """Rule 9: a save that did not succeed can be resisted, until the next one."""
    trait = find(who, "legendary-resistance")
    if trait is None:
        return
    forget_save(who)
    if not success:
        who.mark(failed_save=1, would_end=would_end)


def note_consequences(who: Fighter, spared: Damage | None, effects: Sequence[Effect]) -> None:
    if who["failed_save"]:
        parts = spared.parts if spared else {}
        if can_resist(who):
            who.scene.log.explain(
                "A Legendary Resistance would make it a success: resist {handle}", 9, handle=who.handle
            )
        who.mark(
            health_before=(who["hp"], who["temp_hp"]),
            suffered=tuple(effect.name for effect in effects if not who.effect(effect.name)),
            spared=tuple(parts.values()),
            spared_types=tuple(kind or "-" for kind in parts),
        )


def can_resist(who: Fighter) -> bool:
    trait = find(who, "legendary-resistance") if who["failed_save"] else None
    return trait is not None and trait.ready


def forget_save(who: Fighter) -> None:
    if who["failed_save"]:
        who.mark(**_FORGOTTEN)

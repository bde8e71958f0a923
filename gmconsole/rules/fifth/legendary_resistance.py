"""Rule 9: Legendary Resistance. What a failed save cost is kept in marks, so that `resist` can give it back."""

from collections.abc import Sequence

from gmconsole.rules.fifth import traits
from gmconsole.rules.kit import Damage, Effect, Fighter, Refusal, Term, Values, _, abilities, effects

MARKS = ("failed_save", "would_end", "suffered", "health_before", "health_after", "spared", "spared_types")
_TRAIT = "legendary-resistance"
_NO_TYPE = "-"


def note_save(who: Fighter, success: bool | None, would_end: str) -> None:
    """A save that did not succeed can be resisted, until the next one."""
    if traits.find(who, _TRAIT):
        forget_save(who)
        if not success:
            who.mark(failed_save=1, would_end=would_end, health_after=_health(who))


def note_consequences(who: Fighter, before: Values, spared: Damage | None, new: Sequence[Effect]) -> None:
    if who["failed_save"]:
        parts = spared.parts if spared else {}
        who.mark(
            health_before=(int(str(before["hp"])), int(str(before["temp_hp"] or 0))),
            health_after=_health(who),
            suffered=tuple(effect.name for effect in new),
            spared=tuple(parts.values()),
            spared_types=tuple(kind or _NO_TYPE for kind in parts),
        )
        offer(who)


def offer(who: Fighter) -> None:
    if can_resist(who):
        who.scene.log.explain(
            "A Legendary Resistance would make it a success: resist {handle}", 9, handle=who.handle
        )


def can_resist(who: Fighter) -> bool:
    trait = traits.find(who, _TRAIT) if _has_just_failed(who) else None
    return trait is not None and trait.ready


def forget_save(who: Fighter) -> None:
    if who["failed_save"]:
        who.mark(**dict.fromkeys(MARKS, ""))


def resist(who: Fighter) -> None:
    """Put back what the failed save cost, and deal what a success would have."""
    if (trait := traits.find(who, _TRAIT)) is None:
        raise Refusal(_("{who} has no Legendary Resistance: undo the step, or amend its save.", who=who))
    if not _has_just_failed(who):
        raise Refusal(_("{who} has not just failed a save: type resist straight after one.", who=who))
    who.scene.log.announce("{who} uses {what}", rule=9, who=who, what=Term(trait.name))
    abilities.pay(who, trait)
    ending, before = (*who.words("suffered"), who.word("would_end")), who.numbers("health_before")
    kinds = (kind.removeprefix(_NO_TYPE) for kind in who.words("spared_types"))
    spared = dict(zip(kinds, who.numbers("spared"), strict=True))
    forget_save(who)
    if before and before != _health(who):
        who.mark(killed=0)
        who.scene.rules.move_hp(who, before[0])
        who.set(temp_hp=before[1])
        who.settle()
    for effect in who.effects:
        if effect.name in ending:
            effects.run_out(who, effect)
    if spared:
        who.take(Damage(spared, magical=True))


def _has_just_failed(who: Fighter) -> bool:
    """Once it has been hurt or healed again, the old hit points cannot be put back."""
    return bool(who["failed_save"]) and who.numbers("health_after") == _health(who)


def _health(who: Fighter) -> tuple[int, int]:
    return who["hp"], who["temp_hp"]

"""Rule 8: a caster concentrates on one thing, and its effects end when that does."""

from attrs import evolve as replace

from gmconsole.rules.fifth import conditions, d20
from gmconsole.rules.kit import N_, Check, Effect, Fighter, Term, effects

MARKS = ("concentration", "spell_level")
_LEAST_DC, _MOST_DC = 10, 30


def begin(who: Fighter, name: str) -> None:
    if who.word("concentration") != name:
        end(who)
        who.mark(concentration=name)
        who.scene.log.explain("{who} concentrates on {what}", rule=8, who=who, what=Term(name))


def end(who: Fighter) -> None:
    if not (name := who.word("concentration")):
        return
    who.mark(concentration="", spell_level=0)
    who.scene.log.confide("{who} stops concentrating on {what}", rule=8, who=who, what=Term(name))
    for bearer, effect in _kept_up_by(who):
        if _subject(effect) == name:
            effects.run_out(bearer, effect)


def test(who: Fighter, damage: int) -> None:
    """Damage calls for a Constitution save."""
    if who.word("concentration"):
        check = Check("con", vs=max(_LEAST_DC, min(_MOST_DC, damage // 2)), saving=True)
        kept = d20.roll_check(who, check, d20.CONCENTRATION_ROLL, N_("concentration")).success
        who.scene.log.conclude(N_("success") if kept else N_("failure"), rule=8)
        if not kept:
            end(who)


def effect_begun(who: Fighter, effect: Effect) -> None:
    if "concentration" in effect.keys:
        caster = who.scene[effect.needs or effect.anchor]
        who.effects = tuple(replace(it, needs=caster.handle) if it == effect else it for it in who.effects)
        begin(caster, _subject(effect))
    if "incapacitated" in conditions.powers_of(effect):
        end(who)


def effect_ended(who: Fighter, effect: Effect) -> None:
    """With its last effect, there is nothing left to concentrate on."""
    if "concentration" in effect.keys and effect.needs in who.scene.state.combatants:
        caster = who.scene[effect.needs]
        if caster.word("concentration") == _subject(effect):
            end_if_idle(caster)


def end_if_idle(who: Fighter) -> None:
    """A spell that can strike again keeps its `spell_level`, and goes on without any effect."""
    if not who["spell_level"] and not _kept_up_by(who):
        end(who)


def _subject(effect: Effect) -> str:
    return str(effect.keys.get("spell") or effect.name)


def _kept_up_by(who: Fighter) -> list[tuple[Fighter, Effect]]:
    borne = effects.borne(who.scene)
    return [(bearer, it) for bearer, it in borne if "concentration" in it.keys and it.needs == who.handle]

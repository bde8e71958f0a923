"""A combatant as the players see it, and the party's sheets."""

from collections.abc import Iterator, Sequence

from attrs import evolve as replace

from gmconsole.analysis.player_view.audience import Audience
from gmconsole.display.descriptions import ability_state, counter_value, counts_wounds
from gmconsole.engine.changes import changes_of
from gmconsole.engine.ruleset import RuleSet
from gmconsole.engine.scene import Scene
from gmconsole.engine.schema.value_types import as_text
from gmconsole.engine.views import SheetLine
from gmconsole.i18n import _, translate
from gmconsole.model.evolve import evolve_all
from gmconsole.model.state import FOES, PARTY, Ability, Combatant, Effect, State, Value


def without_secret_effects(rules: RuleSet, state: State, audience: Audience) -> State:
    """The state with everyone's numbers as they would be without the effects that the players cannot see."""
    scene, cleaned = Scene(rules, state, quiet=True), {}
    for handle, who in state.combatants.items():
        effects = tuple(it for it in who.effects if audience.sees_effect(handle, it.name))
        if effects != who.effects and handle in audience.handles:
            if not who.hazard and rules.fields:
                scene[handle].effects = effects
                who = evolve_all(state, changes_of(scene[handle])).combatants[handle]
            cleaned[handle] = replace(who, effects=effects)
    return replace(state, combatants={**state.combatants, **cleaned})


def as_seen(who: Combatant, mob: str, audience: Audience) -> Combatant:
    """A new record that holds only the fields listed here. `who` must be without its secret effects."""
    is_secret = audience.secret_words.are_in
    seen = Combatant(
        audience.handles[who.handle],
        audience.names[who.handle],
        FOES if who.side != PARTY and is_secret(who.side) else who.side,
        out=who.out,
        status=who.status,
        effects=tuple(Effect(effect.name) for effect in who.effects),
        mob=mob,
        hazard=who.hazard,
    )
    if who.hazard:
        return seen
    if who.side != PARTY:
        return replace(seen, health=who.health, vigour=_vigour_in_words(who))
    return replace(
        seen,
        sheet={key: _value_seen(value, audience) for key, value in who.stats.items()},
        effects=tuple(Effect(effect.name, effect.rounds) for effect in who.effects),
        pyramid=who.pyramid,
        filled=who.filled,
        filled_before=who.filled_before,
        health=who.health,
        gauge=who.gauge,
        vigour=who.vigour,
        abilities=tuple(_ability_seen(it, audience) for it in who.abilities if not is_secret(it.name)),
        counters=tuple(it for it in who.counters if not is_secret(it.name)),
    )


def sheet_of(
    who: Combatant, stat_block: Sequence[SheetLine], scene: Scene, audience: Audience
) -> list[SheetLine]:
    """The values that are set, without the reasons, since those may name a hidden effect or mount."""
    values = map(_without_reason, stat_block) if stat_block else _values(who, scene)
    lines = [line for line in values if not _is_secret(line.value, audience)]
    groups = list(dict.fromkeys(line.group for line in lines))
    return [
        *sorted(lines, key=lambda line: groups.index(line.group)),
        *(SheetLine(_("Counters"), it.name.replace("_", " "), counter_value(it)) for it in who.counters),
        *(SheetLine(_("Abilities"), translate(it.name), ability_state(it)) for it in who.abilities),
    ]


def _without_reason(line: SheetLine) -> SheetLine:
    value = f"{line.value} ({line.why})" if line.layout == "score" and line.why else line.value
    return SheetLine(line.group, line.label, value, key=line.key)


def _is_secret(text: str, audience: Audience) -> bool:
    return audience.secret_words.are_in(text) or audience.names_secret_effect(text, ())


def _values(who: Combatant, scene: Scene) -> Iterator[SheetLine]:
    stats, fields = who.sheet, scene.rules.fields
    if not fields:
        yield from (SheetLine("", key, as_text(value), key=key) for key, value in stats.items() if value)
    caps = {field.cap for field in fields}
    for field in fields:
        value = stats.get(field.key, "")
        if field.key in caps or counts_wounds(who, value):
            continue
        if stats.get(field.cap) if field.cap else value:
            text = field.kind.show(value, scene) + (f"/{stats[field.cap]}" if field.cap else "")
            yield SheetLine(translate(field.group), translate(field.label), text, key=field.key)


def _vigour_in_words(who: Combatant) -> int:
    """For a foe's colour on screen, which must say no more than its word of health does."""
    words = [tier.name for tier in who.pyramid.tiers]
    if who.health not in words:
        return 100 if who.status == "ok" else 50
    return 100 - 100 * (words.index(who.health) + 1) // len(words)


def _value_seen(value: Value, audience: Audience) -> Value:
    if isinstance(value, int):
        return value
    if isinstance(value, tuple):
        words = tuple(it for it in value if isinstance(it, str) and not _is_secret(it, audience))
        return words if any(isinstance(it, str) for it in value) else value
    if value.startswith("@"):
        other = audience.handles.get(value[1:])
        return f"@{other}" if other else ""
    return "" if _is_secret(value, audience) else value


def _ability_seen(ability: Ability, audience: Audience) -> Ability:
    """Its `needs` and `of` are left out, since they hold the GM's handles."""
    private = ("needs", "of", *(("secret", "effect") if ability.keys.get("secret") else ()))
    keys = {key: value for key, value in ability.keys.items() if key not in private}
    return replace(ability, keys={key: it for key, it in keys.items() if _value_seen(it, audience) == it})

"""Rule 7: conditions that worsen, that damage ends, and that last only while a grappler holds on."""

from attrs import evolve as replace

from gmconsole.rules.fifth import conditions
from gmconsole.rules.kit import Effect, Fighter, effects


def worsen(who: Fighter, effect: Effect) -> str:
    """A repeated save has failed. Gives the name of the effect that `who` now has."""
    if "worsens" not in effect.keys:
        return effect.name
    name = str(effect.keys["worsens"])
    keys = {key: value for key, value in effect.keys.items() if key != "worsens"}
    keys["text"] = str(conditions.READY_MADE[name].summary)
    keys |= {"fragile": 1} if name == "unconscious" else {}
    # Only paralysis allows further saves.
    worse = replace(effect, name=name, keys=keys, ends=effect.ends if name == "paralyzed" else "")
    if not who.scene.rules.is_immune(who, worse):
        effects.impose(who, worse)
    effects.run_out(who, effect)
    return name


def end_fragile(who: Fighter) -> None:
    for effect in who.effects:
        if "fragile" in effect.keys:
            effects.run_out(who, effect)


def effect_begun(who: Fighter, effect: Effect) -> None:
    """A grapple ends when the grappler falls, or is incapacitated."""
    if effect.name == "grappled" and (grappler := conditions.holder_of(effect, who)):
        who.effects = tuple(replace(it, needs=grappler) if it == effect else it for it in who.effects)
    if "incapacitated" in conditions.powers_of(effect):
        for bearer, other in effects.borne(who.scene):
            if other.name == "grappled" and other.needs == who.handle:
                effects.run_out(bearer, other)

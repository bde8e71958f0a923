"""How a creature fights in the simulator."""

from gmconsole.rules.fifth import conditions, traits, using
from gmconsole.rules.kit import Ability, Fighter


def attack(who: Fighter, enemy: Fighter) -> str | None:
    """The next attack of the action. Pack Tactics counts whenever an ally is up."""
    if who.effects and conditions.cause(who, "incapacitated"):
        return None
    if who["action_used"] and not (who.words("slots_left") and using.attacks_left(who)):
        return None
    in_a_pack = traits.find(who, "pack-tactics") and _has_an_ally(who)
    return f"attack {enemy.handle} adv" if in_a_pack else f"attack {enemy.handle}"


def usual_targets(who: Fighter, ability: Ability) -> int:
    keys = ability.keys
    spell = who.scene.tables.find("spells", str(keys["spell"])) if "spell" in keys else None
    is_a_blast = "area" in keys or (spell["area"] if spell else "half" in keys and "range" not in keys)
    return who.scene.rules.in_a_blast if is_a_blast else 1


def _has_an_ally(who: Fighter) -> bool:
    return any(it.side == who.side and it is not who and it.up for it in who.scene.fighters.values())

"""How a combatant fights in a simulation. One who has thaumaturgy casts when that beats its weapon."""

from gmconsole.dice import mean_of
from gmconsole.rules.kit import Dice, Fighter, Parts, Row, hands
from gmconsole.rules.wrm import actions, blows, magic, rolls


def next_command(who: Fighter, enemy: Fighter) -> str | None:
    if not actions.attacks_left(who):
        return None
    can_cast = who["mage"] and not who["attacks_spent"] and "thaumaturgy" in who.words("skills")
    if can_cast and (spell := _best_spell(who, enemy)):
        return spell
    return f"attack {enemy.handle}" if actions.is_loaded(who, hands.held(who)) else "reload"


def _best_spell(who: Fighter, enemy: Fighter) -> str | None:
    """Healing for an ally who is down, or else the spell with the best expected damage."""
    tables, throw = who.scene.tables, rolls.dice_and_modifiers(who, "mage", "thaumaturgy")
    worth: dict[Row, float] = {}
    for spell in tables.rows("spells"):
        circle = tables.row("circles", f"circle-{spell['circle']}")
        if magic.cost_of(who, circle, 0) <= who["mana"]:
            dice = spell.dice("amount") if magic.heals(spell) else spell.dice("amount").exploding()
            worth[spell] = _chance(throw, circle["difficulty"]) * mean_of(dice)
    cures, harms = ([it for it in worth if magic.heals(it) == wanted] for wanted in (True, False))
    fallen = (it for it in who.scene.everyone if it.side == who.side and it.status == "down" and not it.out)
    if cures and (ally := next(fallen, None)):
        return f"cast {max(cures, key=worth.__getitem__).id} {ally.handle}"
    best = max(harms, key=worth.__getitem__, default=None)
    weapon = blows.wielded(who, hands.held(who))
    a_blow = _chance(blows.aim(who, weapon), enemy["defence"]) * mean_of(weapon.dice("damage").exploding())
    by_weapon = a_blow * who["attacks"] / (2 if weapon["halved"] else 1)
    return f"cast {best.id} {enemy.handle}" if best and worth[best] > by_weapon else None


def _chance(throw: tuple[Dice, Parts], difficulty: int) -> float:
    """That one die, which may explode, and its modifiers reach `difficulty`."""
    dice, mods = throw
    (sides,), needed = dice.first_throw, difficulty - sum(mods.values())
    explosions = max(0, needed - 1) // sides if dice == dice.exploding() else 0
    return max(0, min(sides, sides + 1 - (needed - explosions * sides))) / float(sides ** (explosions + 1))

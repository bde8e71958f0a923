"""How a combatant fights in a simulation: it casts if that hurts more, shoots if it can, or closes in."""

from gmconsole.rules.kit import Fighter, Row, hands
from gmconsole.rules.olympia import blows, grid, ground, turns
from gmconsole.rules.olympia.sheet import wielding


def next_command(who: Fighter, enemy: Fighter) -> str | None:
    """It goes for the nearest enemy, since in a crowd there is no way through to any other."""
    if not who["actions"]:
        return None
    enemy = _nearest(who, enemy)
    if turns.may_attack_from(who, enemy):
        return None
    tables, cells = who.scene.tables, grid.between(who, enemy)
    if spell := _better_spell(who, enemy, cells):
        return f"cast {spell.id} {enemy.handle}"
    carried = [tables.row("weapons", it) for it in who.words("weapon") if it != hands.UNARMED]
    if not carried and any(tables.find("weapons", it.item) for it in ground.within_reach(who)):
        return "pickup"
    melee = next((it.id for it in carried if it.word("kind") == "melee"), hands.UNARMED)
    if cells == 1:
        return f"attack {enemy.handle} with={melee}"
    shooting = next((it for it in carried if blows.can_shoot(who, it)), None)
    prefers_contact = melee != hands.UNARMED and melee == hands.in_hand(who)
    wanted = _good_range(who, shooting) if shooting and not prefers_contact else 1
    if cells > wanted and (cell := grid.step_toward(who, grid.cell_of(enemy), wanted, who["steps"])):
        return f"move {grid.written(cell)}"
    return f"attack {enemy.handle} with={shooting.id}" if shooting and cells <= who["p"] else None


def _nearest(who: Fighter, enemy: Fighter) -> Fighter:
    """Of several equally near, `enemy` itself, and then the most hurt."""
    (x, y), least = grid.cell_of(who), grid.between(who, enemy)
    if least == 1:
        return enemy
    nearest: list[Fighter] = []
    for (other_x, other_y), it in grid.occupants(who.scene).items():
        # The distance is written out, since this loop is much of the time that a crowd takes.
        if it.side != who.side and abs(other_x - x) <= least and abs(other_y - y) <= least and it.up:
            cells = max(abs(other_x - x), abs(other_y - y))
            if cells < least:
                nearest, least = [], cells
            nearest.append(it)
    return enemy if enemy in nearest else min(nearest, key=lambda it: it["hp"], default=enemy)


def _better_spell(who: Fighter, enemy: Fighter, cells: int) -> Row | None:
    """The offensive spell that hurts most, if it is as likely to land as a blow and hurts more."""
    scene = who.scene
    if not who["mana"] or who["fm"] - enemy["fm"] < who["cc"] - blows.melee_defence(enemy)[1]:
        return None
    carries = who["fm"] * (scene.number("die") + 1) // 2 >= scene.number("spell-carry") * (cells - 1)
    ranges = ("sight", "", "melee") if cells == 1 else ("sight", "") if carries and cells <= who["p"] else ()
    spells = (
        it
        for it in scene.rules.book["spells"].values()
        if it.word("kind") == "offensive" and it["mana"] <= who["mana"] and it.word("range") in ranges
    )
    best = max(spells, key=lambda it: it["bonus"], default=None)
    return best if best and who["m"] - enemy["m"] + best["bonus"] > max(1, who["f"] - enemy["e"]) else None


def _good_range(who: Fighter, weapon: Row) -> int:
    """The greatest distance in sight that an average shot carries."""
    average, cells = wielding(who, weapon, "ct") * (who.scene.number("die") + 1) // 2, 2
    while cells < who["p"] and average + blows.range_penalty(who, cells + 1) >= blows.needed_to_carry(
        who, cells + 1
    ):
        cells += 1
    return cells

"""What the queue and the sheet say of a combatant, beyond the fields."""

from collections.abc import Iterator

from gmconsole.rules.kit import PARTY, Dice, Fighter, Parts, SheetLine, _, hands, signed_parts
from gmconsole.rules.wrm import actions, blows, fate, magic, rolls, sheet

_MOST_PIPS = 4


def attack_pips(who: Fighter) -> str:
    has_begun = who.handle in who.scene.queue.begun
    left, most = actions.attacks_left(who) if has_begun else who["attacks"], who["attacks"]
    return "●" * left + "○" * (most - left) if most <= _MOST_PIPS else f"{left}/{most}"


def reminders(who: Fighter) -> tuple[str, ...]:
    if fate.can_be_saved(who) and who["fate"] and who.side == PARTY:
        return (_("fate can save"),)
    return (_("unloaded"),) if who.up and actions.unloaded(who) else ()


def sheet_lines(who: Fighter) -> Iterator[SheetLine]:
    group = _("Attack and defence")
    for weapon_id in dict.fromkeys((hands.in_hand(who), *who.words("weapon"))):
        yield _weapon_line(who, group, weapon_id)
    if who["mage"]:
        dice, mods = rolls.dice_and_modifiers(who, "mage", "thaumaturgy")
        yield SheetLine(group, _("casting"), _formula(dice, mods), signed_parts(mods))
        if extra := {label: mana for label, mana in magic.burden(who).items() if mana}:
            yield SheetLine(group, _("extra mana a spell"), f"{sum(extra.values()):+}", signed_parts(extra))
    yield from _pool_lines(who)


def _pool_lines(who: Fighter) -> Iterator[SheetLine]:
    """Each pool explains its maximum, whose own line can then be left out."""
    fields, derived = {field.key: field for field in sheet.FIELDS}, sheet.derive(who)
    for pool in (field for field in sheet.FIELDS if field.cap):
        cap, parts = fields[pool.cap], derived[pool.cap]
        if who.given(cap.key) is not None:
            why = ""
        elif pool.key == "mana":
            why = _("{n} for each point of mage", n=who.scene.number("mana-per-mage"))
        else:
            why = signed_parts(parts)
        most = who[cap.key]
        yield SheetLine(_(pool.group), _(pool.label), f"{who[pool.key]}/{most}", why, pool.key, idle=not most)
        yield SheetLine(_(cap.group), _(cap.label), str(most), why, cap.key, idle=True)


def _weapon_line(who: Fighter, group: str, weapon_id: str) -> SheetLine:
    weapon = blows.wielded(who, who.scene.tables.row("weapons", weapon_id))
    dice, mods = blows.aim(who, weapon)
    damage = f"{weapon.dice('damage').exploding()}{'/2' if weapon['halved'] else ''}"
    facts = [_("{hit}, damage {damage}", hit=_formula(dice, mods), damage=damage)]
    if not actions.is_loaded(who, weapon):
        facts.append(_("unloaded"))
    why = [signed_parts(mods), *([_("{n} yards", n=weapon["range"])] if weapon["range"] else [])]
    return SheetLine(group, str(weapon), ", ".join(facts), " · ".join(why))


def _formula(dice: Dice, mods: Parts) -> str:
    return str(Dice(dice.pools, sum(mods.values())))

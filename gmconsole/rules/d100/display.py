"""What the queue and the sheet say of a combatant, beyond the fields."""

from collections.abc import Iterator

from gmconsole.rules.d100 import blows, defences, intentions, rolls, sheet, steps
from gmconsole.rules.kit import (
    Fighter,
    Parts,
    QueueNote,
    RoundSteps,
    Scene,
    SheetLine,
    _,
    effects,
    hands,
    signed_parts,
)


def round_steps(scene: Scene) -> RoundSteps | None:
    names = (_("Declare"), _("Initiative"), _("Resolve"))
    return RoundSteps(names, 0 if steps.is_declaring(scene) else 2) if scene.running else None


def queue_note(who: Fighter) -> QueueNote:
    scene = who.scene
    if not scene.running:
        return QueueNote()
    phase = _("Phase 1 · missiles") if who["first_phase"] else _("Phase 2 · melee and the rest")
    group = "" if steps.is_declaring(scene) else phase
    if not who.up or effects.loses_turn(who):
        return QueueNote(group)
    actions = "○" if steps.why_no_attack(who) else "●"
    return QueueNote(group, actions=actions, details=_intention(who, briefly=True))


def _intention(who: Fighter, briefly: bool = False) -> tuple[str, ...]:
    """A narrow queue cuts it short, so there the target's handle comes first."""
    target, fallback, wording = intentions.living_target(who), who.word("fallback"), who.word("wording")
    what = _(steps.intention(who))
    if target:
        what = f"→ {target.handle} {target}" if briefly else _("attack {target}", target=target)
    elif briefly and steps.intention(who) == "attack" and who.status != "ok":
        what = ""  # It goes without saying, and would push out the word for health.
    parts = (
        _("stopped") if steps.is_stopped(who) and not who["attacked"] else "",
        what,
        _("else {defence}", defence=_(fallback)) if fallback else "",
        _("“{text}”", text=wording) if wording else "",
    )
    return tuple(filter(None, parts))


def sheet_lines(who: Fighter) -> Iterator[SheetLine]:
    # The pool explains its maximum, whose own line can then be left out.
    most, source = who["max_hp"], "" if who.given("max_hp") else _("endurance")
    yield SheetLine(_("Condition"), _("hit points"), f"{who['hp']}/{most}", source, "hp")
    yield SheetLine(_("Maximums"), _("most hit points"), str(most), source, "max_hp", idle=True)
    for skill in sheet.SKILLS:
        yield SheetLine(_(skill.group), _(skill.label), f"{who[skill.key]}%", key=skill.key)
    if worn := who.item("armour", "armour"):
        yield SheetLine(_("Kit"), _("armour"), str(worn["points"]), str(worn), key="armour")
    group = _("Attack and defence")
    for weapon_id in dict.fromkeys((hands.in_hand(who), *who.words("weapon"))):
        weapon = who.scene.tables.row("weapons", weapon_id)
        chance = blows.chance_to_hit(who, weapon)
        value = _("{hit}, damage {damage}", hit=_percent(who, chance), damage=weapon.dice("damage"))
        why = [signed_parts(chance), *([_("{n} m", n=weapon["range"])] if weapon["range"] else [])]
        yield SheetLine(group, str(weapon), value, " · ".join(why))
    if defences.can_parry(who):
        chance = defences.chance(who, "parry")
        yield SheetLine(group, _("parry"), _percent(who, chance), signed_parts(chance))
    if len(chance := defences.chance(who, "dodge")) > 1:
        yield SheetLine(group, _("dodge"), _percent(who, chance), signed_parts(chance))
    if who.scene.running and who.up:
        reason = steps.why_no_attack(who)
        yield SheetLine(_("Condition"), _("intention"), ", ".join(_intention(who)))
        yield SheetLine(_("Condition"), _("attack"), _("spent") if reason else _("ready"), _(reason, who=who))


def _percent(who: Fighter, chance: Parts) -> str:
    return f"{rolls.needed(who.scene, chance)}%"

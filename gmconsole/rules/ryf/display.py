"""What the queue and the sheet show, beyond the fields."""

from collections.abc import Iterator

from gmconsole.rules.kit import N_, Fighter, QueueNote, SheetLine, _, hands, signed_parts
from gmconsole.rules.ryf import advanced, rolls, weapons
from gmconsole.rules.ryf.sheet import LABELS, MAXIMA

_MOST_PIPS = 3


def queue_note(who: Fighter) -> QueueNote:
    """A large dot for each major action left, and a small one for the minor."""
    if not (who.scene.running and who.up):
        return QueueNote(details=_stances(who))
    majors = "●" * who["major"] if who["major"] <= _MOST_PIPS else f"{who['major']}●"
    return QueueNote(actions=majors + "·" * min(1, who["minor"]) or "○", details=_stances(who))


def sheet_lines(who: Fighter) -> Iterator[SheetLine]:
    yield from _attack_lines(who)
    yield from _kit_lines(who)
    group, number = _("Condition"), who.scene.number
    if who.given("physique") is None and who.given("max_hp"):
        why = f"{_('max hp')} ÷ {number('hp-per-physique')}"
        yield SheetLine(_("Attributes"), _("physique"), str(who["physique"]), why, "physique")
    for key, (attribute, times) in MAXIMA.items():
        why = f"{_(LABELS[attribute])} × {number(times)}" if who.given(key) is None else _("given")
        yield SheetLine(group, _(LABELS[key]), str(who[key]), why, key, idle=True)
    for key in ("major", "minor"):
        yield SheetLine(group, _(LABELS[key]), str(who[key]), key=key, idle=not who.scene.running)
    if stances := _stances(who):
        yield SheetLine(group, _("stance"), ", ".join(stances))


def _attack_lines(who: Fighter) -> Iterator[SheetLine]:
    group, weapon = _("Attack and defence"), hands.held(who)
    bonus, trained = weapons.bonus(who, weapon)
    counted = {label: amount for label, amount in bonus.items() if amount}
    why = [signed_parts(counted) if who.given("attack") is None else _("given")]
    why += [] if trained else [_("untrained")]
    yield SheetLine(group, _("attack"), f"{sum(bonus.values()):+}", ", ".join(why), "attack")
    own = weapon.id == hands.UNARMED and who.word("damage")
    dice = str(weapons.damage(who, weapon))
    yield SheetLine(group, _("damage"), dice, _("given") if own else str(weapon), "damage")


def _kit_lines(who: Fighter) -> Iterator[SheetLine]:
    group, weapon = _("Kit"), hands.held(who)
    if weapons.shoots(weapon):
        yield SheetLine(
            group, _("range"), _("{metres} m", metres="/".join(map(str, weapon.numbers("ranges"))))
        )
        if weapon["shots"]:
            yield SheetLine(group, _("shots"), f"{weapons.shots_left(who, weapon)}/{weapon['shots']}")
    if dropped := who.words("dropped"):
        yield SheetLine(group, _("dropped"), ", ".join(hands.WEAPON.show(it, who.scene) for it in dropped))


def _stances(who: Fighter) -> tuple[str, ...]:
    stances = {
        N_("split"): rolls.is_splitting(who),
        N_("defending"): who["defending"],
        N_("aiming"): who["aiming"],
        N_("in ambush"): who.words("ambushed"),
        N_("disarmed"): who.words("dropped") and hands.in_hand(who) == hands.UNARMED,
        N_("unloaded"): weapons.is_empty(who, hands.held(who)),
        N_("mounted"): advanced.is_riding(who),
    }
    return tuple(_(stance) for stance, holds in stances.items() if holds and who.status != "dead")

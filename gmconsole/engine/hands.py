"""Weapons carried and in hand, for games whose `weapon` list has the one in hand first."""

from gmconsole.engine.fighter import Fighter
from gmconsole.engine.schema.fields import Field
from gmconsole.engine.schema.tables import Row
from gmconsole.engine.schema.value_types import Item, ListOf
from gmconsole.i18n import N_, Refusal, _

UNARMED = "unarmed"
WEAPON = Item("weapons", N_("weapon"), "WEAPON")
IN_HAND = Field("in_hand", N_("in hand"), WEAPON, N_("Kit"), "reported")


def weapons_field(*aka: str) -> Field:
    return Field("weapon", N_("weapons"), ListOf(WEAPON), N_("Kit"), aka=aka)


def in_hand(who: Fighter) -> str:
    carried = who.words("weapon")
    return carried[0] if carried and not who["empty_handed"] else UNARMED


def held(who: Fighter) -> Row:
    return who.scene.tables.row("weapons", in_hand(who))


def check_carries(who: Fighter, weapon: Row) -> None:
    if weapon.id != UNARMED and weapon.id not in who.words("weapon"):
        carried = ", ".join(WEAPON.show(it, who.scene) for it in who.words("weapon") or (UNARMED,))
        raise Refusal(
            _("{who} carries no {weapon}: choose from {carried}.", who=who, weapon=weapon, carried=carried)
        )


def check_not_in_hand(who: Fighter, weapon: Row) -> None:
    if in_hand(who) == weapon.id:
        raise Refusal(_("{who} has that in hand already: attack with it.", who=who))


def draw(who: Fighter, weapon: Row) -> None:
    """Put a carried weapon in hand. Drawing `unarmed` empties the hand."""
    check_carries(who, weapon)
    if weapon.id != UNARMED:
        who.set(weapon=(weapon.id, *_without(who, weapon.id)))
    who.mark(empty_handed=int(weapon.id == UNARMED))


def lose(who: Fighter, weapon: Row) -> None:
    """A weapon is thrown, dropped or broken. If it was in hand, the hand is empty."""
    if in_hand(who) == weapon.id:
        who.mark(empty_handed=1)
    who.set(weapon=_without(who, weapon.id))


def take(who: Fighter, weapon: Row) -> None:
    """A weapon comes into the hand from outside the sheet."""
    who.set(weapon=(weapon.id, *_without(who, UNARMED)))
    who.mark(empty_handed=0)


def pick_up(who: Fighter, weapon: Row, mark: str) -> None:
    """Take a weapon from the ground. If it is one that somebody lost, it comes off their list under `mark`."""
    if weapon.id == UNARMED:
        raise Refusal(_("Bare hands cannot be picked up: name a weapon."))
    if owner := next((it for it in (who, *who.scene.everyone) if weapon.id in it.words(mark)), None):
        lost = owner.words(mark)
        last = len(lost) - 1 - lost[::-1].index(weapon.id)
        owner.mark(**{mark: (*lost[:last], *lost[last + 1 :])})
    take(who, weapon)


def _without(who: Fighter, weapon_id: str) -> tuple[str, ...]:
    carried = list(who.words("weapon"))
    if weapon_id in carried:
        carried.remove(weapon_id)
    return tuple(carried)

"""Damage and healing from the GM's hand."""

from gmconsole.commands.act import Act, check_alive
from gmconsole.commands.verb import FORCE, SEVERAL, Flag, Param, Verb
from gmconsole.dice import Call, parse_dice
from gmconsole.engine.scene import Scene
from gmconsole.engine.schema.value_types import DiceText
from gmconsole.i18n import N_, Refusal, _


class _Amount(DiceText):
    hint = "AMOUNT"

    def read(self, text: str, scene: Scene) -> str:
        dice = parse_dice(text)
        if dice.bonus < 0 and not dice.pools:
            raise Refusal(_("An amount cannot be negative: use damage to hurt and heal to mend."))
        return str(dice)


def _amount(act: Act, label: str) -> int:
    dice = act.dice("amount")
    return max(0, act.scene.roll(Call("dmg", dice, label)).total) if dice.pools else dice.bonus


def damage(act: Act) -> None:
    victims = [check_alive(who) for who in act.several()]
    amount = _amount(act, N_("damage"))
    for who in victims:
        who.hurt(amount, armour=act.scene.rules.armour(who) if "armour" in act else 0)


def heal(act: Act) -> None:
    patients = act.several()
    for who in patients:
        if who.status == "dead":
            act.scene.forbid("{who} is dead and cannot be healed: bring them back with set.", who=who)
            who.mark(killed=0)
    amount = _amount(act, N_("healing"))
    for who in patients:
        act.log.announce("{who} is healed", who=who)
        act.scene.rules.heal(who, amount)
        who.settle()


_WORDS = (SEVERAL, Param("amount", _Amount()))
VERBS = (
    Verb(
        "damage",
        N_("Hurt someone by a number or by dice, rolled once for all"),
        damage,
        _WORDS,
        flags=(Flag("armour", N_("armour counts; otherwise the damage goes past it"), aka=("armor",)), FORCE),
        rolls=("dmg",),
        letter="d",
        example="damage g2 7",
    ),
    Verb(
        "heal",
        N_("Heal someone by a number or by dice, up to the maximum"),
        heal,
        _WORDS,
        flags=(FORCE,),
        rolls=("dmg",),
        letter="h",
        example="heal Ana 1d6",
    ),
)

"""Damage, healing and rest from the GM's hand."""

from gmconsole.commands.act import Act, check_alive
from gmconsole.commands.common.check import CheckText, require_verdict
from gmconsole.commands.verb import FORCE, SEVERAL, Flag, Param, Verb
from gmconsole.dice import Call, parse_dice
from gmconsole.engine.ability_use import Harm, inflict, mend, rolled_amount
from gmconsole.engine.checks import Check
from gmconsole.engine.damage import Damage, rolled_parts
from gmconsole.engine.fighter import Fighter
from gmconsole.engine.scene import Scene
from gmconsole.engine.schema.value_types import DiceText
from gmconsole.i18n import N_, Refusal, _
from gmconsole.i18n.names import answers_to

ARMOUR = Flag("armour", N_("armour counts; otherwise the damage goes past it"), aka=("armor",))
HALF = Flag("half", N_("one who saves takes half the damage, not none"))


class Amount(DiceText):
    hint = "AMOUNT"

    def read(self, text: str, scene: Scene) -> str:
        dice = parse_dice(super().read(text, scene))
        if dice.bonus < 0 and not dice.pools:
            raise Refusal(_("An amount cannot be negative: use damage to hurt and heal to mend."))
        return str(dice)


class DamageAmount(Amount):
    """An amount whose labels the game must know, if it has types of damage."""

    def read(self, text: str, scene: Scene) -> str:
        dice = parse_dice(super().read(text, scene))
        types = {label: scene.rules.damage_type(label, scene) for label in dice.labels}
        for label, known in types.items():
            # After a plain number a stray word is likelier than a label, so it has to be a type or be set off.
            if usual := next((it for it in self.choices(scene) if answers_to(known, it)), ""):
                types[label] = usual
            elif not dice.pools and not any(sign in text for sign in '["'):
                raise Refusal(
                    _("“{word}” is no type of damage: leave it out, or put it in quotes.", word=label[:40])
                )
        return str(dice.relabelled(lambda label: types.get(label, "")))

    def choices(self, scene: Scene) -> list[str]:
        return list(map(str, scene.rules.damage_types()))


def damage(act: Act) -> None:
    victims = [check_alive(who) for who in act.several()]
    if "save" in act:
        require_verdict(victims[0], "save", act.word("save"))
    elif "half" in act:
        raise Refusal(_("“half” is what a save does: add save=, or type halved."))
    parts = rolled_parts(act.scene, Call("dmg", act.dice("amount"), N_("damage")))
    blow = Damage(parts, critical="crit" in act, magical="magical" in act)
    if scaled := act.one_of("halved", "doubled"):
        before, blow = blow.amount, act.scene.rules.halved(blow) if scaled == "halved" else blow.doubled()
        message = (
            N_("Halved: {before} → {after}") if scaled == "halved" else N_("Doubled: {before} → {after}")
        )
        act.log.explain(message, before=before, after=blow.amount)
    save = (
        Check.parse(act.word("save"))._replace(saving=True, magical=blow.magical) if "save" in act else None
    )
    inflict(Harm(blow, "armour" in act, save, "half" in act), victims)


def check_curable(who: Fighter) -> Fighter:
    if who.status == "dead":
        who.scene.forbid("{who} is dead and cannot be healed: bring them back with set.", who=who)
        who.mark(killed=0)
    return who


def heal(act: Act) -> None:
    patients = [check_curable(who) for who in act.several()]
    mend(patients, rolled_amount(act.scene, Call("dmg", act.dice("amount"), N_("healing"))))


def rest(act: Act) -> None:
    """The game's `rested` follows any verb of this name, and does the work."""
    for who in act.patients():
        act.log.announce("{who} rests", who=who)


def verbs(check: Verb | None) -> tuple[Verb, ...]:
    return (
        Verb(
            "damage",
            N_("Hurt someone by a number or by dice, rolled once for all"),
            damage,
            (SEVERAL, Param("amount", DamageAmount())),
            (Param("save", CheckText(check), N_("the check by which each may avoid it")),),
            (
                ARMOUR,
                HALF,
                Flag("halved", N_("half of the amount, rounded down")),
                Flag("doubled", N_("twice the amount")),
                FORCE,
            ),
            rolls=("dmg", "sv"),
            letter="d",
            example="damage g2 7",
        ),
        Verb(
            "heal",
            N_("Heal someone by a number or by dice, up to the maximum"),
            heal,
            (SEVERAL, Param("amount", Amount())),
            flags=(FORCE,),
            rolls=("dmg",),
            letter="h",
            example="heal Ana 1d6",
        ),
        Verb(
            "rest",
            N_("End effects that are counted in rounds, and bring back uses and counters"),
            rest,
            (SEVERAL,),
            example="rest party",
        ),
    )

"""The wound pyramid: a Russian forum system of d6 pools, in which each blow fills one circle."""

from collections.abc import Iterable

from gmconsole.rules.kit import (
    N_,
    Fighter,
    Game,
    Health,
    Option,
    Parts,
    QueueNote,
    Scene,
    SheetLine,
    Status,
    Value,
    Values,
    _,
    hands,
)
from gmconsole.rules.pyramid import actions, blows, healing, rolls, sheet, wounds


class WoundPyramid(Game):
    title = N_("Wound pyramid")
    summary = N_("Pools of d6, dodges and blocks, and wounds that fill a pyramid")
    fields = sheet.FIELDS
    tables = sheet.TABLES
    options = (
        Option(
            "modifiers",
            N_("Whether modifiers add points or dice"),
            ("points", "dice"),
            rule=2,
            effects={
                "points": N_("A modifier is added to the sum of the dice."),
                "dice": N_("A modifier adds dice or takes them away, down to one."),
            },
        ),
        Option(
            "defence",
            N_("Whether defending is free or takes the round's action"),
            ("free", "action"),
            rule=11,
            effects={
                "free": N_("Anyone may dodge or block every blow, for no action."),
                "action": N_("Defending takes the round's action, and one who has none is undefended."),
            },
        ),
        Option(
            "weapons",
            N_("Whether a weapon adds dice or points to the damage"),
            ("dice", "points"),
            rule=12,
            suggested="points",
            effects={
                "dice": N_("A sword adds two dice, and one hit usually leaves its target dying."),
                "points": N_("A sword adds 2, so fights last longer and the pyramid fills."),
            },
        ),
        Option(
            "blocking",
            N_("Whether bare hands can block a weapon"),
            ("any", "like"),
            rule=9,
            suggested="like",
            effects={
                "any": N_("Anything blocks any blow, and every block wears out a chair leg."),
                "like": N_(
                    "Bare hands need martial arts to block a weapon, and only weapons wear out a chair leg."
                ),
            },
        ),
    )
    turns = actions.EachRound()
    verbs = (blows.ATTACK, blows.THROW, rolls.CHECK, *actions.VERBS, *healing.VERBS)
    marks = ("acted", "holding", "held", "ambush", "thrown", "blocks:*")
    lasting_marks = ("treated", "veteran")

    def derive(self, who: Fighter) -> dict[str, Value | Parts]:
        return {"modifier": wounds.pyramid_of(who).modifier(who), "in_hand": hands.in_hand(who)}

    def status(self, who: Fighter) -> Status:
        return wounds.pyramid_of(who).status(who)

    def health(self, who: Fighter) -> Health:
        return wounds.pyramid_of(who).health(who)

    def hurt(self, who: Fighter, amount: int) -> None:
        wounds.take(who, amount)

    def heal(self, who: Fighter, amount: int) -> None:
        wounds.pyramid_of(who).mend(who, amount, rule=18)

    def armour(self, who: Fighter) -> int:
        return who["armour"]

    def spend_action(self, who: Fighter, action: str) -> None:
        actions.spend_action(who)

    def joined(self, who: Fighter) -> None:
        # Wounds from an earlier fight are fitted rather than refused: the house tables may have changed since.
        if not who["veteran"]:
            wounds.pyramid_of(who).check_wounds(who)
        who.set(wounds=wounds.pyramid_of(who).filled(who))
        who.mark(veteran=1)

    def corrected(self, who: Fighter, before: Values) -> None:
        if "wounds" in before:
            wounds.pyramid_of(who).check_wounds(who)
        who.set(wounds=wounds.pyramid_of(who).filled(who))

    def ended(self, scene: Scene) -> None:
        for who in scene.everyone:
            who.mark(ambush=0, holding=0, held=0, acted=0)

    def queue_note(self, who: Fighter) -> QueueNote:
        running = who.scene.running and who.up
        return QueueNote(actions=("○" if who["acted"] else "●") if running else "", details=_stances(who))

    def sheet_lines(self, who: Fighter) -> Iterable[SheetLine]:
        group, weapon = _("Attack and defence"), hands.held(who)
        pools = {
            _("to hit"): blows.hit_pool(who, weapon.word("skill")),
            _("dodge"): blows.dodge_pool(who),
            _("block"): blows.block_pool(who),
        }
        for label, pool in pools.items():
            why = " + ".join(f"{count} {_(name)}" for name, count in pool.items() if count)
            yield SheetLine(group, label, str(rolls.dice_of(who, pool)), why)
        dice, points = blows.damage_of(who, weapon)
        why = " + ".join(f"{count} {_(name)}" for name, count in {**dice, **points}.items() if count)
        formula = who.call("dmg", rolls.dice_of(who, dice), "", points).formula()
        yield SheetLine(group, _("damage"), formula, why)
        if who.scene.running:
            yield SheetLine(_("Condition"), _("action"), _("spent") if who["acted"] else _("ready"))
        if stances := _stances(who):
            yield SheetLine(_("Condition"), _("stance"), ", ".join(stances))

    def tactic(self, who: Fighter, enemy: Fighter) -> str | None:
        if who["acted"]:
            return None
        usable = [it for it in who.words("weapon") if it != hands.UNARMED and blows.has_arrows_for(who, it)]
        in_hand = hands.in_hand(who)
        if in_hand in usable:
            return f"attack {enemy.handle}"
        if usable:
            return f"draw {usable[0]}"
        return "pickup" if who.words("thrown") else f"attack {enemy.handle} with={hands.UNARMED}"


def _stances(who: Fighter) -> tuple[str, ...]:
    stances = {
        N_("holding"): who["holding"],
        N_("in ambush"): who["ambush"] and (not who.scene.running or who.scene.queue.round == 1),
        N_("treated"): who["treated"] and any(who.numbers("wounds")),
    }
    return tuple(_(stance) for stance, holds in stances.items() if holds)

"""Warrior, Rogue & Mage: one d6 and one of three attributes, with turns taken side by side."""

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
    Values,
    _,
)
from gmconsole.rules.wrm import actions, blows, display, fate, magic, rolls, sheet, sides, tactics, wounds


class WarriorRogueMage(Game):
    title = N_("Warrior, Rogue & Mage")
    summary = N_("One exploding d6, initiative by side, spells, mana and fate")
    fields = sheet.FIELDS
    tables = sheet.TABLES
    options = (
        Option(
            "awareness",
            N_("Whether awareness helps its side's initiative"),
            ("off", "on"),
            "text",
            4,
            effects={
                "off": N_("Each side rolls a plain die for initiative."),
                "on": N_("A side with an aware member has a bonus on initiative."),
            },
        ),
        Option(
            "serious_wounds",
            N_("Whether those below half their hit points roll at a penalty"),
            ("off", "on"),
            "text",
            8,
            effects={
                "off": N_("Wounds bring no penalty."),
                "on": N_("Below half of the hit points, every check, attack and spell has a penalty."),
            },
        ),
    )
    turns = sides.BySide()
    verbs = (
        blows.ATTACK,
        rolls.CHECK,
        magic.CAST,
        fate.FATE,
        wounds.REST,
        *actions.VERBS,
    )
    actions = ("spell",)
    marks = ("attacks_spent", "has_cast", "unloaded", "felled_from")

    def derive(self, who: Fighter) -> dict[str, Parts]:
        return sheet.derive(who)

    def status(self, who: Fighter) -> Status:
        return "down" if who["hp"] <= 0 else "wounded" if wounds.is_serious(who) else "ok"

    def health(self, who: Fighter) -> Health:
        return wounds.health(who)

    def hurt(self, who: Fighter, amount: int) -> None:
        fate.note_blow(who, amount)
        super().hurt(who, amount)

    def heal(self, who: Fighter, amount: int) -> None:
        fate.forget_blow(who)
        super().heal(who, amount)

    def spend_action(self, who: Fighter, action: str) -> None:
        if action == "spell":
            actions.spend_turn_on_spell(who)
        else:
            actions.spend_attack(who)

    def corrected(self, who: Fighter, before: Values) -> None:
        if "hp" in before:
            fate.forget_blow(who)

    def ended(self, scene: Scene) -> None:
        for who in scene.everyone:
            fate.forget_blow(who)
            who.mark(unloaded=(), attacks_spent=0, has_cast=0)

    def queue_note(self, who: Fighter) -> QueueNote:
        scene = who.scene
        return QueueNote(
            group=_(who.side) if scene.queue.phase != "setup" else "",
            actions=display.attack_pips(who) if scene.running and who.up else "",
            details=display.reminders(who),
        )

    def sheet_lines(self, who: Fighter) -> Iterable[SheetLine]:
        return display.sheet_lines(who)

    def tactic(self, who: Fighter, enemy: Fighter) -> str | None:
        return tactics.next_command(who, enemy)

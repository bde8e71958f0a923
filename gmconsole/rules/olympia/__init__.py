"""Age of Olympia: pools of d3 on a square grid, with a clock in place of rounds."""

from collections.abc import Iterable

from gmconsole.rules.kit import (
    N_,
    Fighter,
    Game,
    Health,
    Map,
    Option,
    Parts,
    QueueNote,
    Refusal,
    Scene,
    SheetLine,
    Status,
    Value,
    Values,
    _,
    hands,
)
from gmconsole.rules.olympia import actions, bag, blows, display, grid, life, sheet, spells, tactics
from gmconsole.rules.olympia.turns import CLOCK, spend_action, stand_down
from gmconsole.rules.olympia.turns import VERBS as CLOCK_VERBS


class AgeOfOlympia(Game):
    title = N_("Age of Olympia")
    summary = N_("Pools of d3 on a grid, with a clock in place of rounds")
    fields = sheet.FIELDS
    tables = sheet.TABLES
    options = (
        Option(
            "cooldown",
            N_("Whether the pause after a new turn shields only the same target"),
            ("same-target", "any-target"),
            rule=5,
            effects={
                "same-target": N_("In a new turn, you must pause before attacking the same target again."),
                "any-target": N_("In a new turn, you must pause before attacking anyone."),
            },
        ),
        Option(
            "reach",
            N_("Whether a shot must carry the cells between or the whole distance"),
            ("between", "distance", "literal"),
            "related",
            rule=10,
            effects={
                "between": N_("The roll, after its range penalty, must carry the cells between the two."),
                "distance": N_("The roll, after its range penalty, must carry the whole distance."),
                "literal": N_("The roll, before its range penalty, must carry the cells between the two."),
            },
        ),
    )
    turns = CLOCK
    verbs = (blows.ATTACK, spells.CAST, spells.SPELL, blows.CHECK, bag.USE, *actions.VERBS, *CLOCK_VERBS)
    marks = ("attacked:*", "fell_at", "killer", "looted")

    def derive(self, who: Fighter) -> dict[str, Value | Parts]:
        weapon = hands.held(who)
        return {**sheet.characteristics(who, weapon), "in_hand": weapon.id}

    def status(self, who: Fighter) -> Status:
        return "ok" if who["hp"] else "dead"

    def health(self, who: Fighter) -> Health:
        return life.health(who)

    def heal(self, who: Fighter, amount: int) -> None:
        super().heal(who, amount)
        if who["hp"] and not who.numbers("at"):
            grid.come_back(who)

    def armour(self, who: Fighter) -> int:
        return who["e"]

    def spend_action(self, who: Fighter, action: str) -> None:
        spend_action(who)

    def joined(self, who: Fighter) -> None:
        # A hazard has no cell, and one who died in an earlier fight does not die again.
        if who.hazard or who["killed"]:
            who.set(at="")
        else:
            grid.arrive(who)

    def corrected(self, who: Fighter, before: Values) -> None:
        alive, placed = who["hp"] and not who["killed"], bool(who.numbers("at"))
        if placed and who.status == "dead" and not alive:
            raise Refusal(_("{who} is in the Underworld, off the grid: give them hp as well.", who=who))
        if placed:
            grid.check_free(grid.cell_of(who), grid.occupants(who.scene, but=who))
        elif alive:
            grid.come_back(who)
        CLOCK.sort(who.scene)

    def died(self, who: Fighter, by: Fighter | None) -> None:
        if who.numbers("at"):
            life.die(who, by)

    def started(self, scene: Scene) -> None:
        for who in scene.everyone:
            stand_down(who)

    ended = started

    def queue_note(self, who: Fighter) -> QueueNote:
        return display.queue_note(who)

    def sheet_lines(self, who: Fighter) -> Iterable[SheetLine]:
        return display.sheet_lines(who)

    def map(self, scene: Scene, selected: Fighter | None) -> Map:
        return display.map_of(scene, selected)

    def tactic(self, who: Fighter, enemy: Fighter) -> str | None:
        return tactics.next_command(who, enemy)

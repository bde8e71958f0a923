"""Rápido y Fácil, in El Naufragio's house version: the middle of three d10, and damage dice that explode."""

from collections.abc import Iterable

from gmconsole.rules.kit import (
    N_,
    Ability,
    Fighter,
    Game,
    Health,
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
from gmconsole.rules.ryf import (
    actions,
    advanced,
    blows,
    display,
    health,
    powers,
    rolls,
    sheet,
    turns,
    weapons,
)


class RapidoYFacil(Game):
    title = N_("Rápido y Fácil")
    summary = N_("The middle of three d10, major and minor actions, and damage that explodes")
    fields = sheet.FIELDS
    tables = sheet.TABLES
    options = (
        Option(
            "extra_actions",
            N_("Whether a high initiative gives its extra actions in every round"),
            ("every-round", "first-round"),
            rule=6,
            effects={
                "every-round": N_("A high initiative gives extra actions in every round."),
                "first-round": N_("A high initiative gives extra actions in round 1 only."),
            },
        ),
        Option(
            "margin",
            N_("Whether a wide margin adds one damage die, or one for each ten"),
            ("once", "per-ten"),
            "related",
            rule=14,
            effects={
                "once": N_("Beating the defence by ten or more adds one die of damage."),
                "per-ten": N_("Each full ten above the defence adds one die of damage."),
            },
        ),
        Option(
            "advanced",
            N_("Whether the advanced rules are in play"),
            ("on", "off"),
            "text",
            rule=15,
            effects={
                "on": N_("Flanks, two weapons, riders, disarming and ambush are in play."),
                "off": N_("Flanks, two weapons, riders, disarming and ambush are refused."),
            },
        ),
    )
    turns = turns.RolledOnce()
    verbs = (blows.ATTACK, rolls.CHECK, *actions.VERBS, *powers.VERBS, *advanced.VERBS, *health.VERBS)
    actions = ("major", "minor")
    marks = (
        *("acted", "walked", "ran", "split", "defending", "aiming", "steady", "burdened", "edge"),
        *("ambushed", "shot_in", "shot_by", "dropped", "fired:*", "bled", "breathed"),
    )
    lasting_marks = ("meditated",)

    def derive(self, who: Fighter) -> dict[str, Value | Parts]:
        return sheet.derive(who)

    def status(self, who: Fighter) -> Status:
        return health.status(who)

    def health(self, who: Fighter) -> Health:
        return health.stages(who)

    def hurt(self, who: Fighter, amount: int) -> None:
        self.move_hp(who, who["hp"] - amount)
        if who.scene.running:
            who.mark(bled=who["bled"] + amount)

    def armour(self, who: Fighter) -> int:
        return who["absorption"]

    def spend_action(self, who: Fighter, action: str) -> None:
        turns.pay(who, major=int(action != "minor"), minor=int(action == "minor"))

    def complete_sheet(self, given: Values, scene: Scene) -> Values:
        # Left empty, physique follows the hit points instead of taking the default.
        return {"physique": "", **given} if given.get("max_hp") else given

    def corrected(self, who: Fighter, before: Values) -> None:
        if who.other("mount") is who:
            raise Refusal(_("{who} cannot be their own mount: name another combatant.", who=who))
        if (
            "max_hp" in before
            and "hp" not in before
            and who.status != "dead"
            and health.status(who) == "dead"
        ):
            raise Refusal(_("So many missing points would kill {who}: set hp or physique as well.", who=who))

    def started(self, scene: Scene) -> None:
        for who in scene.everyone:
            who.mark(bled=0, breathed=0)

    def ended(self, scene: Scene) -> None:
        for who in scene.everyone:
            who.mark(defending=0, aiming=0, split=0, ambushed=(), shot_in=0)

    def queue_note(self, who: Fighter) -> QueueNote:
        return display.queue_note(who)

    def sheet_lines(self, who: Fighter) -> Iterable[SheetLine]:
        return display.sheet_lines(who)

    def stock_abilities(self, who: Fighter) -> Iterable[tuple[str, Ability]]:
        return powers.at_hand(who)

    def tactic(self, who: Fighter, enemy: Fighter) -> str | None:
        weapon = hands.held(who)
        if weapons.is_empty(who, weapon) and who["major"] + who[weapons.reload_action(weapon)]:
            return "reload"
        if not who["major"]:
            return None
        if who["empty_handed"]:
            if spare := [it for it in who.words("weapon") if it != hands.UNARMED]:
                return f"draw {spare[0]}"
            if who.words("dropped"):
                return "pickup"
        return f"attack {enemy.handle}"

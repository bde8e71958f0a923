"""A French percentile system: everybody declares, initiative is rolled, and missiles go before melee."""

from collections.abc import Iterable

from gmconsole.rules.d100 import actions, blows, display, intentions, rolls, sheet, steps, wounds
from gmconsole.rules.kit import (
    N_,
    Fighter,
    Form,
    Game,
    Health,
    Option,
    Parts,
    QueueNote,
    RoundSteps,
    Scene,
    SheetLine,
    Status,
    Value,
    hands,
)


class Percentile(Game):
    title = N_("Percentile system")
    summary = N_("Roll under on a d100, declare first, and chain critical blows")
    fields = sheet.FIELDS
    tables = sheet.TABLES
    options = (
        Option(
            "parry_missiles",
            N_("Whether a missile can be parried"),
            ("off", "on"),
            rule=7,
            effects={
                "off": N_("A missile can only be dodged."),
                "on": N_("A missile can be parried like a blow."),
            },
        ),
        Option(
            "chain",
            N_("Whether only a new critical carries a chain of free attacks on, or any hit"),
            ("critical", "hit"),
            "text",
            10,
            effects={
                "critical": N_("A free attack brings another only if it is a critical too."),
                "hit": N_("A free attack brings another whenever it hits."),
            },
        ),
    )
    turns = steps.ThreeSteps()
    verbs = (intentions.DECLARE, blows.ATTACK, rolls.CHECK, wounds.REST, *actions.VERBS)
    marks = (
        *("intention", "aim", "fallback", "wording"),
        *("first_phase", "attacked", "defended", "hurt_early", "dropped"),
    )

    def derive(self, who: Fighter) -> dict[str, Value | Parts]:
        return {
            "max_hp": who.given_or("max_hp", {N_("endurance"): who["endurance"]}),
            "in_hand": hands.in_hand(who),
        }

    def status(self, who: Fighter) -> Status:
        return wounds.status(who)

    def health(self, who: Fighter) -> Health:
        return wounds.health(who)

    def hurt(self, who: Fighter, amount: int) -> None:
        steps.note_hurt(who)
        super().hurt(who, amount)

    def armour(self, who: Fighter) -> int:
        return sheet.armour_points(who)

    def spend_action(self, who: Fighter, action: str) -> None:
        steps.spend_action(who)

    def ended(self, scene: Scene) -> None:
        for who in scene.everyone:
            intentions.forget(who)
            steps.clear_round(who)

    def queue_note(self, who: Fighter) -> QueueNote:
        return display.queue_note(who)

    def sheet_lines(self, who: Fighter) -> Iterable[SheetLine]:
        return display.sheet_lines(who)

    def round_steps(self, scene: Scene) -> RoundSteps | None:
        return display.round_steps(scene)

    def form(self, scene: Scene) -> Form | None:
        return intentions.form(scene) if steps.is_declaring(scene) else None

    def tactic(self, who: Fighter, enemy: Fighter) -> str | None:
        if who["attacked"]:
            return None
        # Nobody fills in declarations for the simulator, so one who dodges would dodge for ever.
        if steps.intention(who) != "attack":
            return f"declare {who.handle} attack force"
        if steps.why_no_attack(who):
            return None
        spare = next((it for it in who.words("weapon") if it != hands.UNARMED), hands.UNARMED)
        return f"attack {enemy.handle}" + ("" if hands.in_hand(who) == spare else f' with="{spare}"')

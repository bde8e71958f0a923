"""Rules 3 and 4: initiative belongs to a side, and is settled once."""

from gmconsole.rules.kit import N_, Call, Dice, Fighter, Parts, Scene, Sides, pool_of
from gmconsole.rules.wrm import fate


class BySide(Sides):
    rerolls_ties = True
    initiative_rule = 3

    def initiative(self, who: Fighter) -> tuple[Dice, Parts]:
        scene = who.scene
        alert = scene.option("awareness") == "on" and any(
            ally.side == who.side and ally.up and "awareness" in ally.words("skills")
            for ally in scene.everyone
        )
        return pool_of(1, scene.number("die")), {N_("awareness"): scene.number("awareness")} if alert else {}

    def rules_of(self, call: Call) -> tuple[int, ...]:
        return (3, 4) if call.mods else (3,)

    def refill(self, who: Fighter) -> None:
        who.mark(attacks_spent=0, has_cast=0)

    def turn_passed(self, scene: Scene) -> None:
        """Fate turns a blow aside only in the turn in which it fell."""
        for who in scene.everyone:
            if who.marks.get("felled_from") and who.status == "down":
                fate.forget_blow(who)

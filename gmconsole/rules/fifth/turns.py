"""Rules 2, 6 and 9: initiative, the turns of the dying, and what the GM is reminded of as the turn passes."""

from collections.abc import Mapping

from gmconsole.rules.fifth import actions, conditions, d20, health, legendary_resistance, traits
from gmconsole.rules.kit import N_, Dice, Fighter, Parts, Rounds, Scene, plural


class ByD20(Rounds):
    party_wins_ties = True
    initiative_rule = 2
    newcomer_flags: Mapping[str, str] = {"surprised": N_("it rolls initiative with disadvantage")}
    rolls = ("death", "conc")

    def initiative(self, who: Fighter) -> tuple[Dice, Parts]:
        hindrances = (N_("surprised") if who["surprised"] else "", conditions.cause(who, "incapacitated"))
        who.mark(surprised=0)
        edge = d20.Edge(disadvantage=[cause for cause in hindrances if cause])
        kinds = ("checks", "dex_check", "initiative")
        call = d20.call_for(who, "", "", kinds, {N_("initiative bonus"): who["init_bonus"]}, edge)
        return call.dice, call.mods

    def refill(self, who: Fighter) -> None:
        actions.refill(who)

    def takes_turn(self, who: Fighter) -> bool:
        return who.up or (health.is_dying(who) and not who.out)

    def turn_begun(self, who: Fighter) -> None:
        if health.is_dying(who):
            health.roll_death_save(who)

    def turn_passed(self, scene: Scene) -> None:
        if scene.quiet or not scene.queue.turn:
            return
        acting = scene[scene.queue.turn]
        for who in scene.everyone:
            if (
                who.abilities
                and who.up
                and (who is acting or (who.side != acting.side and not acting.hazard))
            ):
                traits.remind(who, "turn" if who is acting else "enemy-turn")
            if not who.word("would_end"):  # A save that ends a turn is failed just as the turn passes.
                legendary_resistance.forget_save(who)
            if (left := actions.legendary_left(who)) and who.handle != scene.queue.turn:
                message = plural(
                    "{who} has {n} legendary action left", "{who} has {n} legendary actions left"
                )
                scene.log.confide(message, rule=9, who=who, n=left)
                if scene.queue.round == 1:
                    names = [it.name for it in who.abilities if it.keys.get("action") == actions.LEGENDARY]
                    scene.log.explain(
                        "Before the next turn, type use and one of: {names}", 9, names=", ".join(names)
                    )

"""Rules 5 to 7: initiative, and the actions that it gives."""

from collections.abc import Sequence

from gmconsole.rules.kit import N_, Dice, Fighter, Parts, Rounds, Scene, counts_actions, target_die
from gmconsole.rules.ryf import rolls, sheet

_NO_MAJOR = N_("{who} has no major action left: go on with next.")
_NO_ACTION = N_("{who} has no action left: go on with next.")


class RolledOnce(Rounds):
    initiative_rule = 5

    def initiative(self, who: Fighter) -> tuple[Dice, Parts]:
        die = target_die(rolls.LOWEST if rolls.is_wounded(who) else 0)
        return die, sheet.initiative(who, who["encumbrance"])

    def rank(self, who: Fighter) -> tuple[int, ...]:
        return who.initiative or 0, who["initiative"]

    def roll_initiative(self, scene: Scene, fighters: Sequence[Fighter]) -> None:
        super().roll_initiative(scene, fighters)
        for who in fighters:
            _give_actions(who)

    def refill(self, who: Fighter) -> None:
        _give_actions(who)
        who.mark(defending=0, split=0, acted=0, walked=0, ran=0)


def majors_a_turn(who: Fighter) -> int:
    """Rule 6: one, or one for each full ten of initiative."""
    scene = who.scene
    if scene.option("extra_actions") == "first-round" and scene.queue.round > 1:
        return 1
    return max(1, (who.initiative or 0) // scene.number("initiative-per-major"))


def _give_actions(who: Fighter) -> None:
    who.set(major=majors_a_turn(who), minor=1)


def in_majors(who: Fighter, major: int, minor: int) -> int:
    """Rule 6: the majors that a cost takes, since a major pays for each minor that is lacking."""
    return major + max(0, minor - who["minor"])


def pay(who: Fighter, major: int = 0, minor: int = 0, refusal: str = "") -> None:
    if not counts_actions(who):
        return
    majors = in_majors(who, major, minor)
    if majors > who["major"]:
        plain = _NO_MAJOR if major and not who["major"] else refusal or _NO_ACTION
        who.scene.forbid(plain, rule=(6, 7), who=who)
    who.spend("major", majors)
    who.spend("minor", minor)
    who.mark(acted=1)

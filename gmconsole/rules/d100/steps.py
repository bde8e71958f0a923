"""Rules 2 to 4: a round's three steps, its two phases, and the one attack that it holds."""

from collections.abc import Sequence

from gmconsole.rules.d100 import sheet, wounds
from gmconsole.rules.kit import (
    N_,
    Dice,
    Fighter,
    Parts,
    Rounds,
    Scene,
    StageBegun,
    counts_actions,
    hands,
    pool_of,
)

_DECLARE, _RESOLVE = "declare", "resolve"
_INSTEAD = {
    "dodge": N_("{who} has declared a dodge, and cannot attack."),
    "parry": N_("{who} has declared a parry, and cannot attack."),
}


class ThreeSteps(Rounds):
    each_round = True
    initiative_rule = 3

    def initiative(self, who: Fighter) -> tuple[Dice, Parts]:
        return pool_of(1, who.scene.number("initiative-die")), {N_("dexterity"): who["dexterity"]}

    def rank(self, who: Fighter) -> tuple[int, ...]:
        return who["first_phase"], who.initiative or 0, who["dexterity"]

    def open_round(self, scene: Scene) -> bool:
        for who in scene.everyone:
            clear_round(who)
            if not who["preset"]:
                who.initiative = None
        scene.record(StageBegun(_DECLARE))
        scene.log.announce("Everybody declares", rule=2)
        return False

    def is_ordered(self, scene: Scene) -> bool:
        return scene.running and scene.queue.stage == _RESOLVE

    def pass_on(self, scene: Scene) -> None:
        if is_declaring(scene):
            scene.log.announce("Declarations close", rule=3)
            scene.record(StageBegun(_RESOLVE))
            self.roll_initiative(scene, scene.everyone)
        super().pass_on(scene)

    def roll_initiative(self, scene: Scene, fighters: Sequence[Fighter]) -> None:
        """Each one's phase is fixed with the roll."""
        for who in fighters:
            shoots = who.status != "dead" and intention(who) == "attack" and sheet.is_missile(hands.held(who))
            who.mark(first_phase=int(shoots))
        super().roll_initiative(scene, fighters)


def is_declaring(scene: Scene) -> bool:
    return scene.running and scene.queue.stage == _DECLARE


def intention(who: Fighter) -> str:
    return who.word("intention") or "attack"


def clear_round(who: Fighter) -> None:
    who.mark(first_phase=0, attacked=0, defended=0, hurt_early=0)


def note_hurt(who: Fighter) -> None:
    """The phase is that of the one who acts. Between two turns, that is the one who is bleeding."""
    scene = who.scene
    acting = scene.aside or (scene[scene.queue.turn] if scene.queue.turn else who)
    if acting["first_phase"]:
        who.mark(hurt_early=1)


def is_stopped(who: Fighter) -> bool:
    return bool(who["hurt_early"]) and wounds.is_grave(who)


def why_no_attack(who: Fighter) -> str:
    """A message about `{who}`, or nothing if this round's attack is still to be had."""
    if intention(who) == "other" and not who["attacked"]:
        return N_("{who} has declared something else, and cannot attack.")
    return _why_no_action(who)


def spend_attack(who: Fighter) -> None:
    _spend(who, why_no_attack(who))


def spend_action(who: Fighter) -> None:
    """An ability, a shove or picking something up takes the attack's place, and may be declared as `other`."""
    _spend(who, _why_no_action(who))


def _why_no_action(who: Fighter) -> str:
    if who["attacked"]:
        return N_("{who} has already attacked this round.")
    if intention(who) in _INSTEAD:
        return _INSTEAD[intention(who)]
    if who["defended"]:
        return N_("{who} has given up this round's attack to defend.")
    if is_stopped(who):
        return N_("{who} was gravely wounded in the first phase, and cannot attack this round.")
    return ""


def _spend(who: Fighter, reason: str) -> None:
    if counts_actions(who):
        if reason:
            who.scene.forbid(reason, rule=(4, 6), who=who)
        who.mark(attacked=1)

"""Rules 2 to 5: the length of a turn, what it brings, and the pause before striking again."""

from gmconsole.commands.common.turns import TURN_ROLLS
from gmconsole.rules.kit import (
    N_,
    Act,
    Clock,
    Duration,
    Fighter,
    Param,
    Parts,
    Verb,
    counts_actions,
    hours,
    now,
    time_of_day,
)

_ATTACKED = "attacked:"
"""With a target's handle, the mark that holds the minute and the turn of the last attack on it."""


class Hours(Clock):
    refill_rule = 4

    def length(self, who: Fighter) -> int:
        return 60 * max(1, who.scene.number("turn") - who["spd"])

    def rank(self, who: Fighter) -> int:
        return who["spd"]

    def refill(self, who: Fighter) -> Parts:
        eased = min(who["malus"], who.scene.number("malus-eased"))
        who.set(actions=who["a"], steps=who["mvt"], malus=who["malus"] - eased)
        return {
            N_("life"): who.gain("hp", who["r"]),
            N_("mana"): who.gain("mana", who["rm"]),
            N_("malus"): -eased,
        }

    def forfeit(self, who: Fighter) -> None:
        who.set(actions=0, steps=0)


CLOCK = Hours()


def stand_down(who: Fighter) -> None:
    """Outside a turn of a running fight there are no actions, steps or pauses."""
    CLOCK.forfeit(who)
    who.mark(**{key: () for key in who.marks if key.startswith(_ATTACKED)})


def spend_action(who: Fighter) -> None:
    if not counts_actions(who):
        return
    if not who["actions"]:
        if minutes := who["next_turn"] - now(who.scene):
            message = N_("{who} has no action left, and the next turn is in {time}: go on with next or wait.")
            who.scene.forbid(message, rule=6, who=who, time=hours(minutes))
        else:
            who.scene.forbid("The turn of {who} is due but has not begun: go on with next.", 3, who=who)
    who.spend("actions")


def cooldowns(who: Fighter) -> dict[str, int]:
    """The minute from which each target of an earlier turn may be attacked again, if it is still to come."""
    handles = (key.removeprefix(_ATTACKED) for key in who.marks if key.startswith(_ATTACKED))
    return {handle: minute for handle in handles if (minute := _cooldown(who, handle))}


def _cooldown(who: Fighter, handle: str) -> int:
    if not who.marks.get(_ATTACKED + handle):
        return 0
    minute, turn = who.numbers(_ATTACKED + handle)
    if turn >= who["turns"]:
        return 0
    ready = minute + CLOCK.length(who) * who.scene.number("cooldown") // 100
    return ready if ready > now(who.scene) else 0


def may_attack_from(who: Fighter, target: Fighter) -> int:
    """0 if it may now."""
    if who.scene.option("cooldown") == "any-target":
        return max(cooldowns(who).values(), default=0)
    return _cooldown(who, target.handle)


def begin_attack(who: Fighter, target: Fighter) -> None:
    """An attack or an offensive spell takes an action, and must not follow too soon on the last turn's."""
    scene = who.scene
    spend_action(who)
    if not scene.running:
        return
    if ready := may_attack_from(who, target):
        values = {"when": time_of_day(ready), "time": hours(ready - now(scene))}
        scene.forbid(
            "Too soon: {who} may attack {target} from {when}, so wait {time}.",
            5,
            who=who,
            target=target,
            **values,
        )
    who.mark(**{_ATTACKED + target.handle: (now(scene), who["turns"])})


def _wait(act: Act) -> None:
    act.log.announce("Time passes: {time}", rule=3, time=hours(act["time"]))
    CLOCK.wait(act.scene, act["time"])


VERBS = (
    Verb(
        "start",
        N_("Start the clock, with the first turn that is due"),
        lambda act: CLOCK.start(act.scene),
        rolls=TURN_ROLLS,
        rule=2,
    ),
    Verb(
        "next",
        N_("Move the clock to the beginning of the next turn"),
        lambda act: CLOCK.next(act.scene),
        rolls=TURN_ROLLS,
        letter="n",
        rule=3,
    ),
    Verb(
        "wait",
        N_("Move the clock on, beginning every turn that falls due"),
        _wait,
        (Param("time", Duration()),),
        rolls=TURN_ROLLS,
        aka=("attendre",),
        example="wait 4h45",
        rule=3,
    ),
)

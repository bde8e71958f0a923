"""Rules 4 to 7: initiative each round, and the one action of a turn."""

from functools import partial

from gmconsole.rules.kit import (
    N_,
    Act,
    Dice,
    Fighter,
    Flag,
    Param,
    Parts,
    Refusal,
    Rounds,
    Scene,
    Text,
    _,
    action_verb,
    counts_actions,
    hands,
    require_running,
)
from gmconsole.rules.pyramid import rolls


class EachRound(Rounds):
    each_round = True
    initiative_rule = 4

    def initiative(self, who: Fighter) -> tuple[Dice, Parts]:
        return rolls.modified(who, rolls.pool(who, "agility"), {})

    def rank(self, who: Fighter) -> tuple[int, ...]:
        return who["held"], who.initiative or 0, who["agility"]

    def open_round(self, scene: Scene) -> bool:
        # The action belongs to the round, since rule 11 can spend it before its owner's turn.
        for who in scene.everyone:
            who.mark(held=who["holding"], holding=0, acted=0)
        return super().open_round(scene)


def spend_action(who: Fighter) -> None:
    """Rule 5: one action a turn."""
    if counts_actions(who):
        if who["acted"]:
            who.scene.forbid("{who} has already used this round's one action.", rule=5, who=who)
        who.mark(acted=1)


def _acting(act: Act) -> Fighter:
    spend_action(who := act.actor())
    return who


def _draw(act: Act) -> None:
    who, weapon = act.actor(), act.scene.tables.row("weapons", act.word("weapon"))
    hands.check_not_in_hand(who, weapon)
    if weapon.id in who.words("thrown") and weapon.id not in who.words("weapon"):
        raise Refusal(_("{who} has thrown that weapon: get it back with pickup.", who=who))
    hands.draw(who, weapon)
    spend_action(who)
    act.log.announce("{who} draws: {weapon}", rule=5, who=who, weapon=weapon)


def _pickup(act: Act) -> None:
    who = act.actor()
    if not (thrown := who.words("thrown")):
        raise Refusal(_("{who} has thrown nothing, so there is nothing to pick up.", who=who))
    spend_action(who)
    weapon = act.scene.tables.row("weapons", thrown[-1])
    who.mark(thrown=thrown[:-1])
    hands.take(who, weapon)
    act.log.announce("{who} picks up: {weapon}", rule=5, who=who, weapon=weapon)


def _move(act: Act) -> None:
    who = _acting(act)
    act.log.announce(N_("{who} runs far") if "far" in act else N_("{who} moves a few steps"), rule=5, who=who)


def _use(act: Act) -> None:
    act.log.announce("{who} uses {what}", rule=5, who=_acting(act), what=act.word("text"))


def _hold(act: Act) -> None:
    require_running(act.scene)
    who = _acting(act)
    who.mark(holding=1)
    act.log.announce("{who} holds, to go first next round", rule=6, who=who)


def _ambush(act: Act) -> None:
    if act.scene.running:
        act.scene.forbid("An ambush is laid before start.", rule=7)
    who = act.actor(any_time=True)
    who.mark(ambush=1)
    act.log.confide("{who} lies in ambush", rule=7, who=who)


_action = partial(action_verb, rule=5)
VERBS = (
    _action(
        "draw", N_("Put a carried weapon in hand"), _draw, Param("weapon", hands.WEAPON), aka=("достать",)
    ),
    _action("pickup", N_("Take the last thing thrown back in hand"), _pickup, aka=("поднять",)),
    _action(
        "move",
        N_("Move a few steps, or far"),
        _move,
        flags=(Flag("far", N_("run a long way"), ("убежать",)),),
        aka=("переместиться",),
    ),
    _action("use", N_("Spend the action on anything else"), _use, Param("text", Text())),
    _action("hold", N_("Give up the action, to go first next round"), _hold, aka=("отказаться",), rule=6),
    _action("ambush", N_("Before start: a bonus to hit in round 1"), _ambush, aka=("засада",), rule=7),
)

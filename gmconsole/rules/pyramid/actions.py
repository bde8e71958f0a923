"""Rules 4 to 7: initiative each round, and the one action of a turn."""

from functools import partial

from gmconsole.engine.turns.base import check_able
from gmconsole.rules.kit import (
    FORCE,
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
    Verb,
    Who,
    _,
    action_verb,
    counts_actions,
    hands,
    require_running,
    use_verb,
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
    if "weapon" not in act and not who.words("thrown"):
        raise Refusal(_("{who} has thrown nothing: name the weapon that lies within reach.", who=who))
    weapon = act.scene.tables.row("weapons", act.word("weapon") or who.words("thrown")[-1])
    spend_action(who)
    hands.pick_up(who, weapon, "thrown")
    act.log.announce("{who} picks up: {weapon}", rule=5, who=who, weapon=weapon)


def _flee(act: Act) -> None:
    who = _acting(act)
    who.out = True
    act.log.announce("{who} runs away, and is out of the fight", rule=5, who=who)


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
    for who in [*act.several(), *act.several("by")] or [act.named_actor()]:
        check_able(who)
        who.mark(ambush=1)
        act.log.confide("{who} lies in ambush", rule=7, who=who)


_action = partial(action_verb, rule=5)
VERBS = (
    _action(
        "draw", N_("Put a carried weapon in hand"), _draw, Param("weapon", hands.WEAPON), aka=("достать",)
    ),
    _action(
        "pickup",
        N_("Take up the last thing thrown, or another weapon within reach"),
        _pickup,
        Param("weapon", hands.WEAPON, optional=True),
        aka=("поднять",),
        example="pickup sword",
    ),
    _action("flee", N_("Run away, and be out of the fight"), _flee, aka=("убежать",)),
    _action(
        "move",
        N_("Move a few steps, or far"),
        _move,
        flags=(Flag("far", N_("run a long way"), ("убежать",)),),
        aka=("переместиться",),
    ),
    use_verb(_use, summary=N_("Use an ability, or spend the action on anything else"), rule=5),
    _action("hold", N_("Give up the action, to go first next round"), _hold, aka=("отказаться",), rule=6),
    Verb(
        "ambush",
        N_("Before start: a bonus to hit in round 1"),
        _ambush,
        (Param("who", Who(several=True), optional=True),),
        (Param("by", Who(several=True), N_("who lies in ambush")),),
        (FORCE,),
        aka=("засада",),
        example="ambush by=foes",
        rule=7,
    ),
)

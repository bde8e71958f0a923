"""Rules 4 and 9: the action, the bonus action, the reaction, Multiattack and legendary actions."""

from gmconsole.rules.fifth import conditions
from gmconsole.rules.fifth.keys import listed
from gmconsole.rules.kit import (
    N_,
    PARTY,
    Ability,
    Fighter,
    Term,
    abilities,
    counters,
    counts_actions,
)

MARKS = ("action_used", "slots_left", "bonus_used", "reaction_used")
KINDS = (N_("bonus"), N_("reaction"), N_("legendary"))
ANY_TIME = ("none", "reaction", "legendary")
LEGENDARY = "legendary"
ANY_ATTACK = "*"
"""The slot of one who has `attacks` and no Multiattack."""


def refill(who: Fighter) -> None:
    who.mark(action_used=0, slots_left=(), bonus_used=0, reaction_used=0)


def is_attack(ability: Ability) -> bool:
    return "to_hit" in ability.keys


def multiattack(who: Fighter) -> Ability | None:
    for ability in who.abilities:
        if "multiattack" in ability.keys and "action" not in ability.keys:
            return ability
    return None


def slots_left(who: Fighter) -> list[str]:
    """What is left of the attacks that one action makes. Each slot names abilities, with `|` between them."""
    if who["action_used"] and counts_actions(who):
        return list(who.words("slots_left"))
    routine = multiattack(who)
    return listed(routine.keys, "multiattack") if routine else [ANY_ATTACK] * who["attacks"]


def choices_in(who: Fighter, slot: str) -> list[Ability]:
    if slot == ANY_ATTACK:
        return [it for it in who.abilities if is_attack(it) and "action" not in it.keys]
    return [ability for name in slot.split("|") if (ability := abilities.find(who, name))]


def check_capable(who: Fighter) -> None:
    if who.effects and (cause := conditions.cause(who, "incapacitated")):
        who.scene.forbid("{who} cannot act: {why}.", rule=7, who=who, why=Term(cause))


def spend(who: Fighter, action: str, ability: Ability | None = None) -> None:
    """Take a kind of action. An ability that is part of the Multiattack takes only its slot."""
    scene = who.scene
    if action == "none" or who.hazard:
        return
    check_capable(who)
    if action == LEGENDARY:
        _spend_legendary(who, ability)
    elif action == "reaction" and scene.running:
        _use(who, "reaction_used", N_("{who} has already used this round's reaction."))
    elif action == "bonus" and counts_actions(who):
        _use(who, "bonus_used", N_("{who} has already used this turn's bonus action."))
    elif not action and counts_actions(who):
        _spend_action(who, ability)


def _spend_action(who: Fighter, ability: Ability | None) -> None:
    slots = slots_left(who)
    for place, slot in enumerate(slots if ability else ()):
        if ability and _fits(ability, slot):
            who.mark(action_used=1, slots_left=(*slots[:place], *slots[place + 1 :]))
            return
    if who["action_used"] and slots and slots[0] != ANY_ATTACK and who.side != PARTY:
        message = N_("{who} is in the middle of a Multiattack, which has only this left: {left}.")
        who.scene.forbid(message, rule=4, who=who, left=", ".join(slots))
    else:
        _use(who, "action_used", N_("{who} has already used this turn's action."))
    who.mark(slots_left=())


def _fits(ability: Ability, slot: str) -> bool:
    if slot == ANY_ATTACK:
        return is_attack(ability)
    return slot == ability.name or counters.name_key(ability.name) in map(counters.name_key, slot.split("|"))


def _use(who: Fighter, mark: str, used_up: str) -> None:
    """Players count their own actions, so the party is never refused."""
    if who[mark] and who.side != PARTY:
        who.scene.forbid(used_up, rule=4, who=who)
    who.mark(**{mark: 1})


def _spend_legendary(who: Fighter, ability: Ability | None) -> None:
    if who.scene.queue.turn == who.handle:
        who.scene.forbid("{who} takes legendary actions only on the turns of others.", rule=9, who=who)
    if ability and "cost" not in ability.keys:
        abilities.spend(who, LEGENDARY, 1, Term(ability.name))


def legendary_left(who: Fighter) -> int:
    counter = counters.find(who, LEGENDARY) if who.counters else None
    return counter.value if counter and who.up and not conditions.cause(who, "incapacitated") else 0

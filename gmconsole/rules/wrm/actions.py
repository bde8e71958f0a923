"""Rule 5: what a turn holds. Attacks, a spell and reloading are counted; the rest is only logged."""

from functools import partial

from gmconsole.rules.kit import (
    N_,
    Act,
    Fighter,
    Param,
    Refusal,
    Row,
    Text,
    _,
    action_verb,
    counts_actions,
    hands,
    use_verb,
)


def attacks_left(who: Fighter) -> int:
    return 0 if who["has_cast"] else max(0, who["attacks"] - who["attacks_spent"])


def spend_attack(who: Fighter) -> None:
    if counts_actions(who):
        if who["has_cast"]:
            who.scene.forbid("{who} has cast a spell, which takes the whole turn.", rule=5, who=who)
        elif not attacks_left(who):
            who.scene.forbid("{who} has no attack left this turn.", rule=5, who=who)
        who.mark(attacks_spent=who["attacks_spent"] + 1)


def spend_turn_on_spell(who: Fighter) -> None:
    if counts_actions(who):
        if who["has_cast"] or who["attacks_spent"]:
            who.scene.forbid("A spell takes the whole turn, and {who} has acted already.", rule=5, who=who)
        who.mark(has_cast=1)


def is_loaded(who: Fighter, weapon: Row) -> bool:
    """One who carries two pistols has two shots."""
    fired = who.words("unloaded").count(weapon.id)
    return not fired or fired < who.words("weapon").count(weapon.id)


def unloaded(who: Fighter) -> list[str]:
    return [weapon for weapon in who.words("unloaded") if weapon in who.words("weapon")]


def shoot(who: Fighter, weapon: Row) -> None:
    """Outside a running fight a weapon reloads by itself."""
    if not is_loaded(who, weapon):
        who.scene.forbid("{who} must reload first: {weapon}.", rule=5, who=who, weapon=weapon)
    elif weapon["reload"] and who.scene.running:
        who.mark(unloaded=(*who.words("unloaded"), weapon.id))


def _reload(act: Act) -> None:
    who = act.actor()
    empty = unloaded(who)
    if not empty:
        raise Refusal(_("{who} has nothing to reload: attack instead.", who=who))
    usual = hands.in_hand(who)
    weapon = act.scene.tables.row("weapons", act.word("weapon") or (usual if usual in empty else empty[0]))
    if weapon.id not in empty:
        choices = ", ".join(hands.WEAPON.show(it, act.scene) for it in empty)
        raise Refusal(_("That needs no reloading: choose from {empty}.", empty=choices))
    spend_attack(who)
    empty.remove(weapon.id)
    who.mark(unloaded=tuple(empty))
    act.log.announce("{who} reloads: {weapon}", rule=5, who=who, weapon=weapon)


def _draw(act: Act) -> None:
    who = act.actor()
    weapon = act.row("weapon", "weapons") or hands.held(who)
    hands.draw(who, weapon)
    act.log.announce("{who} draws: {weapon}", rule=5, who=who, weapon=weapon)


def _move(act: Act) -> None:
    if "text" in act:
        act.log.announce("{who} moves: {where}", rule=5, who=act.actor(), where=act.word("text"))
    else:
        act.log.announce("{who} runs a short way", rule=5, who=act.actor())


def _use(act: Act) -> None:
    act.log.announce("{who} uses {what}", rule=5, who=act.actor(), what=act.word("text"))


_WEAPON = Param("weapon", hands.WEAPON, optional=True)
_action = partial(action_verb, rule=5)
VERBS = (
    _action("reload", N_("Reload a crossbow or a firearm, in place of one attack"), _reload, _WEAPON),
    _action(
        "draw", N_("Make a carried weapon the usual one; it costs nothing"), _draw, _WEAPON, aka=("sacar",)
    ),
    _action(
        "move",
        N_("Run a short way; it costs nothing"),
        _move,
        Param("text", Text(), optional=True),
        aka=("correr",),
    ),
    use_verb(
        _use,
        summary=N_("Use an ability, or log any other small action, which costs nothing"),
        spells=("spells", "cast"),
        rule=5,
    ),
)

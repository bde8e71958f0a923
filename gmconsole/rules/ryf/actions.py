"""Rules 7 to 10: what a turn can be spent on, apart from attacks and powers."""

from functools import partial

from gmconsole.rules.kit import (
    N_,
    Act,
    Fighter,
    Param,
    Refusal,
    _,
    action_verb,
    counts_actions,
    hands,
    require_running,
)
from gmconsole.rules.ryf import rolls, weapons
from gmconsole.rules.ryf.distance import Stride
from gmconsole.rules.ryf.turns import in_majors, pay


def _acting(act: Act, major: int = 0, minor: int = 0) -> Fighter:
    pay(who := act.actor(), major, minor)
    return who


def _defend(act: Act) -> None:
    who = _acting(act, major=1)
    who.mark(defending=1)
    act.log.announce("{who} defends until their next turn", rule=10, who=who)


def _aim(act: Act) -> None:
    who = _acting(act, minor=1)
    who.mark(aiming=1)
    act.log.announce("{who} takes aim", rule=10, who=who)


def _draw(act: Act) -> None:
    who, weapon = act.actor(), act.scene.tables.row("weapons", act.word("weapon"))
    hands.check_not_in_hand(who, weapon)
    if weapon.id in (weapons.IMPROVISED, weapons.SHIELD) and weapon.id not in who.words("weapon"):
        raise Refusal(_("That needs no drawing: type attack TARGET with={weapon}.", weapon=weapon.id))
    check_not_dropped(who, weapon.id)
    hands.draw(who, weapon)
    pay(who, minor=1)
    act.log.announce("{who} draws: {weapon}", rule=7, who=who, weapon=weapon)


def check_not_dropped(who: Fighter, weapon_id: str) -> None:
    if weapon_id in who.words("dropped") and weapon_id not in who.words("weapon"):
        raise Refusal(_("{who} has dropped that weapon: get it back with pickup.", who=who))


def _pickup(act: Act) -> None:
    who = act.actor()
    if not who.words("dropped") and "weapon" not in act:
        raise Refusal(_("{who} has dropped nothing: name the weapon that lies within reach.", who=who))
    weapon = act.scene.tables.row("weapons", act.word("weapon") or who.words("dropped")[-1])
    pay(who, major=1)
    hands.pick_up(who, weapon, "dropped")
    act.log.announce("{who} picks up: {weapon}", rule=7, who=who, weapon=weapon)


def _reload(act: Act) -> None:
    who = act.actor()
    if not weapons.shoots(weapon := hands.held(who)):
        raise Refusal(_("{who} holds nothing that shoots: draw a bow or a gun first.", who=who))
    major = weapons.reload_action(weapon) == "major"
    pay(who, major=int(major), minor=int(not major))
    weapons.reload(who, weapon)
    act.log.announce("{who} reloads: {weapon}", rule=7, who=who, weapon=weapon)


def _move(act: Act) -> None:
    """Rule 8: a minor action, a major one, or both."""
    who, metres = act.actor(), float(act.word("metres"))
    walk, run = act.scene.number("minor-move"), act.scene.number("major-move")
    if not metres:
        raise Refusal(_("0 m is no move: give the distance in metres."))
    if metres > walk + run:
        act.scene.forbid("Nobody moves more than {n} m in a turn.", rule=8, n=walk + run)
    major, minor = int(metres > walk), int(metres <= walk or metres > run)
    if counts_actions(who):
        majors = in_majors(who, major, minor)
        walked, ran = who["walked"] + min(minor, who["minor"]), who["ran"] + majors
        if walked > 1 or ran > 1:
            act.scene.forbid(
                "{who} may move with only one minor and one major action a turn.", rule=8, who=who
            )
        who.mark(walked=walked, ran=ran)
    pay(who, major, minor)
    act.log.announce("{who} moves {metres} m", rule=8, who=who, metres=act.word("metres"))


def _split(act: Act) -> None:
    """Rule 9: the minor action becomes a major one, at the price of the lowest die."""
    require_running(act.scene)
    who = act.actor()
    if not counts_actions(who):
        raise Refusal(_("{who} has no actions to split now: give them the turn first.", who=who))
    if who["split"]:
        raise Refusal(_("{who} has split this turn already: spend the actions.", who=who))
    if who["acted"]:
        act.scene.forbid("{who} has acted already, and split must come first.", rule=9, who=who)
    if rolls.is_wounded(who):
        act.scene.forbid(
            "{who} is wounded and keeps the lowest die already, so cannot split.", rule=9, who=who
        )
    who.set(major=who["major"] + 1, minor=0)
    who.mark(split=1)
    act.log.announce("{who} splits the turn: one more major action, with the lowest die", rule=9, who=who)


_action = partial(action_verb, rule=7)
VERBS = (
    _action(
        "defend",
        N_("Major: more defence until the next turn"),
        _defend,
        aka=("defenderse", "defender"),
        rule=10,
    ),
    _action("aim", N_("Minor: a bonus on the next shot"), _aim, aka=("apuntar",), rule=10),
    _action(
        "draw",
        N_("Minor: put a carried weapon in hand"),
        _draw,
        Param("weapon", hands.WEAPON),
        aka=("cambiar", "cambiar-de-arma"),
    ),
    _action(
        "pickup",
        N_("Major: take up the weapon last dropped, or another within reach"),
        _pickup,
        Param("weapon", hands.WEAPON, optional=True),
        aka=("recoger",),
    ),
    _action(
        "reload", N_("Refill the weapon in hand: minor for a bow, else major"), _reload, aka=("recargar",)
    ),
    _action(
        "move",
        N_("Move some metres or squares, for a minor action, a major one or both"),
        _move,
        Param("metres", Stride()),
        aka=("moverse", "mover"),
        example="move 4 squares",
        rule=8,
    ),
    _action(
        "split",
        N_("Trade the minor action for a major one, and keep the lowest die"),
        _split,
        aka=("dividir", "división", "dividir-acciones"),
        rule=9,
    ),
)

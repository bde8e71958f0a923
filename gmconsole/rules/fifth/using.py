"""Rules 3, 4 and 9: from `attack` and `use` to the attacks, spells and abilities that they stand for."""

from collections.abc import Iterable, Sequence
from itertools import cycle

from attrs import evolve as replace

from gmconsole.rules.fifth import actions, attacks, casting, concentration
from gmconsole.rules.fifth.attacks import COVER, Circumstances
from gmconsole.rules.fifth.keys import listed
from gmconsole.rules.kit import (
    N_,
    Ability,
    Act,
    Choice,
    Fighter,
    Flag,
    Kind,
    Param,
    Refusal,
    Scene,
    Values,
    _,
    abilities,
    ability_use,
    attack_verb,
    counters,
    counts_actions,
    targets_of,
    unknown,
    use_verb,
)

ADV = Flag("adv", N_("with advantage"), ("advantage",))
DIS = Flag("dis", N_("with disadvantage"), ("disadvantage",))
CRIT = Flag("crit", N_("the d20 showed a 20"), ("critical",))
MAGICAL = Flag("magical", N_("it is magic, which some resistances do not stop"))
COVER_KEY = Param(
    "cover", Choice(*COVER, aka={"half": ("1/2",), "three-quarters": ("3/4",)}), N_("the target's cover")
)
_NOTHING_SAID = Circumstances()
_PRICES = frozenset(("uses", "recharge", "cost"))
ROLLS = ("hit", "dmg", "sv", "roll", "rounds")


class _AttackName(Kind):
    hint = "ABILITY"

    def offers(self, scene: Scene, who: Fighter | None) -> Iterable[tuple[str, str]]:
        return [
            (it.name, f"{it.keys['to_hit']:+}")
            for it in (who.abilities if who else ())
            if actions.is_attack(it)
        ]


def circumstances(act: Act) -> Circumstances:
    if not (act.command.flags or "cover" in act or "mod" in act):
        return _NOTHING_SAID
    reach = act.one_of("ranged", "melee")
    ranged = reach == "ranged" if reach else None
    return Circumstances(
        "adv" in act, "dis" in act, act.word("cover"), act["mod"], "crit" in act, ranged, "magical" in act
    )


def _chosen_attack(act: Act, who: Fighter) -> Ability | None:
    """The one that `with=` names, in full or by its start."""
    if not (name := act.word("with")):
        return None
    known = [*filter(actions.is_attack, who.abilities), attacks.unarmed_strike(who)]
    begun = [it for it in known if counters.name_key(it.name).startswith(counters.name_key(name))]
    ability = abilities.named(who, name) or (begun[0] if len(begun) == 1 else None)
    if ability is None:
        raise unknown(name, N_("attack"), (it.name for it in begun or known))
    if not actions.is_attack(ability):
        raise Refusal(_("{ability} makes no attack roll: type use in place of attack.", ability=ability.name))
    return ability


def attacks_left(who: Fighter) -> list[Ability]:
    """The first attack of each slot that is left. A slot that holds none is passed over."""
    found = []
    for slot in actions.slots_left(who):
        ready = (it for it in actions.choices_in(who, slot) if actions.is_attack(it) and it.ready)
        if ability := next(ready, None) or (
            attacks.unarmed_strike(who) if slot == actions.ANY_ATTACK else None
        ):
            found.append(ability)
    return found


def usual_attack(who: Fighter) -> Ability:
    own = actions.choices_in(who, actions.ANY_ATTACK)
    return next((it for it in own if it.ready), None) or attacks.unarmed_strike(who)


def _strike(act: Act, who: Fighter, target: Fighter) -> None:
    chosen, how = _chosen_attack(act, who), circumstances(act)
    if "reaction" in act:
        act.one_of("reaction", "all")
        _make_attack(who, target, chosen or usual_attack(who), how, "reaction")
        return
    routine = attacks_left(who) or [usual_attack(who)]
    if chosen:
        slots = actions.slots_left(who)
        fitting = [
            slot for slot in slots if slot == actions.ANY_ATTACK or chosen in actions.choices_in(who, slot)
        ]
        routine = [chosen] * max(1, len(fitting))
    _attack_in_turn(who, [target], routine if "all" in act else routine[:1], how)


def _attack_in_turn(
    who: Fighter, targets: Sequence[Fighter], routine: Sequence[Ability], how: Circumstances
) -> None:
    """Deal attacks round the targets. Once a target falls, the rest are kept for another."""
    standing = {target: target.status for target in targets}
    for ability, target in zip(routine, cycle(targets), strict=False):
        if target.status in ("down", "dead") and target.status != standing[target]:
            continue
        _make_attack(who, target, ability, how)
        how = how._replace(crit=False) if how.crit else how


def _make_attack(
    who: Fighter, target: Fighter, ability: Ability, how: Circumstances, action: str = ""
) -> None:
    actions.spend(who, action or str(ability.keys.get("action", "")), ability)
    if not _PRICES.isdisjoint(ability.keys):  # An earlier attack of this command may have used it.
        abilities.pay(who, abilities.find(who, ability.name) or ability)
    if "effect" in ability.keys:
        ability = replace(ability, keys=held(ability.keys))
    attacks.attack(who, target, ability, how)


def held(keys: Values) -> Values:
    """The same keys, with a grapple or a charm tied to the one who imposes it."""
    if "effect" in keys and {"grappled", "charmed"} & set(listed(keys, "effect")):
        return {"needs": "user", **keys}
    return keys


def _use(act: Act, who: Fighter, ability: Ability) -> None:
    keys, action = ability.keys, str(ability.keys.get("action", ""))
    if keys.get("remind") != "death":
        act.actor(any_time=action in actions.ANY_TIME)
    attacking = actions.is_attack(ability) or "multiattack" in keys
    if attacking and (not act.several("targets") or who in act.several("targets")):
        raise Refusal(_("{ability} is an attack: say whom it strikes.", ability=ability.name))
    if "spell" in keys and "effect" not in keys:
        casting.cast_ability(who, ability, act.several("targets"), circumstances(act))
    elif actions.is_attack(ability):
        first, *others = targets_of(act, who, ability)
        if others:
            raise Refusal(_("{ability} is one attack: name one target.", ability=ability.name))
        _make_attack(who, first, ability, circumstances(act))
    elif "multiattack" in keys:
        _use_multiattack(act, who, ability)
    else:
        _use_without_attack(act, who, ability)


def _use_multiattack(act: Act, who: Fighter, ability: Ability) -> None:
    targets, how = targets_of(act, who, ability), circumstances(act)
    if ability is actions.multiattack(who):
        _attack_in_turn(who, targets, attacks_left(who) or [usual_attack(who)], how)
        for slot in actions.slots_left(who) if who["action_used"] else ():
            if (choices := actions.choices_in(who, slot)) and not any(map(actions.is_attack, choices)):
                act.log.explain("Still to use in this Multiattack: {what}", what=slot.replace("|", "/"))
    else:
        ability_use.announce(who, ability.name, targets)
        actions.spend(who, str(ability.keys.get("action", "")), ability)
        abilities.pay(who, ability)
        for slot, target in zip(listed(ability.keys, "multiattack"), cycle(targets), strict=False):
            if (choices := actions.choices_in(who, slot)) and target.status != "dead":
                _use_part(who, target, choices[0], how)
    ability_use.show_text(act.scene, ability.keys)


def _use_part(who: Fighter, target: Fighter, part: Ability, how: Circumstances) -> None:
    """One of the things that a legendary or a bonus action is made of, which takes no action of its own."""
    if actions.is_attack(part):
        _make_attack(who, target, part, how, "none")
    elif "spell" in part.keys:
        casting.cast_ability(who, part, [target], how, "none")
    else:
        ability_use.announce(who, part.name, [target])
        abilities.pay(who, part)
        ability_use.apply(who, part.name, held(part.keys), [target])


def _use_without_attack(act: Act, who: Fighter, ability: Ability) -> None:
    targets, keys, how = targets_of(act, who, ability), held(ability.keys), circumstances(act)
    is_aimed = keys.keys() & {"damage", "save"} and keys.keys() & {"range", "area", "remind"}
    if is_aimed and "targets" not in act:
        raise Refusal(_("{ability} needs a target: name whom it strikes.", ability=ability.name))
    ability_use.announce(who, ability.name, targets, keys)
    cover = attacks.bonus_to_saves(who, ability.name, keys, how._replace(mod=0) if "check" in keys else how)
    actions.spend(who, str(keys.get("action", "")), ability)
    abilities.pay(who, ability)
    if "concentration" in keys:
        concentration.begin(who, ability.name)
        keys = {"needs": "user", "spell": ability.name, **keys}
    ability_use.apply(who, ability.name, keys, targets, act["mod"], save_mod=cover)
    ability_use.show_text(act.scene, keys)
    ability_use.sum_up(who, ability.name, targets)


def _free_text(act: Act) -> None:
    who = act.actor()
    if counts_actions(who):
        actions.spend(who, "")
    act.log.announce("{who} uses {what}", rule=4, who=who, what=act.word("text"))


def _attack(act: Act) -> None:
    """A reaction and a legendary action need no turn, which the common `attack` cannot tell from its words."""
    chosen = _chosen_attack(act, act.named_actor()) if "with" in act else None
    any_time = "reaction" in act or (chosen and chosen.keys.get("action") in actions.ANY_TIME)
    verb = _AT_ANY_TIME if any_time else _ON_ONES_TURN
    verb.carry_out(act)


_ON_ONES_TURN = attack_verb(
    _strike,
    keys=(COVER_KEY,),
    flags=(
        ADV,
        DIS,
        Flag("all", N_("make the rest of the Multiattack")),
        Flag("reaction", N_("as a reaction, on anyone's turn")),
        CRIT,
        Flag("ranged", N_("from further than 5 feet")),
        Flag("melee", N_("from within 5 feet")),
        MAGICAL,
    ),
    rule=3,
)
_AT_ANY_TIME = attack_verb(_strike, needs_no_turn=lambda attacker, target: True)
_WITH = Param("with", _AttackName(), N_("the attack, if not the next of the Multiattack"))
ATTACK = replace(
    _ON_ONES_TURN, run=_attack, keys=tuple(_WITH if key.key == "with" else key for key in _ON_ONES_TURN.keys)
)
USE = use_verb(_free_text, with_ability=_use, keys=(COVER_KEY,), flags=(ADV, DIS, CRIT), rolls=ROLLS, rule=4)
INVOKE = replace(
    use_verb(None, with_ability=_use, keys=(COVER_KEY,), flags=(ADV, DIS, CRIT), rolls=ROLLS, rule=4),
    name="invoke",
    summary=N_("Use an ability; unlike use, it never takes free text"),
)

"""Rule 11: short and long rests."""

from attrs import evolve as replace

from gmconsole.rules.fifth import concentration, health
from gmconsole.rules.kit import (
    N_,
    SEVERAL,
    Act,
    Amount,
    Choice,
    Param,
    Refusal,
    Verb,
    _,
    abilities,
    ability_use,
    effects,
)


def _rest(act: Act) -> None:
    patients, long = act.patients(), act.word("length") == "long"
    if "heal" in act and long:
        raise Refusal(_("A long rest heals everything: leave out heal=."))
    for who in patients:
        act.log.announce(
            N_("{who} takes a long rest") if long else N_("{who} takes a short rest"), 11, who=who
        )
        if not who["hp"]:
            act.log.explain("A rest does nothing at 0 hit points: heal {who} by 1 first", 11, who=who)
        elif long:
            if drained := who.effect(health.DRAINED):
                effects.run_out(who, drained)
            who.set(temp_hp=0, exhaustion=max(0, who["exhaustion"] - 1))
            health.heal(who, who["max_hp"])
            who.settle()
        elif "heal" in act:
            call = who.call("dmg", act.dice("heal"), N_("hit dice"))
            ability_use.mend([who], ability_use.rolled_amount(act.scene, call))
    if not long and "heal" not in act and any(0 < who["hp"] < who["max_hp"] for who in patients):
        act.log.explain("No hit dice were spent: for that, add a key such as heal=2d8+4", 11)


def rested(act: Act) -> None:
    """Only a long rest brings back slots, and the uses of abilities without `short_rest`."""
    for who in act.several():
        concentration.end(who)
        if act.word("length") == "long" and who["hp"]:
            effects.rest(who)
            continue
        effects.end_those_in_rounds(who)
        for ability in who.abilities:
            used = 0 if "short_rest" in ability.keys and who["hp"] else ability.used
            if ability.spent or used != ability.used:
                abilities.put(who, replace(ability, spent=False, used=used))


REST = Verb(
    "rest",
    N_("Take a short or a long rest"),
    _rest,
    (SEVERAL, Param("length", Choice("short", "long"))),
    (Param("heal", Amount(), N_("the hit dice that each spends in a short rest")),),
    rolls=("dmg",),
    example="rest party long",
    rule=11,
)

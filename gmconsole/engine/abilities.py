"""Abilities on a sheet: finding them, paying for them and getting them back."""

from attrs import evolve as replace

from gmconsole.dice import pool_of
from gmconsole.engine import counters
from gmconsole.engine.counters import name_key
from gmconsole.engine.fighter import Fighter
from gmconsole.i18n import N_, Refusal, Term, _
from gmconsole.i18n.names import names_of
from gmconsole.model.limits import MAX_ABILITIES
from gmconsole.model.state import Ability

_RECHARGE_DIE = pool_of(1, 6)


def find(who: Fighter, name: str) -> Ability | None:
    wanted = name_key(name)
    return next((ability for ability in who.abilities if name_key(ability.name) == wanted), None)


def named(who: Fighter, name: str) -> Ability | None:
    """`find`, for a name that the GM typed, which may be the one that the screen translates it to."""
    wanted = name_key(name)
    translated = (it for it in who.abilities if wanted in map(name_key, names_of(it.name)))
    return find(who, name) or next(translated, None)


def put(who: Fighter, ability: Ability) -> None:
    """Add an ability, or replace the one of that name."""
    if old := find(who, ability.name):
        who.abilities = tuple(replace(ability, name=old.name) if it is old else it for it in who.abilities)
    elif len(who.abilities) >= MAX_ABILITIES:
        raise Refusal(
            _("{who} has {most} abilities, which is the most: clear one first.", who=who, most=MAX_ABILITIES)
        )
    else:
        who.abilities = (*who.abilities, ability)


def cost_of(ability: Ability) -> tuple[str, int]:
    """The pool or counter that it spends, and how much."""
    pool, _colon, amount = str(ability.keys.get("cost", "")).rpartition(":")
    return pool, int(amount or 0)


def can_pay(who: Fighter, ability: Ability) -> bool:
    pool, amount = cost_of(ability)
    return ability.ready and (not pool or (counters.amount(who, pool) or 0) >= amount)


def pay(who: Fighter, ability: Ability) -> None:
    """Spend a use, the charge and the cost. The action is the game's to take."""
    scene, name = who.scene, Term(ability.name)
    if ability.spent and ability.keys.get("recharge") == 1:
        scene.forbid("{ability} is once a round, and comes back on the turn of {who}.", who=who, ability=name)
    elif ability.spent:
        scene.forbid("{ability} has not recharged yet.", ability=name)
    if ability.uses_left == 0:
        scene.forbid("{who} has no use of {ability} left until a rest.", who=who, ability=name)
    if "uses" in ability.keys or "recharge" in ability.keys:
        used = ability.used + bool(ability.uses_left)
        put(who, replace(ability, used=used, spent="recharge" in ability.keys))
    pool, amount = cost_of(ability)
    if pool:
        spend(who, pool, amount, name)


def spend(who: Fighter, pool: str, amount: int, what: Term) -> None:
    scene, had = who.scene, counters.amount(who, pool) or 0
    if had < amount:
        message = N_("{ability} costs {n} {pool}, and {who} has {had}.")
        scene.forbid(message, who=who, ability=what, n=amount, pool=Term(pool), had=had)
    left = max(0, had - amount)
    scene.log.explain("{key}: {before} → {after}", who=who, key=Term(pool), before=had, after=left)
    if left != had:
        counters.set_amount(who, pool, left)


def recharge(who: Fighter) -> None:
    """Roll for each ability that waits for its charge. One that needs a 1 needs no roll."""
    scene = who.scene
    for ability in who.abilities:
        if not ability.spent:
            continue
        needed = ability.keys.get("recharge")
        if isinstance(needed, int) and needed > 1:
            scene.log.confide("{who} tries to recharge {ability}", who=who, ability=Term(ability.name))
            call = who.call("recharge", _RECHARGE_DIE, N_("recharge"))
            back = scene.roll(call, vs={"": needed}).reaches(needed)
            scene.log.write(N_("ready") if back else N_("not yet"), "verdict", False, 0, {})
            if not back:
                continue
        put(who, replace(ability, spent=False))


def regain_all(who: Fighter) -> None:
    if any(ability.used or ability.spent for ability in who.abilities):
        who.abilities = tuple(replace(ability, used=0, spent=False) for ability in who.abilities)

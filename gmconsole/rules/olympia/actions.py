"""What costs no action: moving, drawing, picking up, looting and assessing."""

from gmconsole.engine import mobs
from gmconsole.engine.turns.base import check_able
from gmconsole.rules.kit import (
    BY,
    FORCE,
    N_,
    TARGET,
    WHO,
    Act,
    Cell,
    Fighter,
    Param,
    Refusal,
    Term,
    Verb,
    Who,
    _,
    action_verb,
    check_alive,
    counts_actions,
    hands,
    plural,
)
from gmconsole.rules.olympia import bag, grid, ground, life
from gmconsole.rules.olympia.sheet import CELL


def _move(act: Act) -> None:
    who = act.actor()
    x, y = act.numbers("cell")
    grid.check_free((x, y), grid.occupants(act.scene))
    _go(act, who, (x, y))


def _approach(act: Act) -> None:
    """Each mover closes in on the nearest of the targets. Those in front go first, to make room."""
    movers = act.several("by") or [act.named_actor()]
    if "by" not in act and movers[0].mob:
        movers = mobs.acting(act.scene) or movers
    targets = [check_alive(it) for it in act.several("target") if it not in movers]
    if not targets:
        raise Refusal(_("Those are the ones who move: name someone else to approach."))
    targets = [it for it in targets if it.up] or targets
    if len(movers) == 1:
        check_able(movers[0])
    able = [who for who in movers if who.up or len(movers) == 1]
    moved = 0
    for who in sorted(able, key=lambda who: min(grid.between(who, it) for it in targets)):
        nearest = min(targets, key=lambda it: grid.between(who, it))
        steps = who["steps"] if counts_actions(who) else who["mvt"]
        if cell := grid.step_toward(who, grid.cell_of(nearest), 1, steps):
            _go(act, who, cell)
            moved += 1
    if not moved:
        raise Refusal(
            _("Nobody can get any closer with the steps that are left: attack, or go on with next.")
        )
    if len(movers) > 1:
        in_contact = sum(any(grid.between(who, it) == 1 for it in targets) for who in able)
        summary = plural("{n} closes in · {touching} in contact", "{n} close in · {touching} in contact")
        act.log.write(summary, "sum", False, 1, {"n": moved, "touching": in_contact})


def _go(act: Act, who: Fighter, cell: Cell) -> None:
    steps = grid.distance(grid.cell_of(who), cell)
    if counts_actions(who):
        if steps > who["steps"]:
            too_far = plural(
                "Too far: {n} step, and {who} has {left} left.",
                "Too far: {n} steps, and {who} has {left} left.",
            )
            act.scene.forbid(too_far, rule=1, who=who, n=steps, left=who["steps"])
        who.spend("steps", steps)
    who.set(at=cell)
    act.log.announce("{who} moves to {cell}", rule=1, who=who, cell=grid.written(cell))
    act.log.conclude(plural("{n} step", "{n} steps"), who=who, n=steps)


def _draw(act: Act) -> None:
    """A weapon in the bag can be drawn too, which is how loot comes into use."""
    who, weapon = act.actor(), act.scene.tables.row("weapons", act.word("weapon"))
    if weapon.id not in (hands.UNARMED, *who.words("weapon")) and bag.take_out(who, weapon):
        hands.take(who, weapon)
    else:
        hands.draw(who, weapon)
    act.log.announce("{who} draws: {weapon}", rule=1, who=who, weapon=weapon)


def _assess(act: Act) -> None:
    who, target = act.actor(), act.target()
    if (cells := grid.between(who, target)) >= who["p"]:
        values = {"n": cells, "sight": who["p"]}
        act.scene.forbid(
            "Too far to assess: distance {n}, and {who} needs less than {sight}.", 17, who=who, **values
        )
    words = {"health": Term(life.health(target).word), "focus": life.concentration(target)}
    act.log.announce("{who} assesses {target}: {health}, {focus}", 17, who=who, target=target, **words)


VERBS = (
    action_verb(
        "move",
        N_("Move to a free cell, for as many steps as it is far"),
        _move,
        Param("cell", CELL),
        aka=("déplacer",),
        example="move 2,0",
        rule=1,
    ),
    Verb(
        "approach",
        N_("Move as near to someone as the steps allow; in a mob's turn, every member does"),
        _approach,
        (Param("target", Who(several=True, hint="TARGET")),),
        (Param("by", Who(several=True), N_("who moves, if not the one whose turn it is")),),
        (FORCE,),
        aka=("approcher",),
        example="approach party",
        rule=1,
    ),
    action_verb(
        "draw",
        N_("Put a carried weapon in hand; it costs nothing"),
        _draw,
        Param("weapon", hands.WEAPON),
        aka=("équiper",),
        example="draw bow",
        rule=1,
    ),
    action_verb(
        "pickup",
        N_("Take what lies on or beside one's cell"),
        lambda act: ground.pick_up(act.actor()),
        aka=("ramasser",),
        example="pickup",
        rule=11,
    ),
    action_verb(
        "loot",
        N_("The killer takes all that fell from the dead"),
        lambda act: ground.loot(act.actor(), act.who()),
        WHO,
        aka=("butin",),
        example="loot g2",
        rule=16,
    ),
    Verb(
        "assess",
        N_("Tell someone's health and concentration in words"),
        _assess,
        (TARGET,),
        (BY,),
        (FORCE,),
        question=True,
        aka=("évaluer",),
        example="assess g2",
        rule=17,
    ),
)

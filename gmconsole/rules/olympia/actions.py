"""What costs no action: moving, drawing, picking up, looting and assessing."""

from gmconsole.rules.kit import (
    BY,
    FORCE,
    N_,
    TARGET,
    WHO,
    Act,
    Param,
    Term,
    Verb,
    action_verb,
    counts_actions,
    hands,
    plural,
)
from gmconsole.rules.olympia import bag, grid, ground, life
from gmconsole.rules.olympia.sheet import CELL


def _move(act: Act) -> None:
    who = act.actor()
    x, y = act.numbers("cell")
    steps = grid.distance(grid.cell_of(who), (x, y))
    grid.check_free((x, y), grid.occupants(act.scene))
    if counts_actions(who):
        if steps > who["steps"]:
            too_far = plural(
                "Too far: {n} step, and {who} has {left} left.",
                "Too far: {n} steps, and {who} has {left} left.",
            )
            act.scene.forbid(too_far, rule=1, who=who, n=steps, left=who["steps"])
        who.spend("steps", steps)
    who.set(at=(x, y))
    act.log.announce("{who} moves to {cell}", rule=1, who=who, cell=grid.written((x, y)))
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

"""How much damage takes a target to each further stage of health, found by hurting a copy of it."""

from typing import NamedTuple

from gmconsole.commands.game import Game
from gmconsole.engine.scene import Scene
from gmconsole.i18n import N_
from gmconsole.model.limits import MAX_NUMBER
from gmconsole.model.state import State


class Threshold(NamedTuple):
    damage: int
    """Of one blow, after armour."""
    stage: str
    """A term."""
    drops: bool


def thresholds(game: Game, state: State, handle: str) -> tuple[Threshold, ...]:
    def after(damage: int) -> Threshold:
        who = Scene(game, state, quiet=True)[handle]
        who.hurt(damage)
        stage = N_("dead") if who.status == "dead" else game.health(who).word
        return Threshold(damage, stage, who.status in ("down", "dead"))

    def between(low: Threshold, high: Threshold) -> tuple[Threshold, ...]:
        if (low.stage, low.drops) == (high.stage, high.drops):
            return ()
        if high.damage == low.damage + 1:
            return (high,)
        middle = after((low.damage + high.damage) // 2)
        return between(low, middle) + between(middle, high)

    lightest = after(1)
    return lightest, *between(lightest, after(2 * MAX_NUMBER))

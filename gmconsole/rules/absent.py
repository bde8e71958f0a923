"""Stands in for a game that is not installed, so that its saves can still be shown."""

from gmconsole.commands.game import Game
from gmconsole.dice import Dice, Parts
from gmconsole.engine.fighter import Fighter
from gmconsole.engine.turns.rounds import Rounds
from gmconsole.engine.views import Health
from gmconsole.model.state import Status, Values


class _NoTurns(Rounds):
    def initiative(self, who: Fighter) -> tuple[Dice, Parts]:
        return Dice(), {}


class AbsentGame(Game):
    """It answers with what the save recorded."""

    title = ""
    fields = ()
    turns = _NoTurns()

    def derive(self, who: Fighter) -> Values:
        return who.before.derived

    def status(self, who: Fighter) -> Status:
        return who.before.status

    def health(self, who: Fighter) -> Health:
        was = who.before
        return Health(was.health, was.gauge, was.vigour, was.pyramid, was.filled)

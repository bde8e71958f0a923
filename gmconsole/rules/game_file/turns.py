"""The three ways in which a game file can take turns."""

from gmconsole.dice import Dice, Parts
from gmconsole.engine.fighter import Fighter
from gmconsole.engine.turns.chosen import Chosen
from gmconsole.engine.turns.rounds import Rounds
from gmconsole.engine.turns.sides import Sides
from gmconsole.rules.game_file.definition import Definition
from gmconsole.rules.game_file.rolling import TURNS_RULE
from gmconsole.rules.game_file.scope import Scope
from gmconsole.rules.game_file.sheet_reader import ACTIONS_SPENT


class _Each(Rounds):
    initiative_rule = TURNS_RULE

    def __init__(self, definition: Definition) -> None:
        self._definition = definition
        self.each_round = definition.turns.each_round
        self.lowest_first = definition.turns.lowest_first

    def initiative(self, who: Fighter) -> tuple[Dice, Parts]:
        dice, mods, _pool = self._definition.turns.roll.fill(Scope(self._definition.labels, who))
        return dice, mods

    def refill(self, who: Fighter) -> None:
        who.mark(**{ACTIONS_SPENT: 0})


class _BySide(Sides, _Each):
    pass


class _ByChoice(Chosen, _Each):
    pass


def turns_of(definition: Definition) -> Rounds:
    return {"each": _Each, "side": _BySide, "chosen": _ByChoice}[definition.turns.order](definition)

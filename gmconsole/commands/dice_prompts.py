"""Which of a command's rolls the screen asks real dice for."""

from collections.abc import Container
from itertools import takewhile

from gmconsole.commands.decide import Decision
from gmconsole.dice import Call
from gmconsole.model.state import PARTY

_ROLLED_TOGETHER = ("sv", "roll")
"""Several people make these at the same moment, so they are asked for in one form."""


def calls_to_ask(decision: Decision, answered: Container[str], whose: str) -> list[Call]:
    """The next roll, or all of initiative, of one ability's saves or of a group check."""
    scene = decision.scene

    def is_asked(call: Call) -> bool:
        if whose == "table":  # All but the rules' own picks, such as a bystander.
            return bool(call.who) or call.is_initiative or _stem(call) in decision.command.verb.rolls
        return (scene[call.who].side if call.who in scene.state.combatants else call.key) == PARTY

    calls = [roll.call for roll in scene.rolls.values()]
    asked = [
        call
        for call in calls
        if scene.rolls[call.name].by_console and call.name not in answered and is_asked(call)
    ]
    if not asked:
        return []
    first = asked[0]
    if first.is_initiative:
        return [call for call in asked if call.is_initiative and ("#" in call.name) == ("#" in first.name)]
    if _stem(first) not in _ROLLED_TOGETHER:
        return [first]
    # A save after a further attack roll depends on that roll.
    together = list(takewhile(lambda call: _stem(call) != "hit", calls[calls.index(first) :]))
    by_roller: dict[str, Call] = {}
    for call in asked:
        if call in together and _stem(call) == _stem(first):
            by_roller.setdefault(call.who, call)
    return list(by_roller.values())


def _stem(call: Call) -> str:
    return call.key.rstrip("0123456789")

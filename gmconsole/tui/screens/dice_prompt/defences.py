"""Changing one's defence at the prompt for its dice.

A game offers this by giving its attack a flag for each defence, named like that defence's roll.
"""

from typing import NamedTuple

from gmconsole.commands.parsing.parser import parse
from gmconsole.commands.verb import Command
from gmconsole.dice import Call
from gmconsole.engine.scene import Scene
from gmconsole.fight import Answers, Fight
from gmconsole.i18n import Refusal


class OtherDefence(NamedTuple):
    call: Call
    line: str
    """The command with the flag of that defence."""


def other_defence(fight: Fight, line: str, rolls: Answers, whose: str, call: Call) -> OtherDefence | None:
    """The next defence that could be rolled in place of `call`, if that is one and the rules allow another."""
    command = _parsed(fight, line)
    flags = [flag.key for flag in command.verb.flags] if command else []
    if not command or call.label not in flags:
        return None
    plain, place = _without_flag(fight, line, command, call.label), flags.index(call.label)
    for flag in [*flags[place + 1 :], *flags[:place]]:
        changed = f"{plain} {flag}"
        for other in fight.needs(changed, rolls, whose)[:1]:
            if (other.who, other.label) == (call.who, flag):
                return OtherDefence(other, changed)
    return None


def _without_flag(fight: Fight, line: str, command: Command, flag: str) -> str:
    """The flag may have been typed in any language, so each word is tried."""
    words = line.split(" ")
    for place in range(len(words) if flag in command.flags else 0):
        shorter = " ".join([*words[:place], *words[place + 1 :]])
        if (without := _parsed(fight, shorter)) and without.flags == command.flags - {flag}:
            return shorter
    return line


def _parsed(fight: Fight, line: str) -> Command | None:
    try:
        return parse(fight.game, line, Scene(fight.game, fight.state, quiet=True))
    except Refusal:
        return None

"""A random fight that is full of secrets. Each holds the letters zq or the number 8641, so a leak is easy to find."""

import re
from random import Random

from tests.support.random_fight import a_check, random_commands
from tests.support.table import Table

_EVERY_GAME = (
    "add Zqhidden hidden",
    "add Zqtrue",
    'alias Zqtrue "Hooded figure"',
    "add Ana side=party",
    "add imp x5 mob",
    "hide i2",
    "add Ogre",
    "count Ogre zqcoins 8641",
    "ability Ogre zqbreath damage=1d2 save={check} half recharge=2",
    "ability Ogre zqgaze check={check} effect=zqdoom secret rounds=2 bleed=1d2 ends={check} cost=zqcoins:1",
    "ability Ogre zqvenom on=hit damage=1d2 save={check} effect=poisoned rounds=1",
    'ability Ogre zqmend heal=1d4 uses=9 action=none text="zqtext"',
    "effect Ana zqcurse secret attack=-1 defence=-1 regen=1",
    "effect Ana zqrot 3 secret bleed=1d2 ends={check} needs=Ogre",
    'effect Ana "marked by Zqhidden" attack=1',
    "remind zqreminder",
    'note of=Ana "zqnote"',
    "title Zqtrue's lair",
    "at {soon} add Zqlate hidden",
    "at {soon} remind zqsoon",
    'at {never} note "zqplan"',
    "start",
)
_FIFTH = (
    "ability Ogre zqclub to_hit=5 damage=1d2[bludgeoning]",
    "effect Ana zqluck secret attack=1d4 saves=1d4 resist=bludgeoning",
    "effect Ogre zqhold secret concentration of=Ana",
)
_DEEDS = (
    *(f"use {name} Ana by=Ogre force" for name in ("zqbreath", "zqgaze", "zqmend")),
    "attack Ana by=Ogre force",
    "attack Ana by=Zqhidden,Zqtrue force",
    "attack Ogre by=Ana force",
    "check Ana {stat} force",
    "heal Ana 20 force",
)


def table_of_secrets(rules, seed, path=None):
    table = Table(rules, seed=seed, path=path)
    game = table.fight.game
    soon, never = ("+3h", "+900h") if game.turns.has_clock else ("2", "90")
    words = {"check": a_check(game, Random(seed))[1], "soon": soon, "never": never}
    return table.do(*(line.format(**words) for line in (*_EVERY_GAME, *_FIFTH * (rules == "5e"))))


def play_on(table, seed, length):
    """Plays the secrets and random commands in turn, and yields after each step."""
    fight, random = table.fight, Random(seed)
    for place, command in enumerate(random_commands(fight, seed, length)):
        deed = _DEEDS[place % len(_DEEDS)].format(stat=a_check(fight.game, random)[0])
        for line in (deed, command):
            before = fight.state.step
            if (after := fight.preview(line).state) and _keeps_its_secrets(after):
                fight.execute(line)
            if fight.state.step > before:
                yield


def leaks_in(text):
    return re.findall(r".{0,60}(?:zq|\b86[234]\d\b).{0,40}", text, re.IGNORECASE) if _has_leak(text) else []


def _has_leak(text):
    return re.search(r"zq|\b86[234]\d\b", text, re.IGNORECASE)


def _keeps_its_secrets(state):
    """A random command may reveal one of them, or bring a foe over to the party, as is the GM's right."""
    if not {"z", "zq", "a", "o"} <= state.combatants.keys():
        return False
    for who in state.combatants.values():
        if _has_leak(who.name) and not (who.hidden or who.alias):
            return False
        if who.side == "party" and any(_has_leak(it.name) for it in (*who.counters, *who.abilities)):
            return False
        if any(it.name.startswith("zq") and not it.secret for it in who.effects):
            return False
    return True
